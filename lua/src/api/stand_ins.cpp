#include "api/stand_ins.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "api/api.hpp"
#include "api/checks.hpp"
#include "api/game_names.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The registry's table of stand-ins by name.
constexpr const char* kStandIns = "stand-ins";
/// The registry's table, by name, of the members that stand-ins had when they were replaced.
constexpr const char* kEarlierMembers = "earlier members";
constexpr std::string_view kAnything = "*";

/// A script can make up names without end.
constexpr std::size_t kMaxUsesListed = 1000;

bool keepUnlessNil(lua_State* state) {
  if (!lua_isnil(state, -1)) return true;
  lua_pop(state, 1);
  return false;
}

bool pushEntry(lua_State* state, std::string_view name) {
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kStandIns);
  pushString(state, name);
  lua_rawget(state, -2);
  lua_remove(state, -2);
  return keepUnlessNil(state);
}

/// Pops the value on top of the stack if it is nil, and otherwise notes that the stand-in was used.
bool useUnlessNil(lua_State* state, std::string_view owner, std::string_view member = {}) {
  if (!keepUnlessNil(state)) return false;
  std::set<std::string>& used = Context::of(state).registered.standInsUsed;
  if (used.size() < kMaxUsesListed)
    used.insert(shorten(concat(owner, member.empty() ? "" : ".", member), kLongestPartName));
  return true;
}

int answerWithNil(lua_State* state, std::string_view part, const NameCheck& check, std::string_view example) {
  const std::string name = shorten(part, kLongestPartName);
  warnOfMissingPart(state, name, check, name + " is not simulated, and gives nil.", example);
  lua_pushnil(state);
  return 1;
}

/// The game's list of names may lack one of ours, such as a member of `UE`.
NameCheck checkBeside(NameCheck check, std::string_view name, std::span<const std::string_view> known) {
  const auto isMeant = [&](std::string_view other) { return scenario::isNearMiss(name, other); };
  const auto meant = std::find_if(known.begin(), known.end(), isMeant);
  if (check.result != NameCheck::Result::Unchecked || meant == known.end()) return check;
  return {NameCheck::Result::Misspelt, std::string(*meant)};
}

std::string exampleFor(std::string_view owner, std::string_view member) {
  return concat(quote(owner), ", { ", shorten(member, kLongestPartName), " = ... }");
}

/// Pushes the table of the members that this name's earlier stand-ins had.
void pushEarlierMembers(lua_State* state, std::string_view name) {
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kEarlierMembers);
  luaL_getsubtable(state, -1, std::string(name).c_str());
  lua_remove(state, -2);
}

bool pushEarlierMember(lua_State* state, std::string_view owner, std::string_view member) {
  pushEarlierMembers(state, owner);
  pushString(state, member);
  lua_rawget(state, -2);
  lua_remove(state, -2);
  return useUnlessNil(state, owner, member);
}

void keepMembersOfCurrent(lua_State* state, std::string_view name) {
  if (!pushEntry(state, name) || !lua_istable(state, -1)) return;
  pushEarlierMembers(state, name);
  for (lua_pushnil(state); lua_next(state, -3) != 0; lua_rawset(state, -4)) {
    spend(state, 1);
    lua_pushvalue(state, -2);
    lua_insert(state, -2);
  }
}

/// The `__index` of a stand-in's table, whose upvalue is its name. Mods call most of the game inside `pcall`,
/// which would hide the error of calling a method that a component's stand-in lacks.
int missingInStandIn(lua_State* state) {
  const std::string_view owner = stringAt(state, lua_upvalueindex(1));
  const std::string_view member = stringAt(state, 2);
  if (pushEarlierMember(state, owner, member)) return 1;
  if (!looksLikeGameMember(member) || !Context::of(state).sources.isGameCode(runningPlace(state).file))
    return 0;
  const NameCheck check = checkPart(apiOf(state), owner, member);
  if (isLacking(state, {}, concat(owner, '.', member), check)) return 0;
  if (askForAnything(state, owner, member)) return 1;
  if (!owner.ends_with("Component")) return 0;
  return answerWithNil(state, concat(owner, '.', member), check, exampleFor(owner, member));
}

