#include "aggroscope/motion/steering.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace aggroscope::motion {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;

/// Cosine and sine by their Taylor series, which are exact to the last bit within 45 degrees of 0.
Vec2 smallAngleDirection(double radians) {
  const double square = radians * radians;
  Vec2 sum{1, 1};
  for (int n = 16; n > 0; n -= 2) {
    sum = {1 - sum.x * square * (1.0 / (n * (n - 1))), 1 - sum.y * square * (1.0 / (n * (n + 1)))};
  }
  return {sum.x, sum.y * radians};
}

Vec2 rotate(Vec2 vector, Vec2 by) {
  return {vector.x * by.x - vector.y * by.y, vector.x * by.y + vector.y * by.x};
}

/// The arctangent of a slope from 0 to 1. The angle is halved twice first, so that a short series is enough.
double degreesOfSlope(double slope) {
  for (int halving = 0; halving < 2; ++halving) slope /= 1 + std::sqrt(1 + slope * slope);
  double sum = 0;
  for (int n = 19; n > 0; n -= 2) sum = 1.0 / n - slope * slope * sum;
  return 4 * slope * sum / kRadiansPerDegree;
}

}  // namespace

Vec2 directionOf(double degrees) {
  const double quarters = std::round(degrees / 90);
  const Vec2 rest = smallAngleDirection((degrees - quarters * 90) * kRadiansPerDegree);
  switch (static_cast<int>(quarters - 4 * std::floor(quarters / 4))) {
    case 1:
      return {-rest.y, rest.x};
    case 2:
      return {-rest.x, -rest.y};
    case 3:
      return {rest.y, -rest.x};
    default:
      return rest;
  }
}

double degreesOf(Vec2 direction) {
  const Vec2 size{std::abs(direction.x), std::abs(direction.y)};
  if (size == Vec2()) return 0;
  double degrees = size.y <= size.x ? degreesOfSlope(size.y / size.x) : 90 - degreesOfSlope(size.x / size.y);
  if (direction.x < 0) degrees = 180 - degrees;
  degrees = std::round(degrees * 1e9) / 1e9;
  return direction.y < 0 && degrees > 0 && degrees < 180 ? -degrees : degrees;
}

Vec2 turnedBy(Vec2 facing, Vec2 intent, double mostDegrees) {
  if (mostDegrees <= 0) return facing;
  Vec2 limit = directionOf(std::min(mostDegrees, 180.0));
  if (dot(facing, intent) >= limit.x - 1e-15) return intent;
  if (cross(facing, intent) < 0) limit.y = -limit.y;
  const Vec2 turned = rotate(facing, limit);
  return turned / length(turned);
}

}  // namespace aggroscope::motion
