#pragma once

#include <array>
#include <string_view>

#include "aggroscope/sim/calls.hpp"

namespace aggroscope::lua {

struct Context;

struct ScriptedManager {
  sim::CallGroup group;
  std::string_view key;    ///< In a manifest.
  std::string_view chunk;  ///< The module that loads just by being there.
};

inline constexpr std::array kScriptedManagers{
    ScriptedManager{sim::CallGroup::Aggro, "Aggro", "Systems.B2AggroManager"},
    ScriptedManager{sim::CallGroup::PseudoSimulation, "PseudoSimulation",
                    "Systems.B2PseudoSimulationManager"}};

/// Runs the `sandbox/` files, then the chunk files, then `Main`, then the bindings: each kind for all mods,
/// in their order (L3).
void loadMods(Context& context);

}  // namespace aggroscope::lua
