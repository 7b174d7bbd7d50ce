#include "aggroscope/scenario/level.hpp"

#include <algorithm>
#include <map>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/places/plan.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "layers.hpp"

namespace aggroscope::scenario {
namespace {

using levels::containsIgnoringCase;
using levels::Layer;

bool hasEnding(std::string_view file, std::string_view ending) {
  return file.size() >= ending.size() && equalsIgnoringCase(file.substr(file.size() - ending.size()), ending);
}

std::string stemOf(std::string_view file) {
  file.remove_prefix(file.find_last_of("/\\") + 1);
  return std::string(file == "-" ? "" : file.substr(0, file.rfind('.')));
}

LevelLayer summaryOf(const Layer& layer) {
  constexpr const char* kKinds[] = {"tiles", "IntGrid", "auto-layer", "objects"};
  LevelLayer summary{{}, kKinds[static_cast<int>(layer.kind)]};
  for (const std::string& name : layer.path)
    summary.name += concat(&name == layer.path.data() ? "" : "/", name);
  return summary;
}

bool isSolidByName(const Layer& layer) {
  const auto hasCells = [](const levels::Chunk& chunk) {
    return std::find(chunk.filled.begin(), chunk.filled.end(), true) != chunk.filled.end();
  };
  const auto hasSize = [](const levels::Shape& shape) { return shape.kind != levels::Shape::Kind::Point; };
  const auto soundsSolid = [](const std::string& name) {
    return containsIgnoringCase(name, "wall") || containsIgnoringCase(name, "colli") ||
           containsIgnoringCase(name, "solid") || containsIgnoringCase(name, "block");
  };
  return layer.kind != Layer::Kind::Auto && std::any_of(layer.path.begin(), layer.path.end(), soundsSolid) &&
         (std::any_of(layer.chunks.begin(), layer.chunks.end(), hasCells) ||
          std::any_of(layer.shapes.begin(), layer.shapes.end(), hasSize));
}

std::vector<bool> chooseSolid(const std::vector<Layer>& layers, const std::vector<std::string>& wanted) {
  if (layers.empty()) throw Error("This level has no layers of tiles, IntGrid values or objects.");
  std::vector<std::string> names;
  names.reserve(layers.size());
  for (const Layer& layer : layers) names.push_back(summaryOf(layer).name);
  std::vector<bool> solid(layers.size());

  for (const std::string& word : wanted) {
    const auto isWanted = [&](const std::string& name) { return equalsIgnoringCase(trim(name), trim(word)); };
    bool isFound = false;
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (isWanted(names[i]) || std::any_of(layers[i].path.begin(), layers[i].path.end(), isWanted))
        solid[i] = isFound = true;
    }
    if (!isFound)
      throw Error(
          concat("There is no layer ", quote(word), ". The layers are ", levels::listNames(names), "."));
  }
  if (!wanted.empty()) return solid;

  std::transform(layers.begin(), layers.end(), solid.begin(), isSolidByName);
  if (std::count(solid.begin(), solid.end(), true) > 0) return solid;
  std::transform(layers.begin(), layers.end(), solid.begin(),
                 [](const Layer& layer) { return layer.kind == Layer::Kind::IntGrid; });
  if (std::count(solid.begin(), solid.end(), true) == 1) return solid;
  throw Error(concat("No layer's name says that it is solid. Choose among ", levels::listNames(names),
                     ", as with --solid ", quote(names.front()), "."));
}

void refuseLevelName(const LevelOptions& options) {
  if (!options.level.empty())
    throw Error(concat("There is no level ", quote(options.level), ". Only an LDtk project has several."));
}

Value::Object readTextLevel(std::string_view text, std::string_view file, const LevelOptions& options) {
  refuseLevelName(options);
  if (!options.solid.empty())
    throw Error(concat("There is no layer ", quote(options.solid.front()), ". A map as text has no layers."));
  const std::vector<std::string> rows = levels::readTextMap(text);
  const Value::Object grid{{"cell", options.cell}, {"rows", Value::List(rows.begin(), rows.end())}};
  return {{"title", stemOf(file)}, {"plan", Value::Object{{"grid", grid}}}};
}

Value::Object readEditorLevel(const Value& written, std::string_view file, const LevelOptions& options,
                              LevelReading& reading) {
  levels::Level level;
  if (written.find("orientation") != nullptr && written.find("tilewidth") != nullptr) {
    refuseLevelName(options);
    level = levels::readTiled(written, options, reading.problems);
  } else if (written.find("levels") != nullptr || written.find("layerInstances") != nullptr) {
    level = levels::readLdtk(written, options, reading);
  } else {
    throw Error(
        "Expected a Tiled map or an LDtk project, but this is neither. A tileset, a template or a world "
        "holds no map.");
  }
  for (const Layer& layer : level.layers) reading.layers.push_back(summaryOf(layer));
  const std::vector<bool> solid = chooseSolid(level.layers, options.solid);
  for (std::size_t i = 0; i < solid.size(); ++i) reading.layers[i].solid = solid[i];

  Value::Object document = levels::buildPlan(level, solid, options.cell);
  document.push_back({"title", reading.level.empty() ? stemOf(file) : reading.level});
  return document;
}

Value& memberOf(Value& object, std::string_view key) {
  Value* member = object.find(key);
  return member != nullptr
             ? *member
             : object.as<Value::Object>()->emplace_back(Value::Member{std::string(key), {}}).value;
}

/// The items of a list that have a name, by that name in any case.
std::map<std::uint64_t, Value*> byName(Value* list) {
  std::map<std::uint64_t, Value*> items;
  if (list == nullptr || list->as<Value::List>() == nullptr) return items;
  for (Value& item : *list->as<Value::List>()) {
    const Value* name = item.find("name");
    if (name != nullptr && name->as<std::string>() != nullptr)
      items[hashIgnoringCase(trim(*name->as<std::string>()))] = &item;
  }
  return items;
}

void applyPlan(Value& own, Value plan) {
  const auto ownDoors = byName(own.find("doors"));
  for (const auto& [name, door] : byName(plan.find("doors"))) {
    const auto same = ownDoors.find(name);
    if (same == ownDoors.end()) continue;
    Value points = std::move(*door->find("points"));
    *door = *same->second;
    memberOf(*door, "points") = std::move(points);
  }
  auto& members = *own.as<Value::Object>();
  std::erase_if(members, [](const Value::Member& member) {
    const std::string_view key = trim(member.key);
    return equalsIgnoringCase(key, "walls") || equalsIgnoringCase(key, "doors") ||
           equalsIgnoringCase(key, "grid");
  });
  for (Value::Member& member : *plan.as<Value::Object>()) members.push_back(std::move(member));
}

void applySites(Value& own, const Value::List& sites) {
  const auto ownSites = byName(&own);
  Value::List added;
  for (const Value& site : sites) {
    const auto same = ownSites.find(hashIgnoringCase(levels::textIn(site, "name")));
    (same == ownSites.end() ? added.emplace_back() : *same->second) = site;
  }
  own.as<Value::List>()->insert(own.as<Value::List>()->end(), added.begin(), added.end());
}

}  // namespace

