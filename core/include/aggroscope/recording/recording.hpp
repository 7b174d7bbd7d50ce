#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "aggroscope/recording/reader.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::recording {

/// A whole recording, held in memory so that it can be looked at in any order.
///
///     recording::Recording held;
///     recording::Reader reader(held);
///     reader.feed(bytes);
///     reader.finish();
///     scenario::Simulation run(held.stage(), held.playback());  // It seeks, and has every view, like any
///     other.
class Recording final : public Listener {
 public:
  /// An `entity` line that only moves or turns someone. Most lines are such, so they are kept small.
  struct Move {
    Ticks clock = 0;
    Vec2 position;
    float height = 0;
    float facing = 0;  ///< In degrees. For an entity that never gives one, it is the way that it last moved.
    std::int32_t step = 0;
    std::int32_t entity = 0;
  };

  void begin(const Header& header, const EntityDirectory& entities) override;

  /// Throws `Error` once the recording is past the limit of memory.
  void take(const Line& line) override;

  /// All of these need a recording that has begun.
  [[nodiscard]] bool hasBegun() const { return entities_ != nullptr; }
  [[nodiscard]] const Header& header() const { return header_; }
  [[nodiscard]] const EntityDirectory& entities() const { return *entities_; }
  [[nodiscard]] std::int32_t lastStep() const { return lastStep_; }
  [[nodiscard]] double firstT() const { return firstT_; }
  [[nodiscard]] std::int64_t lineCount() const { return lineCount_; }

  /// The third coordinate of the entity at a step.
  [[nodiscard]] double heightOf(EntityId entity, std::int32_t step) const;

  /// In order. The moves and the updates are not among them.
  [[nodiscard]] const std::deque<Line>& lines() const { return lines_; }

  /// The scenario and the options of a run that shows the recording. None of our rules runs in it, so make no
  /// calls on it. The recording must outlive the run. If it grows, the run needs the new `stage` and a
  /// `replayFrom`.
  [[nodiscard]] scenario::Scenario stage() const;
  [[nodiscard]] scenario::SimulationOptions playback(scenario::SimulationOptions options = {}) const;

  /// Hands the lines to a listener again. Within a step, the moves come last.
  void replay(Listener& listener) const;

 private:
  struct LastSeen {
    Move move;
    bool exists = false;
    bool givesFacing = false;
  };

  void takeEntity(const Line& line, const EntityLine& entity);
  void show(sim::World& world) const;

  Header header_;
  const EntityDirectory* entities_ = nullptr;
  std::deque<Line> lines_;
  std::deque<Move> moves_;
  std::deque<std::int32_t> updateSteps_;
  std::vector<LastSeen> lastSeen_;

  std::int64_t lineCount_ = 0;
  double firstT_ = 0;
  Ticks firstClock_ = 0;
  std::int32_t lastStep_ = 0;
  std::size_t bytes_ = 0;
};

}  // namespace aggroscope::recording
