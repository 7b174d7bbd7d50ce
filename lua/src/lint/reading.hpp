#pragma once

#include <span>
#include <vector>

#include "aggroscope/sim/detail/script_host.hpp"
#include "mods/sources.hpp"

// Mistakes in a mod that show without running the line that holds them (G28).
namespace aggroscope::lua {

struct Context;

struct ModReading {
  sim::Lint lint;
  std::vector<sim::Warning> conflicts;  ///< Between mods, whichever loads first.
};

/// Reads every line of the mods' own code. It uses a Lua state of its own, so it changes no run.
[[nodiscard]] ModReading readMods(const Sources& sources);

/// Leaves out of `warnings` those that say again what one of `given` says.
void dropRepeats(std::vector<sim::Warning>& warnings, std::span<const sim::Warning> given);

/// The part of that which every run does. It warns of what the ModKit's own check blocks (G2), and notes a
/// `global-clash` where two mods assign the same global.
void checkGlobals(Context& context);

}  // namespace aggroscope::lua
