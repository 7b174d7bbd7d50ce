#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "triangulation.hpp"

namespace aggroscope::places {

using AreaIndex = std::uint32_t;

/// A triangulation that knows what covers each triangle. It is prepared once, and serves every state of the
/// doors.
class Mesh : public Triangulation {
 public:
  /// Adjoining triangles that no wall covers, and the same doors do: a room, or a doorway. No state of the
  /// doors divides an area.
  struct Area {
    std::vector<Owner> doors;  ///< In ascending order. A door is listed once for each of its segments.
    std::vector<AreaIndex> neighbours;
    std::vector<EdgeIndex> outline;  ///< Its edges that face a wall or another area, in ascending order.
  };

  /// The area that stands for everything inside walls. It has no neighbours.
  static constexpr AreaIndex kWallArea = 0;

  /// The part of a door that no wall covers.
  struct Doorway {
    std::vector<TriangleIndex> triangles;
    std::vector<AreaIndex> areas;
    Vec2 low;  ///< The corners of a box round it.
    Vec2 high;
  };

  Mesh(Triangulation triangulation, std::size_t doors);

  /// A triangle that contains the lattice point.
  [[nodiscard]] TriangleIndex locate(Vec2 point) const;

  [[nodiscard]] Vec2 middleOf(TriangleIndex triangle) const { return circles_[triangle].middle; }
  /// How far the triangle's points are from its middle, at most.
  [[nodiscard]] double radiusOf(TriangleIndex triangle) const { return circles_[triangle].radius; }

  [[nodiscard]] const std::vector<Area>& areas() const { return areas_; }
  [[nodiscard]] AreaIndex areaOf(TriangleIndex triangle) const { return areaOf_[triangle]; }
  [[nodiscard]] bool isWall(TriangleIndex triangle) const { return areaOf(triangle) == kWallArea; }

  /// The doors that cover a triangle outside the walls, as in `Area::doors`.
  [[nodiscard]] const std::vector<Owner>& doorsOver(TriangleIndex triangle) const {
    return areas_[areaOf(triangle)].doors;
  }

  [[nodiscard]] const std::vector<Doorway>& doorways() const { return doorways_; }

  /// The doors whose doorways touch a vertex.
  [[nodiscard]] std::span<const Owner> doorsAt(VertexIndex vertex) const {
    return {vertexDoors_.data() + firstDoorAt_[vertex], vertexDoors_.data() + firstDoorAt_[vertex + 1]};
  }

  /// Asserts that the triangles fit together, and that areas, doorways and signposts agree with them.
  void validate() const;

 private:
  struct Circle {
    Vec2 middle;
    double radius = 0;
  };

  void findCircles();
  void findAreas();
  void findDoorways();
  void placeSignposts();

  std::vector<Circle> circles_;
  std::vector<Area> areas_;
  std::vector<AreaIndex> areaOf_;
  std::vector<Doorway> doorways_;
  std::vector<Owner> vertexDoors_;
  std::vector<std::uint32_t> firstDoorAt_;  ///< For each vertex, where its doors begin in `vertexDoors_`.

  // A square grid over the plan names a triangle in each cell, from which `locate` has only a short walk.
  std::vector<TriangleIndex> signposts_;
  std::size_t signpostsPerRow_ = 1;
  Vec2 low_;
  Vec2 cellsPerCm_;
};

}  // namespace aggroscope::places
