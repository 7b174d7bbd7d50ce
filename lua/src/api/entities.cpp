// Entities, and the little that we have of the entity manager (L13).

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/checks.hpp"
#include "api/copies.hpp"
#include "api/game_names.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/overrides.hpp"
#include "mods/scripts.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// A Zoi is an FB2Character, which extends the other two. Here all three have the same methods.
constexpr std::array<std::string_view, 3> kEntityClasses{"FB2Character", "FB2Actor", "FB2Entity"};

/// The registry's table of each component stand-in's metatable. That also holds its components, by entity.
constexpr const char* kComponents = "components";

/// The registry's table, by entity, of the properties that it has taken from a stand-in or been assigned.
constexpr const char* kProperties = "properties";

const sim::World& worldOf(lua_State* state) { return Context::of(state).world; }

/// An entity can still be read inside `OnEntityRemoved` (W6).
bool isThere(lua_State* state, EntityId id) {
  return worldOf(state).exists(id) || worldOf(state).isLeaving(id);
}

EntityId livingSelf(lua_State* state) {
  const EntityId id = selfBox(state, BoxKind::Entity).id;
  if (isThere(state, id)) return id;
  throw Error(
      concat("the entity ", quote(worldOf(state).roster().label(id)),
             " has been destroyed. Keep an entity's id, and look it up with FindCharacter each time."));
}

const sim::StatusComponent& statusOfSelf(lua_State* state) {
  return worldOf(state).entities().status[sim::indexOf(livingSelf(state))];
}

int give(lua_State* state, const Value& result) {
  pushValue(state, result);
  return 1;
}

int getEntityId(lua_State* state) { return give(state, livingSelf(state)); }
int getSimulationLod(lua_State* state) { return give(state, static_cast<int>(statusOfSelf(state).level)); }
int isTickEnabled(lua_State* state) { return give(state, statusOfSelf(state).enabled()); }
int isTickEnabledRaw(lua_State* state) { return give(state, statusOfSelf(state).tickEnabled); }

/// [seen] It is a mask, in which a Zoi that is in the world has two bits.
int stateOfSelf(lua_State* state) {
  const sim::StatusComponent& status = statusOfSelf(state);
  const int spawned = status.parked ? 0 : gameEnum("EB2EntityState").find("GameSpawned")->number;
  return static_cast<int>(status.state()) | spawned;
}

int getEntityState(lua_State* state) { return give(state, stateOfSelf(state)); }
int isSimulated(lua_State* state) { return give(state, !statusOfSelf(state).parked); }

int hasEntityState(lua_State* state) {
  return give(state, (stateOfSelf(state) & luaL_checkinteger(state, 2)) != 0);
}

int characterType() { return gameEnum("EB2EntityType").find("Character")->number; }

int getType(lua_State* state) {
  livingSelf(state);
  return give(state, characterType());
}

/// A group that the game does not have is `Invalid`, which is 0.
int getCharacterGroupType(lua_State* state) {
  const Enumerator* type =
      gameEnum("EB1CharacterGroupType").find(groupOfEntity(worldOf(state), livingSelf(state)));
  return give(state, type != nullptr ? type->number : 0);
}

int getComponentOwner(lua_State* state) { return give(state, static_cast<EntityId>(ownNumber(state))); }

/// Pushes an entity's own component: a table that inherits from the stand-in on top of the stack.
void pushComponent(lua_State* state, EntityId owner) {
  const int standIn = lua_gettop(state);
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kComponents);
  lua_pushvalue(state, standIn);
  if (lua_rawget(state, -2) == LUA_TNIL) {
    lua_newtable(state);
    lua_pushvalue(state, standIn);
    setField(state, "__index");
    lua_pushvalue(state, standIn);
    lua_pushvalue(state, -2);
    lua_rawset(state, standIn + 1);
  }
  const int metatable = lua_gettop(state);
  if (lua_rawgeti(state, metatable, toNumber(owner)) != LUA_TNIL) return;
  lua_newtable(state);
  pushNumbered(state, served<getComponentOwner>, static_cast<std::size_t>(toNumber(owner)));
  setField(state, "GetOwnerEntityId");
  lua_pushvalue(state, metatable);
  lua_setmetatable(state, -2);
  lua_pushvalue(state, -1);
  lua_rawseti(state, metatable, toNumber(owner));
}

