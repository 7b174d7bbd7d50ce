#pragma once

#include <map>
#include <vector>

#include "aggroscope/sim/entities.hpp"

namespace aggroscope::sim {

/// Finds who is near a point, so that a step with many howlings does not scan the crowd for each.
/// It is only a cache: its grids are built when asked for, and are in no keyframe.
class Earshot {
 public:
  /// The unparked entities within the radius, in ascending id.
  std::vector<EntityId> within(Entities& entities, Vec2 centre, double radius);

  /// Someone unparked has moved or appeared.
  void forget() {
    for (auto& [size, grid] : grids_) grid.fresh = false;
  }

 private:
  /// Cells are hashed into chains, so the grid needs no bounds.
  struct Grid {
    bool fresh = false;
    std::vector<std::uint32_t> firstInChain;
    std::vector<std::pair<EntityIndex, std::uint32_t>> links;  ///< An entity, and the next link.

    std::uint32_t& chainAt(double column, double row);
  };

  std::map<double, Grid> grids_;  // By the size of a cell, which is a power of two.
};

}  // namespace aggroscope::sim
