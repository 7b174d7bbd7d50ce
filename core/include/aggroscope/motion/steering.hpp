#pragma once

#include <cstdint>

#include "aggroscope/motion/components.hpp"

// The trigonometry is our own: the standard library's differs in the last bit between platforms.
namespace aggroscope::motion {

/// 0 is +x and 90 is +y.
Vec2 directionOf(double degrees);

/// In (-180, 180], to nine decimals.
double degreesOf(Vec2 direction);

/// Turns the facing towards the intent, the short way round, for that many steps (W11).
void turn(SteeringComponent& steering, std::int32_t steps);

}  // namespace aggroscope::motion
