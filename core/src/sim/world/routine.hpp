#pragma once

#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {

/// One entity's schedules and messages (P5, P6). Ticking, staggered or parked, every entity catches up
/// through this, which is why they all give the same events (P7). It reaches no script.
class Routine {
 public:
  Routine(World& world, EntityIndex index)
      : world_(world), entities_(world.state_.entities), index_(index), life_(entities_.life[index]) {}

  /// For a new entity. If it is inside a schedule, that one's start is due at once.
  void begin();

  /// Goes through everything that is due, in order of time.
  void catchUp();

  // Each goes through one kind alone, and returns when that is next due.
  Ticks catchUpSchedules();
  Ticks catchUpMessages();

  void putOnSite();

 private:
  void passBoundary();
  void sendMessages();
  [[nodiscard]] Ticks firstMessageFrom(Ticks time) const;
  void noteNextDue();

  World& world_;
  Entities& entities_;
  EntityIndex index_;
  Life& life_;
};

}  // namespace aggroscope::sim
