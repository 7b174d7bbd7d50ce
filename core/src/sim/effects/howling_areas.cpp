#include <algorithm>
#include <cmath>

#include "aggroscope/sim/detail/cone.hpp"
#include "aggroscope/sim/howlings.hpp"

namespace aggroscope::sim {
namespace {

bool isInRing(const CircleFilter& ring, double distance) {
  return distance <= ring.radius && distance >= ring.innerRadius;
}

}  // namespace

HowlingOrigin originOf(const ActiveHowling& howling, EntityId emitter, const Entities& entities) {
  const EntityIndex index = indexOf(emitter);
  return howling.fixedOrigin.value_or(
      HowlingOrigin{entities.bodies.position(index), entities.bodies.steering[index].facing});
}

bool isInArea(const TargetFilters& filters, const HowlingOrigin& origin, Vec2 point) {
  const Vec2 offset = point - origin.position;
  const double distance = length(offset);
  int inUse = 0;
  int holding = 0;
  const auto count = [&](bool holds) {
    ++inUse;
    holding += holds ? 1 : 0;
  };
  if (filters.circle.radius > 0) count(isInRing(filters.circle, distance));
  if (filters.cylinder.radius > 0) count(isInRing(filters.cylinder, distance));
  if (filters.box.side > 0) count(std::max(std::abs(offset.x), std::abs(offset.y)) <= filters.box.side / 2);
  if (filters.facing.length > 0)
    count(distance <= filters.facing.length &&
          Cone(origin.facing, filters.facing.halfAngle).contains(offset));
  return holding > 0 && (filters.anyArea || holding == inUse);
}

double reachOf(const TargetFilters& filters) {
  constexpr double kToCorner = 0.7072;  // Of a square with sides of 1, rounded up.
  double reach = 0;
  for (const double own : {filters.circle.radius, filters.cylinder.radius, filters.box.side * kToCorner,
                           filters.facing.length}) {
    if (own > 0) reach = reach == 0 ? own : filters.anyArea ? std::max(reach, own) : std::min(reach, own);
  }
  return reach;
}

}  // namespace aggroscope::sim
