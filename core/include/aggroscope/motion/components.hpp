#pragma once

#include <algorithm>
#include <cstdint>

#include "aggroscope/base/hash_index.hpp"
#include "aggroscope/base/limits.hpp"
#include "aggroscope/base/math.hpp"

namespace aggroscope::motion {

/// A body's place in each array of components. kNoIndex is no body.
using BodyIndex = std::uint32_t;

/// The nearest point within the limit on coordinates.
constexpr Vec2 keepInWorld(Vec2 point) {
  constexpr double kEdge = limits::kCoordinate;
  return {std::clamp(point.x, -kEdge, kEdge), std::clamp(point.y, -kEdge, kEdge)};
}

struct TranslationStateComponent {
  Vec2 position;
};

/// Directions are unit vectors, so that steering needs no trigonometry.
struct SteeringComponent {
  Vec2 facing{1, 0};
  Vec2 intent{1, 0};
  double turnRate = 560;  ///< Degrees per real second.
  double speed = 300;     ///< Centimetres per real second.
};

struct ChaseComponent {
  BodyIndex target = kNoIndex;
  std::int32_t cooldown = 0;  ///< Steps between aims.
  std::int32_t timer = 0;     ///< Steps since the last.
};

/// How far past its arrival distance a pursuer still counts as there (A17).
inline constexpr double kArrivalSlack = 0.001;

/// A chase that runs to where its target last stood, and that arrives.
struct PursuitComponent {
  ChaseComponent chase;
  Vec2 aim;
  double arrivalDistance = 0;
};

}  // namespace aggroscope::motion
