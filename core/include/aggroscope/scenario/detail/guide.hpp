#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/sim/type.hpp"

// What a scenario tells its reader, and what the reader may try. Neither changes the run or its hash.
namespace aggroscope::scenario {

/// Exactly one of `step` and `when` is set.
struct Caption {
  std::optional<std::int32_t> step{};
  Value when{};  ///< An event filter.
  std::string text{};
  std::string select{};
  bool pause = false;
};

/// It has either `min` and `max`, or `options`.
struct Control {
  std::string path;  ///< As for `--set`.
  std::string label{};
  std::optional<double> min{};
  std::optional<double> max{};
  std::optional<double> step{};
  std::vector<Value> options{};
};

sim::Type describe(sim::Tag<Caption>);
sim::Type describe(sim::Tag<Control>);

}  // namespace aggroscope::scenario
