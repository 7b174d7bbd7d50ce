// What every world is made of: its declared state, and the systems of a step.
#include "built_in.hpp"

#include "../effects/carrying.hpp"
#include "../effects/howlings.hpp"
#include "../effects/sprint.hpp"
#include "../guards/systems.hpp"
#include "../navigation/systems.hpp"
#include "actions.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/sim/howlings.hpp"
#include "aggroscope/sim/triggers.hpp"
#include "aggroscope/sim/world.hpp"
#include "pseudo_bridge.hpp"
#include "routines.hpp"

namespace aggroscope::sim {
namespace {

void advanceClock(WorldState& state) { state.clock += kTicksPerSecond; }

/// Sets each entity's simulation level by its distance from the focus (P3).
void updateLevels(WorldState& state, const pseudo::Manager& pseudo, PseudoBridge& pseudoBridge) {
  const EntityId focus = state.focusEntity();
  if (focus == EntityId::Invalid) return;
  Entities& entities = state.entities;
  const auto levelFor = [&](EntityIndex index) {
    const StatusComponent& status = entities.status[index];
    if (status.levelPinned || status.parked) return status.level;
    const Vec2 gap = entities.bodies.position(index) - entities.bodies.position(indexOf(focus));
    return pseudo::levelAt(length(gap), status.level, pseudo.settings());
  };
  std::vector<EntityIndex> changing;
  for (const EntityIndex index : entities.unparked()) {
    if (levelFor(index) != entities.status[index].level) changing.push_back(index);
  }
  // A change of level can run Lua, so each level is worked out again when its turn comes.
  for (const EntityIndex index : changing) {
    if (entities.exists(idAt(index))) pseudoBridge.setLevel(idAt(index), levelFor(index));
  }
}

void updateAggro(aggro::Manager& aggro, Clock clock) { aggro.Update(clock.now); }

/// An overridden `HasActiveChaseAggro` may change its answer at any time, so it is asked about every entity
/// that ticks (A11). Once the override is gone, one last round clears its answers out of the flags.
void refreshAutonomy(WorldState& state, aggro::Manager& aggro, const pseudo::Manager& pseudo) {
  const bool overridden = aggro.overrides().HasActiveChaseAggro.isSet();
  if (!std::exchange(state.autonomyWasOverridden, overridden) && !overridden) return;
  std::vector<EntityId> asked;
  if (overridden) {
    for (const EntityIndex index : state.entities.unparked()) {
      const StatusComponent& status = state.entities.status[index];
      if (status.enabled() && hasTurn(index, status, state.clock, pseudo.settings()))
        asked.push_back(idAt(index));
    }
  } else {
    asked = state.entities.living();
  }
  for (const EntityId entity : asked) aggro.refreshAutonomy(entity);
}

void runTasks(pseudo::Manager& pseudo, Clock clock) { pseudo.Update(clock.now, kRealSecondsPerStep); }

void tickScripts(ScriptRelay& scripts) {
  scripts.tell([](ScriptHost& host) { host.tick(); });
}

}  // namespace

void addBuiltInSystems(World& world) {
  const bool hasPlan = world.navigation().plan() != nullptr;
  const bool hasObjects = world.tables().objects.size() > 0;
  world.addSystem(Phase::Clock, advanceClock);
  world.addSystem(Phase::Levels, updateLevels);
  if (hasPlan) world.addSystem(Phase::Aggro, retryGivenUp);
  world.addSystem(Phase::Aggro, updateAggro);
  world.addSystem(Phase::Aggro, refreshAutonomy);
  world.addSystem(Phase::Main, chooseSpeeds);
  world.addSystem(Phase::Main, planActions);
  if (hasObjects)
    world.addSystem(Phase::Main,
                    [](Carrying carrying, motion::Frame& frame) { carrying.divertFetchers(frame); });
  world.addSystem(Phase::Main, followTrails);
  if (hasPlan) world.addSystem(Phase::Main, MoveAlongPaths());
  if (!hasPlan) world.addSystem(Phase::Main, moveBodies);
  if (hasObjects) world.addSystem(Phase::Main, [](Carrying carrying) { carrying.finishFetching(); });
  world.addSystem(Phase::Main, finishActions);
  if (hasPlan) world.addSystem(Phase::Main, giveUp);
  world.addSystem(Phase::Main, steerAllFleeing);
  world.addSystem(Phase::Main, lookAround);
  world.addSystem(Phase::Main, queueDueHowlings);
  world.addSystem(Phase::Tasks, runTasks);
  world.addSystem(Phase::Scripts, tickScripts);

  world.afterLoad([](Navigation& navigation) { navigation.fitStateToPlan(); });
  world.afterLoad([](Carrying carrying) { carrying.layOut(); });
  world.afterLoad([](const Entities& entities, PseudoBridge& pseudoBridge) {
    for (const EntityId entity : entities.living()) pseudoBridge.registerTasks(entity);
  });
}

std::span<const StateKind* const> builtInState() {
  // One line for each: `&Components<T>::kind(),` or `&Resource<T>::kind(),`.
  static const std::vector<const StateKind*> kinds{
      &Components<Route>::kind(),      &Components<GivenUp>::kind(),
      &Components<Fleeing>::kind(),    &Resource<Doors>::kind(),
      &Components<Sprint>::kind(),     &Components<Emitter>::kind(),
      &Components<Receiver>::kind(),   &Resource<Objects>::kind(),
      &Components<Patrol>::kind(),     &Components<PatrolProgress>::kind(),
      &Components<Sight>::kind(),      &Components<Awareness>::kind(),
      &Resource<TriggerState>::kind(),
  };
  return kinds;
}

}  // namespace aggroscope::sim
