#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/motion/movement_system.hpp"
#include "aggroscope/motion/steering.hpp"
#include "systems.hpp"

namespace aggroscope::sim {
namespace {

/// Rounding must not leave a walker a hair short of a point, to spend another tick on it.
constexpr double kHair = 1e-6;

/// Where a body was during a step. It is taken to have moved at an even pace.
class Trail {
 public:
  explicit Trail(Vec2 start) : points_{start}, covered_{0} {}

  void extendTo(Vec2 point) {
    covered_.push_back(covered_.back() + length(point - points_.back()));
    points_.push_back(point);
  }

  /// Times run from 0 to 1.
  void addTimesOfTurns(std::vector<double>& times) const {
    for (std::size_t i = 1; i + 1 < covered_.size() && covered_.back() > 0; ++i)
      times.push_back(covered_[i] / covered_.back());
  }

  [[nodiscard]] Vec2 at(double time) const {
    const double distance = time * covered_.back();
    const auto next = static_cast<std::size_t>(std::upper_bound(covered_.begin(), covered_.end(), distance) -
                                               covered_.begin());
    if (next == covered_.size()) return points_.back();
    const double share = (distance - covered_[next - 1]) / (covered_[next] - covered_[next - 1]);
    return points_[next - 1] + (points_[next] - points_[next - 1]) * share;
  }

 private:
  std::vector<Vec2> points_;
  std::vector<double> covered_;
};

}  // namespace

class MoveAlongPaths::Step {
 public:
  MoveAlongPaths& scratch;
  motion::Bodies& bodies;
  Components<Route>& routes;
  Components<Setback>& setbacks;
  Navigation& navigation;
  EventRecorder& events;
  motion::Frame& frame;
  double longestStride = 0;
  double longestReach = 0;

  void run() {
    scratch.turns_.clear();
    scratch.turnsByBody_.clear();
    navigation.givingUp.clear();
    movePursuers();
    moveFollowers();
    moveWalkers();
    listArrivedPursuers();
  }

 private:
  [[nodiscard]] double reachOf(EntityIndex body) const {
    return bodies.pursuit[body].arrivalDistance + motion::kArrivalSlack;
  }

  [[nodiscard]] bool isWithinReach(EntityIndex body, Vec2 from, Vec2 to) const {
    const double reach = reachOf(body);
    if (lengthSquared(to - from) > reach * reach) return false;
    const std::optional<double> walk = navigation.pathLength(from, to, idAt(body));
    return walk && *walk <= reach;
  }

  void movePursuers() {
    scratch.starts_.resize(frame.pursuers.size());
    Vec2* start = scratch.starts_.data();
    for (const auto& [body, steps, gap] : frame.pursuers) {
      const Vec2 position = *start++ = bodies.position(body);
      const double reach = reachOf(body);
      longestReach = std::max(longestReach, reach);
      if (lengthSquared(gap) <= reach * reach && isWithinReach(body, position, position + gap)) {
        motion::turn(bodies.steering[body], steps);
        continue;
      }
      Route& route = routeOf(body);
      const bool hasWay = !route.stale && route.goal == bodies.pursuit[body].aim && route.reachable;
      advance(body, route, hasWay ? steps : findWayToTarget(body, route, steps));
    }
  }

  /// Followers steer as they do on open ground, and stop at the first solid.
  void moveFollowers() {
    for (const motion::Frame::Chaser& follower : frame.followers) {
      const EntityId entity = idAt(follower.body);
      Vec2& position = bodies.translation[follower.body].position;
      const Vec2 start = position;
      scratch.followers_.followers = {follower};
      motion::MovementSystem(bodies, scratch.followers_).update();
      const Vec2 wanted = position;
      position = navigation.planner().walkStraight(start, wanted, navigation.lockedTo(entity));
      noteFollower(entity, start, wanted, position);
      longestStride = std::max(longestStride, length(position - start));
      routes.remove(entity);
    }
  }

