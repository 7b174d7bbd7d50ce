#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "aggroscope/places/planner.hpp"
#include "search.hpp"

namespace aggroscope::places {

struct Planner::Parts {
  /// A mesh, with its floors for the sets of doors that were asked about last, newest first.
  struct Layer {
    Mesh mesh;
    std::vector<std::unique_ptr<Floor>> floors;
  };

  /// Where a path to `to` ends for walkers in one region of a floor.
  struct Goal {
    const Floor* floor = nullptr;
    Vec2 to;
    std::uint32_t region = kNothing;
    Spot spot;
    bool reachable = false;
  };

  Plan plan;
  Layer walking;
  Layer seeing;
  std::array<Search, 8> searches;
  std::size_t oldestSearch = 0;
  Goal lastGoal;
  Path scratch;

  Floor& floorOf(Layer& layer, const DoorSet& blocked);
  Search& searchTo(Floor& floor, const Spot& goal);
};

/// Whether the spot that was found for a point is that point, as far as rounding can tell.
inline bool isAt(const Spot& spot, Vec2 point) {
  return lengthSquared(spot.point - point) <= kTouching * kTouching;
}

}  // namespace aggroscope::places