LevelReading readLevel(std::string_view bytes, std::string_view file, const LevelOptions& options) {
  LevelReading reading;
  Reading<std::string> text = decodeText(bytes, file);
  reading.problems = std::move(text.problems);
  if (!text.value) return reading;
  try {
    if (!(options.cell >= 1 && options.cell <= limits::kPlanThickness))
      throw Error(concat("A cell's side must be from 1 to ", limits::kPlanThickness, " cm."));
    const std::string_view start = trim(*text.value);
    if (start.empty()) throw Error("This file is empty.");
    const bool isMarkup = start.starts_with('<') || start.starts_with('{') || start.starts_with("//");
    Value::Object document;
    if (hasEnding(file, ".map") || (!isMarkup && !looksLikeLevel({}, file))) {
      document = readTextLevel(*text.value, file, options);
    } else {
      Reading<Value> written = levels::parseDocument(*text.value, file);
      reading.problems = std::move(written.problems);
      if (!written.value) return reading;
      document = readEditorLevel(*written.value, file, options, reading);
    }
    reading.value = toValue(readScenario(std::move(document)).valueOrThrow());
  } catch (const Error& error) {
    reading.problems.push_back({error.what()});
  }
  for (Problem& problem : reading.problems) problem.file = file;
  return reading;
}

bool looksLikeLevel(std::string_view bytes, std::string_view file) {
  for (const std::string_view ending : {".tmx", ".tmj", ".ldtk", ".ldtkl", ".map"}) {
    if (hasEnding(file, ending)) return true;
  }
  // Without its zero bytes, the start of a UTF-16 file reads like any other.
  std::string start(bytes.substr(0, kLevelSampleBytes));
  std::erase_if(
      start, [](char letter) { return static_cast<unsigned char>(letter) <= ' ' || (letter & 0x80) != 0; });
  const auto has = [&](std::string_view mark) { return start.find(mark) != std::string::npos; };
  if (start.starts_with('<')) return has("<map");
  if (!start.starts_with('{')) return start.starts_with("typeoctile");
  return has(R"("app":"LDtk")") || has(R"("jsonVersion":")") || has(R"("tiledversion":")") ||
         (has(R"("layers":[)") && has(R"("height":)"));
}

void applyLevel(Value& document, const Value& level) {
  if (document.as<Value::Object>() == nullptr) return;
  // A part of the wrong type is left as it is, for the scenario's reader to report.
  Value& plan = memberOf(document, "plan");
  if (plan.isNull()) plan = Value::Object();
  const Value* levelPlan = level.find("plan");
  if (plan.as<Value::Object>() != nullptr)
    applyPlan(plan, levelPlan != nullptr ? *levelPlan : Value::Object());

  const Value::List& sites = levels::listIn(level, "sites");
  if (sites.empty()) return;
  Value& own = memberOf(document, "sites");
  if (own.isNull()) own = Value::List();
  if (own.as<Value::List>() != nullptr) applySites(own, sites);
}

}  // namespace aggroscope::scenario
