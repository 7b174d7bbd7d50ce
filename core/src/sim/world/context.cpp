#include "aggroscope/sim/context.hpp"

#include "aggro_bridge.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/world.hpp"
#include "pseudo_bridge.hpp"
#include "routines.hpp"

namespace aggroscope::sim {

Context::Context(World& facade, const WorldSetup& setup, EventObserver observer)
    : world(facade),
      tables(makeDataTables(setup)),
      declared(builtInState().begin(), builtInState().end()),
      events(facade, state, scripts, std::move(observer)),
      effects(state, events),
      navigation(setup.plan, tables, state, events),
      aggroBridge(std::make_unique<AggroBridge>(*this)),
      pseudoBridge(std::make_unique<PseudoBridge>(*this)),
      aggro(*aggroBridge, setup.settings, tables.rows.aggro),
      pseudo(*pseudoBridge, setup.simulation),
      routines(std::make_unique<Routines>(state, tables, aggro, events, navigation)),
      scripts(facade, state, events, effects) {
  state.clock = setup.start.ticks();
  state.seed = setup.seed;
  state.random.state = mix(static_cast<std::uint64_t>(setup.seed));
  state.focus = setup.simulation.focus;
  state.overrides.resize(calls().size());
}

Context::~Context() = default;

Context& Context::of(const World& world) { return *world.context_; }

Clock partOf(Context& context, Tag<Clock> /*tag*/) { return {context.state.step, context.state.clock}; }
Entities& partOf(Context& context, Tag<Entities> /*tag*/) { return context.state.entities; }
WorldState& partOf(Context& context, Tag<WorldState> /*tag*/) { return context.state; }
const DataTables& partOf(Context& context, Tag<DataTables> /*tag*/) { return context.tables; }
aggro::Manager& partOf(Context& context, Tag<aggro::Manager> /*tag*/) { return context.aggro; }
pseudo::Manager& partOf(Context& context, Tag<pseudo::Manager> /*tag*/) { return context.pseudo; }
motion::Frame& partOf(Context& context, Tag<motion::Frame> /*tag*/) { return context.frame; }
EventRecorder& partOf(Context& context, Tag<EventRecorder> /*tag*/) { return context.events; }
Navigation& partOf(Context& context, Tag<Navigation> /*tag*/) { return context.navigation; }
World& partOf(Context& context, Tag<World> /*tag*/) { return context.world; }

void detail::declare(Context& context, const StateKind& kind) {
  for (const StateKind* known : context.declared) {
    if (known == &kind) return;
    if (known->type != nullptr && kind.type != nullptr && known->isComponent == kind.isComponent &&
        equalsIgnoringCase(known->type->name, kind.type->name)) {
      throw Error(concat("Two types of state are described with the name ", quote(kind.type->name), "."));
    }
  }
  AGGROSCOPE_ASSERT(kind.type == nullptr || kind.type->kind == Kind::Record,
                    "A component or a resource is described with `record`");
  context.declared.push_back(&kind);
}

}  // namespace aggroscope::sim
