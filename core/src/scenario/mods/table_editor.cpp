#include "table_editor.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/fmodel.hpp"
#include "paths.hpp"

namespace aggroscope::scenario {
namespace {

using sim::Kind;

/// The most elements that all patches together may visit. Without a limit, a few `[*]` could take hours and
/// gigabytes.
constexpr std::size_t kMaxWork = 10'000'000;
constexpr std::size_t kWorkOfCopiedByte = 2;
constexpr std::size_t kWorkOfIndexedRow = 4;
constexpr std::size_t kMaxRowsCompared = 200;

Selected fieldOf(void* record, const sim::Field& field) {
  return {field.type, field.in(record), field.rules};
}

Selected elementOf(const Selected& list, std::size_t index) {
  return {list.type->element, list.type->at(list.object, index), list.rules};
}

const sim::Field* idFieldOf(const sim::Type& type) { return type.findField("Id"); }
bool isTable(const sim::Type& type) { return type.kind == Kind::List && idFieldOf(*type.element) != nullptr; }

const std::string& idOf(const Selected& row) {
  return *static_cast<const std::string*>(fieldOf(row.object, *idFieldOf(*row.type)).object);
}

const sim::Field& requireField(const sim::Type& type, std::string_view key) {
  if (const sim::Field* field = type.findField(key)) return *field;
  if (type.kind == Kind::List) throw Error(concat("Expected [*] or [key=value] before ", quote(key), "."));
  std::vector<std::string_view> names;
  for (const sim::Field& field : type.fields) names.push_back(field.name);
  throw UnknownField(concat("There is no field ", quote(key), " there.", didYouMean(key, names)));
}

/// The text of `[key=text]` as the field would hold it, so that `hostile` finds `Hostile` and `5.0` finds 5.
std::uint64_t hashOfWanted(const sim::Field& field, const std::string& text) {
  const std::shared_ptr<void> wanted = field.type->create();
  sim::Decoder decoder;
  sim::Rules rules = field.rules;
  rules.required = false;
  if (!decoder.read(*field.type, text, wanted.get(), rules)) {
    throw Error(concat("In [", field.name, "=...]: ", decoder.problems().front().text));
  }
  return sim::hash(0, *field.type, wanted.get());
}

void reset(const sim::Type& type, void* object, void* defaults) {
  for (const sim::Field& field : type.fields) {
    reset(*field.type, fieldOf(object, field).object, fieldOf(defaults, field).object);
  }
  if (type.resize != nullptr) type.resize(object, 0);
  if (type.set != nullptr) type.set(object, type.get(defaults));
}

/// A row that is given without an `Id` keeps the one that it has.
void replace(const Selected& target, Value value, sim::Decoder& decoder) {
  const sim::Field* id = idFieldOf(*target.type);
  auto* members = value.as<Value::Object>();
  if (id != nullptr && members != nullptr && value.find(id->name) == nullptr &&
      value.find(id->rules.alias) == nullptr) {
    members->push_back({std::string(id->name), idOf(target)});
  }
  reset(*target.type, target.object, target.type->create().get());
  decoder.read(*target.type, value, target.object, target.rules);
}

}  // namespace

const sim::Field* TableEditor::findTable(std::string_view name) {
  // The game splits these two into many tables, such as Script_Howling, that share one set of ids.
  const bool isSplit = startsWithIgnoringCase(name, "Script_") || startsWithIgnoringCase(name, "Condition_");
  return sim::typeOf<sim::Tables>().findField(isSplit ? name.substr(0, name.find('_')) : name);
}

std::vector<Selected> TableEditor::select(const sim::Field& table, const Query& query) {
  std::vector<Selected> selected = {fieldOf(&tables_, table)};
  for (const Query::Step& step : query.steps) {
    std::vector<Selected> found;
    for (const Selected& outer : selected) {
      if (step.kind == Query::Step::Kind::Field) {
        found.push_back(fieldOf(outer.object, requireField(*outer.type, step.key)));
      } else {
        narrow(outer, step, found);
      }
    }
    selected = std::move(found);
  }
  return selected;
}

std::string TableEditor::suggestRow(const sim::Field& table, const Query& query) {
  const Selected rows = fieldOf(&tables_, table);
  if (query.steps.empty() || suggestions_++ >= kMaxProblems ||
      placesIn(rows).contains(foldCase(query.steps[0].value)))
    return {};
  std::vector<std::string_view> ids;
  const std::size_t compared = std::min(rows.type->size(rows.object), kMaxRowsCompared);
  for (std::size_t i = 0; i < compared; ++i) ids.emplace_back(idOf(elementOf(rows, i)));
  return didYouMean(query.steps[0].value, ids);
}

void TableEditor::narrow(const Selected& list, const Query::Step& step, std::vector<Selected>& found) {
  if (list.type->kind != Kind::List) throw Error("Expected [...] only after a table or a list.");
  const sim::Field* key =
      step.kind == Query::Step::Kind::Where ? &requireField(*list.type->element, step.key) : nullptr;
  if (key != nullptr && key == idFieldOf(*list.type->element)) {
    const RowPlaces& places = placesIn(list);
    const auto place = places.find(foldCase(step.value));
    if (place != places.end()) found.push_back(elementOf(list, place->second));
    return;
  }

  const std::size_t size = list.type->size(list.object);
  spend(size + step.value.size());
  const std::uint64_t wanted = key == nullptr ? 0 : hashOfWanted(*key, step.value);
  for (std::size_t i = 0; i < size; ++i) {
    const Selected element = elementOf(list, i);
    if (key == nullptr || sim::hash(0, *key->type, fieldOf(element.object, *key).object) == wanted) {
      found.push_back(element);
    }
  }
}

void TableEditor::assign(const std::vector<Selected>& targets, const Value& value, sim::Decoder& decoder) {
  spendOnCopies(targets.size(), value);
  for (const Selected& target : targets) {
    const bool isRow = idFieldOf(*target.type) != nullptr;
    const std::string id = isRow ? idOf(target) : "";
    replace(target, value, decoder);
    const bool mayBeId = target.rules.required && target.type->kind == Kind::Text;
    if (isRow ? idOf(target) != id : mayBeId || isTable(*target.type)) places_.clear();
    if (!decoder.ok()) return;
  }
}

void TableEditor::append(const std::vector<Selected>& lists, const Value& value, sim::Decoder& decoder) {
  spendOnCopies(lists.size(), value);
  const auto* several = value.as<Value::List>();
  for (const Selected& list : lists) {
    if (list.type->kind != Kind::List)
      throw Error("Append needs a table or a list; use Override to set this.");
    if (isTable(*list.type) && sim::findExportedObject(value) != nullptr) {
      appendExport(list, value, decoder);
      continue;
    }
    if (several == nullptr) appendOne(list, value, decoder);
    for (std::size_t i = 0; several != nullptr && i < several->size(); ++i) {
      const sim::Decoder::PathScope place(decoder, i);
      appendOne(list, (*several)[i], decoder);
    }
    if (!decoder.ok()) return;
  }
}

void TableEditor::appendExport(const Selected& table, const Value& exported, sim::Decoder& decoder) {
  const std::shared_ptr<void> rows = table.type->create();
  if (!decoder.read(*table.type, exported, rows.get())) return;
  const Value clean = sim::encode(*table.type, rows.get(), {}, sim::Defaults::Omit);
  for (const Value& row : *clean.as<Value::List>()) appendOne(table, row, decoder);
}

void TableEditor::appendOne(const Selected& list, const Value& value, sim::Decoder& decoder) {
  RowPlaces* places = isTable(*list.type) ? &placesIn(list) : nullptr;
  const std::size_t end = list.type->size(list.object);
  list.type->resize(list.object, end + 1);
  const Selected added = elementOf(list, end);
  if (!decoder.read(*added.type, value, added.object, added.rules))
    return list.type->resize(list.object, end);
  if (places == nullptr) return;

  if (const auto [place, isNew] = places->emplace(foldCase(idOf(added)), end); !isNew) {
    list.type->resize(list.object, end);
    sim::Decoder heardAlready;
    replace(elementOf(list, place->second), value, heardAlready);
  }
}

TableEditor::RowPlaces& TableEditor::placesIn(const Selected& table) {
  if (const auto known = places_.find(table.object); known != places_.end()) return known->second;
  const std::size_t size = table.type->size(table.object);
  spend(size * kWorkOfIndexedRow);
  RowPlaces& places = places_[table.object];
  for (std::size_t i = 0; i < size; ++i) places.emplace(foldCase(idOf(elementOf(table, i))), i);
  return places;
}

bool TableEditor::hasPassedLimit() const { return work_ > kMaxWork; }

void TableEditor::spend(std::size_t work) {
  work_ += work;
  if (hasPassedLimit()) {
    throw Error(
        concat("The patches pass the limit of ", kMaxWork, " rows and values touched; use fewer [*]."));
  }
}

void TableEditor::spendOnCopies(std::size_t targets, const Value& value) {
  const std::size_t each = toJson(value).size() * kWorkOfCopiedByte;
  for (std::size_t copy = 1; copy < targets; ++copy) spend(each);
}

}  // namespace aggroscope::scenario
