// The planner's functions.
#include "aggroscope/places/planner.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/text.hpp"
#include "boundary.hpp"

using namespace aggroscope;
using namespace aggroscope::capi;

struct ags_planner {
  places::Planner planner;
  places::Path path{};  // Kept for its memory.
};

namespace {

Vec2 pointFrom(const ags_vec2* point) {
  require(std::isfinite(given(point).x) && std::isfinite(point->y), "A point is not finite.");
  return {point->x, point->y};
}

ags_vec2 toC(Vec2 point) { return {point.x, point.y}; }

std::vector<Vec2> pointsOf(const ags_wall& wall) {
  std::vector<Vec2> points;
  for (const ags_vec2& point : givenList(wall.points, wall.point_count)) points.push_back(pointFrom(&point));
  return points;
}

places::Plan planFrom(const ags_plan& source) {
  places::Plan plan{.radius = source.radius};
  for (const ags_wall& wall : givenList(source.walls, source.wall_count)) {
    plan.walls.push_back({pointsOf(wall), wall.thickness, wall.closed != 0, wall.see_through == 0});
  }
  for (const ags_wall& door : givenList(source.doors, source.door_count)) {
    plan.doors.push_back(
        {.name = concat(plan.doors.size()), .points = pointsOf(door), .thickness = door.thickness});
  }
  if (source.grid_row_count > 0) {
    plan.grid = places::Grid{.cell = source.grid_cell, .origin = pointFrom(&source.grid_origin)};
    for (const char* row : givenList(source.grid_rows, source.grid_row_count)) {
      plan.grid->rows.emplace_back(givenText(row));
    }
  }
  return plan;
}

places::DoorSet doorsFrom(const ags_doors* doors, const places::Planner& planner) {
  places::DoorSet set;
  if (doors == nullptr) return set;
  for (const uint32_t number : givenList(doors->numbers, doors->count)) {
    require(number < planner.plan().doors.size(), "The plan has no door of that number.");
    set.add(number);
  }
  return set;
}

}  // namespace

ags_status ags_planner_create(const ags_plan* plan, ags_planner** planner) {
  return guarded([&] {
    given(planner) = nullptr;
    *planner = new ags_planner{places::Planner(planFrom(givenStruct(plan)))};
  });
}

void ags_planner_destroy(ags_planner* planner) { delete planner; }

ags_status ags_planner_path(ags_planner* planner, const ags_vec2* from, const ags_vec2* to,
                            const ags_doors* locked, ags_vec2* points, size_t capacity, ags_path* path) {
  return guarded([&] {
    auto& [places, found] = given(planner);
    places.findPath(pointFrom(from), pointFrom(to), doorsFrom(locked, places), found);
    given(path) = {.length = found.length, .reachable = found.reachable};
    giveList(found.points, points, capacity, &path->point_count, [](Vec2 point) { return toC(point); });
  });
}

ags_status ags_planner_line_of_sight(ags_planner* planner, const ags_vec2* from, const ags_vec2* to,
                                     const ags_doors* shut, ags_bool* visible) {
  return guarded([&] {
    places::Planner& places = given(planner).planner;
    given(visible) = places.hasLineOfSight(pointFrom(from), pointFrom(to), doorsFrom(shut, places));
  });
}

ags_status ags_planner_nearest_free(ags_planner* planner, ags_vec2* point, const ags_doors* locked) {
  return guarded([&] {
    places::Planner& places = given(planner).planner;
    *point = toC(places.nearestFree(pointFrom(point), doorsFrom(locked, places)));
  });
}
