#pragma once

namespace aggroscope::sim {

class World;

/// The whole step (W3), and what follows a load.
void addBuiltInSystems(World& world);

}  // namespace aggroscope::sim
