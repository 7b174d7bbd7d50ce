#pragma once

#include <functional>
#include <string_view>
#include <utility>

#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/sim/detail/world_state.hpp"

namespace aggroscope::sim {

class ScriptRelay;

using EventObserver = std::function<void(const World&, EventId)>;

/// Writes events and warnings to the log, with what was running when they happened.
class EventRecorder {
 public:
  EventRecorder(const World& world, WorldState& state, ScriptRelay& scripts, EventObserver observer)
      : world_(world), state_(state), scripts_(scripts), observer_(std::move(observer)) {}

  /// Logs the event. Scripts that watch its type hear of it later, so this never runs Lua.
  EventId emit(Event event, std::string_view text = {});

  /// Gives the warning, unless one with the same code and `cause` was given before. The cause defaults to the
  /// warning's text.
  void warn(Warning warning, std::string_view cause = {});

  /// Sets the `origin` or the `cause` of the events that are emitted until the end of the scope.
  [[nodiscard]] ScopedValue<Origin> attributeTo(Origin origin) { return {origin_, origin}; }
  [[nodiscard]] ScopedValue<EventId> causedBy(EventId cause) { return {cause_, cause}; }
  [[nodiscard]] Origin origin() const { return origin_; }
  [[nodiscard]] EventId cause() const { return cause_; }

  /// Hides events from the observer until the end of the scope.
  [[nodiscard]] ScopedValue<EventObserver> unobserved() { return {observer_, nullptr}; }

 private:
  const World& world_;
  WorldState& state_;
  ScriptRelay& scripts_;
  EventObserver observer_;
  Origin origin_;
  EventId cause_ = kNoEvent;
};

}  // namespace aggroscope::sim
