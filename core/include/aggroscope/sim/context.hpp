#pragma once

#include <functional>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "aggroscope/sim/detail/data_tables.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/detail/services.hpp"
#include "aggroscope/sim/loop.hpp"

namespace aggroscope::sim {

// These are private to the library, in `core/src/sim/world/`.
class AggroBridge;
class PseudoBridge;
class Routines;

/// The time, as a system sees it.
struct Clock {
  std::int32_t step = 0;
  Ticks now = 0;
};

/// Everything behind a `World`: its data, its state and its services. The world's calls work on it. A system
/// does not get it whole, but only the parts that its parameters name.
class Context {
 public:
  Context(World& facade, const WorldSetup& setup, EventObserver observer);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Adds a function or a lambda to the end of a phase. Each of its parameters is one of the types that
  /// `part` gives. The components and resources among them are declared.
  template <class System>
  void addSystem(Phase phase, System system) {
    addSystemTaking(phase, std::move(system), Tag<decltype(std::function{system})>{});
  }

  /// Lets saves that hold this component or resource be loaded. Throws `Error` if another has its name.
  void declare(const StateKind& kind);

  // The parts that a system can ask for, by reference. It should ask for `const` where it only reads.
  template <class T>
  Components<T>& part(Tag<Components<T>> /*tag*/) {
    return state.entities.components<T>();
  }
  template <class T>
  Resource<T>& part(Tag<Resource<T>> /*tag*/) {
    return state.resources.storage<Resource<T>>();
  }
  [[nodiscard]] Clock part(Tag<Clock> /*tag*/) const { return {state.step, state.clock}; }
  [[nodiscard]] const DataTables& part(Tag<DataTables> /*tag*/) const { return tables; }
  Entities& part(Tag<Entities> /*tag*/) { return state.entities; }
  WorldState& part(Tag<WorldState> /*tag*/) { return state; }
  aggro::Manager& part(Tag<aggro::Manager> /*tag*/) { return aggro; }
  pseudo::Manager& part(Tag<pseudo::Manager> /*tag*/) { return pseudo; }
  motion::Frame& part(Tag<motion::Frame> /*tag*/) { return frame; }
  EventRecorder& part(Tag<EventRecorder> /*tag*/) { return events; }
  EffectQueue& part(Tag<EffectQueue> /*tag*/) { return effects; }
  ScriptRelay& part(Tag<ScriptRelay> /*tag*/) { return scripts; }
  Navigation& part(Tag<Navigation> /*tag*/) { return navigation; }
  AggroBridge& part(Tag<AggroBridge> /*tag*/) { return *aggroBridge; }
  PseudoBridge& part(Tag<PseudoBridge> /*tag*/) { return *pseudoBridge; }
  Routines& part(Tag<Routines> /*tag*/) { return *routines; }
  World& part(Tag<World> /*tag*/) { return world; }

  World& world;
  const DataTables tables;
  std::vector<const StateKind*> declared;  ///< The components and resources that a save may hold.
  WorldState state;

  EventRecorder events;
  EffectQueue effects;
  Navigation navigation;
  std::unique_ptr<AggroBridge> aggroBridge;
  std::unique_ptr<PseudoBridge> pseudoBridge;
  aggro::Manager aggro;
  pseudo::Manager pseudo;
  std::unique_ptr<Routines> routines;

  Loop loop;
  motion::Frame frame;               ///< Who moves in this step, and who arrived.
  std::vector<EntityId> destroying;  ///< Those whose `Destroy` is under way.
  ScriptRelay scripts;               ///< Last, so that Lua closes while the rest still stands.

 private:
  template <class System, class... Parameters>
  void addSystemTaking(Phase phase, System system, Tag<std::function<void(Parameters...)>> /*signature*/) {
    (declareIfState<std::remove_cvref_t<Parameters>>(), ...);
    // The parts are looked up at every step, because a load or a seek replaces the storages.
    loop.add(phase, [&, system = std::move(system)]() mutable {
      system(part(Tag<std::remove_cvref_t<Parameters>>{})...);
    });
  }

  template <class Part>
  void declareIfState() {
    if constexpr (requires { Part::kind(); }) declare(Part::kind());
  }
};

}  // namespace aggroscope::sim
