#include "leaves.hpp"

#include <algorithm>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/roster.hpp"

namespace aggroscope::sim {
namespace {

using Clean = std::optional<Value>;

bool isWhole(double number) { return number == std::trunc(number); }

std::string_view textOf(const Value& value) {
  const auto* text = value.as<std::string>();
  return text == nullptr ? std::string_view() : trim(*text);
}

std::string_view withoutEnumName(std::string_view text) {
  const std::size_t end = text.find_last_of(":.");
  return end == std::string_view::npos ? text : text.substr(end + 1);
}

Clean refuse(Decoder& decoder, std::string_view what, const Value& found) {
  decoder.expected(what, found);
  return std::nullopt;
}

Clean cleanNumber(const Type& type, const Value& value, const Rules& rules, Decoder& decoder) {
  const bool integer = type.kind == Kind::Integer;
  const double min = std::max(rules.min, type.min);
  const double max = std::min(rules.max, type.max);
  std::optional<double> number = asNumber(value);
  if (number && rules.saturates) number = std::clamp(std::trunc(*number), min, max);
  if (number && *number >= min && *number <= max && (*number > 0 || !rules.positive)) {
    if (!integer) return *number;
    if (isWhole(*number)) return static_cast<std::int64_t>(*number);
  }

  std::string what = integer && !rules.saturates ? "a whole number" : "a number";
  if (rules.positive) what += " above 0";
  if (std::isfinite(rules.min) || (number && *number < min)) what += concat(" of at least ", min);
  if (number && *number > max) what += concat(" up to the limit of ", max);
  return refuse(decoder, what, value);
}

Clean cleanText(const Value& value, const Rules& rules, Decoder& decoder) {
  const bool isName = !rules.names.empty();
  if (const auto number = value.number()) return formatNumber(*number);
  if (isName && value.isNull()) return "";
  if (const auto* id = value.as<EntityId>();
      id != nullptr && rules.names == "Entity" && decoder.roster != nullptr) {
    return decoder.roster->nameOf(*id);
  }
  if (value.as<std::string>() == nullptr) return refuse(decoder, isName ? "a name" : "text", value);
  if (!isName) return value;
  const std::string_view name = textOf(value);
  if (name.size() > limits::kNameBytes) {
    return refuse(decoder, concat("a name within the limit of ", limits::kNameBytes, " bytes"), value);
  }
  return isNone(name) ? std::string_view() : name;
}

/// `8:05` and `08:05:00` as 805.
std::optional<double> asClockText(std::string_view text) {
  if (text.size() > 6 && text.ends_with(":00")) text.remove_suffix(3);
  const std::size_t colon = text.find(':');
  if (colon == 0 || colon > 2 || text.size() != colon + 3) return std::nullopt;
  const std::string digits = concat(text.substr(0, colon), text.substr(colon + 1));
  return digits.find_first_not_of("0123456789") == std::string::npos ? parseNumber(digits) : std::nullopt;
}

Clean cleanTime(const Value& value, Decoder& decoder) {
  const std::string_view text = textOf(value);
  std::optional<double> hhmm = asClockText(text);
  if (!hhmm && text.find('.') == std::string_view::npos) hhmm = asNumber(value);  // "8.00" is not 00:08.
  if (hhmm && isWhole(*hhmm) && *hhmm >= 0 && *hhmm <= 2400 && std::fmod(*hhmm, 100) < 60) {
    return static_cast<std::int64_t>(*hhmm);
  }
  return refuse(decoder, R"(a time of day from 0:00 to 24:00, such as "8:30" or 830)", value);
}

Clean cleanEntity(const Value& value, Decoder& decoder) {
  if (value.as<EntityId>() != nullptr) return value;
  if (value.isNull()) return EntityId::Invalid;
  const std::string_view name = textOf(value);
  if (decoder.roster != nullptr && !name.empty()) {
    if (const EntityId id = decoder.roster->find(name); id != EntityId::Invalid) return id;
    if (const EntityId id = decoder.roster->findObject(name); id != EntityId::Invalid) return id;
  }
  if (const auto number = asNumber(value); number && isWhole(*number) && std::abs(*number) <= 0x1p53) {
    return static_cast<EntityId>(static_cast<std::int64_t>(*number));
  }
  if (value.as<std::string>() == nullptr) return refuse(decoder, "an entity's name or id", value);
  if (decoder.roster == nullptr || isNone(name)) return EntityId::Invalid;
  decoder.fail(decoder.roster->complainOf(name));
  return std::nullopt;
}

Clean cleanPoint(const Value& value, const Rules& rules, Decoder& decoder) {
  if (!rules.names.empty() && !isNone(textOf(value))) return cleanText(value, rules, decoder);
  const std::optional<Vec2> point = asPoint(value);
  if (!point)
    return refuse(
        decoder, concat("a point, such as [100, 0]", rules.names.empty() ? "" : ", or a site's name"), value);
  if (std::abs(point->x) <= limits::kCoordinate && std::abs(point->y) <= limits::kCoordinate) return *point;
  return refuse(decoder, concat("coordinates within the limit of ", limits::kCoordinate), *point);
}

Clean cleanEnum(const Type& type, const Value& value, Decoder& decoder) {
  for (const Enumerator& enumerator : type.enumerators) {
    if (isEnumerator(value, enumerator)) return enumerator.number;
  }
  std::vector<std::string_view> names;
  for (const Enumerator& enumerator : type.enumerators) names.push_back(enumerator.name);
  if (type.open) names.pop_back();
  const std::string_view word = withoutEnumName(textOf(value));
  const std::string suggestion = word.empty() ? "" : didYouMean(word, names);
  if (type.open && !word.empty() && suggestion.empty()) return type.enumerators.back().number;

  std::string choices;
  for (const std::string_view name : names) choices += concat(choices.empty() ? "" : ", ", name);
  decoder.fail(concat("Expected one of ", choices, ", but found ", summarize(value), ".", suggestion));
  return std::nullopt;
}

}  // namespace

std::optional<bool> asBoolean(const Value& value) {
  if (const auto* flag = value.as<bool>()) return *flag;
  if (equalsIgnoringCase(textOf(value), "true") || asNumber(value) == 1.0) return true;
  if (equalsIgnoringCase(textOf(value), "false") || asNumber(value) == 0.0) return false;
  return std::nullopt;
}

std::optional<double> asNumber(const Value& value) {
  const std::optional<double> number = value.number();
  if (!number) return parseNumber(textOf(value));
  return std::isfinite(*number) ? number : std::nullopt;
}

std::optional<Vec2> asPoint(const Value& value) {
  if (const auto* point = value.as<Vec2>()) return *point;
  const Value* x = value.find("X");
  const Value* y = value.find("Y");
  const Value* z = value.find("Z");  // The world is flat, so a height is read and dropped.
  if (const auto* object = value.as<Value::Object>();
      object != nullptr && object->size() != (z != nullptr ? 3 : 2)) {
    return std::nullopt;
  }
  if (const auto* list = value.as<Value::List>();
      list != nullptr && (list->size() == 2 || list->size() == 3)) {
    x = list->data();
    y = x + 1;
    if (list->size() == 3) z = x + 2;
  }
  if (x == nullptr || y == nullptr || !asNumber(*x) || !asNumber(*y) || (z != nullptr && !asNumber(*z))) {
    return std::nullopt;
  }
  return Vec2{*asNumber(*x), *asNumber(*y)};
}

bool isEnumerator(const Value& value, const Enumerator& enumerator) {
  if (const auto* given = value.as<Enumerator>()) return *given == enumerator;
  if (const auto number = asNumber(value)) return *number == enumerator.number;
  return equalsIgnoringCase(withoutEnumName(textOf(value)), enumerator.name);
}

std::optional<Value> cleanLeaf(const Type& type, const Value& value, const Rules& rules, Decoder& decoder) {
  switch (type.kind) {
    case Kind::Boolean:
      if (const auto flag = asBoolean(value)) return *flag;
      return refuse(decoder, "true or false", value);
    case Kind::Integer:
    case Kind::Number:
      return cleanNumber(type, value, rules, decoder);
    case Kind::Text:
      return cleanText(value, rules, decoder);
    case Kind::TimeOfDay:
      return cleanTime(value, decoder);
    case Kind::Entity:
      return cleanEntity(value, decoder);
    case Kind::Point:
      return cleanPoint(value, rules, decoder);
    case Kind::Enum:
      return cleanEnum(type, value, decoder);
    default:
      return value;
  }
}

}  // namespace aggroscope::sim
