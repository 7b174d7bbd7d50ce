#pragma once

#include <array>
#include <vector>

#include "aggroscope/sim/world.hpp"
#include "api/box.hpp"
#include "mods/sources.hpp"
#include "script_state.hpp"
#include "vm/machine.hpp"

namespace aggroscope::lua {

/// All that the parts of the host share.
struct Context {
  Context(sim::World& hostWorld, const Sources& modSources, Ticks clockAtStart)
      : world(hostWorld), sources(modSources), start(clockAtStart) {}

  [[nodiscard]] static Context& of(lua_State* state) {
    return *static_cast<Context*>(Machine::of(state).owner());
  }

  sim::World& world;
  const Sources& sources;
  Ticks start;
  Machine machine{this};
  ScriptState registered;

  // Made before the first snapshot and never dropped, so good after any seek.
  std::array<Ref, kBoxKindCount> metatables{};
  std::array<Ref, kManagerCount> managers{};

  std::vector<const Source*> loading;  ///< The files being run, outermost first.
};

}  // namespace aggroscope::lua
