#include "aggroscope/sim/guards.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<Patrol> /*tag*/) {
  return record<Patrol>(
      "Patrol", {{&Patrol::points, "points", "Each is a point in cm, or a site's name.", {.names = "Site"}},
                 {&Patrol::pauseSteps, "pauseSteps", "How long it waits at each.", kSteps}});
}

Type describe(Tag<PatrolProgress> /*tag*/) {
  using P = PatrolProgress;
  return record<P>("PatrolProgress",
                   {{&P::next, "next", "The point that it is heading for, counted from 0.", {.min = 0}},
                    {&P::pauseLeft, "pauseLeft", "Steps until it walks on.", kSteps}});
}

Type describe(Tag<Sight> /*tag*/) {
  using S = Sight;
  return record<S>(
      "Sight",
      {{&S::of, "of", "Whom it looks out for. A * stands for any text.", {.names = "Entity"}},
       {&S::range, "range", "In cm.", kAmount},
       {&S::angle, "angle", "In degrees, to either side of its facing.", {.min = 0, .max = 180}},
       {&S::reason, "reason", "With one, it gains aggro on whoever comes into sight.", {.names = "Aggro"}},
       {&S::value, "value", "How much aggro.", {.min = 1}},
       {&S::searchSteps, "searchSteps", "How long it looks round where it last saw its target.", kSteps}});
}

Type describe(Tag<Awareness::Trail> /*tag*/) {
  using T = Awareness::Trail;
  return record<T>("Trail", {{&T::target, "target", "Someone on whom it holds aggro."},
                             {&T::lastSeen, "lastSeen", "Where it last knew them to be."}});
}

Type describe(Tag<Awareness> /*tag*/) {
  using A = Awareness;
  return record<A>("Awareness",
                   {{&A::inSight, "inSight", "Whom it saw when it last looked."},
                    {&A::trails, "trails"},
                    {&A::targetHidden, "targetHidden", "It is chasing someone whom it does not see."},
                    {&A::searchedSteps, "searchedSteps", "How long it has looked round for them.", kSteps}});
}

}  // namespace aggroscope::sim
