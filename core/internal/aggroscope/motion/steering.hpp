#pragma once

#include <cstdint>

#include "aggroscope/base/time.hpp"
#include "aggroscope/motion/components.hpp"

// The trigonometry is our own: the standard library's differs in the last bit between platforms.
namespace aggroscope::motion {

/// The unit vector at that angle, where 0 is +x and 90 is +y.
Vec2 directionOf(double degrees);

/// The angle of a vector, above -180 and up to 180, rounded to nine decimals.
double degreesOf(Vec2 direction);

/// The facing after it has turned towards the intent, the short way round (W11).
Vec2 turnedBy(Vec2 facing, Vec2 intent, double mostDegrees);

/// Sets the intent, and turns towards it for that many steps.
inline void steer(SteeringComponent& steering, Vec2 intent, std::int32_t steps) {
  const double mostDegrees = steering.turnRate * steps * kRealSecondsPerStep;
  // Nearly every turn is slight, and needs no trigonometry: the angle between two unit vectors, in degrees,
  // is at most 90 times the distance between them.
  const bool slight = lengthSquared(intent - steering.facing) * (90 * 90) <= mostDegrees * mostDegrees;
  steering.intent = intent;
  if (slight) [[likely]] {
    steering.facing = intent;
  } else {
    steering.facing = turnedBy(steering.facing, intent, mostDegrees);
  }
}

inline void turn(SteeringComponent& steering, std::int32_t steps) { steer(steering, steering.intent, steps); }

}  // namespace aggroscope::motion
