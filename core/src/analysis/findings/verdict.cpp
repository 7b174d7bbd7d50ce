#include "aggroscope/analysis/verdict.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "settings.hpp"

namespace aggroscope::analysis {
namespace {

bool holdsIgnoringCase(std::string_view text, std::string_view part) {
  const auto same = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

}  // namespace

bool isAllowed(const sim::Warning& warning, const scenario::Scenario& scenario) {
  return std::any_of(
      scenario.allowWarnings.begin(), scenario.allowWarnings.end(), [&](std::string_view allowed) {
        const std::size_t colon = allowed.find(':');
        const std::string_view text = colon == std::string_view::npos ? "" : allowed.substr(colon + 1);
        return equalsIgnoringCase(trim(allowed.substr(0, colon)), warning.code) &&
               holdsIgnoringCase(warning.text, trim(text));
      });
}

std::vector<std::string> reliesOn(const scenario::Simulation& run) {
  std::vector<std::string> list;
  if (const sim::ScriptHost* scripts = run.world().scripts()) list = scripts->standInsUsed();
  for (const sim::Warning& warning : run.world().warnings()) {
    if (isAllowed(warning, run.scenario()))
      list.push_back(concat("the allowed warning ", warning.code, ": ", warning.text));
  }
  for (const ChangedSetting& setting : changedSettings(run)) {
    if (!setting.field->rules.ours) continue;
    list.push_back(concat("the setting ", setting.field->name, " = ", scenario::toJson(setting.value),
                          ", which the game does not have"));
  }
  return list;
}

}  // namespace aggroscope::analysis
