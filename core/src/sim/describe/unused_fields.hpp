#pragma once

#include <initializer_list>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/sim/describe.hpp"

namespace aggroscope::sim {

/// The names of a row's `UnusedFields`.
struct UnusedNames {
  std::initializer_list<std::string_view> ignored{};
  std::initializer_list<std::string_view> notSimulated{};
};

/// Adds the fields that the row keeps in its member `unused`.
template <class Row>
Type withUnused(Type type, const UnusedNames& names) {
  const Row sample{};
  AGGROSCOPE_ASSERT(names.ignored.size() + names.notSimulated.size() == sample.unused.size(),
                    "The row needs room for each of its unused fields");
  std::ptrdiff_t offset = static_cast<const char*>(static_cast<const void*>(sample.unused.data())) -
                          static_cast<const char*>(static_cast<const void*>(&sample));
  const auto add = [&](std::string_view name, std::string_view help, Use use) {
    type.fields.push_back({name, help, &typeOf<Value>(), {.format = 2, .use = use}, offset});
    offset += static_cast<std::ptrdiff_t>(sizeof(Value));
  };
  for (const std::string_view name : names.ignored)
    add(name, "Kept, but a run has no use for it.", Use::Ignored);
  for (const std::string_view name : names.notSimulated)
    add(name, "Kept, but not simulated.", Use::NotSimulated);
  return type;
}

}  // namespace aggroscope::sim
