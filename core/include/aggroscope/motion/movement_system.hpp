#pragma once

#include "aggroscope/motion/bodies.hpp"

namespace aggroscope::motion {

/// Turns and moves everyone in the frame, and lists who arrived (W7, W11, A17). It runs after `ChaseSystem`.
class MovementSystem {
 public:
  MovementSystem(Bodies& bodies, Frame& frame) : bodies_(bodies), frame_(frame) {}

  void update();

 private:
  void pursue(const Frame::Chaser& chaser);
  void follow(const Frame::Chaser& chaser);
  bool walk(BodyIndex body, Vec2 destination, std::int32_t steps);
  [[nodiscard]] bool hasArrived(const Frame::Chaser& chaser) const;

  Bodies& bodies_;
  Frame& frame_;
  double longestStride_ = 0;  // Of anybody in this step.
};

}  // namespace aggroscope::motion
