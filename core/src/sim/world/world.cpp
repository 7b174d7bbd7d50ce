// A world's construction, its step, its clock, its keyframes and its link to scripts.
#include "aggroscope/sim/world.hpp"

#include "../effects/carrying.hpp"
#include "actions.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/calls.hpp"
#include "lifecycle.hpp"

namespace aggroscope::sim {
namespace {

void checkClock(Ticks time) {
  if (time > limits::kClock) throw Error("The clock would pass its limit of 25 years.");
}

}  // namespace

World::World(const WorldSetup& setup, WorldOptions options)
    : context_(*this, setup, std::move(options.onEvent)) {
  for (SaveSlot& slot : options.saves) context_.state.slots.edit().put(std::move(slot));
  for (Warning& warning : options.warnings) warn(std::move(warning));
  for (Warning& warning : warningsAbout(setup.tables)) warn(std::move(warning));
  spawnAll(context_, setup.entities);
  for (const ObjectSpec& object : setup.objects) context_.state.entities.addObjectName(object.id);
  Carrying(context_).layOut();
  if (options.extend) options.extend(*this);
  if (options.scripts) context_.scripts.attach(options.scripts(*this));
  context_.scripts.tell([](ScriptHost& host) { host.load(); });
}

World::~World() = default;

void World::step() {
  if (context_.effects.isInsideCall()) throw Error("A step cannot begin inside a call or another step.");
  if (currentStep() >= limits::kSteps)
    throw Error(concat("The run has reached the limit of ", limits::kSteps, " steps."));
  checkClock(now() + kTicksPerSecond);
  context_.effects.flush();  // C++ that called a manager directly may have left effects waiting.
  ++context_.state.step;
  context_.state.effectRuns = 0;
  for (const Phase phase : kPhases) asOneCall([&] { context_.loop.run(phase); });
}

void World::SkipTime(double gameMinutes) {
  if (!(gameMinutes >= 0 && gameMinutes <= limits::kSkipMinutes)) {
    throw Error(concat("SkipTime takes from 0 to the limit of ", limits::kSkipMinutes, " minutes (7 days)."));
  }
  const Ticks skip = roundAmount(gameMinutes * kStepsPerGameMinute) * kTicksPerSecond;
  checkClock(now() + skip);
  context_.state.clock += skip;
}

Action World::actionOf(EntityIndex index) const { return sim::actionOf(entities(), tables(), index); }

std::optional<Vec2> World::unreachableGoalOf(EntityId entity) const {
  const Route* route = entities().components<Route>().find(entity);
  if (route != nullptr && actionOf(indexOf(entity)) != Action::None)
    return route->reachable || route->stale ? std::nullopt : std::optional(route->goal);
  const EntityId target = aggro().GetTopTarget(entity);
  if (!exists(target) || !navigation().hasGivenUp(entity, target) || navigation().canReach(entity, target))
    return std::nullopt;
  return entities().bodies.position(indexOf(target));
}

Keyframe World::keyframe() const {
  return {state(), aggro().state(), pseudo().state(), scripts() != nullptr ? scripts()->snapshot() : nullptr};
}

void World::restore(const Keyframe& keyframe) {
  AGGROSCOPE_ASSERT(!context_.effects.isInsideCall(), "A keyframe can be restored only between calls");
  for (const Call& call : calls()) setOverridden(call, keyframe.world.overrides[call.index].inForce);
  context_.state = keyframe.world;
  aggro().setState(keyframe.aggro);
  pseudo().setState(keyframe.pseudo);
  if (scripts() != nullptr) scripts()->restore(keyframe.scripts.get());
}

void World::rehearse(const std::function<void(World&)>& work) {
  const Keyframe present = keyframe();
  const auto unobserved = context_.events.unobserved();
  try {
    work(*this);
  } catch (...) {
    restore(present);
    throw;
  }
  restore(present);
}

void World::setOverridden(const Call& call, bool overridden) {
  WorldState& changing = context_.state;
  if (!call.isOverridePoint() ||
      std::exchange(changing.overrides[call.index].inForce, overridden) == overridden)
    return;
  call.routeToScripts(call, *this, overridden);
  changing.autonomyWasOverridden |= aggro().overrides().HasActiveChaseAggro.isSet();
}

Value World::RunLua(std::string_view code) {
  if (scripts() == nullptr) warn({"not-simulated", "RunLua did nothing, since this world runs without Lua."});
  Value result;
  context_.scripts.tell([&](ScriptHost& host) { result = host.run(code); });
  return result;
}

}  // namespace aggroscope::sim
