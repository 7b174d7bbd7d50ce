#include "mods/scripts.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

// Scripts are added only while no Lua runs, so a reference to one stays valid across a callback. Its Zois may
// come and go during one.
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

void call(Context& context, Script& script, Callback callback, EntityId entity, Ref self,
          std::span<const Value> arguments = {}) {
  attempt(context, script, callback, [&](lua_State* state) {
    if (!pushCallback(state, script, callback)) return;
    script.called.set(slotOf(callback));
    const int function = lua_gettop(state);
    pushKept(state, self);
    if (script.owner == Script::Owner::Manager) pushManager(state, script.manager);
    if (!script.component.empty()) {
      pushComponentOf(state, entity, script.component);
    } else if (script.owner == Script::Owner::Zoi) {
      pushBox(state, {.kind = BoxKind::Entity, .id = entity});
    }
    for (const Value& argument : arguments) pushValue(state, argument);
    lua_call(state, lua_gettop(state) - function, 0);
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
  // A manager's overrides go on using their binding's `self`.
  if (script.owner != Script::Owner::Manager) context.machine.drop(ended.mapped());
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

void tellScriptsOf(Context& context, EntityId entity, Callback callback, std::span<const Value> arguments) {
  for (Script& script : context.registered.scripts) {
    if (script.component.empty() || callback == Callback::Message)
      callIfBound(context, script, callback, entity, arguments);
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
  tellBoundScripts(context, Callback::Load);
}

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
      sentences.push_back(
          concat(kCallbackNames.at(slotOf(callback)), " of ", script.file, " was never called.",
                 isZoisOwn || callback == Callback::Message ? "" : " Only a Zoi's script gets it."));
    }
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
