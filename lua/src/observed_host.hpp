#pragma once

#include "aggroscope/lua/host.hpp"
#include "vm/machine.hpp"

namespace aggroscope::lua {

struct Context;

/// For a host that one of these functions made.
Context& contextOf(sim::ScriptHost& host);

/// As `makeHost`, with an observer that is told of each line that Lua runs.
std::unique_ptr<sim::ScriptHost> makeObservedHost(sim::World& world, std::vector<scenario::Mod> mods,
                                                  std::shared_ptr<Observer> observer);

}  // namespace aggroscope::lua
