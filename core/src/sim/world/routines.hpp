#pragma once

#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// Plays entities' schedules and daily messages up to the present (P5, P6). Every entity goes through here,
/// whether it ticks at each step, takes turns or is parked, so all three give the same events (P7). It runs
/// no script.
class Routines {
 public:
  Routines(WorldState& state, const DataTables& tables, const aggro::Manager& aggro, EventRecorder& events,
           Navigation& navigation)
      : entities_(state.entities),
        now_(state.clock),
        tables_(tables),
        aggro_(aggro),
        events_(events),
        navigation_(navigation) {}

  /// Starts a new entity's routine. If a schedule covers the present, its start is due at once.
  void begin(EntityIndex index);

  /// Plays everything that is due, in order of time.
  void catchUp(EntityIndex index);

  // Each plays one kind only, and returns when that kind is next due.
  Ticks catchUpSchedules(EntityIndex index);
  Ticks catchUpMessages(EntityIndex index);

  /// Teleports the entity to the site of its current schedule, if it has one and a path there.
  void putOnSite(EntityIndex index);

 private:
  void passBoundary(EntityIndex index);
  void sendMessages(EntityIndex index);
  [[nodiscard]] Ticks firstMessageFrom(EntityIndex index, Ticks time) const;
  void updateNextDue(EntityIndex index);

  Entities& entities_;
  const Ticks& now_;
  const DataTables& tables_;
  const aggro::Manager& aggro_;
  EventRecorder& events_;
  Navigation& navigation_;
};

}  // namespace aggroscope::sim