/// No component is simulated, so each is a stand-in.
int getComponent(lua_State* state) {
  const EntityId owner = livingSelf(state);
  const std::vector<Enumerator>& types = gameEnum("EB2ComponentType").values;
  const auto type = std::find_if(types.begin(), types.end(), [&](const Enumerator& candidate) {
    return lua_isinteger(state, 2) != 0 && candidate.number == lua_tointeger(state, 2);
  });
  if (type == types.end())
    throw Error(concat("GetComponent needs a value of inzoi.EB2ComponentType, but got ",
                       describeValue(state, 2), "."));
  pushComponentOf(state, owner, scenario::componentClass(type->name));
  return 1;
}

int getLocation(lua_State* state) {
  return give(state, worldOf(state).entities().bodies.position(sim::indexOf(livingSelf(state))));
}

int makeWorldCall(lua_State* state, std::string_view name) {
  getEntityId(state);
  lua_replace(state, 1);
  return callAsGame(state, *sim::findCall(name));
}

int setSimulationLevel(lua_State* state) { return makeWorldCall(state, "SetSimulationLevel"); }
int setTickEnabled(lua_State* state) { return makeWorldCall(state, "SetTickEnabled"); }

/// In an `__index` whose upvalue is the table of methods.
int answerMissingMethod(lua_State* state) {
  const std::string_view key = stringAt(state, 2);
  for (const std::string_view name : kEntityClasses) {
    if (pushProvidedMember(state, name, key)) return 1;
  }
  return answerMissingMember(state, kEntityClasses.back(), key, methodNames(state));
}

/// In a metamethod of an entity: pushes its own value of the property, and returns whether it has one.
bool pushOwnProperty(lua_State* state) {
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kProperties);
  if (lua_rawgeti(state, -1, toNumber(boxAt(state, 1)->id)) == LUA_TNIL) return false;
  lua_pushvalue(state, 2);
  return lua_rawget(state, -2) != LUA_TNIL;
}

/// In a metamethod of an entity: makes the value at `index` its own value of the property.
void setOwnProperty(lua_State* state, int index) {
  const int top = lua_gettop(state);
  const lua_Integer number = toNumber(boxAt(state, 1)->id);
  luaL_getsubtable(state, LUA_REGISTRYINDEX, kProperties);
  if (lua_rawgeti(state, -1, number) == LUA_TNIL) {
    lua_newtable(state);
    lua_pushvalue(state, -1);
    lua_rawseti(state, top + 1, number);
  }
  lua_pushvalue(state, 2);
  lua_pushvalue(state, index);
  lua_rawset(state, -3);
  lua_settop(state, top);
}

/// If the value on top of the stack is a plain table, replaces it by a copy of it and of the tables in it.
bool copyIfStruct(lua_State* state, int depth = 0) {
  constexpr int kDeepestStruct = 8;
  if (!lua_istable(state, -1) || depth == kDeepestStruct) return false;
  luaL_checkstack(state, 5, nullptr);
  if (lua_getmetatable(state, -1) != 0) {
    lua_pop(state, 1);
    return false;
  }
  lua_newtable(state);
  for (lua_pushnil(state); lua_next(state, -3) != 0; lua_rawset(state, -4)) {
    spend(state, 1);
    copyIfStruct(state, depth + 1);
    lua_pushvalue(state, -2);
    lua_insert(state, -2);
  }
  lua_remove(state, -2);
  return true;
}

