#include "plain_paths.hpp"

#include <algorithm>
#include <limits>
#include <string_view>

namespace aggroscope::test {
namespace {

/// Solids are grown by this, which closes the way between two that touch. Paths turn twice as far out.
constexpr double kHair = 1e-4;
constexpr double kNever = std::numeric_limits<double>::infinity();

}  // namespace

PlainPaths PlainPaths::forWalking(const places::Plan& plan, const places::DoorSet& locked) {
  return {plan, locked, true};
}
PlainPaths PlainPaths::forSeeing(const places::Plan& plan, const places::DoorSet& shut) {
  return {plan, shut, false};
}

PlainPaths::PlainPaths(const places::Plan& plan, const places::DoorSet& doors, bool walking) {
  const double growth = walking ? plan.radius : 0;
  const auto addLine = [&](const std::vector<Vec2>& points, bool closed, double thickness) {
    for (std::size_t i = 0; i + (closed ? 0 : 1) < points.size(); ++i) {
      const Vec2 way = points[(i + 1) % points.size()] - points[i];
      const double reach = thickness / 2 + growth;
      if (way != Vec2{})
        solids_.push_back({points[i] + way / 2, way / length(way), {length(way) / 2 + reach, reach}});
    }
  };
  for (const places::Wall& wall : plan.walls) {
    if (walking || wall.blocksSight) addLine(wall.points, wall.closed, wall.thickness);
  }
  for (std::size_t door = 0; door < plan.doors.size(); ++door) {
    if (doors.has(door)) addLine(plan.doors[door].points, false, plan.doors[door].thickness);
  }
  if (!plan.grid) return;
  const auto& [cell, origin, rows] = *plan.grid;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (std::size_t column = 0; column < rows[row].size(); ++column) {
      if (std::string_view("#@OTW").find(rows[row][column]) == std::string_view::npos) continue;
      const Vec2 centre{static_cast<double>(column) + 0.5, -static_cast<double>(row) - 0.5};
      solids_.push_back({origin + centre * cell, {1, 0}, {cell / 2 + growth, cell / 2 + growth}});
    }
  }
}

bool PlainPaths::isClear(Vec2 from, Vec2 to, double margin) const {
  for (const Rectangle& solid : solids_) {
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](Vec2 axis, double half) {
      const double start = dot(from - solid.centre, axis);
      const double speed = dot(to - from, axis);
      if (speed == 0) return std::abs(start) < half;
      const double a = (-half - start) / speed;
      const double b = (half - start) / speed;
      enters = std::max(enters, std::min(a, b));
      leaves = std::min(leaves, std::max(a, b));
      return enters < leaves;
    };
    if (clip({-solid.along.y, solid.along.x}, solid.half.y + margin) &&
        clip(solid.along, solid.half.x + margin))
      return false;
  }
  return true;
}

void PlainPaths::linkCorners() {
  for (const Rectangle& solid : solids_) {
    const Vec2 along = solid.along * (solid.half.x + 2 * kHair);
    const Vec2 aside = Vec2{-solid.along.y, solid.along.x} * (solid.half.y + 2 * kHair);
    for (const Vec2 offset : {along + aside, along - aside, aside - along, Vec2{} - along - aside}) {
      if (isFree(solid.centre + offset, kHair)) corners_.push_back(solid.centre + offset);
    }
  }
  sees_.assign(corners_.size(), std::vector<bool>(corners_.size()));
  for (std::size_t a = 0; a < corners_.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) sees_[a][b] = sees_[b][a] = isClear(corners_[a], corners_[b], kHair);
  }
}

std::optional<double> PlainPaths::shortest(Vec2 from, Vec2 to) {
  if (isClear(from, to, kHair)) return length(to - from);
  if (corners_.empty()) linkCorners();
  std::vector<double> costs;
  costs.reserve(corners_.size());
  for (const Vec2 corner : corners_)
    costs.push_back(isClear(from, corner, kHair) ? length(corner - from) : kNever);
  std::vector<bool> done(corners_.size());
  double best = kNever;
  for (;;) {
    std::size_t at = costs.size();
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (!done[i] && costs[i] < (at < costs.size() ? costs[at] : best)) at = i;
    }
    if (at == costs.size()) return best < kNever ? std::optional(best) : std::nullopt;
    done[at] = true;
    if (isClear(corners_[at], to, kHair)) best = std::min(best, costs[at] + length(to - corners_[at]));
    for (std::size_t i = 0; i < costs.size(); ++i) {
      if (sees_[at][i]) costs[i] = std::min(costs[i], costs[at] + length(corners_[i] - corners_[at]));
    }
  }
}

}  // namespace aggroscope::test
