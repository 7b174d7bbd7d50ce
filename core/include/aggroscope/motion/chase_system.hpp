#pragma once

#include "aggroscope/motion/bodies.hpp"

namespace aggroscope::motion {

/// Aims each ticking chaser at its target, once its cooldown is reached (W9, W10, W12). It moves nobody.
class ChaseSystem {
 public:
  ChaseSystem(Bodies& bodies, Frame& frame) : bodies_(bodies), frame_(frame) {}

  /// Call it once a step, before `MovementSystem::update`, so that all aim at where the step began.
  void update();

 private:
  void aimPursuers();
  void aimFollower(Frame::Chaser& chaser);

  Bodies& bodies_;
  Frame& frame_;
};

/// Begins a pursuit with its first aim point, and its timer at 0. `cooldown` is in steps and
/// `arrivalDistance` in centimetres. Both bodies must be present.
void startPursuit(Bodies& bodies, BodyIndex body, BodyIndex target, std::int32_t cooldown,
                  double arrivalDistance);

}  // namespace aggroscope::motion
