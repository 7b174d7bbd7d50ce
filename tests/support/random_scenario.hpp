#pragma once

#include <cstdint>

#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::test {

/// Entities `P1` to `Pn` who provoke, stun, order and possess each other at random over so many steps, with
/// a reason that hits back and draws witnesses. Nothing is expected.
scenario::Scenario randomScenario(int seed, int entities, int calls, std::int32_t steps);

/// The same with a fault planted among the calls: the last one expects `P3` to turn on `P7`, but a larger
/// grudge against `P5` is in the way.
scenario::Scenario withPlantedFault(scenario::Scenario scenario);

}  // namespace aggroscope::test
