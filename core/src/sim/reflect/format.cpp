#include "aggroscope/sim/format.hpp"

#include <algorithm>

namespace aggroscope::sim {

int formatOf(const Type& type, const Value& written) {
  int format = 1;
  const auto* items = written.as<Value::List>();
  const auto* members = written.as<Value::Object>();
  if (type.kind == Kind::List && items != nullptr) {
    for (const Value& item : *items) format = std::max(format, formatOf(*type.element, item));
  } else if (type.element != nullptr) {
    format = formatOf(*type.element, written);  // An optional, or a list of one that is written as its item.
  } else if (members != nullptr) {
    for (const auto& [key, value] : *members) {
      const Field* field = type.findField(key);
      if (field != nullptr) format = std::max({format, field->rules.format, formatOf(*field->type, value)});
    }
  }
  return format;
}

}  // namespace aggroscope::sim
