#include "mods/scripts.hpp"

#include <algorithm>

#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

// Scripts are added and dropped only while none runs, so a reference to one stays valid across a callback.
// Its Zois may come and go during one.
namespace aggroscope::lua {
namespace {

constexpr std::size_t slotOf(Callback callback) { return static_cast<std::size_t>(callback); }

/// Runs `body` as part of a callback. Past a limit, the callback is switched off for all of the script's
/// Zois.
template <class Body>
void attempt(Context& context, Script& script, Callback callback, Body body) {
  auto failure = context.machine.enter(body);
  if (failure &&
      reportFailure(context, std::move(*failure), {kCallbackNames[slotOf(callback)], {script.file}})) {
    script.switchedOff.set(slotOf(callback));
  }
}

bool pushCallback(lua_State* state, const Script& script, Callback callback) {
  if (script.switchedOff[slotOf(callback)]) return false;
  pushKept(state, script.table);
  return lua_getfield(state, -1, kCallbackNames[slotOf(callback)]) != LUA_TNIL;
}

/// Whether the script has the callback now. Asking once spares a call into Lua for each of its Zois.
bool wants(Context& context, Script& script, Callback callback) {
  bool found = false;
  if (!script.selves.empty()) {
    attempt(context, script, callback,
            [&](lua_State* state) { found = pushCallback(state, script, callback); });
  }
  return found;
}

/// The client's owner is the Zoi's actor, of which we have only the id.
constexpr const char* kActorClass = "AB1Character";

int getActorsId(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_getfield(state, 1, "EntityId");
  return 1;
}

int missingInActor(lua_State* state) {
  constexpr std::array<std::string_view, 2> kKnown{"EntityId", "GetEntityId"};
  return answerMissingMember(state, kActorClass, stringAt(state, 2), kKnown);
}

void pushActor(lua_State* state, EntityId entity) {
  lua_createtable(state, 0, 2);
  pushValue(state, entity);
  setField(state, "EntityId");
  setFunctions(state, {{"GetEntityId", served<getActorsId>}});
  if (luaL_newmetatable(state, kActorClass) != 0) setFunctions(state, {{"__index", served<missingInActor>}});
  lua_setmetatable(state, -2);
}

/// With the script's function below its result on the stack.
void checkSaveCallback(lua_State* state, Callback callback) {
  Context& context = Context::of(state);
  context.registered.reliesOn.insert(concat(kCallbackNames[slotOf(callback)],
                                            ", which is documented but did not run when a modder tried it"));
  if (callback != Callback::Save || !lua_istable(state, -1)) return;
  const Place place = placeOfFunction(state, -2);
  lua_pushnil(state);
  if (lua_next(state, -2) == 0) return;
  warn(context, Warning::GameWouldRefuse, place,
       "nothing that on_savegame returns is known to be kept. Send it to a script under lua/B1/, which can "
       "store it with uimod.cfg_save.");
}

void call(Context& context, Script& script, Callback callback, EntityId entity, Ref self,
          std::span<const Value> arguments = {}) {
  const ScopedValue running(context.runningZoi, entity);
  attempt(context, script, callback, [&](lua_State* state) {
    if (!pushCallback(state, script, callback)) return;
    script.called.set(slotOf(callback));
    lua_pushvalue(state, -1);
    const int function = lua_gettop(state);
    pushKept(state, self);
    if (script.owner == Script::Owner::Manager) pushManager(state, script.manager);
    if (!script.component.empty()) {
      pushComponentOf(state, entity, script.component);
    } else if (script.owner == Script::Owner::Zoi) {
      script.side == Side::Client ? pushActor(state, entity)
                                  : pushBox(state, {.kind = BoxKind::Entity, .id = entity});
    }
    for (const Value& argument : arguments) pushValue(state, argument);
    lua_call(state, lua_gettop(state) - function, 1);
    if (callback == Callback::Save || callback == Callback::Load) checkSaveCallback(state, callback);
  });
}

void callIfBound(Context& context, Script& script, Callback callback, EntityId entity,
                 std::span<const Value> arguments = {}) {
  const auto bound = script.selves.find(entity);
  if (bound != script.selves.end()) call(context, script, callback, entity, bound->second, arguments);
}

void tickIfBound(Context& context, Script& script, const sim::Tick& tick) {
  const Value realSeconds = static_cast<double>(tick.steps) / kStepsPerRealSecond;
  callIfBound(context, script, Callback::Tick, tick.entity, {&realSeconds, 1});
}

/// Calls `on_end` and lets go of `self`.
void unbind(Context& context, Script& script, EntityId entity) {
  const auto ended = script.selves.extract(entity);
  if (!ended) return;
  if (script.owner != Script::Owner::Zoi || context.world.exists(entity))
    call(context, script, Callback::End, entity, ended.mapped());
  if (ended.mapped() != script.managersSelf) context.machine.drop(ended.mapped());
}

void tellBoundScripts(Context& context, Callback callback) {
  for (Script& script : context.registered.scripts) {
    if (script.owner == Script::Owner::None || !wants(context, script, callback)) continue;
    std::vector<EntityId> entities;
    entities.reserve(script.selves.size());
    for (const auto& bound : script.selves) entities.push_back(bound.first);
    for (const EntityId entity : entities) callIfBound(context, script, callback, entity);
  }
}

/// A binding to `*` leaves out every group that has a binding of its own (L2).
bool bindsTo(const Context& context, const Script& script, EntityId entity) {
  if (!script.component.empty()) return true;
  const std::string_view group = groupOfEntity(context.world, entity);
  if (script.group != "*") return equalsIgnoringCase(script.group, group);
  for (const Script& other : context.registered.scripts) {
    if (other.owner == Script::Owner::Zoi && other.side == script.side && other.group != "*" &&
        equalsIgnoringCase(other.group, group))
      return false;
  }
  return true;
}

void bind(Context& context, Script& script, EntityId entity) {
  if (script.owner != Script::Owner::Zoi || script.table == LUA_NOREF || !context.world.exists(entity) ||
      script.selves.contains(entity) || !bindsTo(context, script, entity)) {
    return;
  }
  attempt(context, script, Callback::Begin, [&](lua_State* state) {
    lua_newtable(state);
    script.selves.emplace(entity, keep(state));
    script.hasHadZoi = true;
  });
  callIfBound(context, script, Callback::Begin, entity);
}

void bindAll(Context& context, Script& script) {
  if (script.owner != Script::Owner::Zoi) return;
  for (const EntityId entity : context.world.entities().living()) bind(context, script, entity);
}

/// A Zoi's script ticks when its Zoi does, and for as long (P2). The script's Zois and those that ticked are
/// both in order of id, and each list skips ahead to the other, so the cost follows the shorter one.
void tickZois(Context& context, Script& script) {
  const auto isBefore = [](const sim::Tick& tick, EntityId entity) { return tick.entity < entity; };
  for (auto bound = script.selves.begin(); bound != script.selves.end();) {
    const std::span<const sim::Tick> ticked = context.world.ticked();
    const auto found = std::lower_bound(ticked.begin(), ticked.end(), bound->first, isBefore);
    if (found == ticked.end()) return;
    const sim::Tick tick = *found;
    tickIfBound(context, script, tick);
    bound = script.selves.upper_bound(tick.entity);
  }
}

}  // namespace

void beginScript(Context& context, std::size_t index) {
  Script& script = context.registered.scripts[index];
  if (script.defined[slotOf(Callback::EmotionChanged)])
    context.world.setWatched(sim::EventType::EmotionApplied, true);
  callIfBound(context, script, Callback::Begin, EntityId::Invalid);
  bindAll(context, script);
}

void endScripts(Context& context) {
  const ScopedValue closing(context.isClosing, true);
  std::vector<Script>& scripts = context.registered.scripts;
  for (auto script = scripts.rbegin(); script != scripts.rend(); ++script) {
    script->switchedOff.set(slotOf(Callback::Begin));
    while (!script->selves.empty()) unbind(context, *script, script->selves.begin()->first);
    script->switchedOff.set();
  }
}

void beginZoi(Context& context, EntityId entity) {
  for (Script& script : context.registered.scripts) bind(context, script, entity);
}

void endZoi(Context& context, EntityId entity) {
  for (Script& script : context.registered.scripts) unbind(context, script, entity);
}

void rebindZoi(Context& context, EntityId entity) {
  endZoi(context, entity);
  context.registered.hasRebound = true;
  for (auto& event : context.registered.gameHandlers) {
    for (auto& listener : event.second) listener.second.outlivedBinding |= listener.second.zoi == entity;
  }
  beginZoi(context, entity);
}

void tellScriptsOf(Context& context, EntityId entity, Callback callback) {
  for (Script& script : context.registered.scripts) {
    if (script.component.empty()) callIfBound(context, script, callback, entity);
  }
}

void deliverMessage(Context& context, EntityId entity, std::string_view kind, std::string_view content,
                    sim::MessageRoute route) {
  const std::array<Value, 2> arguments{kind, content};
  for (Script& script : context.registered.scripts) {
    const bool isReached = script.side == Side::Client
                               ? route != sim::MessageRoute::Simulation && script.owner == Script::Owner::Zoi
                               : route != sim::MessageRoute::Client;
    if (isReached) callIfBound(context, script, Callback::Message, entity, arguments);
  }
}

void tickScripts(Context& context) {
  for (Script& script : context.registered.scripts) {
    if (!wants(context, script, Callback::Tick)) continue;
    if (script.owner != Script::Owner::Zoi) {
      tickIfBound(context, script, {});
      continue;
    }
    tickZois(context, script);
  }
}

void tellOfSave(Context& context) { tellBoundScripts(context, Callback::Save); }

void tellOfLoad(Context& context) { tellBoundScripts(context, Callback::Load); }

std::vector<std::string> idleCallbacks(const Context& context) {
  std::vector<std::string> sentences;
  for (const Script& script : context.registered.scripts) {
    const bool hasZois = script.owner == Script::Owner::Zoi;
    const bool isZoisOwn = hasZois && script.component.empty();
    const CallbackSet idle = script.defined & ~script.called;
    if (!hasZois && idle[slotOf(Callback::End)])
      sentences.push_back(
          concat("on_end of ", script.file, " was never called. sandbox.endScripts() calls it."));
    for (const Callback callback :
         {Callback::Possessed, Callback::Unpossessed, Callback::EmotionChanged, Callback::Message}) {
      if (!idle[slotOf(callback)]) continue;
      const bool canGetIt =
          callback == Callback::Message ? hasZois || script.side != Side::Client : isZoisOwn;
      sentences.push_back(concat(kCallbackNames.at(slotOf(callback)), " of ", script.file,
                                 " was never called.", canGetIt ? "" : " Only a Zoi's script gets it."));
    }
  }
  for (const auto& [listener, hasRun] : context.registered.listenersRun) {
    if (!hasRun) sentences.push_back(listener + " never ran");
  }
  return sentences;
}

std::vector<sim::Warning> unmatchedBindings(const Context& context) {
  constexpr std::size_t kMaxListed = 10;
  std::vector<sim::Warning> findings;
  std::set<std::string_view> groups;
  for (const Script& script : context.registered.scripts) {
    if (script.owner != Script::Owner::Zoi || script.group == "*" || script.hasHadZoi ||
        script.table == LUA_NOREF)
      continue;
    if (findings.size() == kMaxListed) break;
    if (findings.empty()) {
      for (const EntityId entity : context.world.entities().living())
        groups.insert(groupOfEntity(context.world, entity));
    }
    findings.push_back({"dangling-id",
                        concat(script.manifest, ": no entity has had the group ", quote(script.group),
                               " so far, so ", script.file, " has run for nobody.",
                               didYouMean(script.group, std::vector(groups.begin(), groups.end()))),
                        script.manifest});
  }
  return findings;
}

std::string_view groupOfEntity(const sim::World& world, EntityId entity) {
  return world.entities().label(world.entities().character[sim::indexOf(entity)].group);
}

}  // namespace aggroscope::lua
