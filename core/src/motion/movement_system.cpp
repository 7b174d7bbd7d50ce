#include "aggroscope/motion/movement_system.hpp"

#include <algorithm>

#include "aggroscope/motion/steering.hpp"

namespace aggroscope::motion {
namespace {

/// Rounding must not leave a walker a hair short of its point, to spend another tick on it.
constexpr double kWalkSlack = 1e-6;

double strideOf(const SteeringComponent& steering, std::int32_t steps) {
  return steering.speed * steps / kStepsPerRealSecond;
}

bool isWithin(Vec2 gap, double reach) { return lengthSquared(gap) <= reach * reach; }

}  // namespace

void MovementSystem::update() {
  longestStride_ = 0;
  for (const Frame::Chaser& chaser : frame_.pursuers) pursue(chaser);
  for (const Frame::Chaser& chaser : frame_.followers) follow(chaser);
  for (const Frame::Walker& walker : frame_.walkers) {
    if (walk(walker.body, walker.destination, walker.steps)) frame_.arrivedWalkers.push_back(walker.body);
  }
  for (const Frame::Chaser& chaser : frame_.pursuers) {
    if (hasArrived(chaser)) frame_.arrivedPursuers.push_back(chaser.body);
  }
}

void MovementSystem::pursue(const Frame::Chaser& chaser) {
  const PursuitComponent& pursuit = bodies_.pursuit[chaser.body];
  if (isWithin(chaser.gap, pursuit.arrivalDistance + kArrivalSlack)) {
    turn(bodies_.steering[chaser.body], chaser.steps);
  } else {
    walk(chaser.body, pursuit.aim, chaser.steps);
  }
}

void MovementSystem::follow(const Frame::Chaser& chaser) {
  SteeringComponent& steering = bodies_.steering[chaser.body];
  turn(steering, chaser.steps);
  const double stride = std::min(strideOf(steering, chaser.steps), length(chaser.gap));
  bodies_.translation[chaser.body].position =
      keepInWorld(bodies_.position(chaser.body) + steering.facing * stride);
  longestStride_ = std::max(longestStride_, stride);
}

/// Returns whether it got there.
inline bool MovementSystem::walk(BodyIndex body, Vec2 destination, std::int32_t steps) {
  SteeringComponent& steering = bodies_.steering[body];
  Vec2& position = bodies_.translation[body].position;
  const Vec2 way = destination - position;
  const double left = length(way);
  if (left > 0) steering.intent = way / left;
  turn(steering, steps);

  const double stride = strideOf(steering, steps);
  const bool getsThere = left <= stride + kWalkSlack;
  position = getsThere ? destination : position + steering.intent * stride;
  longestStride_ = std::max(longestStride_, getsThere ? left : stride);
  return getsThere;
}

/// Both moved evenly in straight lines, so the gap between them did too (A17).
bool MovementSystem::hasArrived(const Frame::Chaser& chaser) const {
  const PursuitComponent& pursuit = bodies_.pursuit[chaser.body];
  const double reach = pursuit.arrivalDistance + kArrivalSlack;
  // Most are too far apart to have met, which spares a second look at the target's memory.
  if (!isWithin(chaser.gap, reach + 2 * longestStride_ + kArrivalSlack)) return false;

  const Vec2 gapNow = bodies_.position(pursuit.chase.target) - bodies_.position(chaser.body);
  if (isWithin(chaser.gap, reach) || isWithin(gapNow, reach)) return true;
  const Vec2 change = gapNow - chaser.gap;
  const double closing = -dot(chaser.gap, change);
  const double span = lengthSquared(change);
  return closing > 0 && closing < span && isWithin(chaser.gap + change * (closing / span), reach);
}

}  // namespace aggroscope::motion
