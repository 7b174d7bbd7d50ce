#pragma once

#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::test {

/// A `randomWorld` with guards `G1` to `G3` who patrol and look out for its crowd, triggers on what they do,
/// and orders to flee from them all.
scenario::Scenario withGuards(scenario::Scenario world, int seed);

}  // namespace aggroscope::test
