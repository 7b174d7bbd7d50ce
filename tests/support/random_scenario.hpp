#pragma once

#include <cstdint>

#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::test {

/// Entities `P1` to `Pn` who provoke, stun, order and possess each other at random over so many steps, with
/// a reason that hits back and draws witnesses. Nothing is expected.
scenario::Scenario randomScenario(int seed, int entities, int calls, std::int32_t steps);

/// What `randomWorld` puts in. By default, everything.
struct WorldParts {
  bool plan = true;      ///< Four rooms, with doors that are opened, closed and locked.
  bool objects = true;   ///< They are picked up, put down, and fetched for a chase.
  bool howlings = true;  ///< They are added and removed, and one needs a line of sight.
  bool levels = true;    ///< A focus, timelines, messages, parking, pinned levels and the cheat.
  bool saves = true;
  bool skips = true;
  bool spawns = true;  ///< Entities are destroyed, and `N0`, `N1`... are spawned.
};

/// A `randomScenario` with calls that also use those parts, and orders to flee and follow. No call is
/// refused.
scenario::Scenario randomWorld(int seed, WorldParts parts = {}, int entities = 6, int calls = 40,
                               std::int32_t steps = 200);

/// A `randomScenario` with a fault planted among the calls: the last one expects `P3` to turn on `P7`, but a
/// larger grudge against `P5` is in the way.
scenario::Scenario withPlantedFault(scenario::Scenario scenario);

}  // namespace aggroscope::test
