#pragma once

#include <array>
#include <vector>

#include "aggroscope/sim/world.hpp"
#include "api/box.hpp"
#include "mods/sources.hpp"
#include "script_state.hpp"
#include "vm/machine.hpp"

namespace aggroscope::lua {

struct ChaseHookRun;

/// Everything that the parts of the Lua host share. Our C++ functions find it from any `lua_State`.
struct Context {
  Context(sim::World& hostWorld, const Sources& modSources, Ticks clockAtStart)
      : world(hostWorld), sources(modSources), start(clockAtStart) {}

  [[nodiscard]] static Context& of(lua_State* state) {
    return *static_cast<Context*>(Machine::of(state).owner());
  }

  sim::World& world;
  const Sources& sources;
  Ticks start;  ///< The game clock at step 0.
  Machine machine{this};
  ScriptState registered;

  // These are made before the first snapshot and never released, so they stay valid after any seek.
  std::array<Ref, kBoxKindCount> metatables{};
  std::array<Ref, kManagerCount> managers{};

  std::vector<const Source*> loading;  ///< The files being run, outermost first.

  /// While a file for a class that we lack is loading. It gets one `not-simulated` for all that it misses.
  std::string_view foreignFile;

  bool isClosing = false;                   ///< While all scripts are being ended.
  EntityId runningZoi = EntityId::Invalid;  ///< While a callback of that Zoi's script runs.
  ChaseHookRun* chaseHook = nullptr;        ///< While a hook of the chase action runs.
};

}  // namespace aggroscope::lua
