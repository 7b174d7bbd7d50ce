#include "aggroscope/motion/chase_system.hpp"

#include <algorithm>
#include <span>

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
  aimPursuers();
  for (Frame::Chaser& chaser : frame_.followers) aimFollower(chaser);
}

/// The arrays are looked up once, outside the loop. WebAssembly would otherwise do that for every pursuer.
void ChaseSystem::aimPursuers() {
  const std::span present(bodies_.present);
  const std::span translation(bodies_.translation);
  const std::span pursuits(bodies_.pursuit);
  const double threshold = frame_.repathThreshold;
  for (Frame::Chaser& chaser : frame_.pursuers) {
    PursuitComponent& pursuit = pursuits[chaser.body];
    const BodyIndex targetBody = pursuit.chase.target;
    if (targetBody >= present.size() || present[targetBody] == 0) {
      chaser.gap = kOutOfReach;
      continue;
    }
    const Vec2& position = translation[chaser.body].position;
    const Vec2& target = translation[targetBody].position;
    chaser.gap = target - position;
    const bool reached = reachesCooldown(pursuit.chase, chaser.steps);
    if (position == pursuit.aim || (reached && length(target - pursuit.aim) >= threshold)) {
      if (std::binary_search(frame_.notAiming.begin(), frame_.notAiming.end(), chaser.body)) continue;
      pursuit.chase.timer = 0;
      pursuit.aim = target;
      steerAlong(bodies_.steering[chaser.body], chaser.gap);
    }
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
