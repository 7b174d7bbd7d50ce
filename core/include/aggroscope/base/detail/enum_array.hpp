#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <utility>

#include "aggroscope/base/assert.hpp"

namespace aggroscope {
namespace detail {

/// In a function's signature, compilers print an enumerator by its name and any other value as a number.
template <auto Candidate>
constexpr bool hasName() {
#if defined(_MSC_VER) && !defined(__clang__)
  std::string_view signature = __FUNCSIG__;
  signature.remove_suffix(std::string_view(">(void)").size());
#else
  std::string_view signature = __PRETTY_FUNCTION__;
#endif
  const char first = signature[signature.find_last_of(":) <") + 1];
  return first < '0' || first > '9';
}

template <class Enum, std::size_t Counted = 0>
constexpr std::size_t countEnumerators() {
  if constexpr (hasName<static_cast<Enum>(Counted)>()) {
    return countEnumerators<Enum, Counted + 1>();
  } else {
    return Counted;
  }
}

}  // namespace detail

/// How many values an `enum class` has, counting up from 0 until the first gap.
template <class Enum>
inline constexpr std::size_t kEnumCount = detail::countEnumerators<Enum>();

/// One item for each value of an enum, in the enum's order. A list of the wrong length does not compile, so
/// whoever adds a value to the enum is led to every table that needs a new item.
template <class Enum, class Item>
class EnumArray {
 public:
  constexpr EnumArray() = default;

  template <class... Items>
  constexpr EnumArray(Items... items) : items_{std::move(items)...} {
    static_assert(sizeof...(Items) == kEnumCount<Enum>, "Give one item for each value of the enum.");
  }

  [[nodiscard]] constexpr Item& operator[](Enum value) { return items_[indexOf(value)]; }
  [[nodiscard]] constexpr const Item& operator[](Enum value) const { return items_[indexOf(value)]; }
  [[nodiscard]] constexpr auto begin() const { return items_.begin(); }
  [[nodiscard]] constexpr auto end() const { return items_.end(); }

 private:
  static constexpr std::size_t indexOf(Enum value) {
    AGGROSCOPE_ASSERT(static_cast<std::size_t>(value) < kEnumCount<Enum>, "The enum has no such value");
    return static_cast<std::size_t>(value);
  }

  std::array<Item, kEnumCount<Enum>> items_{};
};

}  // namespace aggroscope
