#pragma once

#include <string>
#include <string_view>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/plain.hpp"
#include "support/play.hpp"

namespace aggroscope::inspect {

inline constexpr EntityId kFirst{1};

/// A run as the inspector has it, with keyframes.
inline scenario::Simulation watch(std::string_view json) {
  return test::start(json, scenario::kKeyframeBudget);
}

/// The view as JSON if it does not match the pattern as an `expect` would, and else nothing.
inline std::string mismatch(const Value& view, std::string_view pattern) {
  return sim::matches(scenario::parseJson(pattern).valueOrThrow(), view) ? "" : scenario::toJson(view);
}

inline const Value::List& listAt(const Value& view, std::string_view key) {
  return *view.find(key)->as<Value::List>();
}

}  // namespace aggroscope::inspect
