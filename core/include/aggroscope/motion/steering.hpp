#pragma once

#include <cstdint>

#include "aggroscope/base/time.hpp"
#include "aggroscope/motion/components.hpp"

// The trigonometry is our own: the standard library's differs in the last bit between platforms.
namespace aggroscope::motion {

/// 0 is +x and 90 is +y.
Vec2 directionOf(double degrees);

/// In (-180, 180], to nine decimals.
double degreesOf(Vec2 direction);

/// Turns the facing towards the intent, the short way round (W11).
void turnBy(SteeringComponent& steering, double mostDegrees);

/// Turns for that many steps, at the component's rate.
inline void turn(SteeringComponent& steering, std::int32_t steps) {
  const double mostDegrees = steering.turnRate * steps * kRealSecondsPerStep;
  // Nearly every turn is slight. A chord of a unit circle spans at most 90 degrees for each of its length.
  if (lengthSquared(steering.intent - steering.facing) * (90 * 90) <= mostDegrees * mostDegrees) {
    steering.facing = steering.intent;
  } else {
    turnBy(steering, mostDegrees);
  }
}

}  // namespace aggroscope::motion
