// A chaser with sight does not know where a hidden target is (N16).
#include <algorithm>
#include <utility>

#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/motion/steering.hpp"
#include "systems.hpp"

namespace aggroscope::sim {
namespace {

/// Where the chaser goes instead of after its target, if that is hidden from it.
std::optional<Vec2> endOfTrail(EntityId chaser, Entities& entities, const Navigation& navigation) {
  const EntityId target = idAt(entities.bodies.pursuit[indexOf(chaser)].chase.target);
  if (!entities.exists(target)) return std::nullopt;
  beginTrail(chaser, target, entities);  // A save from elsewhere may have the aggro without it.
  Awareness* aware = entities.components<Awareness>().find(chaser);
  const Sight* sight = entities.components<Sight>().find(chaser);
  if (sight == nullptr || aware == nullptr || aware->trailOf(target) == nullptr) return std::nullopt;

  // It looks afresh, since the target may have been moved since it last ticked.
  Vec2& lastSeen = const_cast<Awareness::Trail*>(aware->trailOf(target))->lastSeen;
  if (visibilityOf(target, chaser, *sight, entities, navigation) != Visibility::Seen) return lastSeen;
  lastSeen = entities.bodies.position(indexOf(target));
  return std::nullopt;
}

/// A whole search is one whole turn, as far as the turn rate allows.
void turnRound(motion::SteeringComponent& steering, std::int32_t steps, std::int32_t searchSteps) {
  const Vec2 by = motion::directionOf(std::min(360.0 * steps / std::max(searchSteps, 1), 90.0));
  const Vec2 turned = steering.facing * by.x + Vec2{-steering.facing.y, steering.facing.x} * by.y;
  motion::steer(steering, turned / length(turned), steps);
}

}  // namespace

const Awareness::Trail* Awareness::trailOf(EntityId target) const {
  const auto found =
      std::find_if(trails.begin(), trails.end(), [&](const Trail& trail) { return trail.target == target; });
  return found == trails.end() ? nullptr : &*found;
}

void beginTrail(EntityId source, EntityId target, Entities& entities) {
  const Sight* sight = std::as_const(entities).components<Sight>().find(source);
  if (sight == nullptr || !matchesWildcard(sight->of, entities.roster().nameOf(target))) return;
  Awareness& aware = entities.components<Awareness>().edit(source);
  if (aware.trailOf(target) == nullptr)
    aware.trails.push_back({target, entities.bodies.position(indexOf(target))});
}

void forgetTrail(EntityId source, EntityId target, Entities& entities) {
  if (std::as_const(entities).components<Awareness>().find(source) == nullptr) return;
  std::erase_if(entities.components<Awareness>().edit(source).trails,
                [&](const Awareness::Trail& trail) { return trail.target == target; });
}

bool hasSearchedInVain(EntityId watcher, const Entities& entities) {
  const Awareness* aware = entities.components<Awareness>().find(watcher);
  const Sight* sight = entities.components<Sight>().find(watcher);
  return aware != nullptr && sight != nullptr && aware->searchedSteps >= std::max(sight->searchSteps, 1);
}

void restartSearch(EntityId source, Entities& entities, const Navigation& navigation) {
  if (std::as_const(entities).components<Awareness>().find(source) == nullptr) return;
  const std::optional<Vec2> end =
      entities.statusOf(source).chasing ? endOfTrail(source, entities, navigation) : std::nullopt;
  Awareness& aware = entities.components<Awareness>().edit(source);
  aware.targetHidden = end.has_value();
  aware.searchedSteps = 0;
  if (!end) return;
  entities.bodies.pursuit[indexOf(source)].aim = *end;
  motion::SteeringComponent& steering = entities.bodies.steering[indexOf(source)];
  steering.intent = steering.facing;
}

void followTrails(const Components<Sight>& sights, Entities& entities, Navigation& navigation,
                  motion::Frame& frame) {
  if (sights.empty()) return;
  const auto walking = std::ssize(frame.walkers);
  std::erase_if(frame.pursuers, [&](const motion::Frame::Chaser& pursuer) {
    const EntityId chaser = idAt(pursuer.body);
    const Sight* sight = sights.find(chaser);
    const std::optional<Vec2> end =
        sight != nullptr ? endOfTrail(chaser, entities, navigation) : std::nullopt;
    Awareness* aware = sight != nullptr ? entities.components<Awareness>().find(chaser) : nullptr;
    if (aware == nullptr) return false;

    motion::PursuitComponent& pursuit = entities.bodies.pursuit[pursuer.body];
    const bool wasHidden = std::exchange(aware->targetHidden, end.has_value());
    if (!end) {
      aware->searchedSteps = 0;
      if (wasHidden && entities.bodies.has(pursuit.chase.target))
        motion::startPursuit(entities.bodies, pursuer.body, pursuit.chase.target, pursuit.chase.cooldown,
                             pursuit.arrivalDistance);
      return false;
    }
    pursuit.aim = *end;
    if (!navigation.isAt(chaser, *end) && navigation.hasPath(chaser, *end)) {
      frame.walkers.push_back({pursuer.body, pursuer.steps, *end});
    } else {
      navigation.forgetRoute(chaser);
      turnRound(entities.bodies.steering[pursuer.body], pursuer.steps, sight->searchSteps);
      aware->searchedSteps += pursuer.steps;
    }
    return true;
  });
  std::inplace_merge(
      frame.walkers.begin(), frame.walkers.begin() + walking, frame.walkers.end(),
      [](const motion::Frame::Walker& a, const motion::Frame::Walker& b) { return a.body < b.body; });
}

}  // namespace aggroscope::sim
