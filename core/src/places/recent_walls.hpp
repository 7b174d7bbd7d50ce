#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "aggroscope/places/planner.hpp"
#include "mesh.hpp"

namespace aggroscope::places {

/// The faces of walls that stopped the last few lines of sight. A watcher looks at many people in a row, and
/// the same few walls hide most of them. It saves following those lines, and changes no answer.
class RecentWalls {
 public:
  /// It passes over an edge with no wall behind it. A door may open, and does not hide those who stand in it.
  void remember(const Mesh& mesh, EdgeIndex edge) {
    const EdgeIndex twin = edge == kNothing ? kNothing : mesh.edges[edge].twin;
    if (twin == kNothing || !mesh.isWall(triangleOf(twin))) return;
    faces_[next_++ % faces_.size()] = {mesh.points[mesh.tail(edge)], mesh.points[mesh.head(edge)]};
  }

  /// True only if the line enters one of the walls, and still would with each end moved by `kTouching`.
  [[nodiscard]] bool block(Vec2 from, Vec2 to) const {
    const Vec2 way = to - from;
    for (const auto& [tail, head] : faces_) {
      const double betweenEnds = std::min(cross(tail - from, way), cross(way, head - from));
      if (betweenEnds <= 0) continue;
      const Vec2 along = head - tail;
      const double throughFace = std::min(cross(along, from - tail), cross(to - tail, along));
      const double lengths = std::abs(way.x) + std::abs(way.y) + std::abs(along.x) + std::abs(along.y);
      if (std::min(throughFace, betweenEnds) > 4 * kTouching * lengths) return true;
    }
    return false;
  }

 private:
  /// The wall is to its right.
  struct Face {
    Vec2 tail;
    Vec2 head;
  };

  std::array<Face, 8> faces_{};
  std::size_t next_ = 0;
};

}  // namespace aggroscope::places
