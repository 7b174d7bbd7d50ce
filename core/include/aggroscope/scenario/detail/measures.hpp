#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/sim/type.hpp"

// What a scenario asks about its own run. `analysis::Meter` works out the answers.
namespace aggroscope::scenario {

/// The steps from a `from` event to the next `to` event of the same source. Both are event filters.
struct Span {
  Value from;
  Value to;
};

/// One number about a run. Exactly one of the members after `name` is set.
struct Measure {
  std::string name;
  Value count{};  ///< An event filter.
  Value first{};  ///< An event filter.
  std::optional<Span> longest{};
  std::optional<Span> total{};
  std::string lua{};
};

/// What a check asks of a run. Exactly one of `measure`, `finding` and `lua` is set.
struct Condition {
  std::string measure{};
  std::string finding{};
  std::string lua{};
  std::optional<double> min{};
  std::optional<double> max{};
};

/// Exactly one of `always` and `sometimes` is set.
struct Check {
  std::string name;
  std::optional<Condition> always{};
  std::optional<Condition> sometimes{};

  [[nodiscard]] const Condition& condition() const { return always ? *always : sometimes.value(); }
};

/// The measures that every run has, unless its scenario defines the name itself.
inline constexpr std::array<std::string_view, 5> kBuiltInMeasures{"chases", "arrivals", "switches",
                                                                  "longestPursuit", "stepsWithoutAutonomy"};

/// A scenario may have this many measures, and as many checks.
inline constexpr std::size_t kMaxMeasures = 100;

/// The names of these measures, followed by those of the built-in ones that they do not replace.
std::vector<std::string> measureNames(const std::vector<Measure>& measures);

sim::Type describe(sim::Tag<Span>);
sim::Type describe(sim::Tag<Measure>);
sim::Type describe(sim::Tag<Condition>);
sim::Type describe(sim::Tag<Check>);

}  // namespace aggroscope::scenario
