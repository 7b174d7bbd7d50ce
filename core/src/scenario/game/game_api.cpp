#include "aggroscope/scenario/game_api.hpp"

#include <algorithm>
#include <set>

#include "../mods/paths.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::scenario {
namespace {

using Result = NameCheck::Result;

constexpr std::size_t kFamilyLength = 3;
constexpr std::string_view kOverride = "Override_";

template <class Map>
void addKeys(const Map& map, std::vector<std::string_view>& keys) {
  for (const auto& entry : map) keys.emplace_back(entry.first);
}

/// For a name that is not among the real ones.
NameCheck checkAgainst(std::string_view name, std::span<const std::string_view> real, bool isWhole) {
  for (const std::string_view other : real) {
    if (isNearMiss(name, other)) return {Result::Misspelt, std::string(other)};
  }
  if (!isWhole) return {};
  if (const std::string_view nearest = nearestName(name, real); !nearest.empty())
    return {Result::Missing, std::string(nearest)};
  const auto startsAlike = std::find_if(real.begin(), real.end(), [&](std::string_view other) {
    return !name.empty() && (other.starts_with(name) || name.starts_with(other));
  });
  return {Result::Missing, std::string(startsAlike == real.end() ? "" : *startsAlike)};
}

/// The type and all that its links lead to, nearest first. A name that is not defined gives a null.
std::vector<const GameType*> reachedFrom(const GameApi& api, const GameType& first,
                                         std::vector<std::string> GameType::*links) {
  std::vector<const GameType*> reached{&first};
  std::set<const GameType*> seen{&first};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    if (reached[next] == nullptr) continue;
    for (const std::string& name : reached[next]->*links) {
      if (const GameType* type = api.findType(name); seen.insert(type).second) reached.push_back(type);
    }
  }
  return reached;
}

/// The definitions may give `inzoi` and the tables in it any class names, so they are found by their members.
void addToNamespace(GameTypes& types, const std::string& name, const GameTypes& defined,
                    const std::string& definedName) {
  const auto found = defined.find(definedName);
  if (found == defined.end()) return;
  for (const auto& [key, member] : found->second.members) {
    const std::string path = concat(name, '.', key);
    if (name == "inzoi" && types.contains(path)) {
      addToNamespace(types, path, defined, member.type);
    } else {
      types.at(name).members.try_emplace(key, member);
    }
  }
}

}  // namespace

std::string NameCheck::suggestion() const {
  return nearest.empty() ? "" : concat(" Did you mean ", quote(nearest), "?");
}

std::shared_ptr<const GameApi> GameApi::withDefinitions(const Files& files) {
  GameTypes defined = readDefinitions(files);
  const auto api = std::make_shared<GameApi>(builtIn());
  if (const auto& globals = defined["_G"].members; globals.contains("inzoi"))
    addToNamespace(api->types_, "inzoi", defined, globals.at("inzoi").type);

  for (auto& [name, type] : defined) {
    if (name == "inzoi" || name.starts_with("inzoi.")) {
      api->types_[name].members.merge(type.members);
      continue;
    }
    if (name != "_G") ++api->definedTypes_;
    std::vector<std::string>& families = api->definedFamilies_;
    const std::string family = name.substr(0, kFamilyLength);
    if (looksLikeGameType(name) && std::find(families.begin(), families.end(), family) == families.end())
      families.push_back(family);
    // A Blueprint adds members to the engine's objects and actors.
    if (!type.isEnum && !name.starts_with('F') && !name.starts_with('E')) type.isWhole = false;
    GameType& known = api->types_[name];
    if (!type.members.empty() || !type.parents.empty()) known = std::move(type);
  }
  api->linkChildren();
  api->files_ = files;
  return api->hasDefinitions() ? api : nullptr;
}

void GameApi::linkChildren() {
  for (auto& entry : types_) entry.second.children.clear();
  for (const auto& [name, type] : types_) {
    for (const std::string& parent : type.parents) {
      if (const auto found = types_.find(parent); found != types_.end())
        found->second.children.push_back(name);
    }
  }
}

const GameType* GameApi::findType(std::string_view name) const {
  const auto found = types_.find(name);
  return found == types_.end() ? nullptr : &found->second;
}

const GameMember* GameApi::findMember(std::string_view type, std::string_view name) const {
  const GameType* own = findType(type);
  if (own == nullptr) return nullptr;
  // Scripts call their class's own functions most, and this way allocates nothing.
  if (const auto found = own->members.find(name); found != own->members.end()) return &found->second;
  for (const GameType* ancestor : reachedFrom(*this, *own, &GameType::parents)) {
    if (ancestor == nullptr) continue;
    if (const auto found = ancestor->members.find(name); found != ancestor->members.end())
      return &found->second;
  }
  return nullptr;
}

