#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/scenario/simulation.hpp"

// What the inspector shows, as plain values (see `view.hpp`). Every view takes the run as const, so looking
// cannot change it or reach Lua.
namespace aggroscope::inspect {

/// Which rows of a long list to return.
struct Range {
  std::optional<std::int32_t> offset{};
  std::int32_t limit = 100;
};

// The whole world.
Value status(const scenario::Simulation& run);
Value names(const sim::World& world);
Value sites(const sim::World& world);
Value plan(const sim::World& world);  ///< Null without one.
Value doorStates(const sim::World& world);
Value data(const sim::World& world);
Value entities(const sim::World& world, std::string_view partOfName, Range range = {});
Value graph(const sim::World& world, EntityId around, std::int32_t mostNodes);
Value pseudoState(const sim::World& world, std::int32_t mostRows);
Value overrides(const sim::World& world);

/// All that a canvas draws: columns of numbers, then a JSON header that says where each lies, and the
/// header's length in four bytes. Numbers are in the machine's own byte order.
std::string frame(const scenario::Simulation& run);

// One entity.
Value details(const scenario::Simulation& run, EntityId entity);
Value surroundings(const sim::World& world, EntityId entity);  ///< Null without a plan.

// The run over time.
Value marks(const scenario::Simulation& run, std::int32_t resolution,
            const std::vector<analysis::Finding>& findings = {});
Value results(const scenario::Simulation& run, Range range = {});

/// The table of calls and all the types that they and scenarios use.
Value catalog();

/// What the build generates TypeScript from: the types of all that this program sends, and the constants that
/// JavaScript shares with it.
Value declarations();

}  // namespace aggroscope::inspect