int readEntity(lua_State* state) {
  if (pushMethod(state) || pushOwnProperty(state)) return 1;
  if (stringAt(state, 2) == "Value") {
    warn(state, Warning::UnknownKey, "this is an entity, not its id. Write entity:GetEntityId().Value.");
    return 0;
  }
  answerMissingMethod(state);
  if (copyIfStruct(state)) setOwnProperty(state, lua_gettop(state));
  return 1;
}

int writeEntityClass(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  if (const std::string_view key = stringAt(state, 2); key.starts_with(kOverridePrefix))
    warn(state, Warning::NotSimulated,
         concat("an entity's override points are not simulated, so ", quote(key), " never runs."));
  lua_rawset(state, 1);
  return 0;
}

/// The game's entities have properties that scripts may change. Here one needs a stand-in.
int writeEntity(lua_State* state) {
  const std::string_view key = stringAt(state, 2);
  if (!looksLikeGameMember(key) || pushMethod(state)) {
    throw Error(
        "an FB2Entity takes no fields of a script's own. Keep your data in self, or in a table keyed by its "
        "id's Value.");
  }
  if (isLacking(state, {}, concat(kEntityClasses.back(), '.', key),
                checkPart(apiOf(state), kEntityClasses.back(), key)))
    return 0;
  const auto provides = [&](std::string_view name) { return pushProvidedMember(state, name, key); };
  if (std::any_of(kEntityClasses.begin(), kEntityClasses.end(), provides) ||
      askForAnything(state, kEntityClasses.back(), key)) {
    setOwnProperty(state, 3);
  } else {
    const std::string name = shorten(key, kLongestPartName);
    warn(state, Warning::NotSimulated,
         concat("FB2Entity.", name, " is not simulated, so changing it has no effect.",
                adviseStandIn(concat("\"FB2Entity\", { ", name, " = ... }"))));
  }
  return 0;
}

int equalEntities(lua_State* state) {
  const Box* a = boxAt(state, 1, BoxKind::Entity);
  const Box* b = boxAt(state, 2, BoxKind::Entity);
  return give(state, a != nullptr && b != nullptr && a->id == b->id);
}

int showEntity(lua_State* state) { return give(state, concat("FB2Entity ", toNumber(boxAt(state, 1)->id))); }

int findCharacter(lua_State* state) {
  constexpr std::string_view kName = "FindCharacter";
  takeManager(state, Manager::Entity, kName);
  const sim::Field parameter{.name = "id", .type = &sim::typeOf<EntityId>()};
  const EntityId id = *readGameValue(state, 1, kName, parameter).as<EntityId>();
  isThere(state, id) ? pushBox(state, {.kind = BoxKind::Entity, .id = id}) : lua_pushnil(state);
  return 1;
}

int getAllEntities(lua_State* state) {
  takeManager(state, Manager::Entity, "GetAllEntities");
  const bool wantsZois = lua_isinteger(state, 1) == 0 || lua_tointeger(state, 1) == characterType();
  const std::vector<EntityId> living =
      wantsZois ? worldOf(state).entities().living() : std::vector<EntityId>();
  pushSequence(state, living.size(),
               [&](std::size_t index) { pushBox(state, {.kind = BoxKind::Entity, .id = living[index]}); });
  pushBox(state, {.kind = BoxKind::Array, .readOnly = true});
  return 1;
}

int entityExists(lua_State* state) {
  return give(state, isThere(state, readIdOrNumber(state, "inzoi.entity")));
}

int isPossessed(lua_State* state) {
  const EntityId id = readIdOrNumber(state, "inzoi.entity");
  return give(state, isThere(state, id) && worldOf(state).entities().status[sim::indexOf(id)].possessed);
}

const Functions kEntityQuestions{{"exists", served<entityExists>},
                                 {"is_character", served<entityExists>},
                                 {"is_possessed", served<isPossessed>}};

