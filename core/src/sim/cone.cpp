#include "aggroscope/sim/detail/cone.hpp"

#include <algorithm>

#include "aggroscope/motion/steering.hpp"

namespace aggroscope::sim {

Cone::Cone(Vec2 facing, double degrees) : facing_(facing) {
  constexpr double kRoundingSlack = 1e-9;  // So that a point on the cone's edge is inside.
  cosine_ = motion::directionOf(std::min(degrees, 180.0)).x - kRoundingSlack;
}

}  // namespace aggroscope::sim
