#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "aggroscope/motion/bodies.hpp"

namespace aggroscope::sim {

/// A spatial hash, so that a step with many howlings does not scan the whole crowd for each one. It is a
/// cache inside `Entities`: it is built when first asked, and a copy starts empty, so no keyframe holds it.
class ProximityGrid {
 public:
  ProximityGrid() = default;
  ProximityGrid(const ProximityGrid& /*other*/) {}
  ProximityGrid& operator=(const ProximityGrid& other) {
    if (this != &other) invalidate();
    return *this;
  }
  ~ProximityGrid() = default;

  /// Whether a search of this radius would have to build its grid first.
  [[nodiscard]] bool isStaleFor(double radius) const;

  void build(double radius, const motion::Bodies& bodies, std::span<const motion::BodyIndex> members);

  /// The members within the radius, in ascending order. The grid must have been built for that radius.
  [[nodiscard]] std::vector<motion::BodyIndex> within(const motion::Bodies& bodies, Vec2 centre,
                                                      double radius) const;

  void invalidate() {
    for (auto& [cellSize, grid] : grids_) grid.fresh = false;
  }

 private:
  /// Cells are hashed into linked lists, so the grid needs no bounds.
  struct Grid {
    bool fresh = false;
    std::vector<std::uint32_t> firstLinks;
    std::vector<std::pair<motion::BodyIndex, std::uint32_t>> links;  ///< A body, and the next link.

    [[nodiscard]] std::size_t listAt(double column, double row) const;
  };

  std::map<double, Grid> grids_;  // By the size of a cell, which is a power of two.
};

}  // namespace aggroscope::sim
