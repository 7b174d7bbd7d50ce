#pragma once

#include <memory>
#include <vector>

#include "aggroscope/scenario/detail/mod.hpp"
#include "aggroscope/sim/detail/script_host.hpp"

namespace aggroscope::lua {

/// The Lua 5.4 host of one world, with the mods in loading order. It sets no memory aside until there is Lua
/// to run.
std::unique_ptr<sim::ScriptHost> makeHost(sim::World& world, std::vector<scenario::Mod> mods);

}  // namespace aggroscope::lua
