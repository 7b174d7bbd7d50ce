// Entities, and the little that we have of the entity and time managers (L13).

#include "aggroscope/base/error.hpp"
#include "aggroscope/base/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/calls.hpp"
#include "api/copies.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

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

const sim::Status& statusOfSelf(lua_State* state) {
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

int readEntity(lua_State* state) {
  if (pushMethod(state)) return 1;
  if (const std::string_view key = stringAt(state, 2); key == "Value") {
    warn(state, Warning::UnknownKey, "this is an entity, not its id. Write entity:GetEntityId().Value.");
  } else {
    warnOfMissingPart(state, "FB2Entity.", key, methodNames(state));
  }
  return 0;
}

int writeEntity(lua_State* /*state*/) {
  throw Error(
      "an FB2Entity takes no fields. Keep your own data in self, or in a table keyed by its id's Value.");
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
  const std::vector<EntityId> living = worldOf(state).entities().living();
  pushSequence(state, living.size(),
               [&](std::size_t index) { pushBox(state, {.kind = BoxKind::Entity, .id = living[index]}); });
  pushBox(state, {.kind = BoxKind::Array, .readOnly = true});
  return 1;
}

Ticks askTime(lua_State* state, std::string_view function) {
  takeManager(state, Manager::Time, function);
  return worldOf(state).now();
}

int getCurrentTicks(lua_State* state) { return give(state, askTime(state, "GetCurrentTicks")); }
int getDay(lua_State* state) { return give(state, askTime(state, "GetDay") / kTicksPerDay); }
int getHour(lua_State* state) {
  return give(state, askTime(state, "GetHour") % kTicksPerDay / kTicksPerHour);
}
int getMinute(lua_State* state) {
  return give(state, askTime(state, "GetMinute") % kTicksPerHour / kTicksPerMinute);
}

}  // namespace

void openEntities(lua_State* state) {
  defineBox(state, BoxKind::Entity,
            {{"__index", served<readEntity>},
             {"__newindex", served<writeEntity>},
             {"__eq", served<equalEntities>},
             {"__tostring", served<showEntity>}},
            {{"GetEntityId", served<getEntityId>},
             {"GetLocation", served<getLocation>},
             {"GetSimulationLOD", served<getSimulationLod>},
             {"SetSimulationLevel", served<setSimulationLevel>},
             {"IsTickEnabled", served<isTickEnabled>},
             {"IsTickEnabledRaw", served<isTickEnabledRaw>},
             {"SetTickEnabled", served<setTickEnabled>}});
  addToManager(state, Manager::Entity,
               {{"FindCharacter", served<findCharacter>}, {"GetAllEntities", served<getAllEntities>}});
  addToManager(state, Manager::Time,
               {{"GetCurrentTicks", served<getCurrentTicks>},
                {"GetDay", served<getDay>},
                {"GetHour", served<getHour>},
                {"GetMinute", served<getMinute>}});
}

}  // namespace aggroscope::lua
