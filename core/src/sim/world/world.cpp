// A world's construction, its step, its clock, its keyframes and its link to scripts.
#include "aggroscope/sim/world.hpp"

#include "../checks.hpp"
#include "../effects/carrying.hpp"
#include "actions.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "built_in.hpp"
#include "lifecycle.hpp"

namespace aggroscope::sim {
namespace {

void checkClock(Ticks time) {
  if (time > limits::kClock) throw Error("The clock would pass its limit of 25 years.");
}

}  // namespace

World::World(const WorldSetup& setup, WorldOptions options)
    : context_(std::make_unique<Context>(*this, setup, std::move(options.onEvent))),
      state_(context_->state),
      tables_(context_->tables),
      aggro_(context_->aggro),
      pseudo_(context_->pseudo),
      events_(context_->events) {
  addBuiltInSystems(*this);
  for (SaveSlot& slot : options.saves) state_.slots.edit().put(std::move(slot));
  for (Warning& warning : options.warnings) warn(std::move(warning));
  for (Warning& warning : warningsAbout(tables_.rows)) warn(std::move(warning));
  context_->navigation.warnOfUselessParts();
  checkSpreadOutMax(*this);
  spawnAll(*context_, setup.entities);
  for (const ObjectSpec& object : setup.objects) state_.entities.addObjectName(object.id);
  Carrying(*context_).layOut();
  if (options.extend) options.extend(*this);
  if (options.scripts) context_->scripts.attach(options.scripts(*this));
  context_->scripts.tell([](ScriptHost& host) { host.load(); });
}

// Lua may use the world as it closes, and `unique_ptr` forgets its pointer before it deletes.
World::~World() { context_->scripts.attach(nullptr); }

void World::runAsOneCall(const std::function<void()>& work) {
  context_->effects.holdingEffects([&] { work(); });
  context_->effects.flush();
}

void World::addLoadHook(std::function<void()> hook) { context_->loadHooks.push_back(std::move(hook)); }
Loop& World::loop() { return context_->loop; }
const Navigation& World::navigation() const { return context_->navigation; }
ScriptHost* World::scripts() const { return context_->scripts.host(); }
std::span<const Tick> World::ticked() const { return context_->scripts.ticked; }

void World::sendMessage(EntityId entity, std::string_view kind, std::string_view content,
                        MessageRoute route) {
  context_->scripts.sendMessage(entity, kind, content, route);
}

void World::step() {
  if (context_->effects.isInsideCall()) throw Error("A step cannot begin inside a call or another step.");
  if (currentStep() >= limits::kSteps)
    throw Error(concat("The run has reached the limit of ", limits::kSteps, " steps."));
  checkClock(now() + kTicksPerSecond);
  context_->effects.flush();  // C++ that called a manager directly may have left effects waiting.
  ++state_.step;
  state_.effectRuns = 0;
  for (const Phase phase : kPhases) {
    context_->effects.holdingEffects([&] { context_->loop.run(phase); });
    context_->effects.flush();
  }
}

void World::SkipTime(double gameMinutes) {
  if (!(gameMinutes >= 0 && gameMinutes <= limits::kSkipMinutes)) {
    throw Error(concat("SkipTime takes from 0 to the limit of ", limits::kSkipMinutes, " minutes (7 days)."));
  }
  const Ticks skip = roundAmount(gameMinutes * kStepsPerGameMinute) * kTicksPerSecond;
  checkClock(now() + skip);
  state_.clock += skip;
}

Action World::actionOf(EntityIndex index) const { return sim::actionOf(entities(), navigation(), index); }

Keyframe World::keyframe() const {
  return {state(), aggro().state(), pseudo().state(), scripts() != nullptr ? scripts()->snapshot() : nullptr};
}

void World::restore(const Keyframe& keyframe) {
  AGGROSCOPE_ASSERT(!context_->effects.isInsideCall(), "A keyframe can be restored only between calls");
  for (const Call& call : calls()) setOverridden(call, keyframe.world.overrides[call.index].inForce);
  state_ = keyframe.world;
  aggro().setState(keyframe.aggro);
  pseudo().setState(keyframe.pseudo);
  if (scripts() != nullptr) scripts()->restore(keyframe.scripts.get());
}

void World::rehearse(const std::function<void(World&)>& work) {
  const Keyframe present = keyframe();
  const auto unobserved = events_.unobserved();
  try {
    work(*this);
  } catch (...) {
    restore(present);
    throw;
  }
  restore(present);
}

void World::setOverridden(const Call& call, bool overridden) {
  WorldState& changing = state_;
  if (!call.isOverridePoint() ||
      std::exchange(changing.overrides[call.index].inForce, overridden) == overridden)
    return;
  call.routeToScripts(call, *this, overridden);
  changing.autonomyWasOverridden |= aggro().overrides().HasActiveChaseAggro.isSet();
}

Value World::RunLua(std::string_view code) {
  if (scripts() == nullptr) warn({"not-simulated", "RunLua did nothing, since this world runs without Lua."});
  Value result;
  context_->scripts.tell([&](ScriptHost& host) { result = host.run(code); });
  return result;
}

}  // namespace aggroscope::sim
