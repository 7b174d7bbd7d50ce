#include "values.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "aggroscope/base/detail/text.hpp"

std::string aggroscope::formatNumber(double number) {
  return emscripten::val::global("String")(number).as<std::string>();
}

namespace aggroscope::managers {
namespace {

std::string firstProblem;

constexpr double kMaxSafeInteger = 9'007'199'254'740'991;

/// NaN for anything but a number, so that every test of a range fails.
double numberIn(const val& value) { return value.isNumber() ? value.as<double>() : std::nan(""); }

}  // namespace

Ticks ticksOf(double seconds) { return static_cast<Ticks>(std::nearbyint(seconds * kTicksPerSecond)); }

bool isTypedArray(const val& value) {
  return val::global("ArrayBuffer")["isView"](value).isTrue() && value["length"].isNumber();
}

void noteProblem(std::string_view text) {
  if (firstProblem.empty()) firstProblem = text;
}

bool hasProblem() { return !firstProblem.empty(); }
std::string takeProblem() { return std::exchange(firstProblem, {}); }

void refuse(std::string_view what, std::string_view expected, const val& found) {
  const bool isPlain = found.isNumber() || found.isTrue() || found.isFalse() || isNothing(found);
  const std::string shown = found.isString()  ? quote(found.as<std::string>())
                            : isPlain         ? val::global("String")(found).as<std::string>()
                            : found.isArray() ? concat("a list of ", found["length"].as<int>())
                                              : concat("of the type ", found.typeOf().as<std::string>());
  noteProblem(concat(what, " must be ", expected, ", but is ", shown, '.'));
}

void read(const val& value, bool& out, std::string_view what) {
  out = value.isTrue();
  if (!out && !value.isFalse()) refuse(what, "true or false", value);
}

void read(const val& value, double& out, std::string_view what) {
  out = numberIn(value);
  if (std::isfinite(out)) return;
  out = 0;
  refuse(what, "a finite number", value);
}

// These two lose their fraction and saturate, as in a scenario (A2).
void read(const val& value, std::int32_t& out, std::string_view what) {
  out = static_cast<std::int32_t>(std::clamp<double>(readAs<double>(value, what), INT32_MIN, INT32_MAX));
}

void read(const val& value, std::int64_t& out, std::string_view what) {
  constexpr double kMaxTicks = kMaxSeconds * kTicksPerSecond;
  out = static_cast<std::int64_t>(std::clamp(readAs<double>(value, what), -kMaxTicks, kMaxTicks));
}

void read(const val& value, Seconds& out, std::string_view what) {
  const double seconds = numberIn(value);
  if (isNothing(value) || seconds == INFINITY) return;
  if (!(seconds >= 0 && seconds <= kMaxSeconds)) return refuse(what, "game seconds from 0 to 1e11", value);
  out.ticks = ticksOf(seconds);
}

void read(const val& value, EntityId& out, std::string_view what) {
  const double number = value.isNull() ? -1 : numberIn(value);
  if (!(std::abs(number) <= kMaxSafeInteger) || number != std::trunc(number)) {
    return refuse(what, "an entity's id, which is a whole number", value);
  }
  out = EntityId{static_cast<std::int64_t>(number)};
}

void read(const val& value, std::string& out, std::string_view what) {
  if (!value.isString()) return refuse(what, "a string", value);
  out = value.as<std::string>();
}

void read(const val& value, Vec2& out, std::string_view what) {
  const bool isIndexed = !isNothing(value) && !value.isString();
  if (isIndexed) out = {numberIn(value[0]), numberIn(value[1])};
  if (!isIndexed || !std::isfinite(out.x) || !std::isfinite(out.y)) refuse(what, "a point [x, y]", value);
}

std::size_t readName(const val& value, std::span<const char* const> names, std::string_view what) {
  const std::string name = value.isString() ? value.as<std::string>() : "";
  std::string choices = "one of";
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (equalsIgnoringCase(name, names[i])) return i;
    choices += concat(' ', quote(names[i]));
  }
  refuse(what, choices, value);
  return 0;
}

std::size_t readLength(const val& list, std::string_view what) {
  if (list.isArray()) return list["length"].as<std::size_t>();
  refuse(what, "an array", list);
  return 0;
}

bool hasOnlyKeys(const val& object, std::span<const std::string_view> keys, std::string_view what) {
  if (object.typeOf() != val("object") || object.isNull() || object.isArray()) {
    refuse(what, "an object", object);
    return false;
  }
  for (const std::string& key :
       readAs<std::vector<std::string>>(val::global("Object")["keys"](object), what)) {
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    const std::string_view nearest = nearestName(key, keys);
    noteProblem(concat(what, " has the unknown key ", quote(key), '.',
                       nearest.empty() ? "" : concat(" Did you mean ", quote(nearest), '?')));
    return false;
  }
  return true;
}

val toJs(EntityId id) { return id == EntityId::Invalid ? val::null() : toJs(toNumber(id)); }
val toJs(std::string_view text) { return val(std::string(text)); }

val toJs(Vec2 point) {
  val pair = val::array();
  pair.set(0, point.x);
  pair.set(1, point.y);
  return pair;
}

val toJs(const Vec3& point) {
  val triple = toJs(toVec2(point));
  triple.set(2, point.z);
  return triple;
}

}  // namespace aggroscope::managers