/// Gives the table at `index` that `__index`, unless it has a metatable.
void guard(lua_State* state, int index, std::string_view name) {
  if (!lua_istable(state, index) || lua_getmetatable(state, index) != 0) return;
  lua_createtable(state, 0, 1);
  pushString(state, name);
  lua_pushcclosure(state, served<missingInStandIn>, 1);
  setField(state, "__index");
  lua_setmetatable(state, index);
}

bool isGuarded(lua_State* state, int index) {
  if (luaL_getmetafield(state, index, "__index") == LUA_TNIL) return false;
  const bool guarded = lua_tocfunction(state, -1) == served<missingInStandIn>;
  lua_pop(state, 1);
  return guarded;
}

/// The two managers that are simulated in full take a stand-in only for members that they lack.
void refuseToReplaceSimulated(lua_State* state, std::string_view name) {
  for (const Manager manager : {Manager::Aggro, Manager::PseudoSimulation}) {
    if (name != nameOf(manager)) continue;
    luaL_checktype(state, 2, LUA_TTABLE);
    for (const std::string_view member : namesIn(state, 2)) {
      if (sim::findCall(member) != nullptr || sim::findProperty(member) != nullptr)
        throw Error(
            concat(name, '.', member, " is simulated, so it takes no stand-in. Use the override points."));
    }
  }
}

/// Takes the place of a stand-in's function. Its upvalues are that function, its class and its name.
int callChecked(lua_State* state) {
  const std::string_view name = stringAt(state, lua_upvalueindex(3));
  const scenario::GameMember* member = apiOf(state).findMember(stringAt(state, lua_upvalueindex(2)), name);
  const bool isObject = lua_istable(state, 1) || lua_isuserdata(state, 1) != 0;
  if (const std::optional<Complaint> complaint = checkMethodCall(
          name, *member, argumentsFrom(state, 1), isObject ? Receiver::Possible : Receiver::Absent))
    warn(state, *complaint);
  lua_pushvalue(state, lua_upvalueindex(1));
  lua_insert(state, 1);
  lua_call(state, lua_gettop(state) - 1, LUA_MULTRET);
  return lua_gettop(state);
}

/// A stand-in for what the game lacks would make a test pass that the game fails (G25, G26).
void checkStandIn(lua_State* state, std::string_view name) {
  const GameApi& api = apiOf(state);
  const bool isOfGame = scenario::looksLikeGameType(name) || name.find('.') != std::string_view::npos;
  if (isOfGame && isLacking(state, {}, name, checkPart(api, name))) return;
  const scenario::GameType* type = api.findType(name);
  if (type == nullptr || !lua_istable(state, 2)) return;
  const std::string_view owner = name == "FB2Entity" || name == "FB2Actor" ? "FB2Character" : name;
  for (const std::string_view key : namesIn(state, 2)) {
    pushString(state, key);
    // Any other value may be the stand-in's own state.
    const bool isFunction = lua_rawget(state, 2) == LUA_TFUNCTION;
    if ((isFunction || type->isEnum) && mayBeGameMember(name, key))
      isLacking(state, {}, concat(name, '.', key), checkPart(api, name, key));
    if (isFunction && api.hasDefinitions() && api.findMember(owner, key) != nullptr &&
        lua_tocfunction(state, -1) != served<callChecked>) {
      pushString(state, owner);
      pushString(state, key);
      lua_pushcclosure(state, served<callChecked>, 3);
      pushString(state, key);
      lua_pushvalue(state, -2);
      lua_rawset(state, 2);
    }
    lua_pop(state, 1);
  }
}

}  // namespace

int provideStandIn(lua_State* state) {
  const std::string_view name = checkString(state, 1);
  if (name == kAnything) luaL_checktype(state, 2, LUA_TFUNCTION);
  luaL_argexpected(state, lua_istable(state, 2) || lua_isfunction(state, 2), 2, "table or function");
  refuseToReplaceSimulated(state, name);
  checkStandIn(state, name);
  keepMembersOfCurrent(state, name);
  // The ids of commands and events have a dot, and an event's fields are plain data.
  if (name.find('.') == std::string_view::npos) guard(state, 2, name);
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kStandIns);
  lua_pushvalue(state, 2);
  setField(state, name);
  return 0;
}

