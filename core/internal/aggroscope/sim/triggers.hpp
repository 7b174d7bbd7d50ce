#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/event.hpp"

namespace aggroscope::sim {

/// The resource that says how far a scenario's triggers have got (N14). A save keeps it, so a load goes back
/// to before a trigger ran, and does not lose one that waits. A trigger is known by a hash of its filter and
/// its call.
struct TriggerState {
  static constexpr int kFormat = 3;

  struct Waiting {
    std::string trigger;
    std::int32_t stepsLeft = 0;
    EntityId source = EntityId::Invalid;
    EntityId target = EntityId::Invalid;
    EventId cause = kNoEvent;  ///< It is not saved, since the log is not.
  };

  std::vector<std::string> spent;  ///< Those without `repeat` whose event has come.
  std::vector<Waiting> waiting;

  [[nodiscard]] std::size_t heapBytes() const {
    return spent.size() * sizeof(std::string) + waiting.size() * sizeof(Waiting);
  }
};

Type describe(Tag<TriggerState::Waiting>);
Type describe(Tag<TriggerState>);

}  // namespace aggroscope::sim
