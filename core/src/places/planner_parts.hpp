#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>
#include <memory>
#include <optional>
#include <vector>

#include "aggroscope/places/planner.hpp"
#include "recent_walls.hpp"
#include "search.hpp"

namespace aggroscope::places {

struct Planner::Parts {
  /// A mesh, with its floors for the sets of doors that were asked about last, newest first.
  struct Layer {
    Mesh mesh;
    std::vector<std::unique_ptr<Floor>> floors;
  };

  /// Where a walker starts. Its floor lacks any locked door that it stands in and cannot step out of.
  struct Start {
    Floor& floor;
    Spot spot;

    [[nodiscard]] std::uint32_t region() const { return floor.regionOf(spot.triangle); }
  };

  /// Where a path to `to` ends for walkers in one region of a floor.
  struct Goal {
    const Floor* floor = nullptr;
    Vec2 to;
    std::uint32_t region = kNothing;
    std::vector<Spot> spots;  ///< One, unless `to` is out of reach and several are equally near to it.
    bool reachable = false;
  };

  Plan plan;
  std::vector<Layer>
      layers;  ///< By `Purpose`. If every wall blocks sight, the last would repeat and is left out.
  std::array<Search, 8> searches;
  std::array<std::uint64_t, 8> searchUsedAt{};  ///< What `searchClock` was when each was last asked for.
  std::uint64_t searchClock = 0;
  Goal lastGoal;
  RecentWalls recentWalls;
  Path scratch;

  Layer& layerFor(Purpose purpose) {
    return layers[std::min(static_cast<std::size_t>(purpose), layers.size() - 1)];
  }

  /// The floor stays as it is until `kMinFloors` others have been asked for.
  Floor& floorOf(Purpose purpose, const DoorSet& blocked);
  Search& searchTo(Floor& floor, const Spot& goal);

  /// Walkers with a key each have more sets of doors than there are floors, and those with no path ask in
  /// every step. This spares changing a floor for each. It gives nothing where a floor is the better way.
  std::optional<bool> canReachWithoutFloor(Vec2 from, Vec2 to, const DoorSet& locked);

  Start startAt(Vec2 point, const DoorSet& locked);
  const Goal& goalFor(const Start& start, Vec2 to);

  /// The point's own spot, or for a point on open floor near a solid, the nearest spot on its side (N5).
  std::optional<Spot> spotFor(Floor& floor, Vec2 point);

  /// The doors without those that one of the points is inside.
  DoorSet withoutDoorsAt(Purpose purpose, DoorSet doors, std::initializer_list<Vec2> points);
};

/// Whether the spot that was found for a point is that point, as far as rounding can tell.
inline bool isAt(const Spot& spot, Vec2 point) {
  return lengthSquared(spot.point - point) <= kTouching * kTouching;
}

}  // namespace aggroscope::places
