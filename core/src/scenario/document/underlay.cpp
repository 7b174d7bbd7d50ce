#include "aggroscope/scenario/underlay.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "../decoding.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/level.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/fmodel.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::string_view kLevelKey = "level";
constexpr std::string_view kWarningsKey = "warnings";

const sim::Type& typeOfPart(std::string_view key) {
  return *sim::typeOf<sim::WorldSetup>().findField(key)->type;
}

/// A table as a plain list of rows, however it was written. Null if it cannot be read.
Value cleanRows(const sim::Type& table, const Value& written) {
  const std::shared_ptr<void> rows = table.create();
  if (!sim::Decoder().read(table, written, rows.get())) return {};
  return sim::toPlain(sim::encode(table, rows.get(), {}, sim::Defaults::Omit));
}

void addMissingRows(const sim::Type& table, Value& own, const Value& under) {
  const Value ownRows = cleanRows(table, own);
  const Value underRows = cleanRows(table, under);
  if (ownRows.isNull() || underRows.isNull()) return;
  const auto idOf = [&](const Value& row) {
    const Value* id = row.find(table.element->fields.front().name);
    return id != nullptr && id->as<std::string>() != nullptr ? hashIgnoringCase(*id->as<std::string>()) : 0;
  };
  std::set<std::uint64_t> ids;
  for (const Value& row : *ownRows.as<Value::List>()) ids.insert(idOf(row));
  if (own.as<Value::List>() == nullptr || sim::findExportedObject(own) != nullptr) own = ownRows;
  for (const Value& row : *underRows.as<Value::List>()) {
    if (!ids.contains(idOf(row))) own.as<Value::List>()->push_back(row);
  }
}

/// An exported data asset has its settings under `Properties`.
void unwrapExport(Value& settings) {
  const Value* exported = sim::findExportedObject(settings);
  if (exported == nullptr) return;
  const Value* properties = exported->find("Properties");
  settings = properties != nullptr ? Value(*properties) : Value::Object();
}

/// Adds the members that `own` lacks. For those that both have, it calls `merge(key, own, under)`.
template <class Merge>
void mergeMembers(Value& own, const Value& under, Merge merge) {
  if (own.as<Value::Object>() == nullptr || under.as<Value::Object>() == nullptr) return;
  for (const auto& [key, value] : *under.as<Value::Object>()) {
    if (key == kLevelKey || key == kWarningsKey) continue;
    Value* mine = own.find(trim(key));
    if (mine == nullptr) {
      own.as<Value::Object>()->push_back({key, value});
    } else if (mine->isNull()) {
      *mine = value;
    } else {
      merge(trim(key), *mine, value);
    }
  }
}

void mergeParts(Value& document, const Value& underlay) {
  mergeMembers(document, underlay, [](std::string_view part, Value& own, const Value& under) {
    if (part == "settings" || part == "simulation") {
      unwrapExport(own);
      mergeMembers(own, under, [](std::string_view /*name*/, Value& /*mine*/, const Value& /*theirs*/) {});
    } else if (part == "sites") {
      addMissingRows(typeOfPart(part), own, under);
    } else if (part == "tables") {
      mergeMembers(own, under, [](std::string_view name, Value& rows, const Value& underRows) {
        if (const sim::Field* table = typeOfPart("tables").findField(name))
          addMissingRows(*table->type, rows, underRows);
      });
    }
  });
}

}  // namespace

Value underlayOfLevel(Value level) { return Value::Object{{std::string(kLevelKey), std::move(level)}}; }

Reading<Value> parseUnderlay(std::string_view bytes, std::string_view file) {
  if (looksLikeLevel(bytes, file)) {
    LevelReading level = readLevel(bytes, file);
    return Reading<Value>::of(underlayOfLevel(std::move(level.value).value_or(Value())),
                              std::move(level.problems));
  }
  Reading<Value> parsed = parseJson(bytes, file);
  if (!parsed.value) return parsed;
  Value underlay = Value::Object();
  Problems problems;
  const bool isExport = sim::findExportedObject(*parsed.value) != nullptr;
  try {
    const Value document = isExport ? sim::exportAsScenario(*parsed.value) : std::move(*parsed.value);
    const Value* tables = document.find("tables");
    const bool needsSites = tables != nullptr && tables->find("Timeline") != nullptr;
    for (const char* key : {"settings", "simulation", "tables", "plan", "sites"}) {
      const Value* part = key != std::string_view("sites") || needsSites ? document.find(key) : nullptr;
      if (part != nullptr && !part->isNull()) underlay.as<Value::Object>()->push_back({key, *part});
    }
    if (underlay == Value::Object()) {
      throw Error(
          R"(Expected "settings", "simulation", "tables" or "plan", or an export from the game, but found none.)");
    }
  } catch (const Error& error) {
    problems.push_back({error.what()});
  }

  // Reading it by itself finds its mistakes while they can still be given a line of this file.
  sim::Decoder decoder;
  sim::WorldSetup setup;
  decoder.read(underlay, setup);
  append(problems, problemsOf(decoder));
  const Problems asInScenario = problems;
  // An export is the value of `tables.NAME` or of `settings`, so its own paths begin after that.
  for (Problem& problem : problems) {
    if (!isExport) break;
    problem.path.erase(0, problem.path.find_first_of(".[", problem.path.starts_with("tables.") ? 7 : 0));
    if (problem.path.starts_with('.')) problem.path.erase(0, 1);
  }
  locate(problems, bytes, file);
  Value::Object warnings;
  for (std::size_t i = 0; i < problems.size(); ++i)
    warnings.push_back({asInScenario[i].path, describe(problems[i])});
  if (!warnings.empty())
    underlay.as<Value::Object>()->push_back({std::string(kWarningsKey), std::move(warnings)});
  if (Value* settings = underlay.find("settings")) unwrapExport(*settings);
  return Reading<Value>::of(std::move(underlay), std::move(problems));
}

void layUnder(Value& document, const Value& underlay) {
  mergeParts(document, underlay);
  if (const Value* level = underlay.find(kLevelKey)) applyLevel(document, *level);
}

void takeWarningsOf(const Value& underlay, Problems& warnings) {
  const Value* own = underlay.find(kWarningsKey);
  if (own == nullptr) return;
  std::erase_if(warnings, [&](const Problem& one) {
    return one.code == kUnknownKey && own->find(one.path) != nullptr;
  });
  for (const Value::Member& warning : *own->as<Value::Object>())
    warnings.push_back({.message = *warning.value.as<std::string>(), .code = kUnknownKey});
}

void stackUnderlays(Value& above, const Value& below) {
  mergeParts(above, below);
  if (const Value* warnings = below.find(kWarningsKey)) {
    if (above.find(kWarningsKey) == nullptr)
      above.as<Value::Object>()->push_back({std::string(kWarningsKey), Value::Object()});
    for (const Value::Member& warning : *warnings->as<Value::Object>())
      above.find(kWarningsKey)->as<Value::Object>()->push_back(warning);
  }
  const Value* level = below.find(kLevelKey);
  if (level != nullptr && above.find(kLevelKey) == nullptr)
    above.as<Value::Object>()->push_back({std::string(kLevelKey), *level});
}

}  // namespace aggroscope::scenario
