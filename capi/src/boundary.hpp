#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "aggroscope/aggroscope.h"
#include "aggroscope/base/entity_id.hpp"

// What every function of the C API does at the boundary: check pointers, read and write structs that can
// grow, hand out lists, and turn exceptions into a status.
namespace aggroscope::capi {

/// Turns the exception that is being handled into a status, and keeps its message for `ags_last_error`.
ags_status statusOfException() noexcept;

template <class Work>
ags_status guarded(Work work) noexcept {
  try {
    work();
    return AGS_OK;
  } catch (...) {
    return statusOfException();
  }
}

/// The call fails with AGS_INVALID_ARGUMENT unless the rule holds.
inline void require(bool holds, const char* rule) {
  if (!holds) throw std::invalid_argument(rule);
}

inline void requireNo(const std::string& problem) { require(problem.empty(), problem.c_str()); }

template <class T>
T& given(T* pointer) {
  require(pointer != nullptr, "A pointer that the function needs is null.");
  return *pointer;
}

template <class T>
std::span<T> givenList(T* items, std::size_t count) {
  require(items != nullptr || count == 0, "A list is null, but its count is not 0.");
  return {items, count};
}

inline std::string_view givenText(const char* text) { return text == nullptr ? "" : text; }

/// Sets an output that the caller need not want.
template <class T, class Value>
void giveIfAsked(T* out, Value value) {
  if (out != nullptr) *out = static_cast<T>(value);
}

/// Writes as many of the items as there is room for, converted, and says how many there are.
template <class Items, class Out, class Convert>
void giveList(const Items& items, Out* out, std::size_t capacity, std::size_t* count, Convert convert) {
  const std::span<Out> room = givenList(out, capacity);
  given(count) = items.size();
  std::transform(items.begin(), items.begin() + std::min<std::size_t>(capacity, items.size()), room.begin(),
                 convert);
}

/// A struct's size in version 1 of the API. The fields that it has gained since then are zero by default.
template <class Struct>
inline constexpr std::size_t kFirstSize = sizeof(Struct);
template <>
inline constexpr std::size_t kFirstSize<ags_aggro_host> = offsetof(ags_aggro_host, on_runaway);

template <class Struct>
void requireKnownSize(std::size_t size) {
  require(size >= kFirstSize<Struct>, "A struct's size is not set to its sizeof.");
  require(size <= sizeof(Struct), "A struct is from a newer version of the API than this library has.");
}

template <class Struct>
Struct givenStruct(const Struct* value) {
  requireKnownSize<Struct>(given(value).size);
  Struct whole{};
  std::memcpy(&whole, value, value->size);
  return whole;
}

template <class Struct>
void giveStruct(Struct value, Struct* out, std::size_t size) {
  requireKnownSize<Struct>(size);
  value.size = size;
  given(out) = value;
}

}  // namespace aggroscope::capi
