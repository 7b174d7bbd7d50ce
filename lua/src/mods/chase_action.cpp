#include "mods/chase_action.hpp"

#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "mods/overrides.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {

struct ChaseHookRun {
  std::size_t hook = 0;
  EntityId chaser = EntityId::Invalid;
  const std::function<void()>& original;
  bool originalRan = false;

  void runOriginal() {
    if (!std::exchange(originalRan, true)) original();
  }
};

namespace {

enum ChaseHook : std::uint8_t { kOnTick, kOnFinish, kOnPaused, kOnCanceled };

std::vector<sim::Call> describeChaseHooks() {
  const sim::Type* number = &sim::typeOf<double>();
  std::vector<sim::Call> hooks{
      {.name = "OnTick",
       .help = "Has the chaser take a new path or the new top target, when one is due.",
       .parameters = {{.name = "DeltaTime", .type = number},
                      {.name = "CurrentTime", .type = &sim::typeOf<Value>()},
                      {.name = "GameDeltaMinutes", .type = number}}},
      {.name = "OnFinish", .help = "Notifies the aggro manager of the arrival, and of the end of the chase."},
      {.name = "OnPaused", .help = "Notifies the end of a chase that is paused, as by a hit reaction."},
      {.name = "OnCanceled", .help = "Notifies the end of a chase that is aborted, or has lost its target."}};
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
             const std::function<void()>& original, std::span<const Value> arguments = {}) {
  if (!isHooked(context, hook)) return original();
  ChaseHookRun run{hook, chaser, original};
  const ScopedValue running(context.chaseHook, &run);
  const sim::OverrideOutcome outcome = runOverride(
      context, chaseHooks()[hook], arguments, [&](lua_State* state) { pushAction(state, chaser, target); });
  if (outcome.kind == sim::OverrideOutcome::Kind::Failed) run.runOriginal();
}

/// `action:OnFinish()` and its like. In the global form the class may stand for the action.
int callOriginal(lua_State* state) {
  const std::string_view name = chaseHooks()[ownNumber(state)].name;
  const Box* action = boxAt(state, 1, BoxKind::Manager);
  const EntityId chaser = action != nullptr ? action->id : EntityId::Invalid;
  takeManager(state, Manager::ChaseAction, name);
  ChaseHookRun* run = Context::of(state).chaseHook;
  if (run != nullptr && run->hook == ownNumber(state) &&
      (chaser == EntityId::Invalid || chaser == run->chaser)) {
    run->runOriginal();
  } else {
    warn(state, Warning::NotSimulated,
         concat("calling ", name, " has an effect only inside that action's own Override_", name, "."));
  }
  return 0;
}

int getProperty(lua_State* state) {
  selfBox(state, BoxKind::Manager);
  pushString(state, kChaseGetters.at(ownNumber(state)).substr(std::string_view("Get").size()));
  lua_gettable(state, 1);
  return 1;
}

}  // namespace

std::span<const sim::Call> chaseHooks() {
  static const std::vector<sim::Call> hooks = describeChaseHooks();
  return hooks;
}

void openChaseAction(lua_State* state) {
  pushMembersOf(state, Manager::ChaseAction);
  for (std::size_t hook = 0; hook < chaseHooks().size(); ++hook) {
    pushNumbered(state, served<callOriginal>, hook);
    setField(state, chaseHooks()[hook].name);
  }
  for (std::size_t getter = 0; getter < kChaseGetters.size(); ++getter) {
    pushNumbered(state, served<getProperty>, getter);
    setField(state, kChaseGetters.at(getter));
  }
  lua_pop(state, 1);
}

void tickChaseActions(Context& context) {
  for (std::size_t index = 0; isHooked(context, kOnTick) && index < context.world.ticked().size(); ++index) {
    const sim::Tick tick = context.world.ticked()[index];
    if (!isChasing(context, tick.entity)) continue;
    const auto steps = static_cast<double>(tick.steps);
    const std::array<Value, 3> arguments{steps / kStepsPerRealSecond, dateTimeOf(context.world.now()),
                                         steps / kStepsPerGameMinute};
    context.registered.notAiming.insert(tick.entity);
    runHook(
        context, kOnTick, tick.entity, sim::idAt(pursuitOf(context, tick.entity).chase.target),
        [&] { context.registered.notAiming.erase(tick.entity); }, arguments);
  }
}

bool watchesChases(const Context& context) {
  const ScriptState& registered = context.registered;
  return !registered.chaseActions.empty() || !registered.notAiming.empty() ||
         registered.overrides.lower_bound(chaseHooks().front().index) != registered.overrides.end();
}

bool isAiming(const Context& context, EntityId chaser) {
  return !context.registered.notAiming.contains(chaser) || !isHooked(context, kOnTick);
}

void endChaseAction(Context& context, EntityId chaser, EntityId target, sim::Why why,
                    const std::function<void()>& original) {
  if (why == sim::Why::Switched && isChasing(context, chaser)) return;  // The action goes on (G14).
  if (why != sim::Why::Switched) {
    const bool canceled = why == sim::Why::Aborted || why == sim::Why::Lost;
    const ChaseHook hook = why == sim::Why::Paused ? kOnPaused : canceled ? kOnCanceled : kOnFinish;
    runHook(context, hook, chaser, target, original);
  }
  context.registered.notAiming.erase(chaser);
  if (const auto ended = context.registered.chaseActions.extract(chaser))
    context.machine.drop(ended.mapped());
}

void forgetChaseActions(Context& context) {
  context.registered.notAiming.clear();
  for (const auto& action : std::exchange(context.registered.chaseActions, {}))
    context.machine.drop(action.second);
}

}  // namespace aggroscope::lua
