// Where a path starts and ends, when the points that were asked for are not free or cannot be reached.
#include <algorithm>
#include <cmath>
#include <utility>

#include "planner_parts.hpp"

namespace aggroscope::places {
namespace {

using Spread = Floor::Spread;

/// The nearest spot of `floor` that can be walked to from a spot of `wider`, which has fewer doors blocked.
std::optional<Spot> nearestOver(Floor& floor, const Floor& wider, const Spot& from) {
  if (floor.regionOf(from.triangle) != kNothing) return from;
  std::optional<Spot> found;
  floor.spreadFrom(from, [&](TriangleIndex triangle, Vec2 nearest) {
    if (wider.regionOf(triangle) == kNothing) return Spread::Skip;
    if (floor.regionOf(triangle) == kNothing) return Spread::Cross;
    found = floor.spotNear(nearest, triangle);
    return Spread::Stop;
  });
  return found;
}

}  // namespace

// A point on a door's border is not inside it, so a door must cover four points round it, as far as walls
// leave those free.
DoorSet Planner::Parts::withoutDoorsAt(Purpose purpose, DoorSet doors, std::initializer_list<Vec2> points) {
  const Mesh& mesh = layerFor(purpose).mesh;
  for (const Vec2 point : points) {
    std::optional<std::vector<Owner>> over;
    for (const Vec2 way : {Vec2{2, 1}, {-1, 2}, {-2, -1}, {1, -2}}) {
      const TriangleIndex triangle = mesh.locate(snap(point + way * (kTouching / 4)));
      if (mesh.isWall(triangle)) continue;
      const std::vector<Owner>& here = mesh.doorsOver(triangle);
      if (!over) over = here;
      std::erase_if(*over, [&](Owner door) { return !std::binary_search(here.begin(), here.end(), door); });
    }
    for (const Owner door : over.value_or(std::vector<Owner>())) doors.remove(door);
  }
  return doors;
}

std::optional<Spot> Planner::Parts::spotFor(Floor& floor, Vec2 point) {
  const Spot nearest = floor.nearest(point);
  if (isAt(nearest, point)) return nearest;

  // Twice the radius reaches into a corner as sharp as 60 degrees, but not far down a gap too narrow to
  // enter.
  const double furthest = 2 * plan.radius + kTouching;
  if (length(nearest.point - point) > furthest) return std::nullopt;
  Floor& bare = floorOf(Purpose::Touching, floor.blocked());
  const Spot origin = bare.nearest(point);
  if (!isAt(origin, point)) return std::nullopt;
  if (!bare.obstacleOn(origin, nearest.point)) return nearest;

  std::optional<Spot> found;
  floor.spreadFrom({origin.point, floor.mesh().locate(origin.point)}, [&](TriangleIndex triangle, Vec2 near) {
    if (length(near - point) > furthest) return Spread::Stop;
    if (floor.regionOf(triangle) == kNothing) return Spread::Cross;
    const Spot spot = floor.spotNear(near, triangle);
    if (bare.obstacleOn(origin, spot.point)) return Spread::Skip;
    found = spot;
    return Spread::Stop;
  });
  return found;
}

Planner::Parts::Start Planner::Parts::startAt(Vec2 point, const DoorSet& locked) {
  AGGROSCOPE_ASSERT(std::isfinite(point.x) && std::isfinite(point.y), "A point must be finite");
  Floor& floor = floorOf(Purpose::Walking, locked);
  const Spot nearest = floor.nearest(point);
  if (isAt(nearest, point)) return {floor, nearest};

  Floor& wider = floorOf(Purpose::Walking, withoutDoorsAt(Purpose::Walking, locked, {point}));
  const Spot inDoor = wider.nearest(point);
  if (!isAt(inDoor, point)) return {floor, spotFor(floor, point).value_or(nearest)};
  if (!wider.obstacleOn(inDoor, nearest.point)) return {floor, nearest};
  const std::optional<Spot> outside = nearestOver(floor, wider, inDoor);
  return outside ? Start{floor, *outside} : Start{wider, inDoor};
}

const Planner::Parts::Goal& Planner::Parts::goalFor(const Start& start, Vec2 to) {
  AGGROSCOPE_ASSERT(std::isfinite(to.x) && std::isfinite(to.y), "A point must be finite");
  Floor& floor = start.floor;
  if (lastGoal.floor == &floor && lastGoal.to == to && lastGoal.region == start.region()) return lastGoal;
  const std::optional<Spot> spot = spotFor(floor, to);
  lastGoal = {&floor, to, start.region(), std::move(lastGoal.spots),
              spot && floor.regionOf(spot->triangle) == start.region()};
  if (spot && lastGoal.reachable) {
    lastGoal.spots.assign(1, *spot);
  } else {
    lastGoal.spots = floor.allNearest(to, start.region());
  }
  return lastGoal;
}

Vec2 Planner::nearestFree(Vec2 point, const DoorSet& locked) {
  const Spot spot = parts_->startAt(point, locked).spot;
  return isAt(spot, point) ? point : spot.point;
}

std::optional<Vec2> Planner::standingPointFor(Vec2 goal, const DoorSet& locked) {
  const std::optional<Spot> spot = parts_->spotFor(parts_->floorOf(Purpose::Walking, locked), goal);
  if (!spot) return std::nullopt;
  return isAt(*spot, goal) ? goal : spot->point;
}

}  // namespace aggroscope::places
