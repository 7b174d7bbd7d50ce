#include "aggroscope/base/object.hpp"

#include <utility>

namespace aggroscope {

Value object(std::initializer_list<Pair> members) {
  Value made = Value::Object();
  extend(made, members);
  return made;
}

void extend(Value& object, std::initializer_list<Pair> members) {
  Value::Object& all = *object.as<Value::Object>();
  all.reserve(all.size() + members.size());
  for (const Pair& member : members) all.push_back({member.key, std::move(member.value)});
}

}  // namespace aggroscope
