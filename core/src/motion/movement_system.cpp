#include "aggroscope/motion/movement_system.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/motion/steering.hpp"

namespace aggroscope::motion {
namespace {

/// In centimetres. Without it, rounding could leave a walker just short of its point for another tick.
constexpr double kWalkSlack = 1e-6;

double strideOf(const SteeringComponent& steering, std::int32_t steps) {
  return steering.speed * steps / kStepsPerRealSecond;
}

bool isWithin(Vec2 gap, double reach) { return lengthSquared(gap) <= reach * reach; }

/// Moves one stride towards the destination, stopping exactly on it, and returns the length of a full stride.
AGGROSCOPE_FORCE_INLINE double walk(Vec2& position, SteeringComponent& steering, Vec2 destination,
                                    std::int32_t steps) {
  const Vec2 way = destination - position;
  const double left = length(way);
  const Vec2 direction = left > 0 ? way / left : steering.intent;
  const double stride = strideOf(steering, steps);
  position = left <= stride + kWalkSlack ? destination : position + direction * stride;
  steer(steering, direction, steps);
  return stride;
}

/// Returns how far it went.
double follow(Vec2& position, SteeringComponent& steering, const Frame::Chaser& chaser) {
  turn(steering, chaser.steps);
  const double stride = std::min(strideOf(steering, chaser.steps), length(chaser.gap));
  position = keepInWorld(position + steering.facing * stride);
  return stride;
}

double reachOf(const PursuitComponent& pursuit) { return pursuit.arrivalDistance + kArrivalSlack; }

/// Whether the pursuer was within reach at any moment of the step (A17). Both moved evenly in straight lines,
/// so the gap between them changed in a straight line too, and its shortest length can be solved for.
bool hasArrived(const Bodies& bodies, const Frame::Chaser& chaser) {
  const PursuitComponent& pursuit = bodies.pursuit[chaser.body];
  const double reach = reachOf(pursuit);
  const Vec2 gapNow = bodies.position(pursuit.chase.target) - bodies.position(chaser.body);
  if (isWithin(chaser.gap, reach) || isWithin(gapNow, reach)) return true;
  const Vec2 change = gapNow - chaser.gap;
  const double closing = -dot(chaser.gap, change);
  const double span = lengthSquared(change);
  return closing > 0 && closing < span && isWithin(chaser.gap + change * (closing / span), reach);
}

}  // namespace

void MovementSystem::update() {
  const std::span translation(bodies_.translation);
  const std::span steering(bodies_.steering);
  const std::span pursuit(bodies_.pursuit);
  double longestStride = 0;
  double longestReach = 0;
  double leastGapSquared = std::numeric_limits<double>::infinity();

  for (const auto& [body, steps, gap] : frame_.pursuers) {
    const double reach = reachOf(pursuit[body]);
    longestReach = std::max(longestReach, reach);
    leastGapSquared = std::min(leastGapSquared, lengthSquared(gap));
    if (isWithin(gap, reach)) {
      turn(steering[body], steps);
    } else {
      longestStride =
          std::max(longestStride, walk(translation[body].position, steering[body], pursuit[body].aim, steps));
    }
  }
  for (const Frame::Chaser& chaser : frame_.followers) {
    longestStride =
        std::max(longestStride, follow(translation[chaser.body].position, steering[chaser.body], chaser));
  }
  for (const auto& [body, steps, destination] : frame_.walkers) {
    longestStride =
        std::max(longestStride, walk(translation[body].position, steering[body], destination, steps));
    if (translation[body].position == destination) frame_.arrivedWalkers.push_back(body);
  }
  frame_.longestStride = longestStride;

  // Most pairs began too far apart to have met in this step. Skipping them saves reading their positions
  // again.
  const double horizon = longestReach + 2 * longestStride + kArrivalSlack;
  if (leastGapSquared > horizon * horizon) return;
  for (const Frame::Chaser& chaser : frame_.pursuers) {
    if (isWithin(chaser.gap, horizon) && hasArrived(bodies_, chaser))
      frame_.arrivedPursuers.push_back(chaser.body);
  }
}

}  // namespace aggroscope::motion
