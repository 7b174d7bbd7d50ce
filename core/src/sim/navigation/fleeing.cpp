#include <algorithm>
#include <span>

#include "../effects/sprint.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "systems.hpp"

namespace aggroscope::sim {
namespace {

/// How often an entity on the run looks for a better place, since the threat may have moved: twice a real
/// second.
constexpr std::int32_t kRethinkSteps = 15;

/// Of a crowd of threats, only so many of the nearest decide where to run.
constexpr std::size_t kMaxDecidingThreats = 16;

/// One entity's flight, at one step.
class Flight {
 public:
  Flight(EntityId entity, Fleeing& order, Entities& entities, Navigation& navigation)
      : entity_(entity), order_(order), entities_(entities), navigation_(navigation) {}

  /// Returns whether it has to flee further.
  bool steer() {
    locateThreats();
    for (const Place& place : order_.places) {
      if (!navigation_.isAt(entity_, navigation_.pointOf(place))) continue;
      navigation_.logReached(entity_, Action::Flee, place);
      return false;
    }
    if (order_.places.empty() && !isThreatened()) return false;

    Vec2& destination = entities_.destinations[indexOf(entity_)].destination;
    if (--order_.stepsUntilRethink > 0 && (position_ != destination || order_.isWaiting) &&
        planner_.canReach(position_, destination, navigation_.lockedTo(entity_)))
      return true;
    order_.stepsUntilRethink = kRethinkSteps;
    std::optional<Vec2> goal = nearestSafePlace();
    if (!goal && (order_.places.empty() || isThreatened())) goal = refuge();
    destination = goal.value_or(position_);
    order_.isWaiting = !goal;
    if (goal || !order_.places.empty()) return true;
    navigation_.noteSetback(entity_, Action::Flee, nearestThreats().front());
    return false;
  }

 private:
  /// Those who have been destroyed are left out.
  void locateThreats() {
    const auto isGone = [&](const EntityOrPoint& threat) {
      return threat.entity && !entities_.exists(*threat.entity);
    };
    if (order_.threats) {
      std::erase_if(*order_.threats, isGone);
      threats_ = *order_.threats;
    } else if (!isGone(single_)) {
      threats_ = {&single_, 1};
    }
    for (EntityOrPoint& threat : threats_) {
      if (threat.entity) threat.point = entities_.bodies.position(indexOf(*threat.entity));
    }
    order_.threat = single_.point;
  }

  [[nodiscard]] bool isThreatened() const {
    const places::DoorSet& locked = navigation_.lockedTo(entity_);
    return std::any_of(threats_.begin(), threats_.end(), [&](const EntityOrPoint& threat) {
      return planner_.isNearerThan(position_, threat.point, order_.distance - places::kTouching, locked);
    });
  }

  [[nodiscard]] std::vector<Vec2> nearestThreats() const {
    std::vector<Vec2> points;
    points.reserve(threats_.size());
    for (const EntityOrPoint& threat : threats_) points.push_back(threat.point);
    stableSort(points,
               [&](Vec2 a, Vec2 b) { return lengthSquared(a - position_) < lengthSquared(b - position_); });
    points.resize(std::min(points.size(), kMaxDecidingThreats));
    return points;
  }

  [[nodiscard]] std::optional<Vec2> refuge() const {
    return planner_.refuge(position_, nearestThreats(), order_.distance, navigation_.lockedTo(entity_));
  }

  /// Whether the threat could be at the point by the time that the entity has walked that far.
  [[nodiscard]] bool getsThereFirst(const EntityOrPoint& threat, Vec2 point, double walk) const {
    if (!threat.entity) return false;
    const double ownSpeed = entities_.bodies.steering[indexOf(entity_)].speed;
    const double speed = topSpeedOf(*threat.entity, entities_);
    const auto isQuicker = [&](double way) { return speed > 0 && way * ownSpeed <= walk * speed; };
    if (!isQuicker(length(point - threat.point))) return false;  // No path is shorter than that.
    const std::optional<double> way = navigation_.pathLength(threat.point, point, *threat.entity);
    return way && isQuicker(*way);
  }

  [[nodiscard]] std::optional<Vec2> nearestSafePlace() const {
    std::optional<Vec2> nearest;
    double shortest = Rules::kUnbounded;
    for (const Place& place : order_.places) {
      const Vec2 point = navigation_.pointOf(place);
      const double walk = navigation_.pathLength(position_, point, entity_).value_or(shortest);
      if (walk >= shortest || std::any_of(threats_.begin(), threats_.end(), [&](const EntityOrPoint& threat) {
            return getsThereFirst(threat, point, walk);
          }))
        continue;
      nearest = point;
      shortest = walk;
    }
    return nearest;
  }

  EntityId entity_;
  Fleeing& order_;
  Entities& entities_;
  Navigation& navigation_;
  places::Planner& planner_ = navigation_.planner();
  Vec2 position_ = entities_.bodies.position(indexOf(entity_));
  EntityOrPoint single_{order_.from, order_.threat};
  std::span<EntityOrPoint> threats_;
};

}  // namespace

void steerFleeing(EntityId entity, Entities& entities, Navigation& navigation) {
  Components<Fleeing>& fleeing = entities.components<Fleeing>();
  if (entities.statusOf(entity).order == Order::Flee &&
      Flight(entity, fleeing.edit(entity), entities, navigation).steer())
    return;
  fleeing.remove(entity);
  if (entities.statusOf(entity).order != Order::Flee) return;
  entities.statusOf(entity).order = Order::None;
  navigation.forgetRoute(entity);
}

void steerAllFleeing(const Components<Fleeing>& fleeing, Entities& entities, Navigation& navigation) {
  for (const EntityId entity : fleeing.owners()) steerFleeing(entity, entities, navigation);
}

}  // namespace aggroscope::sim
