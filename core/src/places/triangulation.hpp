#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "lattice.hpp"
#include "outlines.hpp"

namespace aggroscope::places {

using VertexIndex = std::uint32_t;
using TriangleIndex = std::uint32_t;
/// Triangle `t` has the half-edges `3t` to `3t + 2`, anticlockwise, so it lies to the left of each.
using EdgeIndex = std::uint32_t;
inline constexpr std::uint32_t kNothing = ~std::uint32_t{0};

constexpr TriangleIndex triangleOf(EdgeIndex edge) { return edge / 3; }
constexpr EdgeIndex nextEdge(EdgeIndex edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
constexpr EdgeIndex previousEdge(EdgeIndex edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

/// Triangles that cover the whole world, with an edge along every side of every solid.
struct Triangulation {
  struct HalfEdge {
    VertexIndex origin = kNothing;
    EdgeIndex twin = kNothing;        ///< The same edge in the next triangle. The world's rim has none.
    std::uint32_t border = kNothing;  ///< The first of its list in `borders`.
  };

  /// Says that `count` solids of one owner end at a half-edge, and lie on its left.
  struct Border {
    Owner owner = kWalls;
    std::int32_t count = 0;
    std::uint32_t next = kNothing;
  };

  /// The first vertices are the corners of a square round the world.
  static constexpr VertexIndex kRimVertices = 4;

  std::vector<Vec2> points;
  std::vector<HalfEdge> edges;
  std::vector<Border> borders;

  [[nodiscard]] TriangleIndex triangleCount() const { return static_cast<TriangleIndex>(edges.size() / 3); }
  [[nodiscard]] VertexIndex tail(EdgeIndex edge) const { return edges[edge].origin; }
  [[nodiscard]] VertexIndex head(EdgeIndex edge) const { return edges[nextEdge(edge)].origin; }
  /// The third vertex of the edge's triangle.
  [[nodiscard]] VertexIndex apex(EdgeIndex edge) const { return edges[previousEdge(edge)].origin; }

  /// Positive on the side of the edge where its triangle is.
  [[nodiscard]] AGGROSCOPE_FORCE_INLINE double sideOfEdge(EdgeIndex edge, Vec2 point) const {
    return sideOf(points[tail(edge)], points[head(edge)], point);
  }
  [[nodiscard]] bool contains(TriangleIndex triangle, Vec2 point) const;

  /// Walks from `start` to a triangle that contains the lattice point.
  [[nodiscard]] TriangleIndex walkTo(Vec2 point, TriangleIndex start) const;
};

/// A constrained Delaunay triangulation. It is nothing if the sides cross too often (`limits::kPlanCorners`).
std::optional<Triangulation> triangulate(const std::vector<Side>& sides);

}  // namespace aggroscope::places
