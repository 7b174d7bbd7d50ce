#pragma once

#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/detail/script_host.hpp"

namespace aggroscope::lua {

/// All that is wrong with a scenario's mods whatever the scenario does, in order of file and line (G28). It
/// loads them into an empty world, reads every line, and compares the mods with each other. Warnings about
/// what Aggroscope does not simulate are left out, since they are no fault of a mod. So are those that the
/// scenario allows.
sim::Lint lint(const scenario::Scenario& scenario);

/// As JavaScript and `--json` get it.
Value lintView(const sim::Lint& lint);

}  // namespace aggroscope::lua