  /// Keeps the step at which a solid first stopped the follower where it stands.
  void noteFollower(EntityId entity, Vec2 start, Vec2 wanted, Vec2 position) {
    Setback* setback = setbacks.find(entity);
    const bool wasStopped = setback != nullptr && setback->action == Action::Follow;
    if (position == wanted) {
      if (wasStopped) setbacks.remove(entity);
    } else if (wasStopped && length(position - start) <= places::kTouching) {
      setback->goal = wanted;
    } else {
      navigation.noteSetback(entity, Action::Follow, wanted);
    }
  }

  void moveWalkers() {
    for (const auto& [body, steps, destination] : frame.walkers) {
      Route& route = routeOf(body);
      if (route.goal != destination) route.stepsWithoutPath = 0;
      if (route.stale || route.goal != destination) findPath(body, route, destination);
      if (!route.reachable) goWithoutPath(body, route, steps, EntityId::Invalid);
      advance(body, route, steps);
      if (!route.reachable || !route.later.empty() || bodies.position(body) != route.next) continue;
      frame.arrivedWalkers.push_back(body);
      routes.remove(idAt(body));
    }
  }

  AGGROSCOPE_FORCE_INLINE Route& routeOf(EntityIndex body) {
    Route* route = routes.find(idAt(body));
    return route != nullptr ? *route : routes.edit(idAt(body));
  }

  void findPath(EntityIndex body, Route& route, Vec2 goal) {
    route.stale = false;
    if (std::exchange(route.isUnaffected, false) && route.goal == goal) return;
    route.goal = goal;
    const bool stands = navigation.plan()->unreachable == Unreachable::Stand;
    const places::Path& path = scratch.path_;
    // One who stands still has no use for the way to the nearest point, so that search is spared.
    if (route.reachable || !stands || navigation.hasPath(idAt(body), goal)) {
      navigation.planner().findPath(bodies.position(body), goal, navigation.lockedTo(idAt(body)),
                                    scratch.path_);
      route.reachable = path.reachable;
    }
    if (route.reachable || !stands) {
      route.next = path.points[1];
      route.later.assign(path.points.begin() + 2, path.points.end());
    } else {
      route.next = bodies.position(body);
      route.later.clear();
    }
    if (route.reachable) route.stepsWithoutPath = 0;
  }

  /// Returns how many of the tick's steps it may walk for.
  std::int32_t findWayToTarget(EntityIndex body, Route& route, std::int32_t steps) {
    motion::PursuitComponent& pursuit = bodies.pursuit[body];
    const bool wasWaiting = !route.reachable && !route.stale;
    if (route.stale || route.goal != pursuit.aim) findPath(body, route, pursuit.aim);
    if (!route.reachable) {
      // The target may have left its aim point for a place that can be reached. That cannot wait for the
      // cooldown.
      const EntityIndex target = pursuit.chase.target;
      if (!bodies.has(target) || !navigation.canReach(idAt(body), idAt(target))) {
        goWithoutPath(body, route, steps, idAt(target));
        return steps;
      }
      pursuit.chase.timer = 0;
      findPath(body, route, bodies.position(target));
    }
    // A target with a key may stand nearer to a locked door than the chaser can. It aims again on getting
    // there.
    pursuit.aim = route.goal = route.later.empty() ? route.next : route.later.back();
    // A distant chaser cannot tell since when there has been a way, so it does not spend the steps of its
    // wait.
    return wasWaiting ? 1 : steps;
  }

  void goWithoutPath(EntityIndex body, Route& route, std::int32_t steps, EntityId target) {
    if (route.stepsWithoutPath == 0) {
      events.emit({EventType::PathFailed, idAt(body), target});
      if (target != EntityId::Invalid) route.stepsWithoutPath = navigation.takeInheritedSteps(idAt(body));
    }
    route.stepsWithoutPath += steps;
    const std::int32_t patience = navigation.plan()->giveUpSteps;
    if (patience > 0 && route.stepsWithoutPath >= patience) navigation.givingUp.push_back(idAt(body));
  }

