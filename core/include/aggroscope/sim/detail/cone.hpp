#pragma once

#include "aggroscope/base/math.hpp"

namespace aggroscope::sim {

/// The directions that are no more than some degrees to either side of a facing. By default, all of them.
class Cone {
 public:
  Cone() = default;

  /// The facing is a unit vector.
  Cone(Vec2 facing, double degrees);

  [[nodiscard]] bool contains(Vec2 offset) const { return dot(facing_, offset) >= cosine_ * length(offset); }

 private:
  Vec2 facing_;
  double cosine_ = -1;
};

}  // namespace aggroscope::sim
