#include "aggroscope/sim/triggers.hpp"

#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<TriggerState::Waiting> /*tag*/) {
  using W = TriggerState::Waiting;
  return record<W>("WaitingTrigger", {{&W::trigger, "trigger", "A hash of its filter and its call."},
                                      {&W::stepsLeft, "stepsLeft", "Until it runs.", kSteps},
                                      {&W::source, "source", "Of its event."},
                                      {&W::target, "target", "Of its event."}});
}

Type describe(Tag<TriggerState> /*tag*/) {
  using T = TriggerState;
  return record<T>("Triggers", {{&T::spent, "spent", "Those that run once, and whose event has come."},
                                {&T::waiting, "waiting", "Those that wait out their after."}});
}

}  // namespace aggroscope::sim
