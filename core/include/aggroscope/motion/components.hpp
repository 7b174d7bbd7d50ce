#pragma once

#include <algorithm>
#include <cstdint>

#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/math.hpp"

namespace aggroscope::motion {

/// A body's index in each array of components. kNoIndex is no body.
using BodyIndex = std::uint32_t;

/// The nearest point within the limit on coordinates.
constexpr Vec2 keepInWorld(Vec2 point) {
  constexpr double kEdge = limits::kCoordinate;
  return {std::clamp(point.x, -kEdge, kEdge), std::clamp(point.y, -kEdge, kEdge)};
}

struct TranslationStateComponent {
  Vec2 position;  ///< In centimetres.
};

/// Directions are unit vectors, so that steering needs no trigonometry.
struct SteeringComponent {
  Vec2 facing{1, 0};
  Vec2 intent{1, 0};      ///< The direction that the facing is turning towards.
  double turnRate = 560;  ///< Degrees per real second. The default turns round in a third of one.
  double speed = 300;     ///< Centimetres per real second: about 150 for a walk and 600 for a sprint.
};

/// helios's component of the same name: whom to steer towards, and how often to look where they are.
struct ChaseComponent {
  BodyIndex target = kNoIndex;
  std::int32_t cooldown = 0;  ///< Steps between two aims at the target, 30 to a real second. 0 aims in each.
  std::int32_t timer = 0;     ///< How many have passed since the last aim.
};

/// A pursuer has arrived when it is within its arrival distance plus this many centimetres (A17).
inline constexpr double kArrivalSlack = 0.001;

/// An aggro chase. Unlike a plain `ChaseComponent`, it heads for a point and ends on arrival.
struct PursuitComponent {
  ChaseComponent chase;
  Vec2 aim;                    ///< Where the target stood at the last aim.
  double arrivalDistance = 0;  ///< In centimetres, from the target itself and not from `aim`. Usually 100.
};

}  // namespace aggroscope::motion
