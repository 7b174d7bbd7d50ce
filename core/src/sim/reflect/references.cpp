#include "aggroscope/sim/references.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/script_commands.hpp"

namespace aggroscope::sim {

std::vector<AnyTable> tablesIn(const Tables& tables) {
  std::vector<AnyTable> all;
  for (const Field& field : typeOf<Tables>().fields) all.emplace_back(field, tables);
  return all;
}

std::string_view kindOfS1(const Type& type, const void* object) {
  if (&type == &typeOf<ScriptExecute>()) return tableNamedByS1(*static_cast<const ScriptExecute*>(object));
  if (&type == &typeOf<ScriptCondition>())
    return tableNamedByS1(*static_cast<const ScriptCondition*>(object));
  return {};
}

void forEachReference(const Type& type, const void* object, const ReferenceVisitor& visit,
                      const Rules& rules) {
  if (type.get != nullptr) {
    if (rules.names.empty()) return;
    const Value leaf = type.get(object);
    if (const auto* name = leaf.as<std::string>(); name != nullptr && !name->empty())
      visit(rules.names, *name);
    return;
  }
  for (const Field& field : type.fields)
    forEachReference(*field.type, field.in(object), visit,
                     field.name == "S1" ? Rules{.names = kindOfS1(type, object)} : field.rules);
  for (std::size_t i = 0; type.size != nullptr && i < type.size(object); ++i)
    forEachReference(*type.element, type.at(const_cast<void*>(object), i), visit, rules);
}

}  // namespace aggroscope::sim
