#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "support/play.hpp"
#include "support/random_scenario.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {

using Catch::Matchers::ContainsSubstring;

inline scenario::Scenario read(std::string_view json) { return scenario::parseScenario(json).valueOrThrow(); }

/// Mina, with Jun 10 m to one side and Sora 10 m to the other. `rest` is the scenario's other members.
inline scenario::Scenario trio(std::string_view rest) {
  return read(concat(R"({"entities": [{"name": "Mina"}, {"name": "Jun", "position": [1000, 0]},
                                      {"name": "Sora", "position": [-1000, 0]}], )",
                     rest, '}'));
}

inline scenario::Scenario example(std::string_view name) {
  return read(textOf(concat("examples/", name, ".json")));
}

inline scenario::Scenario withLua(scenario::Scenario scenario, std::string code) {
  scenario.files = {{"lua/B2/Main.lua", std::move(code)}};
  return scenario;
}

}  // namespace aggroscope::test
