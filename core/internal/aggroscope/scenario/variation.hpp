#pragma once

#include <cstdint>
#include <string_view>

#include "aggroscope/scenario/scenario.hpp"

// Ways to make one scenario into a slightly different one, as `--seed` and `--set` do.
namespace aggroscope::scenario {

/// The scenario with another seed, and with its random values drawn again from that seed. Throws `Error` if
/// the values drawn do not go together, as when two entities get one name.
Scenario withSeed(Scenario scenario, std::int64_t seed);

/// Does what `withSeed` does, for many seeds of one scenario. It calls `toValue` once, and not for each seed.
class Reseeder {
 public:
  explicit Reseeder(Scenario scenario);

  [[nodiscard]] Scenario withSeed(std::int64_t seed) const;

 private:
  Scenario scenario_;
  Value document_;  // `toValue(scenario_)`, or null if the scenario has no random values.
};

/// The scenario with the numbers, names and flags that were drawn in the place of its random values. It runs
/// to the same hash.
Scenario drawn(Scenario scenario);

/// Changes what a path selects. That is a setting's name; a key of an entity, the plan, a site or an object,
/// such as `Thief.position.x`, `Guard*.sight.range` or `plan.doors.Front.state`; or a patch query such as
/// `Aggro[Id=ItemStolen].OffsetDistanceOverride`. A random value in that place is dropped. Throws `Error` if
/// the path selects nothing or the value will not do.
void setValue(Scenario& scenario, std::string_view path, const Value& value);

/// A value as it is typed on a command line or into a form: JSON if it is JSON, and otherwise text.
Value parseTypedValue(std::string_view text);

}  // namespace aggroscope::scenario
