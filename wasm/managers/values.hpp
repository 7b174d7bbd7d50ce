#pragma once

#include <emscripten/val.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/time.hpp"

// JavaScript values in and out. This module has no exceptions. So a `read` of the wrong kind of value notes a
// problem, in which it calls the value `what`, and the caller asks `hasProblem` before it acts.
namespace aggroscope::managers {

using emscripten::val;

/// Specialise it with `kNames`, in the order of the values, for an enum that JavaScript knows by name.
template <class Enum>
struct Names;

/// Specialise it with `forEach(record, visit)`, which calls `visit(key, field)`, for a plain object.
template <class Record>
struct Fields;

template <class T>
concept Named = requires {
  Names<T>::kNames;
};
template <class T>
concept Record = requires {
  sizeof(Fields<T>);
};

/// A key of a scenario that means nothing here. It is accepted, so that a scenario's rows can be pasted.
struct Ignored {};

/// A value that is taken as it is.
struct Any {
  val value = val::undefined();
};

/// A game time, which JavaScript gives in seconds. Nothing stands for never.
struct Seconds {
  Ticks ticks = kNever;
};

inline constexpr double kMaxSeconds = 1e11;

/// The nearest tick to a time from 0 to `kMaxSeconds`.
Ticks ticksOf(double seconds);

inline bool isNothing(const val& value) { return value.isUndefined() || value.isNull(); }
bool isTypedArray(const val& value);

/// The first problem is kept until it is taken. An empty text is none.
void noteProblem(std::string_view text);
bool hasProblem();
std::string takeProblem();
void refuse(std::string_view what, std::string_view expected, const val& found);

void read(const val& value, bool& out, std::string_view what);
void read(const val& value, double& out, std::string_view what);
void read(const val& value, std::int32_t& out, std::string_view what);
void read(const val& value, std::int64_t& out, std::string_view what);
void read(const val& value, Seconds& out, std::string_view what);
void read(const val& value, EntityId& out, std::string_view what);
void read(const val& value, std::string& out, std::string_view what);
void read(const val& value, Vec2& out, std::string_view what);
inline void read(const val& value, Any& out, std::string_view /*what*/) { out.value = value; }
inline void read(const val& /*value*/, Ignored& /*out*/, std::string_view /*what*/) {}

std::size_t readName(const val& value, std::span<const char* const> names, std::string_view what);
std::size_t readLength(const val& list, std::string_view what);
/// Whether it is an object with no other keys.
bool hasOnlyKeys(const val& object, std::span<const std::string_view> keys, std::string_view what);

template <class T>
void read(const val& value, std::vector<T>& out, std::string_view what);
template <class T>
void read(const val& value, std::optional<T>& out, std::string_view what);

template <Named T>
void read(const val& value, T& out, std::string_view what) {
  out = static_cast<T>(readName(value, Names<T>::kNames, what));
}

template <Record T>
void read(const val& value, T& out, std::string_view what);

/// A field that the object leaves out keeps its value.
template <class T>
[[gnu::noinline]] void readField(const val& object, const char* key, T& out) {
  if (const val given = object[key]; !given.isUndefined()) read(given, out, key);
}

template <Record T>
void read(const val& value, T& out, std::string_view what) {
  std::vector<std::string_view> keys;
  Fields<T>::forEach(out, [&](const char* key, const auto& /*field*/) { keys.emplace_back(key); });
  if (!hasOnlyKeys(value, keys, what)) return;
  Fields<T>::forEach(out, [&](const char* key, auto&& field) { readField(value, key, field); });
}

template <class T>
void read(const val& value, std::vector<T>& out, std::string_view what) {
  out.assign(readLength(value, what), T());
  for (std::size_t i = 0; i < out.size(); ++i) read(value[i], out[i], what);
}

template <class T>
void read(const val& value, std::optional<T>& out, std::string_view what) {
  if (!isNothing(value)) read(value, out.emplace(), what);
}

template <class T>
T readAs(const val& value, std::string_view what) {
  T out{};
  read(value, out, what);
  return out;
}

inline val toJs(bool flag) { return val(flag); }
inline val toJs(double number) { return val(number); }
inline val toJs(std::int32_t number) { return val(number); }
inline val toJs(std::int64_t number) { return val(static_cast<double>(number)); }
inline val toJs(val value) { return value; }
val toJs(EntityId id);
val toJs(std::string_view text);
val toJs(Vec2 point);
val toJs(const Vec3& point);

template <class T>
val toJs(const std::vector<T>& items);
template <class T>
val toJs(const std::optional<T>& value);

/// The strings are made once, since some callbacks pass one thousands of times a second.
template <Named T>
const val& toJs(T value) {
  static const std::vector<val> names(std::begin(Names<T>::kNames), std::end(Names<T>::kNames));
  return names[static_cast<std::size_t>(value)];
}

template <Record T>
val toJs(const T& record);

template <class T>
[[gnu::noinline]] void setField(val& object, const char* key, const T& field) {
  if constexpr (!std::is_same_v<T, Ignored>) object.set(key, toJs(field));
}

template <Record T>
val toJs(const T& record) {
  val object = val::object();
  Fields<T>::forEach(record, [&](const char* key, const auto& field) { setField(object, key, field); });
  return object;
}

template <class T>
val toJs(const std::vector<T>& items) {
  val list = val::array();
  for (std::size_t i = 0; i < items.size(); ++i) list.set(i, toJs(items[i]));
  return list;
}

template <class T>
val toJs(const std::optional<T>& value) {
  return value ? toJs(*value) : val::null();
}

}  // namespace aggroscope::managers
