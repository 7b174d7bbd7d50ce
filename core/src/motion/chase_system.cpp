#include "aggroscope/motion/chase_system.hpp"

namespace aggroscope::motion {
namespace {

/// Stands for the gap to a target that is gone: so large that the pursuer never arrives.
constexpr Vec2 kOutOfReach{1e100, 0};

/// Adds the time to the timer, and resets it if that reaches the cooldown.
bool reachesCooldown(ChaseComponent& chase, std::int32_t steps) {
  const bool reached = steps >= chase.cooldown - chase.timer;
  chase.timer = reached ? 0 : chase.timer + steps;
  return reached;
}

void steerAlong(SteeringComponent& steering, Vec2 way) {
  if (const double size = length(way); size > 0) steering.intent = way / size;
}

}  // namespace

void ChaseSystem::update() {
  for (Frame::Chaser& chaser : frame_.pursuers) aimPursuer(chaser);
  for (Frame::Chaser& chaser : frame_.followers) aimFollower(chaser);
}

inline void ChaseSystem::aimPursuer(Frame::Chaser& chaser) {
  PursuitComponent& pursuit = bodies_.pursuit[chaser.body];
  const Vec2 position = bodies_.position(chaser.body);
  if (!bodies_.has(pursuit.chase.target)) {
    chaser.gap = kOutOfReach;
    return;
  }
  const Vec2 target = bodies_.position(pursuit.chase.target);
  chaser.gap = target - position;
  const bool reached = reachesCooldown(pursuit.chase, chaser.steps);
  if (position == pursuit.aim || (reached && length(target - pursuit.aim) >= frame_.repathThreshold)) {
    pursuit.chase.timer = 0;
    pursuit.aim = target;
    steerAlong(bodies_.steering[chaser.body], chaser.gap);
  }
}

void ChaseSystem::aimFollower(Frame::Chaser& chaser) {
  ChaseComponent& chase = bodies_.follow[chaser.body];
  if (!bodies_.has(chase.target)) return;
  chaser.gap = bodies_.position(chase.target) - bodies_.position(chaser.body);
  if (reachesCooldown(chase, chaser.steps)) steerAlong(bodies_.steering[chaser.body], chaser.gap);
}

void startPursuit(Bodies& bodies, BodyIndex body, BodyIndex target, std::int32_t cooldown,
                  double arrivalDistance) {
  bodies.pursuit[body] = {{target, cooldown, 0}, bodies.position(target), arrivalDistance};
  steerAlong(bodies.steering[body], bodies.position(target) - bodies.position(body));
}

}  // namespace aggroscope::motion
