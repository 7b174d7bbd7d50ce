#include "aggroscope/sim/detail/decoder.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/fmodel.hpp"
#include "leaves.hpp"

namespace aggroscope::sim {
namespace {

std::string listOf(const std::vector<Problem>& problems) {
  std::string lines;
  for (const Problem& problem : problems) {
    lines += concat(lines.empty() ? "" : "\n", problem.path, problem.path.empty() ? "" : ": ", problem.text);
  }
  return lines;
}

bool readsAsNone(const Value& value) {
  const auto* text = value.as<std::string>();
  return value.isNull() || (text != nullptr && isNone(trim(*text)));
}

/// The field by which a table's rows can be keyed, if the record has one.
const Field* idFieldOf(const Type& type) {
  if (type.fields.empty()) return nullptr;
  const Field& first = type.fields.front();
  return first.rules.required && !first.rules.names.empty() ? &first : nullptr;
}

/// The game's data assets are Unreal classes, whose names begin so.
bool isDataAsset(const Type& type) { return type.kind == Kind::Record && type.name.starts_with("UB1"); }

bool takesExports(const Type& type) {
  return isDataAsset(type) || (type.kind == Kind::List && idFieldOf(*type.element) != nullptr);
}

bool holdsOnlyObjects(const Value::Object& object) {
  return std::all_of(object.begin(), object.end(),
                     [](const Value::Member& member) { return member.value.as<Value::Object>() != nullptr; });
}

}  // namespace

InputError::InputError(std::vector<Problem> problems)
    : Error(listOf(problems)), problems_(std::move(problems)) {}

Decoder::PathScope::PathScope(Decoder& decoder, std::string_view key)
    : decoder_(decoder), parent_(std::exchange(decoder.place_, this)), key_(key) {}

Decoder::PathScope::PathScope(Decoder& decoder, std::size_t index)
    : decoder_(decoder), parent_(std::exchange(decoder.place_, this)), index_(index) {}

std::string Decoder::path() const {
  std::string text;
  for (const PathScope* place = place_; place != nullptr; place = place->parent_) {
    const char* dot = place->parent_ == nullptr ? "" : ".";
    text.insert(0, place->index_ ? concat('[', *place->index_, ']') : concat(dot, shorten(place->key_, 256)));
  }
  return text;
}

void Decoder::fail(std::string text) {
  if (++failures_ <= kMaxProblems) problems_.push_back({path(), std::move(text)});
}

void Decoder::expected(std::string_view what, const Value& found) {
  fail(concat("Expected ", what, ", but found ", summarize(found), "."));
}

void Decoder::throwIfFailed() const {
  if (!ok()) throw InputError(problems_);
}

bool Decoder::read(const Type& type, const Value& value, void* object, const Rules& rules) {
  const std::size_t failuresBefore = failures_;
  if (const Value* exported = takesExports(type) ? findExportedObject(value) : nullptr) {
    std::optional<PathScope> first;
    if (exported != &value) first.emplace(*this, std::size_t{0});
    readExport(type, *exported, object);
  } else if (type.kind == Kind::Record) {
    readRecord(type, value, object);
  } else if (type.kind == Kind::List) {
    readList(type, value, object, rules);
  } else if (type.kind == Kind::Optional) {
    type.resize(object, value.isNull() ? 0 : 1);
    if (!value.isNull()) read(*type.element, value, type.at(object, 0), rules);
  } else if (const std::optional<Value> clean = cleanLeaf(type, value, rules, *this)) {
    type.set(object, *clean);
  }
  return failures_ == failuresBefore;
}

void Decoder::readExport(const Type& type, const Value& exported, void* object) {
  const Value* rows = exported.find("Rows");
  if (isDataAsset(type)) {
    if (rows != nullptr)
      return fail(R"(Expected the settings, but this export is a table. Put it under "tables".)");
    const PathScope place(*this, "Properties");
    const Value* found = exported.find("Properties");
    Value properties = found != nullptr ? *found : Value(Value::Object());
    // Unreal's own note of the asset's class.
    if (auto* members = properties.as<Value::Object>())
      std::erase_if(*members, [](const Value::Member& member) { return member.key == "NativeClass"; });
    return readRecord(type, properties, object);
  }
  if (rows == nullptr) return fail(R"(Expected a table, but this export has no "Rows".)");
  const PathScope place(*this, "Rows");
  readList(type, *rows, object, {});
}

void Decoder::readRecord(const Type& type, const Value& value, void* object, const Field* keyedBy) {
  const auto* members = value.as<Value::Object>();
  if (members == nullptr) return expected("an object in { }", value);

  std::vector<bool> given(type.fields.size());
  for (const auto& [key, member] : *members) {
    const PathScope place(*this, key);
    const Field* field = type.findField(key);
    if (field == nullptr) {
      unknownKey(type, key);
      continue;
    }
    // Unreal writes a row's key as Name, beside the row's own Id, which it may leave at None.
    const Value* proper = field->rules.alias.empty() ? nullptr : value.find(field->name);
    if (proper != nullptr && value.find(field->rules.alias) != nullptr &&
        (proper == &member) == readsAsNone(*proper)) {
      continue;
    }
    const auto index = static_cast<std::size_t>(field - type.fields.data());
    if (given[index]) fail(concat(quote(field->name), " is given twice. Keep one."));
    given[index] = true;
    const bool leftOut = member.isNull() && !field->rules.required && field->rules.names.empty() &&
                         field->type->kind != Kind::Entity && field->type->kind != Kind::Optional &&
                         field->type->kind != Kind::Any;
    if (!leftOut) read(*field->type, member, field->in(object), field->rules);
  }
  for (std::size_t i = 0; i < given.size(); ++i) {
    const Field& field = type.fields[i];
    if (field.rules.required && !given[i] && &field != keyedBy)
      fail(concat(quote(field.name), " is missing."));
  }
}

void Decoder::unknownKey(const Type& type, std::string_view key) {
  if (key == "$schema") return;
  if (refuseUnknownKeys ? failures_ >= kMaxProblems : unknownKeys_.size() >= kMaxProblems) return;
  std::vector<std::string_view> known;
  for (const Field& field : type.fields) known.push_back(field.name);
  std::string text = concat("The key ", quote(key), " is not known.", didYouMean(trim(key), known));
  if (refuseUnknownKeys) return fail(std::move(text));
  unknownKeys_.push_back({path(), std::move(text)});
}

void Decoder::readList(const Type& type, const Value& value, void* object, const Rules& rules) {
  type.resize(object, 0);
  const auto* members = value.as<Value::Object>();
  if (members != nullptr && idFieldOf(*type.element) != nullptr && holdsOnlyObjects(*members)) {
    return readKeyedRows(type, *members, object);
  }
  std::size_t count = 0;
  const auto append = [&](const Value& item) {
    if (!rules.names.empty() && readsAsNone(item)) return;
    type.resize(object, ++count);
    read(*type.element, item, type.at(object, count - 1), rules);
  };
  if (const auto* list = value.as<Value::List>()) {
    for (std::size_t i = 0; i < list->size() && failures_ <= kMaxProblems; ++i) {
      const PathScope place(*this, i);
      append((*list)[i]);
    }
  } else if (members == nullptr && type.element->kind == Kind::Record && !value.isNull()) {
    expected("a list in [ ]", value);
  } else if (!value.isNull() && (members == nullptr || !members->empty())) {
    append(value);  // PowerShell writes a list of one as the item alone.
  }
}

void Decoder::readKeyedRows(const Type& type, const Value::Object& rows, void* object) {
  const Field& id = *idFieldOf(*type.element);
  for (std::size_t i = 0; i < rows.size() && failures_ <= kMaxProblems; ++i) {
    const PathScope place(*this, rows[i].key);
    type.resize(object, i + 1);
    auto& name = *static_cast<std::string*>(id.in(type.at(object, i)));
    readRecord(*type.element, rows[i].value, type.at(object, i), &id);
    if (name.empty()) {
      read(Value(rows[i].key), name, id.rules);
    } else if (!equalsIgnoringCase(name, trim(rows[i].key))) {
      fail(concat("Its key and its ", id.name, ", ", quote(name), ", differ. Make them the same."));
    }
  }
}

}  // namespace aggroscope::sim
