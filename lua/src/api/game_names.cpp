#include "api/game_names.hpp"

#include <algorithm>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"

namespace aggroscope::lua {
namespace {

std::vector<GameEnum> listEnums() {
  std::vector<GameEnum> enums;
  for (const auto& [name, type] : scenario::GameApi::builtIn().types()) {
    if (!type.isEnum || !type.isWhole) continue;
    std::vector<Enumerator>& values = enums.emplace_back(GameEnum{name, {}}).values;
    for (const auto& [key, value] : type.members)
      values.push_back({key, static_cast<int>(value.number.value_or(0))});
    stableSort(values, [](const Enumerator& a, const Enumerator& b) { return a.number < b.number; });
  }
  return enums;
}

}  // namespace

const Enumerator* GameEnum::find(std::string_view valueName) const {
  const auto found = std::find_if(values.begin(), values.end(), [&](const Enumerator& value) {
    return equalsIgnoringCase(value.name, valueName);
  });
  return found == values.end() ? nullptr : &*found;
}

std::vector<std::string_view> GameEnum::names() const {
  std::vector<std::string_view> all;
  all.reserve(values.size());
  for (const Enumerator& value : values) all.push_back(value.name);
  return all;
}

std::span<const GameEnum> gameEnums() {
  static const std::vector<GameEnum> enums = listEnums();
  return enums;
}

const GameEnum* findGameEnum(std::string_view name) {
  const std::span<const GameEnum> enums = gameEnums();
  const auto found =
      std::find_if(enums.begin(), enums.end(), [&](const GameEnum& one) { return one.name == name; });
  return found == enums.end() ? nullptr : &*found;
}

std::string_view gameNameOf(std::string_view typeName) {
  if (typeName == "EntityState") return "EB2EntityState";
  return typeName == "TaskType" ? "EB2TimelineOnlySimulateType" : typeName;
}

std::span<const std::string_view> gameEvents() { return scenario::GameApi::builtIn().events(); }

bool looksLikeGameMember(std::string_view name) {
  if (name.starts_with('b')) name.remove_prefix(1);
  return !name.empty() && name[0] != lowerCase(name[0]) && !name.starts_with("Override_");
}

std::string classOfModule(std::string_view module) {
  for (const std::string_view folder : {"Systems.", "Objects.", "Components.", "Actions.", "Scripts."}) {
    if (!module.starts_with(folder)) continue;
    module.remove_prefix(folder.size());
    return concat(module.starts_with("FB") ? "" : "F", module);
  }
  return {};
}

bool isChunkName(std::string_view module) {
  const std::string name = classOfModule(module);
  if (!name.starts_with("FB2")) return false;
  if (module.starts_with("Actions.")) return name.starts_with("FB2Action");
  if (module.starts_with("Scripts.")) return name.starts_with("FB2Script");
  if (module.starts_with("Components.")) return name.ends_with("Component");
  return module.starts_with("Objects.") || name.ends_with("Manager") || name.ends_with("System");
}

}  // namespace aggroscope::lua
