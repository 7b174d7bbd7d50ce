#pragma once

#include "aggroscope/motion/bodies.hpp"

namespace aggroscope::motion {

/// Turns and moves everyone in the frame, and lists who arrived (W7, W11, A17). It runs after `ChaseSystem`.
class MovementSystem {
 public:
  MovementSystem(Bodies& bodies, Frame& frame) : bodies_(bodies), frame_(frame) {}

  /// One step, which stands for 1/30 of a real second. The caller ends the chases of those who arrived.
  void update();

 private:
  Bodies& bodies_;
  Frame& frame_;
};

}  // namespace aggroscope::motion
