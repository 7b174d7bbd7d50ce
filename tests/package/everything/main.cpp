#include <iostream>

#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/simulation.hpp"

int main() {
  namespace scenario = aggroscope::scenario;
  scenario::Simulation simulation(
      scenario::parseScenario(R"({"entities": [{"name": "Mina"}]})").valueOrThrow(),
      {.scripts = aggroscope::lua::makeHost});
  std::cout << scenario::toJson(simulation.call("RunLua", {"return sandbox.name(sandbox.entity('Mina'))"}));
}
