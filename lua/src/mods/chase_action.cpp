#include "mods/chase_action.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "mods/overrides.hpp"

namespace aggroscope::lua {
namespace {

enum ChaseHook : std::uint8_t { kOnTick, kOnFinish, kOnPaused, kOnCanceled };

std::vector<sim::Call> describeChaseHooks() {
  const sim::Type* number = &sim::typeOf<double>();
  std::vector<sim::Call> hooks{
      {.name = "OnTick",
       .help = "Called at the end of each step in which a chaser ticks.",
       .parameters = {{.name = "DeltaTime", .type = number},
                      {.name = "CurrentTime", .type = &sim::typeOf<Value>()},
                      {.name = "GameDeltaMinutes", .type = number}}},
      {.name = "OnFinish",
       .help = "Called when a chase ends in any other way but a switch of target, as by arriving."},
      {.name = "OnPaused", .help = "Called when a chase is paused, as by a hit reaction."},
      {.name = "OnCanceled", .help = "Called when a chase is aborted, or has lost its target."}};
  auto index = static_cast<std::uint16_t>(sim::calls().size());
  for (sim::Call& hook : hooks) {
    hook.index = index++;
    hook.result = &sim::typeOf<void>();
  }
  return hooks;
}

bool isHooked(const Context& context, ChaseHook hook) {
  return context.registered.overrides.contains(chaseHooks()[hook].index);
}

bool isChasing(const Context& context, EntityId entity) {
  return context.world.exists(entity) && context.world.entities().status[sim::indexOf(entity)].chasing;
}

const motion::PursuitComponent& pursuitOf(const Context& context, EntityId chaser) {
  return context.world.entities().bodies.pursuit[sim::indexOf(chaser)];
}

/// A chase keeps one action object from its start to its end, so scripts can keep fields on it.
void pushAction(lua_State* state, EntityId chaser, EntityId target) {
  Context& context = Context::of(state);
  std::map<EntityId, Ref>& actions = context.registered.chaseActions;
  if (!actions.contains(chaser)) {
    lua_newtable(state);
    pushBox(state, {.kind = BoxKind::Manager, .manager = Manager::ChaseAction, .id = chaser});
    actions.emplace(chaser, keep(state));
  }
  pushKept(state, actions.at(chaser));

  const motion::PursuitComponent& pursuit = pursuitOf(context, chaser);
  const std::array<Value, kChaseProperties.size()> values{
      context.world.now() - pursuit.chase.timer * kTicksPerSecond, pursuit.aim, chaser, target};
  lua_getiuservalue(state, -1, 1);
  for (std::size_t index = 0; index < values.size(); ++index) {
    pushValue(state, values.at(index));
    setField(state, kChaseProperties.at(index));
  }
  lua_pop(state, 1);
}

void runHook(Context& context, ChaseHook hook, EntityId chaser, EntityId target,
             std::span<const Value> arguments = {}) {
  if (!isHooked(context, hook)) return;
  runOverride(context, chaseHooks()[hook], arguments,
              [&](lua_State* state) { pushAction(state, chaser, target); });
}

/// The game's own body runs whatever a hook does, so calling it from the hook adds nothing.
int runNativeBody(lua_State* /*state*/) { return 0; }

}  // namespace

std::span<const sim::Call> chaseHooks() {
  static const std::vector<sim::Call> hooks = describeChaseHooks();
  return hooks;
}

void openChaseAction(lua_State* state) {
  pushMembersOf(state, Manager::ChaseAction);
  for (const sim::Call& hook : chaseHooks()) {
    lua_pushcfunction(state, served<runNativeBody>);
    setField(state, hook.name);
  }
  lua_pop(state, 1);
}

void tickChaseActions(Context& context) {
  // A hook may change who ticked, by loading a save, so the list is looked up afresh each time.
  for (std::size_t index = 0; isHooked(context, kOnTick) && index < context.world.ticked().size(); ++index) {
    const sim::Tick tick = context.world.ticked()[index];
    if (!isChasing(context, tick.entity)) continue;
    const auto steps = static_cast<double>(tick.steps);
    const std::array<Value, 3> arguments{steps / kStepsPerRealSecond, dateTimeOf(context.world.now()),
                                         steps / kStepsPerGameMinute};
    runHook(context, kOnTick, tick.entity, sim::idAt(pursuitOf(context, tick.entity).chase.target),
            arguments);
  }
}

void endChaseAction(Context& context, const Value& event) {
  const EntityId chaser = *event.find("source")->as<EntityId>();
  const auto why = static_cast<sim::Why>(event.find("why")->as<Enumerator>()->number);
  if (why == sim::Why::Switched && isChasing(context, chaser)) return;  // The action goes on (G14).
  if (why != sim::Why::Switched) {
    const bool canceled = why == sim::Why::Aborted || why == sim::Why::Lost;
    const ChaseHook hook = why == sim::Why::Paused ? kOnPaused : canceled ? kOnCanceled : kOnFinish;
    runHook(context, hook, chaser, *event.find("target")->as<EntityId>());
  }
  if (const auto ended = context.registered.chaseActions.extract(chaser))
    context.machine.drop(ended.mapped());
}

void forgetChaseActions(Context& context) {
  for (const auto& action : std::exchange(context.registered.chaseActions, {}))
    context.machine.drop(action.second);
}

}  // namespace aggroscope::lua
