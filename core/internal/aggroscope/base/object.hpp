#pragma once

#include <initializer_list>

#include "aggroscope/base/value.hpp"

namespace aggroscope {

/// One member of an `object`. Its value is mutable so that it can be moved out of the list.
struct Pair {
  const char* key = nullptr;
  mutable Value value;
};

/// `object({{"id", 1}, {"name", "Mina"}})`: a `Value::Object` made with no deep copies and little code.
Value object(std::initializer_list<Pair> members);

/// Adds members to an object.
void extend(Value& object, std::initializer_list<Pair> members);

}  // namespace aggroscope
