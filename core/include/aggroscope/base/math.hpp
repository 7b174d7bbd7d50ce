#pragma once

#include <cmath>
#include <cstdint>

namespace aggroscope {

/// A point or direction on the ground, in centimetres as in Unreal: a room is about 400 across. Seen from
/// above, +x is to the right and +y is up.
struct Vec2 {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, double scale) { return {a.x * scale, a.y * scale}; }
  friend constexpr Vec2 operator/(Vec2 a, double scale) { return {a.x / scale, a.y / scale}; }
};

/// A point in the 3D space of a game that hosts a manager, in centimetres. The aggro manager only measures
/// distances, so any axis may be up. The inspector draws a recording with z as the height.
struct Vec3 {
  double x = 0;
  double y = 0;
  double z = 0;

  friend constexpr bool operator==(const Vec3&, const Vec3&) = default;
};

/// These add and drop the height.
constexpr Vec3 toVec3(Vec2 point) { return {point.x, point.y, 0}; }
constexpr Vec2 toVec2(const Vec3& point) { return {point.x, point.y}; }

constexpr double dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
/// Positive if `b` points to the left of `a`.
constexpr double cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr double lengthSquared(Vec2 a) { return dot(a, a); }

/// IEEE 754 fixes every bit of a square root, unlike `std::hypot`, so this is the same on every platform.
inline double length(Vec2 a) { return std::sqrt(lengthSquared(a)); }

constexpr double distanceSquared(const Vec3& a, const Vec3& b) {
  const Vec3 gap{a.x - b.x, a.y - b.y, a.z - b.z};
  return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z;
}
inline double distance(const Vec3& a, const Vec3& b) { return std::sqrt(distanceSquared(a, b)); }

/// Rounds an amount that is not negative. Halves round up, and an amount that is too large gives the largest
/// `int32_t`.
constexpr std::int32_t roundAmount(double amount) {
  if (!(amount < INT32_MAX)) return INT32_MAX;
  const auto whole = static_cast<std::int32_t>(amount);
  return whole + static_cast<std::int32_t>(amount - whole >= 0.5);
}

}  // namespace aggroscope