/// Only a call with an unusual number of arguments pays for looking the method up.
template <lua_CFunction Method, int UsualArguments = 0>
int method(lua_State* state) {
  if (lua_gettop(state) == UsualArguments + 1 || boxAt(state, 1, BoxKind::Entity) == nullptr)
    return Method(state);
  for (const luaL_Reg& listed : entityMethods()) {
    if (listed.func == served<method<Method, UsualArguments>>)
      checkArguments(state, kEntityClasses.front(), listed.name, 2);
  }
  return Method(state);
}

const Functions kEntityMethods{{"GetEntityId", served<method<getEntityId>>},
                               {"GetType", served<method<getType>>},
                               {"GetCharacterGroupType", served<method<getCharacterGroupType>>},
                               {"GetComponent", served<method<getComponent, 1>>},
                               {"GetLocation", served<method<getLocation>>},
                               {"GetEntityState", served<method<getEntityState>>},
                               {"HasEntityState", served<method<hasEntityState, 1>>},
                               {"IsSimulated", served<method<isSimulated>>},
                               {"IsSpawned", served<method<isSimulated>>},
                               {"GetSimulationLOD", served<method<getSimulationLod>>},
                               {"SetSimulationLevel", served<method<setSimulationLevel, 1>>},
                               {"IsTickEnabled", served<method<isTickEnabled>>},
                               {"IsTickEnabledRaw", served<method<isTickEnabledRaw>>},
                               {"SetTickEnabled", served<method<setTickEnabled, 1>>}};

const Functions kEntityManagerFunctions{{"FindCharacter", served<findCharacter>},
                                        {"GetAllEntities", served<getAllEntities>}};

/// Scripts may also call a method through its class, as in `inzoi.FB2Entity.GetComponent(zoi, type)`.
void addEntityClasses(lua_State* state) {
  const int inzoi = lua_gettop(state);
  lua_newtable(state);
  setFunctions(state, kEntityMethods);
  lua_newtable(state);
  lua_pushvalue(state, -2);
  lua_pushcclosure(state, served<answerMissingMethod>, 1);
  setField(state, "__index");
  setFunctions(state, {{"__newindex", served<writeEntityClass>}});
  lua_setmetatable(state, -2);
  for (const std::string_view name : kEntityClasses) {
    const std::string key(name);
    lua_pushvalue(state, -1);
    lua_setfield(state, inzoi, key.c_str());
    lua_pushvalue(state, -1);
    lua_setglobal(state, key.c_str());
  }
  lua_pop(state, 1);
}

}  // namespace

void pushComponentOf(lua_State* state, EntityId owner, std::string_view className) {
  const int result = lua_gettop(state) + 1;
  answerMissingClass(state, className);
  if (lua_istable(state, -1)) pushComponent(state, owner);
  lua_copy(state, -1, result);
  lua_settop(state, result);
}

EntityId readIdOrNumber(lua_State* state, std::string_view function) {
  if (lua_type(state, 1) == LUA_TNUMBER) return static_cast<EntityId>(luaL_checkinteger(state, 1));
  const sim::Field parameter{.name = "entity_id", .type = &sim::typeOf<EntityId>()};
  return *readGameValue(state, 1, function, parameter).as<EntityId>();
}

Functions entityQuestions() { return kEntityQuestions; }
Functions entityMethods() { return kEntityMethods; }
Functions entityManagerFunctions() { return kEntityManagerFunctions; }

void openEntities(lua_State* state) {
  defineBox(state, BoxKind::Entity,
            {{"__index", served<readEntity>},
             {"__newindex", served<writeEntity>},
             {"__eq", served<equalEntities>},
             {"__tostring", served<showEntity>}},
            kEntityMethods);
  addEntityClasses(state);
  lua_newtable(state);
  setFunctions(state, kEntityQuestions);
  guardNamespace(state, "inzoi.entity");
  setField(state, "entity");
  pushMembersOf(state, Manager::Entity);
  setFunctions(state, kEntityManagerFunctions);
  lua_pop(state, 1);
}

}  // namespace aggroscope::lua
