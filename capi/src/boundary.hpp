#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <stdexcept>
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

/// Version 1 is the first, so a caller's struct has at least today's size. A field that is added later must
/// get its default here when the caller's struct ends before it.
template <class Struct>
void requireKnownSize(std::size_t size) {
  require(size >= sizeof(Struct), "A struct's size is not set to its sizeof.");
  require(size <= sizeof(Struct), "A struct is from a newer version of the API than this library has.");
}

template <class Struct>
const Struct& givenStruct(const Struct* value) {
  requireKnownSize<Struct>(given(value).size);
  return *value;
}

template <class Struct>
void giveStruct(Struct value, Struct* out, std::size_t size) {
  requireKnownSize<Struct>(size);
  value.size = size;
  given(out) = value;
}

}  // namespace aggroscope::capi
