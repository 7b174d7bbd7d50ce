#pragma once

#include <recastnavigation/DetourNavMesh.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

namespace crowd {

/// Detour's space: metres, with y up.
using Point = std::array<float, 3>;

/// A market square with a few walls, and a ramp up to a terrace.
struct Level {
  Level();

  std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh{dtAllocNavMesh(), dtFreeNavMesh};
  std::vector<Point> spots;  ///< The middle of each tile that can be walked on.
  std::string plan;          ///< The walls, as the JSON of an Aggroscope floor plan.
};

}  // namespace crowd
