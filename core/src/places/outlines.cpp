#include "outlines.hpp"

#include <algorithm>
#include <array>

#include "lattice.hpp"

namespace aggroscope::places {
namespace {

/// A solid that does not fit the lattice is grown by this much, so that rounding cannot open a gap between
/// two solids that touch.
constexpr double kMargin = 64 * kUnit;

/// Even a wall with no thickness needs two faces, so that it is clear which side a walker is on.
constexpr double kLeastReach = 0.01;

std::array<Vec2, 4> rectangleRound(Vec2 from, Vec2 to, double reach) {
  const Vec2 along = (to - from) / length(to - from) * reach;
  const Vec2 left{-along.y, along.x};
  return {from - along - left, to + along - left, to + along + left, from - along + left};
}

void addSegment(std::vector<Side>& sides, Vec2 from, Vec2 to, double reach, Owner owner) {
  if (from == to) return;
  if (snap(from) == snap(to)) to = from + Vec2{kUnit, 0};  // Too short to have a direction of its own.
  auto corners = rectangleRound(from, to, reach);
  const bool fits =
      (from.x == to.x || from.y == to.y) &&
      std::all_of(corners.begin(), corners.end(), [](Vec2 point) { return snap(point) == point; });
  if (!fits) corners = rectangleRound(from, to, reach + kMargin);
  for (std::size_t i = 0; i < 4; ++i) sides.push_back({snap(corners[i]), snap(corners[(i + 1) % 4]), owner});
}

void addLine(std::vector<Side>& sides, const std::vector<Vec2>& points, bool closed, double reach,
             Owner owner) {
  reach = std::max(reach, kLeastReach);
  for (std::size_t i = 1; i < points.size(); ++i) addSegment(sides, points[i - 1], points[i], reach, owner);
  if (closed) addSegment(sides, points.back(), points.front(), reach, owner);
}

/// One axis of a grid, cut into strips at every place where a grown cell begins or ends.
struct Strips {
  std::vector<double> cuts;
  std::vector<std::size_t> first;  ///< For each cell, the cut where it begins.
  std::vector<std::size_t> last;

  Strips(double start, double cell, std::size_t cells, double growth) {
    const auto cutAt = [&](std::size_t line, double outwards) {
      const double place = start + cell * static_cast<double>(line) + growth * outwards;
      return snap(place) == place ? place : snap(place + kMargin * outwards);
    };
    // Beginnings and ends both ascend, so this merges the two lists.
    while (last.size() < cells) {
      const double end = cutAt(last.size() + 1, 1);
      const bool begins = first.size() < cells && cutAt(first.size(), -1) <= end;
      const double cut = begins ? cutAt(first.size(), -1) : end;
      if (cuts.empty() || cuts.back() != cut) cuts.push_back(cut);
      (begins ? first : last).push_back(cuts.size() - 1);
    }
  }
};

/// Calls `add(from, to)` for each longest run of indexes with a positive sign, and backwards for a negative
/// one.
template <class Sign, class Add>
void forEachRun(std::size_t count, Sign signAt, Add add) {
  for (std::size_t from = 0, to = 0; from < count; from = to) {
    const int sign = signAt(from);
    while (to < count && signAt(to) == sign) ++to;
    if (sign > 0) add(from, to);
    if (sign < 0) add(to, from);
  }
}

/// Adds only the outline of the grown cells' union, which has far fewer sides than the cells have.
void addGrid(std::vector<Side>& sides, const Grid& grid, double growth) {
  const std::vector<std::string_view> lines = grid.lines();
  const std::size_t rows = lines.size();
  const std::size_t columns = rows == 0 ? 0 : solidCells(lines.front()).size();
  if (columns == 0) return;
  const Strips xs(grid.origin.x, grid.cell, columns, growth);
  const Strips ys(grid.origin.y - grid.cell * static_cast<double>(rows), grid.cell, rows, growth);

  // `depth(x + 1, y + 1)` counts the cells over the patch that begins at those cuts. Each cell marks its four
  // corners, and running sums spread the marks.
  const std::size_t width = xs.cuts.size() + 1;
  const std::size_t height = ys.cuts.size() + 1;
  std::vector<std::int32_t> depths(width * height);
  const auto depth = [&](std::size_t x, std::size_t y) -> std::int32_t& { return depths[y * width + x]; };
  for (std::size_t y = 0; y < rows; ++y) {
    const std::vector<bool> solid = solidCells(lines[rows - 1 - y]);
    for (std::size_t x = 0; x < columns; ++x) {
      if (!solid[x]) continue;
      ++depth(xs.first[x] + 1, ys.first[y] + 1);
      --depth(xs.last[x] + 1, ys.first[y] + 1);
      --depth(xs.first[x] + 1, ys.last[y] + 1);
      ++depth(xs.last[x] + 1, ys.last[y] + 1);
    }
  }
  for (std::size_t y = 1; y < height; ++y) {
    for (std::size_t x = 1; x < width; ++x)
      depth(x, y) += depth(x - 1, y) + depth(x, y - 1) - depth(x - 1, y - 1);
  }

  const auto solid = [&](std::size_t x, std::size_t y) { return depth(x, y) > 0 ? 1 : 0; };
  for (std::size_t y = 0; y < ys.cuts.size(); ++y) {
    forEachRun(
        xs.cuts.size(), [&](std::size_t x) { return solid(x + 1, y + 1) - solid(x + 1, y); },
        [&](std::size_t from, std::size_t to) {
          sides.push_back({{xs.cuts[from], ys.cuts[y]}, {xs.cuts[to], ys.cuts[y]}});
        });
  }
  for (std::size_t x = 0; x < xs.cuts.size(); ++x) {
    forEachRun(
        ys.cuts.size(), [&](std::size_t y) { return solid(x, y + 1) - solid(x + 1, y + 1); },
        [&](std::size_t from, std::size_t to) {
          sides.push_back({{xs.cuts[x], ys.cuts[from]}, {xs.cuts[x], ys.cuts[to]}});
        });
  }
}

}  // namespace

std::vector<Side> outlinesOf(const Plan& plan, Purpose purpose) {
  const double growth = purpose == Purpose::Walking ? plan.radius : 0;
  std::vector<Side> sides;
  if (plan.grid) addGrid(sides, *plan.grid, growth);
  for (const Wall& wall : plan.walls) {
    if (purpose != Purpose::Seeing || wall.blocksSight)
      addLine(sides, wall.points, wall.closed, wall.thickness / 2 + growth, kWalls);
  }
  for (Owner door = 0; door < plan.doors.size(); ++door)
    addLine(sides, plan.doors[door].points, false, plan.doors[door].thickness / 2 + growth, door);
  return sides;
}

}  // namespace aggroscope::places
