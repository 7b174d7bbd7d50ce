#pragma once

#include <cstdint>

#include "aggroscope/base/math.hpp"

namespace aggroscope {

/// Scrambles all 64 bits, with SplitMix64's constants. The same on every platform, unlike std::hash.
constexpr std::uint64_t mix(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31U);
}

inline constexpr std::uint64_t kGoldenRatioBits = 0x9E3779B97F4A7C15U;

/// Folds a word into a running hash.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t word) {
  return mix(hash + kGoldenRatioBits) ^ mix(word);
}

/// A seeded random number generator. It avoids the standard distributions, whose results differ between
/// standard libraries.
struct Random {
  std::uint64_t state = 0;

  constexpr std::uint64_t next() { return mix(state += kGoldenRatioBits); }

  /// A number from 0 up to, but not including, 1.
  constexpr double fraction() { return static_cast<double>(next() >> 11U) * 0x1p-53; }

  constexpr Vec2 pointInUnitDisc() {
    while (true) {
      const Vec2 point{2 * fraction() - 1, 2 * fraction() - 1};
      if (lengthSquared(point) <= 1) return point;
    }
  }
};

}  // namespace aggroscope
