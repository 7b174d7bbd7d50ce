#pragma once

#include <optional>
#include <vector>

#include "aggroscope/places/plan.hpp"

namespace aggroscope::test {

/// The rules of paths and sight by brute force, sharing no code with the planner: a list of rectangles, and a
/// visibility graph that tries every pair of corners against every rectangle.
class PlainPaths {
 public:
  /// The solids that block a walker, or those that block sight.
  static PlainPaths forWalking(const places::Plan& plan, const places::DoorSet& locked = {});
  static PlainPaths forSeeing(const places::Plan& plan, const places::DoorSet& shut = {});

  /// Whether the line stays out of every solid, once those are grown by `margin`, which may be negative.
  [[nodiscard]] bool isClear(Vec2 from, Vec2 to, double margin) const;
  [[nodiscard]] bool isFree(Vec2 point, double margin) const { return isClear(point, point, margin); }

  /// The length of the shortest path, or nothing if there is none.
  std::optional<double> shortest(Vec2 from, Vec2 to);

 private:
  struct Rectangle {
    Vec2 centre;
    Vec2 along;  ///< A unit vector.
    Vec2 half;   ///< Half its length, and half its width.
  };

  PlainPaths(const places::Plan& plan, const places::DoorSet& doors, bool walking);
  void linkCorners();

  std::vector<Rectangle> solids_;
  std::vector<Vec2> corners_;
  std::vector<std::vector<bool>> sees_;
};

}  // namespace aggroscope::test
