#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/math.hpp"

// Every point that the planner reasons about lies on a lattice of about a millionth of a centimetre. There
// the question "is this point left of that line?" has an exact answer, so no decision can contradict another.
namespace aggroscope::places {

inline constexpr double kUnitsPerCm = 1 << 20;
inline constexpr double kUnit = 1 / kUnitsPerCm;

inline double snap(double coordinate) { return std::floor(coordinate * kUnitsPerCm + 0.5) * kUnit; }

inline Vec2 snap(Vec2 point) {
  constexpr double kEdge = limits::kCoordinate;
  return {snap(std::clamp(point.x, -kEdge, kEdge)), snap(std::clamp(point.y, -kEdge, kEdge))};
}

/// A lattice coordinate as a whole number, which wraps round if it is negative.
inline std::uint64_t unitsOf(double coordinate) {
  return static_cast<std::uint64_t>(static_cast<std::int64_t>(coordinate * kUnitsPerCm));
}

/// For products that round to the same number. They differ by far less than 2^63 square units, so arithmetic
/// that wraps round gives the difference.
inline double exactTurn(Vec2 a, Vec2 b) {
  const auto exact = static_cast<std::int64_t>(unitsOf(a.x) * unitsOf(b.y) - unitsOf(a.y) * unitsOf(b.x));
  return static_cast<double>(exact) * (kUnit * kUnit);
}

/// Positive if `b` points to the left of `a`, negative if to the right, and 0 if they are parallel.
/// Both must be differences of lattice points.
AGGROSCOPE_FORCE_INLINE double turn(Vec2 a, Vec2 b) {
  // Rounding never swaps the order of the two products. It can only make them equal.
  const double rounded = cross(a, b);
  if (rounded != 0) [[likely]]
    return rounded;
  return exactTurn(a, b);
}

/// Positive if the point is left of the line from `a` to `b`, negative if right of it, and 0 if on it.
AGGROSCOPE_FORCE_INLINE double sideOf(Vec2 a, Vec2 b, Vec2 point) { return turn(b - a, point - a); }

inline bool haveSameSign(double a, double b) { return (a > 0 && b > 0) || (a < 0 && b < 0); }

}  // namespace aggroscope::places
