#pragma once

#include <vector>

#include "aggroscope/sim/world.hpp"
#include "earshot.hpp"

namespace aggroscope::sim {

/// What arrivals do, and the events that scripts watch. They wait in one queue until the outermost call or
/// the phase is over, so they never see half-changed state (A19).
class Effects {
 public:
  static constexpr int kMostDepth = 16;
  static constexpr std::int32_t kMostRunsInAStep = 100'000;

  explicit Effects(World& world) : world_(world) {}

  void queueFiring(EventId event, EntityId source, EntityId target, aggro::ReasonId reason);
  void queueWatched(EventId event);
  void drain();

  /// Someone unparked has moved or appeared.
  void forgetPositions() { earshot_.forget(); }

 private:
  /// How many effects of each kind led to one.
  struct Depth {
    int firings = 0;
    int handlers = 0;
  };

  struct Effect {
    EventId event = kNoEvent;
    Depth depth;
    EntityId source = EntityId::Invalid;
    EntityId target = EntityId::Invalid;
    aggro::ReasonId reason = aggro::ReasonId::None;  ///< None for a watched event.
  };

  void runFiring(const Effect& firing);
  void howl(const HowlingRow& howling, const Effect& firing);
  void deliver(const Effect& watched);
  bool spendRun();
  void warnOfRunaway(std::string_view what);

  World& world_;
  std::vector<Effect> queue_;
  Depth depth_;  // Of the effect that is running.
  Earshot earshot_;
};

}  // namespace aggroscope::sim
