#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "aggroscope/base/detail/copy_on_write.hpp"
#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::analysis {

enum class RuntimeFinding : std::uint8_t {
  TargetFlipping,
  EndlessChase,
  StuckChaseFlag,
  IdleWithoutAutonomy,
  LevelFlickering,
  FrozenAfterLoad,
  LeashLoop,
  UnreachableTarget,
};

inline constexpr std::size_t kRuntimeFindingCount = kEnumCount<RuntimeFinding>;

/// The first time that one entity showed one fault.
struct Occurrence {
  RuntimeFinding kind = RuntimeFinding::TargetFlipping;
  std::int32_t step = 0;
  EntityId entity = EntityId::Invalid;
  EntityId target = EntityId::Invalid;
  EntityId rival = EntityId::Invalid;  ///< The other target, when it keeps switching.
  bool swallowed = false;              ///< The chase reaches its target, but no arrival fires.
  bool gaveUp = false;                 ///< Some of its turns came from giving up for want of a path.
  std::vector<std::size_t> doors{};    ///< Those that keep it from its target.
};

/// Spots faults as a world goes from step to step. It reads each step's new events, and every `kScanSteps`
/// steps it checks all who hold aggro. It holds plain values, so a copy can be kept beside a keyframe.
class Watcher {
 public:
  static constexpr std::int32_t kScanSteps = 30;

  /// A chase that gets no nearer, or an entity that stands idle, is a fault after ten game minutes.
  static constexpr std::int32_t kPatienceSteps = 10 * kStepsPerGameMinute;

  /// Changes of target or level count as one streak while each follows the last within three game minutes.
  static constexpr std::int32_t kStreakSteps = 3 * kStepsPerGameMinute;
  static constexpr int kSwitchesInAFlip = 4;
  static constexpr int kChangesInAFlicker = 6;
  static constexpr int kSwallowedArrivals = 30;
  static constexpr int kRoundsInALeashLoop = 4;

  static constexpr std::int32_t kNeverUsed = INT32_MAX;

  /// Call it once at each step, from 0.
  void look(const sim::World& world);

  [[nodiscard]] std::int32_t step() const { return step_; }
  [[nodiscard]] const CopyOnWrite<std::vector<Occurrence>>& occurrences() const { return occurrences_; }
  [[nodiscard]] bool hasSeen(RuntimeFinding kind) const { return (seen_ & bitOf(kind)) != 0; }

  /// By `aggro::ReasonId`, the step at which anyone first held aggro for the reason. The list may stop short.
  [[nodiscard]] const CopyOnWrite<std::vector<std::int32_t>>& firstUses() const { return firstUses_; }

 private:
  /// Tracks a value, such as a target or a level, that keeps returning to what it has just been.
  struct Streak {
    std::array<std::uint32_t, 2> earlier{kNoIndex, kNoIndex};  ///< The latest first.
    std::int32_t lastStep = 0;
    std::int32_t length = 0;

    /// Gives the number of changes in the streak so far.
    int note(std::uint32_t value, std::int32_t step);
  };

  /// The entry that the leash last took aggro from.
  struct Leashed {
    sim::EntityIndex target = kNoIndex;
    std::int32_t lastStep = 0;
    std::uint8_t rounds = 0;  ///< How often it was lost to the leash and made again.
    bool lost = false;
  };

  struct Record {
    Streak switches;
    Streak levels;
    Leashed leashed;
    float nearest = 0;  ///< The nearest that its chase has come, or 0.
    std::uint8_t stalledSweeps = 0;
    std::uint8_t idleSweeps = 0;
    std::uint8_t swallowedArrivals = 0;
    bool switchedOffByHand = false;
    bool gaveUp = false;     ///< In the streak of `switches`.
    std::uint16_t seen = 0;  ///< A bit for each `RuntimeFinding`.
  };

  static constexpr std::uint16_t bitOf(RuntimeFinding kind) { return 1U << static_cast<unsigned>(kind); }

  void read(const sim::World& world, const sim::Event& event);
  void readChaseEnd(const sim::World& world, const sim::Event& event);
  void followLeash(const sim::Event& event);
  void noteUse(aggro::ReasonId reason);
  void lookAfterLoad(const sim::World& world);
  void scan(const sim::World& world, const aggro::Node& node);
  void report(Occurrence occurrence);
  Record& recordOf(EntityId entity);

  std::int32_t step_ = -1;
  sim::EventId read_ = 0;
  std::uint16_t seen_ = 0;
  CopyOnWrite<std::vector<Record>> records_;  // By entity index. It grows only when an entity needs a record.
  CopyOnWrite<std::vector<Occurrence>> occurrences_;
  CopyOnWrite<std::vector<std::int32_t>> firstUses_;
};

}  // namespace aggroscope::analysis
