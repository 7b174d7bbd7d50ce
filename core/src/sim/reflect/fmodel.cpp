#include "aggroscope/sim/fmodel.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::sim {
namespace {

bool isExportedObject(const Value& value) {
  // FModel leaves out `Properties` if all of them have their defaults, and `Class` was not always written.
  return value.find("Type") != nullptr && value.find("Name") != nullptr &&
         (value.find("Rows") != nullptr || value.find("Properties") != nullptr ||
          value.find("Class") != nullptr);
}

std::string_view textAt(const Value* object, std::string_view key) {
  const Value* member = object == nullptr ? nullptr : object->find(key);
  return member != nullptr && member->as<std::string>() != nullptr ? *member->as<std::string>()
                                                                   : std::string_view();
}

/// From the type of its rows, such as `Class'B1AggroTableRow'`, or else from its name, such as
/// `DT_Script_Howling`.
std::string_view tableNameOf(const Value& exported) {
  const Value* properties = exported.find("Properties");
  std::string_view name =
      textAt(properties == nullptr ? nullptr : properties->find("RowStruct"), "ObjectName");
  const std::size_t start = name.find("B1");
  const std::size_t end = name.rfind("TableRow");
  if (start < end && end != std::string_view::npos) return name.substr(start + 2, end - start - 2);
  name = textAt(&exported, "Name");
  if (name.starts_with("DT_")) name.remove_prefix(3);
  return name.substr(0, name.find('_'));
}

}  // namespace

const Value* findExportedObject(const Value& value) {
  const auto* list = value.as<Value::List>();
  const Value& first = list != nullptr && list->size() == 1 ? list->front() : value;
  return isExportedObject(first) ? &first : nullptr;
}

Value exportAsScenario(const Value& value) {
  const Value* exported = findExportedObject(value);
  if (exported == nullptr)
    throw Error(concat("Expected an export of FModel, but found ", summarize(value), "."));
  if (exported->find("Rows") == nullptr) {
    const std::string_view type = textAt(exported, "Type");
    if (type.ends_with("AggroDataAsset")) return Value::Object{{"settings", value}};
    throw Error(concat("This is an export of ", quote(type), ". Only B1AggroDataAsset is simulated."));
  }
  const Field* table = typeOf<Tables>().findField(tableNameOf(*exported));
  if (table == nullptr)
    throw Error(concat("This is an export of the table ", quote(tableNameOf(*exported)),
                       ", which is not simulated."));
  return Value::Object{{"tables", Value::Object{{std::string(table->name), value}}}};
}

}  // namespace aggroscope::sim
