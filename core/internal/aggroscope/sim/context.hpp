#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "aggroscope/sim/detail/loop.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/services.hpp"
#include "aggroscope/sim/system.hpp"

// Only `core/src/sim/` may include this file, and `./run lint` checks that.
namespace aggroscope::sim {

class AggroBridge;
class PseudoBridge;
class Routines;

/// Everything behind a `World`: its data, its state and its services. The world's calls work on it. A system
/// does not get it whole, but only the parts that its parameters name.
class Context {
 public:
  Context(World& facade, const WorldSetup& setup, EventObserver observer);
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  [[nodiscard]] static Context& of(const World& world);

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
  std::vector<std::function<void()>> loadHooks;
  motion::Frame frame;               ///< Who moves in this step, and who arrived.
  std::vector<EntityId> destroying;  ///< Those whose `Destroy` is under way.
  ScriptRelay scripts;               ///< Last, so that Lua closes while the rest still stands.
};

// The parts that only the library's own systems can ask for.
inline EffectQueue& partOf(Context& context, Tag<EffectQueue> /*tag*/) { return context.effects; }
inline ScriptRelay& partOf(Context& context, Tag<ScriptRelay> /*tag*/) { return context.scripts; }
inline AggroBridge& partOf(Context& context, Tag<AggroBridge> /*tag*/) { return *context.aggroBridge; }
inline PseudoBridge& partOf(Context& context, Tag<PseudoBridge> /*tag*/) { return *context.pseudoBridge; }
inline Routines& partOf(Context& context, Tag<Routines> /*tag*/) { return *context.routines; }

}  // namespace aggroscope::sim
