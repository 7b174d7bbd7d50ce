#include "random_plan.hpp"

#include <algorithm>
#include <cmath>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::test {

places::Plan awkwardPlan(Dice& dice) {
  places::Plan plan{.radius = dice.pick({0.0, 0.0, 5.0, 20.0, 30.0, 12.3})};
  const bool slants = !dice.oneIn(3);
  // Turning the whole plan makes walls that touch, or lie along each other, do so only up to rounding.
  const Vec2 axis = slants && dice.oneIn(2) ? dice.pick<Vec2>({{0.6, 0.8}, {0.28, 0.96}}) : Vec2{1, 0};
  const auto line = [&] {
    std::vector<Vec2> points;
    Vec2 at{dice.between(-8, 8) * 50.0, dice.between(-8, 8) * 50.0};
    for (int i = dice.between(2, 4); i > 0; --i) {
      points.push_back(axis * at.x + Vec2{-axis.y, axis.x} * at.y);
      const Vec2 old = at;
      while (at == old) {
        const int turn = dice.between(0, slants ? 2 : 1);
        at = {turn == 0 ? old.x : dice.between(-8, 8) * 50.0, turn == 1 ? old.y : dice.between(-8, 8) * 50.0};
      }
    }
    return points;
  };
  for (int i = dice.between(1, 7); i > 0; --i) {
    plan.walls.push_back(
        {line(), dice.pick({10.0, 10.0, 50.0, 40.0, 0.5}), slants && dice.oneIn(4), !dice.oneIn(5)});
    if (!dice.oneIn(4)) continue;
    plan.walls.push_back(places::Wall(plan.walls.back()));
    std::vector<Vec2>& points = plan.walls.back().points;
    if (dice.oneIn(2)) std::reverse(points.begin(), points.end());
    if (dice.oneIn(2)) points = {points[0], points[0] + (points[1] - points[0]) / 3};
  }
  for (int i = dice.between(0, 3); i > 0; --i)
    plan.doors.push_back({concat("Door", i), dice.oneIn(4) ? dice.pick(plan.walls).points : line()});
  if (dice.oneIn(3)) {
    plan.grid = scatteredGrid(6, 3, dice).grid;
    plan.grid->cell = dice.pick({100.0, 50.0, 33.3});
    plan.grid->origin = {-300, 300};
  }
  return plan;
}

places::Plan houseWith(int segments, Dice& dice) {
  places::Plan plan;
  const int rooms = std::max(2, static_cast<int>(std::sqrt(segments / 4.0)));
  const double size = rooms * kRoomSize;
  plan.walls.push_back({{{0, 0}, {size, 0}, {size, size}, {0, size}}, 10, true});
  int left = segments - 4;
  const auto addWall = [&](Vec2 from, Vec2 to) {
    plan.walls.push_back({{from, to}});
    --left;
  };
  const auto addBetweenRooms = [&](Vec2 from, Vec2 way) {
    if (dice.oneIn(8)) return addWall(from, from + way * kRoomSize);
    const double gap = dice.between(5, 32) * 10;
    addWall(from, from + way * gap);
    addWall(from + way * (gap + 130), from + way * kRoomSize);
    if (dice.oneIn(5))
      plan.doors.push_back({concat("Door", plan.doors.size()), {from + way * gap, from + way * (gap + 130)}});
  };
  for (int line = 1; line < rooms; ++line) {
    for (int room = 0; room < rooms; ++room) {
      addBetweenRooms({line * kRoomSize, room * kRoomSize}, {0, 1});
      addBetweenRooms({room * kRoomSize, line * kRoomSize}, {1, 0});
    }
  }
  while (left > 0) {
    const Vec2 middle = Vec2{dice.between(0, rooms - 1) + 0.5, dice.between(0, rooms - 1) + 0.5} * kRoomSize;
    addWall(middle + dice.pointWithin(140), middle + dice.pointWithin(140));
  }
  return plan;
}

double sizeOf(const places::Plan& house) { return house.walls.front().points[1].x; }

places::Plan scatteredGrid(int cells, int oneIn, Dice& dice) {
  places::Grid grid{.origin = {0, cells * 100.0}};
  for (int row = 0; row < cells; ++row) {
    grid.rows.emplace_back();
    for (int column = 0; column < cells; ++column) grid.rows.back() += dice.oneIn(oneIn) ? '#' : '.';
  }
  return {.grid = grid};
}

}  // namespace aggroscope::test
