#include "aggroscope/scenario/variation.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "../mods/query.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/playback.hpp"

namespace aggroscope::scenario {
namespace {

void readInto(const sim::Type& type, void* object, const sim::Rules& rules, const Value& value) {
  sim::Decoder decoder;
  decoder.refuseUnknownKeys = true;
  decoder.read(type, value, object, rules);
  decoder.throwIfFailed();
}

bool beginsWith(const Value::List& path, const Value::List& start) {
  return path.size() >= start.size() && std::equal(start.begin(), start.end(), path.begin());
}

void dropRandomValuesAt(Scenario& scenario, const Value::List& path) {
  std::erase_if(scenario.randomValues, [&](const RandomValue& one) { return beginsWith(one.path, path); });
}

std::vector<std::string_view> keysOf(const sim::Type& type) {
  std::vector<std::string_view> keys;
  for (const sim::Field& field : type.fields) keys.push_back(field.name);
  return keys;
}

bool startsFromSave(const Scenario& scenario) {
  return std::any_of(scenario.calls.begin(), scenario.calls.end(), [](const Call& call) {
    return call.name == "StartFrom" && call.step == 0 && !call.isTrigger();
  });
}

void setSetting(Scenario& scenario, std::string_view name, const Value& value) {
  std::vector<std::string_view> known;
  for (const std::string_view group : {"settings", "simulation"}) {
    const sim::Field& settings = *sim::typeOf<sim::WorldSetup>().findField(group);
    if (const sim::Field* field = settings.type->findField(name)) {
      readInto(*field->type, field->in(settings.in(&scenario.setup)), field->rules, value);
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

/// Follows a path such as `Guard*.sight.range` or `plan.walls[0].thickness` through the described setup.
class PathSetter {
 public:
  PathSetter(Scenario& scenario, const Value& value) : scenario_(scenario), value_(value) {}

  /// `key` is the setup's, and `rest` the path below it.
  void set(std::string_view key, std::string_view rest) {
    inRecord(sim::typeOf<sim::WorldSetup>(), &scenario_.setup, concat(key, '.', rest), {});
    if (!isSet_) throw Error(lack_.empty() ? "It selects nothing." : lack_);
  }

 private:
  /// Takes the first key or index off a path.
  static std::string_view takeKey(std::string_view& rest) {
    const bool isIndex = rest.starts_with('[');
    const std::size_t end = std::min(isIndex ? rest.find(']') : rest.find_first_of(".["), rest.size());
    const std::string_view key = isIndex ? rest.substr(1, end - 1) : rest.substr(0, end);
    rest.remove_prefix(std::min(isIndex ? end + 1 : end, rest.size()));
    if (rest.starts_with('.')) rest.remove_prefix(1);
    return trim(key);
  }

  static Value::List below(Value::List path, Value key) {
    path.push_back(std::move(key));
    return path;
  }

  void follow(const sim::Type& type, void* object, const sim::Rules& rules, std::string_view rest,
              const Value::List& path) {
    if (rest.empty()) {
      readInto(type, object, rules, value_);
      dropRandomValuesAt(scenario_, path);
      isSet_ = true;
    } else if (type.kind == sim::Kind::Optional && type.size(object) == 0) {
      // With a `*`, those who lack the part are passed over.
      lack_ = concat("There is no ", toJson(path.back()), " to change. Set it whole first.");
    } else if (type.kind == sim::Kind::Optional) {
      follow(*type.element, type.at(object, 0), rules, rest, path);
    } else if (type.kind == sim::Kind::Record) {
      inRecord(type, object, rest, path);
    } else if (type.kind == sim::Kind::List) {
      inList(type, object, rules, rest, path);
    } else if (type.kind == sim::Kind::Point) {
      inPoint(type, object, rules, rest, path);
    } else {
      throw Error(concat(toJson(path.back()), " has no part ", quote(rest), '.'));
    }
  }

  void inRecord(const sim::Type& type, void* object, std::string_view rest, const Value::List& path) {
    const std::string_view key = takeKey(rest);
    const sim::Field* field = type.findField(key);
    if (field == nullptr)
      throw Error(concat("There is no key ", quote(key), " there.", didYouMean(key, keysOf(type))));
    if (path.size() == 2 && path.front() == "entities" && startsFromSave(scenario_) &&
        !sim::isKeptByStartFrom(field->name))
      throw Error("The scenario starts from a save, which overrules this key. Edit the save, or add a call.");
    follow(*field->type, field->in(object), field->rules, rest, below(path, field->name));
  }

  /// An item is picked by its index, by its name, or with others by a `*`.
  void inList(const sim::Type& type, void* list, const sim::Rules& rules, std::string_view rest,
              const Value::List& path) {
    const sim::Field* name = type.element->findField("name");
    std::string_view afterKey = rest;
    const std::string_view key = takeKey(afterKey);
    std::vector<std::string_view> names;
    bool isFound = false;
    for (std::size_t i = 0; i < type.size(list); ++i) {
      void* item = type.at(list, i);
      const std::string_view own =
          name != nullptr ? *static_cast<const std::string*>(name->in(item)) : std::string_view();
      names.push_back(own);
      // A name may itself hold a dot.
      const bool isNamed = !own.empty() && startsWithIgnoringCase(rest, concat(own, '.'));
      if (!isNamed && !matchesWildcard(key, own) && !(rest.starts_with('[') && key == concat(i))) continue;
      follow(*type.element, item, rules, isNamed ? rest.substr(own.size() + 1) : afterKey, below(path, i));
      isFound = true;
    }
    if (isFound) return;
    lack_ = concat(path.size() == 1 && path.front() == "entities"
                       ? "The scenario has no entity or crowd "
                       : concat("Among ", toJson(path.back()), " there is no "),
                   quote(key), '.', didYouMean(key, names));
  }

  /// The other coordinate stays as it is, even if it is random.
  void inPoint(const sim::Type& type, void* object, const sim::Rules& rules, std::string_view rest,
               const Value::List& path) {
    if (!equalsIgnoringCase(rest, "x") && !equalsIgnoringCase(rest, "y"))
      throw Error(concat("A point has x and y, but no ", quote(rest), '.'));
    const std::size_t axis = equalsIgnoringCase(rest, "x") ? 0 : 1;
    double coordinate = 0;
    readInto(sim::typeOf<double>(), &coordinate, {}, value_);
    Value point = sim::toPlain(sim::encode(type, object));
    point.as<Value::List>()->at(axis) = coordinate;
    readInto(type, object, rules, point);
    isSet_ = true;
    for (RandomValue& random : scenario_.randomValues) {
      if (random.path != path) continue;
      if (random.written.as<Value::List>() == nullptr)
        throw Error("The position is one of several points, so it can only be set whole.");
      random.written.as<Value::List>()->at(axis) = coordinate;
    }
  }

  Scenario& scenario_;
  const Value& value_;
  bool isSet_ = false;
  std::string lack_;  // Why the last part that was passed over could not be set.
};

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
  constexpr std::array<std::string_view, 3> kParts{"plan", "sites", "objects"};
  const std::string_view head = path.substr(0, path.find_first_of(".["));
  const std::string_view tail = path.substr(head.size());
  const auto isOnEntity = [&](const sim::EntitySpec& entity) {
    return startsWithIgnoringCase(path, entity.name + '.');
  };
  const auto isHead = [&](std::string_view part) { return equalsIgnoringCase(part, head); };
  PathSetter setter(scenario, value);
  if (std::any_of(scenario.setup.entities.begin(), scenario.setup.entities.end(), isOnEntity))
    return setter.set("entities", path);
  if (std::any_of(kParts.begin(), kParts.end(), isHead))
    return setter.set(head, tail.substr(tail.starts_with('.') ? 1 : 0));
  if (tail.starts_with('[')) return setInTables(scenario, path, value);
  if (tail.empty()) return setSetting(scenario, path, value);
  setter.set("entities", path);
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
  redrawn.definitions = scenario_.definitions;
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
