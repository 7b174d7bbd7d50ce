#pragma once

#include <cstdint>
#include <vector>

#include "triangulation.hpp"

namespace aggroscope::places {

/// A triangulation that knows what covers each triangle. It is prepared once, and serves every state of the
/// doors.
class Mesh : public Triangulation {
 public:
  explicit Mesh(Triangulation triangulation);

  /// A triangle that contains the lattice point.
  [[nodiscard]] TriangleIndex locate(Vec2 point) const;

  [[nodiscard]] bool isWall(TriangleIndex triangle) const { return covers_[triangle].walls != 0; }

  /// The doors that cover a triangle, in ascending order.
  [[nodiscard]] const std::vector<Owner>& doorsOver(TriangleIndex triangle) const {
    return doorLists_[covers_[triangle].doors];
  }

  /// A summary of the doors that touch a vertex, with the bit `doorBit(door)` set for each.
  [[nodiscard]] std::uint64_t doorsAt(VertexIndex vertex) const { return doorsAt_[vertex]; }
  static std::uint64_t doorBit(std::size_t door) { return std::uint64_t{1} << (door % 64); }

 private:
  struct Cover {
    std::int32_t walls = 0;
    std::uint32_t doors = kNothing;  ///< An index in `doorLists_`.
  };

  void findCovers();
  [[nodiscard]] Cover coverBeyond(EdgeIndex edge);
  void placeSignposts();

  std::vector<Cover> covers_;
  std::vector<std::vector<Owner>> doorLists_;  ///< A door is listed once for each of its segments.
  std::vector<std::uint64_t> doorsAt_;

  // A square grid over the plan names a triangle in each cell, from which `locate` has only a short walk.
  std::vector<TriangleIndex> signposts_;
  std::size_t signpostsPerRow_ = 1;
  Vec2 low_;
  Vec2 cellsPerCm_;
};

}  // namespace aggroscope::places