const GameCommand* GameApi::findCommand(std::string_view id) const {
  const auto found = commands_.find(foldCase(id));
  return found == commands_.end() ? nullptr : &found->second;
}

NameCheck GameApi::checkType(std::string_view name) const {
  if (types_.contains(name)) return {Result::Real};
  std::vector<std::string_view> names;
  addKeys(types_, names);
  const auto family =
      std::find(definedFamilies_.begin(), definedFamilies_.end(), name.substr(0, kFamilyLength));
  return checkAgainst(name, names, family != definedFamilies_.end());
}

NameCheck GameApi::checkMember(std::string_view type, std::string_view name) const {
  if (const GameMember* member = findMember(type, name)) return {.result = Result::Real, .member = member};
  const GameType* own = findType(type);
  if (own == nullptr) return {};
  // Each manager has a `Get`, which the reference does not list.
  if (name == "Get" && !own->isEnum && looksLikeGameType(type)) return {Result::Real};

  bool isWhole = true;
  std::vector<std::string_view> names;
  for (const auto links : {&GameType::parents, &GameType::children}) {
    for (const GameType* relative : reachedFrom(*this, *own, links)) {
      if (links == &GameType::parents) isWhole = isWhole && relative != nullptr && relative->isWhole;
      if (relative == nullptr) continue;
      if (relative->members.contains(name)) return {Result::Real};
      addKeys(relative->members, names);
    }
  }
  // Definitions that list no override points still show which functions there are to override.
  const auto isOverride = [](std::string_view other) { return other.starts_with(kOverride); };
  if (isOverride(name) && std::none_of(names.begin(), names.end(), isOverride)) {
    NameCheck function = checkMember(type, name.substr(name.rfind(kOverride) + kOverride.size()));
    if (!function.nearest.empty()) function.nearest.insert(0, kOverride);
    return {function.result, function.nearest};
  }
  return checkAgainst(name, names, isWhole);
}

NameCheck GameApi::checkMemberOfAny(std::string_view name) const {
  const auto hasIt = [&](const auto& entry) { return entry.second.members.contains(name); };
  if (std::any_of(types_.begin(), types_.end(), hasIt)) return {Result::Real};
  if (!hasDefinitions()) return {};
  std::vector<std::string_view> names;
  for (const auto& entry : types_) {
    if (!entry.second.isEnum) addKeys(entry.second.members, names);
  }
  return checkAgainst(name, names, false);
}

NameCheck GameApi::checkCommand(std::string_view id) const {
  if (findCommand(id) != nullptr) return {Result::Real};
  std::vector<std::string_view> ids;
  addKeys(commands_, ids);
  const std::string_view group = id.substr(0, id.find('.'));
  NameCheck check =
      checkAgainst(id, ids, std::count(wholeCommandGroups_.begin(), wholeCommandGroups_.end(), group) != 0);
  if (!check.nearest.empty()) check.nearest = findCommand(check.nearest)->id;
  return check;
}

NameCheck GameApi::checkEvent(std::string_view id) const {
  if (std::find(events_.begin(), events_.end(), id) != events_.end()) return {Result::Real};
  return checkAgainst(id, events_, true);
}

NameCheck GameApi::checkTable(std::string_view name) const {
  // The game splits a large table into several, such as Script_Howling.
  name = name.substr(0, name.find('_'));
  const auto isIt = [&](std::string_view table) { return equalsIgnoringCase(table, name); };
  if (std::any_of(tables_.begin(), tables_.end(), isIt)) return {Result::Real};
  return checkAgainst(name, tables_, false);
}

std::vector<std::string> libraryFoldersOf(std::string_view luarc) {
  const Value settings = parseJson(luarc).value.value_or(Value());
  const Value* workspace = settings.find("workspace");
  std::vector<std::string> folders;
  for (const Value* library : {settings.find("workspace.library"), settings.find("Lua.workspace.library"),
                               workspace != nullptr ? workspace->find("library") : nullptr}) {
    if (library == nullptr || library->as<Value::List>() == nullptr) continue;
    for (const Value& folder : *library->as<Value::List>()) {
      if (const auto* text = folder.as<std::string>()) folders.push_back(*text);
    }
  }
  return folders;
}

bool looksLikeGameType(std::string_view name) {
  return name.size() > kFamilyLength && std::string_view("FEUA").find(name[0]) != std::string_view::npos &&
         (name.substr(1, 2) == "B1" || name.substr(1, 2) == "B2");
}

std::string componentClass(std::string_view type) {
  if (type == "CharacterMove") return "FB2CharacterMovementComponent";
  return concat("FB2", type, type.ends_with("Component") ? "" : "Component");
}

}  // namespace aggroscope::scenario
