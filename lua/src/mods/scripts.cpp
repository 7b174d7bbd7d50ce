#include "mods/scripts.hpp"

#include <algorithm>

#include "aggroscope/base/text.hpp"
#include "api/api.hpp"
#include "context.hpp"
#include "warnings.hpp"

// Scripts are added only between entries into Lua, so a reference to one is safe. Its Zois come and go.
namespace aggroscope::lua {
namespace {

constexpr std::size_t slotOf(Hook hook) { return static_cast<std::size_t>(hook); }

/// Runs `body` as part of a callback. Past a limit, the callback is switched off for all of the script's
/// Zois.
template <class Body>
void attempt(Context& context, Script& script, Hook hook, Body body) {
  auto failure = context.machine.enter(body);
  if (failure && reportFailure(context, std::move(*failure), {kHookNames[slotOf(hook)], {script.file}})) {
    script.switchedOff[slotOf(hook)] = true;
  }
}

bool pushHook(lua_State* state, const Script& script, Hook hook) {
  if (script.switchedOff[slotOf(hook)]) return false;
  pushKept(state, script.table);
  return lua_getfield(state, -1, kHookNames[slotOf(hook)]) != LUA_TNIL;
}

/// Asked once, so that a script without the callback costs nothing for each of its Zois.
bool wants(Context& context, Script& script, Hook hook) {
  bool found = false;
  if (!script.selves.empty()) {
    attempt(context, script, hook, [&](lua_State* state) { found = pushHook(state, script, hook); });
  }
  return found;
}

void call(Context& context, Script& script, Hook hook, EntityId entity, Ref self, std::int32_t steps = 1) {
  attempt(context, script, hook, [&](lua_State* state) {
    if (!pushHook(state, script, hook)) return;
    const int function = lua_gettop(state);
    pushKept(state, self);
    if (script.owner == Script::Owner::Manager) pushManager(state, static_cast<Manager>(script.manager));
    if (script.owner == Script::Owner::Zoi) pushBox(state, {.kind = BoxKind::Entity, .id = entity});
    if (hook == Hook::Tick) lua_pushnumber(state, static_cast<double>(steps) / kStepsPerRealSecond);
    lua_call(state, lua_gettop(state) - function, 0);
  });
}

void callIfBound(Context& context, Script& script, Hook hook, EntityId entity, std::int32_t steps = 1) {
  const auto bound = script.selves.find(entity);
  if (bound != script.selves.end()) call(context, script, hook, entity, bound->second, steps);
}

void tellBoundScripts(Context& context, Hook hook) {
  for (Script& script : context.registered.scripts) {
    if (script.owner == Script::Owner::None || !wants(context, script, hook)) continue;
    std::vector<EntityId> entities;
    entities.reserve(script.selves.size());
    for (const auto& bound : script.selves) entities.push_back(bound.first);
    for (const EntityId entity : entities) callIfBound(context, script, hook, entity);
  }
}

/// An exact binding hides every `*` one from its group (L2).
bool bindsTo(const Context& context, const Script& script, EntityId entity) {
  const sim::Entities& entities = context.world.entities();
  const std::string_view group = entities.label(entities.life[sim::indexOf(entity)].group);
  if (script.group != "*") return equalsIgnoringCase(script.group, group);
  for (const Script& other : context.registered.scripts) {
    if (other.owner == Script::Owner::Zoi && other.group != "*" && equalsIgnoringCase(other.group, group))
      return false;
  }
  return true;
}

void bind(Context& context, Script& script, EntityId entity) {
  if (script.owner != Script::Owner::Zoi || script.table == LUA_NOREF || !context.world.exists(entity) ||
      script.selves.contains(entity) || !bindsTo(context, script, entity)) {
    return;
  }
  attempt(context, script, Hook::Begin, [&](lua_State* state) {
    lua_newtable(state);
    script.selves.emplace(entity, keep(state));
  });
  callIfBound(context, script, Hook::Begin, entity);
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
    callIfBound(context, script, Hook::Tick, tick.entity, tick.steps);
    bound = script.selves.upper_bound(tick.entity);
  }
}

}  // namespace

void beginScript(Context& context, std::size_t script) {
  callIfBound(context, context.registered.scripts[script], Hook::Begin, EntityId::Invalid);
  bindAll(context, context.registered.scripts[script]);
}

void beginZoi(Context& context, EntityId entity) {
  for (Script& script : context.registered.scripts) bind(context, script, entity);
}

void endZoi(Context& context, EntityId entity) {
  for (Script& script : context.registered.scripts) {
    if (const auto ended = script.selves.extract(entity)) {
      if (context.world.exists(entity)) call(context, script, Hook::End, entity, ended.mapped());
      context.machine.drop(ended.mapped());
    }
  }
}

void tickScripts(Context& context) {
  for (Script& script : context.registered.scripts) {
    if (!wants(context, script, Hook::Tick)) continue;
    if (script.owner != Script::Owner::Zoi) {
      callIfBound(context, script, Hook::Tick, EntityId::Invalid);
      continue;
    }
    tickZois(context, script);
  }
}

void tellOfSave(Context& context) { tellBoundScripts(context, Hook::Save); }

void tellOfLoad(Context& context) {
  for (Script& script : context.registered.scripts) {
    if (script.owner != Script::Owner::Zoi) continue;
    std::erase_if(script.selves, [&](const auto& bound) {
      const bool gone = !context.world.exists(bound.first) || !bindsTo(context, script, bound.first);
      if (gone) context.machine.drop(bound.second);
      return gone;
    });
  }
  for (Script& script : context.registered.scripts) bindAll(context, script);
  tellBoundScripts(context, Hook::Load);
}

}  // namespace aggroscope::lua
