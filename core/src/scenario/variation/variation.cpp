#include "aggroscope/scenario/variation.hpp"

#include <algorithm>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/decoder.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::string_view kPatchOfSetValues = "set_patch.json";

void readInto(const sim::Field& field, void* record, const Value& value) {
  sim::Decoder decoder;
  decoder.refuseUnknownKeys = true;
  decoder.read(*field.type, value, field.in(record), field.rules);
  decoder.check();
}

void dropRandomValuesAt(Scenario& scenario, const Value::List& path) {
  std::erase_if(scenario.randomValues, [&](const RandomValue& one) {
    return one.path.size() >= path.size() && std::equal(path.begin(), path.end(), one.path.begin());
  });
}

std::vector<std::string_view> keysOf(const sim::Type& type) {
  std::vector<std::string_view> keys;
  for (const sim::Field& field : type.fields) keys.push_back(field.name);
  return keys;
}

void setSetting(Scenario& scenario, std::string_view name, const Value& value) {
  std::vector<std::string_view> known;
  for (const std::string_view group : {"settings", "simulation"}) {
    const sim::Field& settings = *sim::typeOf<sim::WorldSetup>().findField(group);
    if (const sim::Field* field = settings.type->findField(name)) {
      readInto(*field, settings.in(&scenario.setup), value);
      return dropRandomValuesAt(scenario, {group, field->name});
    }
    for (const std::string_view key : keysOf(*settings.type)) known.push_back(key);
  }
  const std::string guess = didYouMean(name, known);
  throw Error(concat("There is no such setting.",
                     !guess.empty() ? guess
                                    : " A path is a setting such as DecayPerMinute, an entity's key such as "
                                      "Thief.speed, or a query such as Aggro[Id=ItemStolen].bAutoChase."));
}

/// The other coordinate stays as it is, even if it is random.
void setCoordinate(Scenario& scenario, std::size_t entity, std::size_t axis, const Value& value) {
  Vec2& position = scenario.setup.entities[entity].position;
  sim::Decoder decoder;
  decoder.read(value, axis == 0 ? position.x : position.y,
               {.min = -limits::kCoordinate, .max = limits::kCoordinate});
  decoder.check();
  for (RandomValue& random : scenario.randomValues) {
    if (random.path != Value::List{"entities", entity, "position"}) continue;
    if (random.written.as<Value::List>() == nullptr)
      throw Error("The position is one of several points, so it can only be set whole.");
    random.written.as<Value::List>()->at(axis) = value;
  }
}

void setOnEntity(Scenario& scenario, std::size_t entity, std::string_view key, const Value& value) {
  if (equalsIgnoringCase(key, "position.x")) return setCoordinate(scenario, entity, 0, value);
  if (equalsIgnoringCase(key, "position.y")) return setCoordinate(scenario, entity, 1, value);
  const sim::Type& type = sim::typeOf<sim::EntitySpec>();
  const sim::Field* field = type.findField(key);
  if (field == nullptr)
    throw Error(concat("An entity has no key ", quote(key), ".", didYouMean(key, keysOf(type))));
  readInto(*field, &scenario.setup.entities[entity], value);
  dropRandomValuesAt(scenario, {"entities", entity, field->name});
}

/// A query becomes the patch of one more mod, so that it has the last word over the other mods' patches.
void setInTables(Scenario& scenario, std::string_view query, const Value& value) {
  const Value entry =
      Value::Object{{"Method", "Override"}, {"Query", query}, {"Enabled", true}, {"Value", value}};
  const Value patch = Value::Object{{"PatchList", Value::List(1, entry)}};
  addMod(scenario.files, "set", {{std::string(kPatchOfSetValues), toReadableJson(patch)}});
  for (const Problem& problem : prepare(scenario).problems) {
    if (problem.file != scenario.files.back().path) continue;
    constexpr std::string_view kSkipped = "Skipped: ";
    throw Error(problem.message.substr(problem.message.starts_with(kSkipped) ? kSkipped.size() : 0));
  }
}

void setAnywhere(Scenario& scenario, std::string_view path, const Value& value) {
  const std::vector<sim::EntitySpec>& entities = scenario.setup.entities;
  std::vector<std::string_view> names;
  for (std::size_t i = 0; i < entities.size(); ++i) {
    if (startsWithIgnoringCase(path, entities[i].name + '.'))
      return setOnEntity(scenario, i, path.substr(entities[i].name.size() + 1), value);
    names.emplace_back(entities[i].name);
  }
  if (path.find('[') != std::string_view::npos) return setInTables(scenario, path, value);
  if (path.find('.') == std::string_view::npos) return setSetting(scenario, path, value);
  const std::string_view name = path.substr(0, path.find('.'));
  throw Error(concat("The scenario has no entity or crowd ", quote(name), ".", didYouMean(name, names)));
}

}  // namespace

Scenario withSeed(Scenario scenario, std::int64_t seed) {
  return Reseeder(std::move(scenario)).withSeed(seed);
}

Reseeder::Reseeder(Scenario scenario) : scenario_(std::move(scenario)) {
  if (scenario_.randomValues.empty()) return;
  document_ = toValue(scenario_);
  if (document_.find("seed") == nullptr) document_.as<Value::Object>()->push_back({"seed", {}});
}

Scenario Reseeder::withSeed(std::int64_t seed) const {
  if (scenario_.randomValues.empty()) {
    Scenario seeded = scenario_;
    seeded.setup.seed = seed;
    return seeded;
  }
  Value document = document_;
  *document.find("seed") = seed;
  Scenario redrawn = readScenario(std::move(document)).valueOrThrow();
  redrawn.warnings = scenario_.warnings;
  return redrawn;
}

Scenario drawn(Scenario scenario) {
  scenario.randomValues.clear();
  return scenario;
}

void setValue(Scenario& scenario, std::string_view path, const Value& value) try {
  Scenario changed = scenario;
  setAnywhere(changed, trim(path), value);
  prepare(changed).valueOrThrow();
  scenario = std::move(changed);
} catch (const Error& error) {
  throw Error(concat("Cannot set ", quote(trim(path)), ": ", error.what()));
}

Value parseTypedValue(std::string_view text) { return parseJson(text).value.value_or(Value(trim(text))); }

}  // namespace aggroscope::scenario
