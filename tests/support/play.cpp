#include "support/play.hpp"

#include <algorithm>
#include <filesystem>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {

scenario::Simulation start(std::string_view json, std::size_t keyframeBudget) {
  return scenario::Simulation(scenario::parseScenario(json).valueOrThrow(),
                              {.scripts = lua::makeHost, .keyframeBudget = keyframeBudget});
}

scenario::Simulation play(std::string_view json) {
  scenario::Simulation simulation = start(json);
  simulation.finish();
  return simulation;
}

std::string failuresOf(const scenario::Simulation& simulation) {
  using Outcome = scenario::CallResult::Outcome;
  std::string lines;
  for (std::size_t i = 0; i < simulation.results().size(); ++i) {
    const scenario::Call& call = simulation.scenario().calls[i];
    const scenario::CallResult& result = simulation.results()[i];
    const std::string place = concat("calls[", call.index, "], ", call.name, " at step ", call.step, ": ");
    if (result.outcome == Outcome::Error) lines += concat(place, result.error, '\n');
    if (result.outcome == Outcome::Failed) {
      lines += concat(place, "expected ", scenario::toJson(*call.expect), ", got ",
                      scenario::toJson(result.actual), '\n');
    }
  }
  return lines;
}

std::vector<std::string> warningsOf(const scenario::Simulation& simulation) {
  std::vector<std::string> codes;
  for (const sim::Warning& warning : simulation.world().warnings()) codes.push_back(warning.code);
  return codes;
}

std::vector<ScenarioFile> scenariosIn(std::string_view folder) {
  std::vector<ScenarioFile> files;
  for (const auto& entry : std::filesystem::directory_iterator(std::filesystem::path(sourceDir()) / folder)) {
    if (entry.path().extension() != ".json") continue;
    files.push_back({entry.path().stem().string(), textOf(entry.path())});
  }
  std::sort(files.begin(), files.end(), [](const auto& a, const auto& b) { return a.name < b.name; });
  return files;
}

}  // namespace aggroscope::test
