// What every world is made of: its declared state, its services, and the systems of a step.
#include "../effects/carrying.hpp"
#include "../effects/howlings.hpp"
#include "../effects/sprint.hpp"
#include "../navigation/systems.hpp"
#include "actions.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/howlings.hpp"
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

/// The whole step (W3).
void addBuiltInSystems(Context& context) {
  const bool hasPlan = context.navigation.plan() != nullptr;
  const bool hasObjects = context.tables.objects.size() > 0;
  context.addSystem(Phase::Clock, advanceClock);
  context.addSystem(Phase::Levels, updateLevels);
  if (hasPlan) context.addSystem(Phase::Aggro, retryGivenUp);
  context.addSystem(Phase::Aggro, updateAggro);
  context.addSystem(Phase::Aggro, refreshAutonomy);
  context.addSystem(Phase::Main, chooseSpeeds);
  context.addSystem(Phase::Main, planActions);
  if (hasObjects) context.addSystem(Phase::Main, [&context] { Carrying(context).divertFetchers(); });
  if (hasPlan) context.addSystem(Phase::Main, MoveAlongPaths());
  if (!hasPlan) context.addSystem(Phase::Main, moveBodies);
  if (hasObjects) context.addSystem(Phase::Main, [&context] { Carrying(context).finishFetching(); });
  context.addSystem(Phase::Main, finishActions);
  if (hasPlan) context.addSystem(Phase::Main, giveUp);
  context.addSystem(Phase::Main, steerAllFleeing);
  context.addSystem(Phase::Main, [&context] { queueDueHowlings(context); });
  context.addSystem(Phase::Tasks, runTasks);
  context.addSystem(Phase::Scripts, tickScripts);
}

}  // namespace

std::span<const StateKind* const> builtInState() {
  // One line for each: `&Components<T>::kind(),` or `&Resource<T>::kind(),`.
  static const std::vector<const StateKind*> kinds{
      &Components<Route>::kind(),    &Components<GivenUp>::kind(), &Components<Fleeing>::kind(),
      &Resource<Doors>::kind(),      &Components<Sprint>::kind(),  &Components<Emitter>::kind(),
      &Components<Receiver>::kind(), &Resource<Objects>::kind(),
  };
  return kinds;
}

Context::Context(World& facade, const WorldSetup& setup, EventObserver observer)
    : world(facade),
      tables(makeDataTables(setup)),
      declared(builtInState().begin(), builtInState().end()),
      events(facade, state, scripts, std::move(observer)),
      effects(state, events),
      navigation(setup.plan, state, events),
      aggroBridge(std::make_unique<AggroBridge>(*this)),
      pseudoBridge(std::make_unique<PseudoBridge>(*this)),
      aggro(*aggroBridge, setup.settings, withStarterReasons(setup.tables.aggro)),
      pseudo(*pseudoBridge, setup.simulation),
      routines(std::make_unique<Routines>(state, tables, aggro, events, navigation)),
      scripts(facade, state, events, effects) {
  state.clock = setup.start.ticks();
  state.seed = setup.seed;
  state.random.state = mix(static_cast<std::uint64_t>(setup.seed));
  state.focus = setup.simulation.focus;
  state.overrides.resize(calls().size());
  addBuiltInSystems(*this);
}

Context::~Context() = default;

void Context::declare(const StateKind& kind) {
  for (const StateKind* known : declared) {
    if (known == &kind) return;
    if (known->type != nullptr && kind.type != nullptr && known->isComponent == kind.isComponent &&
        equalsIgnoringCase(known->type->name, kind.type->name)) {
      throw Error(concat("Two types of state are described with the name ", quote(kind.type->name), "."));
    }
  }
  AGGROSCOPE_ASSERT(kind.type == nullptr || kind.type->kind == Kind::Record,
                    "A component or a resource is described with `record`");
  declared.push_back(&kind);
}

}  // namespace aggroscope::sim
