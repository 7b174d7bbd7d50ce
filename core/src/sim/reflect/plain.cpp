#include "aggroscope/sim/plain.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/roster.hpp"
#include "leaves.hpp"

namespace aggroscope::sim {
namespace {

constexpr double kTolerance = 0.01 + 1e-9;  // So that 0.01 itself is within, as written in decimal.

Value plainEntity(EntityId id, const Roster* roster) {
  if (id == EntityId::Invalid) return {};
  const std::string_view name = roster == nullptr ? std::string_view() : roster->nameOf(id);
  return name.empty() ? Value(toNumber(id)) : Value(name);
}

void makePlain(Value& value, const Roster* roster) {
  if (auto* list = value.as<Value::List>()) {
    for (Value& item : *list) makePlain(item, roster);
  } else if (auto* object = value.as<Value::Object>()) {
    for (Value::Member& member : *object) makePlain(member.value, roster);
  } else if (auto* map = value.as<Value::EntityMap>()) {
    Value::Object members;
    for (Value::EntityMember& member : *map) {
      const std::string_view name = roster == nullptr ? std::string_view() : roster->nameOf(member.key);
      members.push_back({name.empty() ? concat(toNumber(member.key)) : std::string(name),
                         toPlain(std::move(member.value), roster)});
    }
    value = std::move(members);
  } else if (const auto* id = value.as<EntityId>()) {
    value = plainEntity(*id, roster);
  } else if (const auto* point = value.as<Vec2>()) {
    value = Value::List{point->x, point->y};
  } else if (const auto* enumerator = value.as<Enumerator>()) {
    value = enumerator->name;
  }
}

bool matchesNumber(const Value& pattern, double actual) {
  const std::optional<Range> range = rangeOf(pattern);
  return range && actual >= range->min && actual <= range->max;
}

bool matchesText(const Value& pattern, const std::string& actual) {
  const auto* text = pattern.as<std::string>();
  if (text == nullptr) return pattern.isNull() && actual == kNone;
  if (*text == actual || (text->empty() && actual == kNone)) return true;
  const std::string_view name = trim(*text);
  const std::size_t scope = name.starts_with('E') ? name.find("::") : std::string_view::npos;
  return equalsIgnoringCase(scope == std::string_view::npos ? name : name.substr(scope + 2), actual);
}

bool matchesList(const Value& pattern, const Value::List& actual, const Roster* roster) {
  const auto* list = pattern.as<Value::List>();
  if (list == nullptr) {
    const std::optional<Vec2> point = asPoint(pattern);
    return point && matchesList(Value::List{point->x, point->y}, actual, roster);
  }
  return std::equal(list->begin(), list->end(), actual.begin(), actual.end(),
                    [&](const Value& a, const Value& b) { return matches(a, b, roster); });
}

bool matchesObject(const Value& pattern, const Value& actual, const Roster* roster) {
  const auto* object = pattern.as<Value::Object>();
  return object != nullptr && std::all_of(object->begin(), object->end(), [&](const Value::Member& member) {
           const Value* found = actual.find(trim(member.key));
           if (found == nullptr) return false;
           return equalsIgnoringCase(trim(member.key), "text") ? member.value == *found
                                                               : matches(member.value, *found, roster);
         });
}

}  // namespace

Value toPlain(Value value, const Roster* roster) {
  makePlain(value, roster);
  return value;
}

std::optional<Range> rangeOf(const Value& pattern) {
  if (const auto number = asNumber(pattern)) return Range{*number - kTolerance, *number + kTolerance};
  const auto* object = pattern.as<Value::Object>();
  if (object == nullptr || object->empty()) return std::nullopt;
  Range range;
  for (const auto& [key, bound] : *object) {
    const bool isMin = equalsIgnoringCase(trim(key), "min");
    if (!asNumber(bound) || (!isMin && !equalsIgnoringCase(trim(key), "max"))) return std::nullopt;
    (isMin ? range.min : range.max) = *asNumber(bound);
  }
  return range;
}

bool matches(const Value& pattern, const Value& actual, const Roster* roster) {
  // As doubles, two large integers could be equal. Text is how a large one is written exactly.
  const auto* integer = actual.as<std::int64_t>();
  if (const auto* text = pattern.as<std::string>();
      text != nullptr && integer != nullptr && *integer / (std::int64_t{1} << 53) != 0)
    return trim(*text) == concat(*integer);
  if (const auto number = actual.number()) return matchesNumber(pattern, *number);
  if (const auto* text = actual.as<std::string>()) return matchesText(pattern, *text);
  if (const auto* flag = actual.as<bool>()) return !asNumber(pattern) && asBoolean(pattern) == *flag;
  if (const auto* list = actual.as<Value::List>()) return matchesList(pattern, *list, roster);
  if (actual.as<Value::Object>() != nullptr) return matchesObject(pattern, actual, roster);
  if (const auto* enumerator = actual.as<Enumerator>()) {
    return isEnumerator(pattern, *enumerator) || matchesText(pattern, std::string(enumerator->name));
  }
  if (actual.isNull()) return pattern.isNull();
  if (const auto* id = actual.as<EntityId>()) {
    if (pattern == actual || pattern == Value(toNumber(*id))) return true;
    if (*id == EntityId::Invalid) return matchesText(pattern, std::string(kNone));
  }
  return matches(pattern, toPlain(actual, roster), roster);
}

}  // namespace aggroscope::sim