bool pushProvided(lua_State* state, std::string_view name) {
  return pushEntry(state, name) && useUnlessNil(state, name);
}

bool pushProvidedMember(lua_State* state, std::string_view owner, std::string_view member) {
  if (!pushEntry(state, owner)) return false;
  pushString(state, member);
  isGuarded(state, -2) ? lua_rawget(state, -2) : lua_gettable(state, -2);
  lua_remove(state, -2);
  return useUnlessNil(state, owner, member) || pushEarlierMember(state, owner, member);
}

bool askForAnything(lua_State* state, std::string_view owner, std::string_view member) {
  if (!pushEntry(state, kAnything)) return false;
  pushString(state, owner);
  member.empty() ? lua_pushnil(state) : pushString(state, member);
  lua_call(state, 2, 1);
  return useUnlessNil(state, owner, member);
}

bool pushStandIn(lua_State* state, std::string_view name) {
  return pushProvided(state, name) || askForAnything(state, name);
}

void warnOfMissingPart(lua_State* state, const std::string& part, const NameCheck& check,
                       std::string_view opening, std::string_view example) {
  const bool isUnchecked = check.result == NameCheck::Result::Unchecked;
  warn(state, {Warning::NotSimulated, part,
               concat(opening, isUnchecked ? " Its name is unchecked." : "", adviseStandIn(example))});
  std::set<std::string>& unchecked = Context::of(state).registered.uncheckedNames;
  if (isUnchecked && unchecked.size() < kMaxUsesListed) unchecked.insert(part);
}

std::vector<std::string> describeStandInsUsed(const Context& context) {
  const GameApi& api = context.sources.api();
  std::vector<std::string> texts;
  for (const std::string_view name : context.registered.standInsUsed) {
    // The ids of commands and events have a dot too, but start with a small letter.
    const bool isOfClass = looksLikeGameMember(name) || name.starts_with("inzoi.");
    const std::size_t dot = isOfClass ? name.rfind('.') : std::string_view::npos;
    const NameCheck check = dot == std::string_view::npos
                                ? checkPart(api, name)
                                : checkPart(api, name.substr(0, dot), name.substr(dot + 1));
    const bool isOwnState = dot != std::string_view::npos && !mayBeGameMember(name, name.substr(dot + 1));
    texts.push_back(concat(
        "the stand-in for ", name,
        check.result == NameCheck::Result::Unchecked && !isOwnState ? ", whose name is unchecked" : ""));
  }
  for (const std::string& name : context.registered.uncheckedNames)
    texts.push_back(concat(name, ", whose name is unchecked"));
  return texts;
}

int answerMissingClass(lua_State* state, std::string_view name) {
  if (pushProvided(state, name)) return 1;
  const NameCheck check = apiOf(state).checkType(name);
  if (isLacking(state, "class", name, check)) {
    lua_pushnil(state);
    return 1;
  }
  return askForAnything(state, name) ? 1
                                     : answerWithNil(state, name, check, concat(quote(name), ", { ... }"));
}

int answerMissingMember(lua_State* state, std::string_view owner, std::string_view member,
                        std::span<const std::string_view> known) {
  if (pushProvidedMember(state, owner, member)) return 1;
  const std::string name = concat(owner, '.', member);
  const NameCheck check =
      member.empty() ? NameCheck() : checkBeside(checkPart(apiOf(state), owner, member), member, known);
  const bool isOwnField = check.result == NameCheck::Result::Missing && !mayBeGameMember(owner, member);
  if (isOwnField || isLacking(state, {}, name, check)) {
    lua_pushnil(state);
    return 1;
  }
  if (!member.empty() && askForAnything(state, owner, member)) return 1;
  return answerWithNil(state, name, check, exampleFor(owner, member));
}

}  // namespace aggroscope::lua