  /// Walks one tick's distance along the route, round as many corners as that takes.
  AGGROSCOPE_FORCE_INLINE void advance(EntityIndex body, Route& route, std::int32_t steps) {
    Vec2& position = bodies.translation[body].position;
    motion::SteeringComponent& steering = bodies.steering[body];
    double stride = steering.speed * steps / kStepsPerRealSecond;
    longestStride = std::max(longestStride, stride);
    Vec2 direction = steering.intent;
    for (;;) {
      const Vec2 way = route.next - position;
      const double left = length(way);
      if (left > 0) direction = way / left;
      if (left > stride + kHair) {
        position = position + direction * stride;
        break;
      }
      position = route.next;
      if (route.later.empty()) break;
      stride = std::max(0.0, stride - left);
      turnCorner(body, route);
    }
    motion::steer(steering, direction, steps);
  }

  void turnCorner(EntityIndex body, Route& route) {
    scratch.turns_.push_back({body, route.next});
    route.next = route.later.front();
    route.later.erase(route.later.begin());
  }

  void listArrivedPursuers() {
    const double horizon = longestReach + 2 * longestStride + motion::kArrivalSlack;
    for (std::size_t i = 0; i < frame.pursuers.size(); ++i) {
      const motion::Frame::Chaser& chaser = frame.pursuers[i];
      if (lengthSquared(chaser.gap) <= horizon * horizon && hasArrived(chaser, scratch.starts_[i]))
        frame.arrivedPursuers.push_back(chaser.body);
    }
  }

  Trail trailOf(EntityIndex body, Vec2 start) {
    std::vector<std::uint64_t>& keys = scratch.turnsByBody_;
    if (keys.size() != scratch.turns_.size()) {
      for (const Turn& turn : scratch.turns_) keys.push_back(std::uint64_t{turn.body} << 32U | keys.size());
      std::sort(keys.begin(), keys.end());
    }
    Trail trail(start);
    for (auto key = std::lower_bound(keys.begin(), keys.end(), std::uint64_t{body} << 32U);
         key != keys.end() && *key >> 32U == body; ++key)
      trail.extendTo(scratch.turns_[*key & 0xFFFFFFFFU].corner);
    trail.extendTo(bodies.position(body));
    return trail;
  }

  /// Any moment of the step counts, so that fast chasers cannot pass through each other (A17). Between two
  /// turns both go straight, and the moment when they are nearest is tried.
  bool hasArrived(const motion::Frame::Chaser& chaser, Vec2 start) {
    const EntityIndex body = chaser.body;
    const EntityIndex target = bodies.pursuit[body].chase.target;
    if (isWithinReach(body, bodies.position(body), bodies.position(target)) ||
        isWithinReach(body, start, start + chaser.gap))
      return true;
    // Neither can have come nearer than this, which spares nearly every pair the rest.
    const double nearest =
        (length(chaser.gap) + length(bodies.position(target) - bodies.position(body))) / 2 - longestStride;
    if (nearest > reachOf(body)) return false;

    const Trail own = trailOf(body, start);
    const Trail other = trailOf(target, start + chaser.gap);
    std::vector<double> times{0, 1};
    own.addTimesOfTurns(times);
    other.addTimesOfTurns(times);
    std::sort(times.begin(), times.end());
    for (std::size_t i = 1; i < times.size(); ++i) {
      const Vec2 gap = other.at(times[i - 1]) - own.at(times[i - 1]);
      const Vec2 change = other.at(times[i]) - own.at(times[i]) - gap;
      if (lengthSquared(change) == 0) continue;
      const double share = std::clamp(-dot(gap, change) / lengthSquared(change), 0.0, 1.0);
      const double time = times[i - 1] + (times[i] - times[i - 1]) * share;
      if (isWithinReach(body, own.at(time), other.at(time))) return true;
    }
    return false;
  }
};

void MoveAlongPaths::operator()(Entities& entities, Components<Route>& routes, Navigation& navigation,
                                const aggro::Manager& aggro, EventRecorder& events, motion::Frame& frame) {
  frame.repathThreshold = aggro.GetSetting().targetMoveThresholdCm;
  motion::ChaseSystem(entities.bodies, frame).update();
  Step step{*this, entities.bodies, routes, entities.components<Setback>(), navigation, events, frame};
  step.run();
  entities.noteStrides(step.longestStride + kHair);
}

}  // namespace aggroscope::sim
