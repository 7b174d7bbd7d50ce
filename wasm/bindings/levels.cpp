#include "levels.hpp"

#include <algorithm>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/level.hpp"

namespace aggroscope::wasm {
namespace {

struct LayerView : scenario::LevelLayer {};

sim::Type describe(sim::Tag<LayerView> /*tag*/) {
  using L = LayerView;
  return sim::record<L>("LevelLayer", {{&L::name, "name", "After its groups, as in House/Walls."},
                                       {&L::kind, "kind", "tiles, IntGrid, auto-layer or objects."},
                                       {&L::solid, "solid"}});
}

struct LevelView {
  Value value;
  std::vector<ProblemView> problems;
  std::string level;
  std::vector<std::string> levels;
  std::vector<LayerView> layers = {};
};

sim::Type describe(sim::Tag<LevelView> /*tag*/) {
  using L = LevelView;
  return sim::record<L>(
      "LevelReading",
      {sim::holding<L>(&L::value, "value", "Scenario | null", "Null if a problem is an error."),
       {&L::problems, "problems"},
       {&L::level, "level", "The one of an LDtk project's levels that was read."},
       {&L::levels, "levels"},
       {&L::layers, "layers", "They are listed even if none is solid, for a user to choose."}});
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.find_last_of("/\\") + 1); }

}  // namespace

Answer readLevel(const Request& request) {
  const scenario::Files files = filesOf(request);
  scenario::LevelOptions options{request.get("solid", std::vector<std::string>()), request.text("level"),
                                 request.get("cell", scenario::LevelOptions().cell)};
  // A browser knows a dropped file by its name alone, so that is enough where no path fits.
  options.readFile = [&](const std::string& path) -> std::optional<std::string> {
    auto found =
        std::find_if(files.begin() + 1, files.end(), [&](const auto& one) { return one.path == path; });
    if (found == files.end()) {
      found = std::find_if(files.begin() + 1, files.end(),
                           [&](const auto& one) { return fileNameOf(one.path) == fileNameOf(path); });
    }
    return found == files.end() ? std::nullopt : std::optional(found->text);
  };
  scenario::LevelReading reading = scenario::readLevel(files.at(0).text, files[0].path, options);
  LevelView view{std::move(reading.value).value_or(Value()), viewsOf(reading.problems), reading.level,
                 reading.levels};
  for (const scenario::LevelLayer& layer : reading.layers) view.layers.push_back({layer});
  return sim::toView(view);
}

Answer isLevel(const Request& request) {
  return Value(scenario::looksLikeLevel(request.attachment, request.text("file")));
}

Answer applyLevel(const Request& request) {
  const scenario::Files both = filesOf(request);
  Value document = accept(scenario::parseJson(both.at(0).text));
  scenario::applyLevel(document, toValue(accept(scenario::parseScenario(both.at(1).text))));
  return document;
}

}  // namespace aggroscope::wasm
