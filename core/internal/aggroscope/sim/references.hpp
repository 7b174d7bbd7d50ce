#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/sim/tables.hpp"
#include "aggroscope/sim/type.hpp"

// The tables, and the names by which one thing refers to another, for code that knows none of them by name.
// It all follows from the descriptions: those of `Tables` and of its rows, and each field's `Rules::names`.
namespace aggroscope::sim {

/// One member of `Tables`.
class AnyTable {
 public:
  AnyTable(const Field& field, const Tables& tables) : field_(field), rows_(field.in(&tables)) {}

  [[nodiscard]] std::string_view name() const { return field_.name; }
  [[nodiscard]] const Type& rowType() const { return *field_.type->element; }
  [[nodiscard]] std::size_t size() const { return field_.type->size(rows_); }
  [[nodiscard]] const void* row(std::size_t index) const {
    return field_.type->at(const_cast<void*>(rows_), index);
  }

  /// A row's id is its first field.
  [[nodiscard]] const std::string& idOf(std::size_t index) const {
    return *static_cast<const std::string*>(rowType().fields.front().in(row(index)));
  }

 private:
  const Field& field_;
  const void* rows_;
};

std::vector<AnyTable> tablesIn(const Tables& tables);

/// `kind` is what the name stands for, as in `Rules::names`.
using ReferenceVisitor = std::function<void(std::string_view kind, const std::string& name)>;

/// Visits each name in the object, however deep, that is not empty.
void forEachReference(const Type& type, const void* object, const ReferenceVisitor& visit,
                      const Rules& rules = {});

/// What the `S1` of a script's command names, or nothing if the object is no such command.
std::string_view kindOfS1(const Type& type, const void* object);

}  // namespace aggroscope::sim
