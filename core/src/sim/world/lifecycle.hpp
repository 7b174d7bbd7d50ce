#pragma once

#include <span>

#include "aggroscope/sim/context.hpp"

namespace aggroscope::sim {

/// Spawns entities whose specs have already been checked.
void spawnAll(Context& context, std::span<const EntitySpec> specs);

}  // namespace aggroscope::sim
