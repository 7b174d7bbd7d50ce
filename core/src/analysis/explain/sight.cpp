// Whom a watcher sees, why it does not see the others, and who sees an entity.
#include <algorithm>
#include <cmath>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/guards.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

/// So many of the nearest whom a watcher does not see get a sentence.
constexpr std::size_t kMaxUnseen = 3;

std::string labelsOf(const sim::World& world, const std::vector<EntityId>& entities) {
  std::vector<std::string> names;
  names.reserve(entities.size());
  for (const EntityId entity : entities) names.push_back(world.roster().label(entity));
  return listOfNames(std::move(names));
}

/// The first wall on the line, or if only doors are on it, those.
std::string whatBlocks(const sim::Navigation& navigation, Vec2 eye, Vec2 point) {
  places::Planner& planner = navigation.planner();
  if (!planner.hasLineOfSight(eye, point)) {
    Vec2 open = eye;
    while (length(point - open) > 0.1) {
      const Vec2 middle = (open + point) / 2;
      (planner.hasLineOfSight(eye, middle) ? open : point) = middle;
    }
    return concat("the wall at ", pointText(point), " is between them");
  }
  std::vector<std::string> doors;
  for (std::size_t door = 0; door < navigation.plan()->doors.size(); ++door) {
    places::DoorSet alone;
    alone.add(door);
    if (navigation.stateOf(door) != places::DoorState::Open && !planner.hasLineOfSight(eye, point, alone))
      doors.push_back(quote(navigation.plan()->doors[door].name));
  }
  if (doors.empty()) return "shut doors are between them";
  return concat(doors.size() == 1 ? "the door " : "the doors ", listOfNames(doors),
                doors.size() == 1 ? " is shut" : " are shut");
}

std::string whyNotSeen(const sim::World& world, EntityId watcher, const sim::Sight& sight, EntityId other) {
  const motion::Bodies& bodies = world.entities().bodies;
  const Vec2 eye = bodies.position(sim::indexOf(watcher));
  const Vec2 gap = bodies.position(sim::indexOf(other)) - eye;
  const Vec2 facing = bodies.steering[sim::indexOf(watcher)].facing;
  const std::string name = world.roster().label(other);
  switch (sim::visibilityOf(other, watcher, sight, world.entities(), world.navigation())) {
    case sim::Visibility::Parked:
      return concat(name, " is parked");
    case sim::Visibility::TooFar:
      return concat(name, " is ", std::max(std::round(length(gap)), std::floor(sight.range) + 1),
                    " cm away, and the range is ", sight.range);
    case sim::Visibility::OutsideCone:
      return concat(name, " is ", dot(facing, gap) < 0 ? "behind, " : "",
                    std::ceil(std::abs(motion::degreesOf({dot(facing, gap), cross(facing, gap)}))),
                    " degrees off the facing, and the angle is ", sight.angle);
    case sim::Visibility::Blocked:
      return whatBlocks(world.navigation(), eye, eye + gap);
    case sim::Visibility::Seen:
      break;
  }
  return {};
}

void explainWatcher(const sim::World& world, EntityId watcher, const sim::Sight& sight,
                    Explanation& explanation) {
  const sim::Entities& entities = world.entities();
  const std::string& self = explanation.entity;
  const auto say = [&](const auto&... pieces) { explanation.reasons.push_back(concat(pieces...)); };
  if (!entities.status[sim::indexOf(watcher)].enabled())
    return say(self, " does not tick, and so does not look (N15).");

  std::vector<EntityId> others = entities.living();
  std::erase_if(others, [&](EntityId other) {
    return other == watcher || !matchesWildcard(sight.of, world.roster().nameOf(other));
  });
  if (others.empty())
    return say(self, " looks out for ", quote(sight.of), ", and nobody else here has such a name (N15).");

  const sim::Awareness* aware = entities.components<sim::Awareness>().find(watcher);
  const std::vector<EntityId> seen = aware != nullptr ? aware->inSight : std::vector<EntityId>();
  std::vector<EntityId> stillSeen;
  std::vector<std::pair<double, EntityId>> unseen;
  for (const EntityId other : others) {
    // Someone may have been moved since the watcher last looked.
    if (std::binary_search(seen.begin(), seen.end(), other) &&
        sim::visibilityOf(other, watcher, sight, entities, world.navigation()) == sim::Visibility::Seen) {
      stillSeen.push_back(other);
    } else {
      unseen.emplace_back(lengthSquared(entities.bodies.position(sim::indexOf(other)) -
                                        entities.bodies.position(sim::indexOf(watcher))),
                          other);
    }
  }
  if (!stillSeen.empty()) say(self, " sees ", labelsOf(world, stillSeen), " (N15).");
  stableSort(unseen);
  for (std::size_t i = 0; i < std::min(unseen.size(), kMaxUnseen); ++i) {
    const std::string name = world.roster().label(unseen[i].second);
    if (const std::string why = whyNotSeen(world, watcher, sight, unseen[i].second); !why.empty()) {
      say(self, " does not see ", name, ": ", why, " (N15).");
    } else if (seen.size() < sim::Sight::kMaxSeen) {
      say(name, " is in view, but ", self, " has not looked since (N15).");
    }
  }
}

void explainSearch(const sim::World& world, EntityId chaser, const sim::Sight& sight,
                   Explanation& explanation) {
  const sim::Awareness* aware = world.entities().components<sim::Awareness>().find(chaser);
  if (aware == nullptr || !aware->targetHidden) return;
  const std::string place = pointText(world.entities().bodies.pursuit[sim::indexOf(chaser)].aim);
  explanation.headline = concat(explanation.entity, " is searching for ", explanation.target, '.');
  explanation.reasons.insert(
      explanation.reasons.begin(),
      aware->searchedSteps == 0
          ? concat(explanation.target, " is hidden, so ", explanation.entity, " heads for ", place,
                   ", the last known place (N16).")
          : concat("The trail ends at ", place, ". ", explanation.entity, " has looked round for ",
                   aware->searchedSteps, " of ", sight.searchSteps, " steps, and then gives up (N16)."));
}

}  // namespace

void explainSight(const sim::World& world, EntityId entity, Explanation& explanation) {
  if (const sim::Sight* sight = world.entities().components<sim::Sight>().find(entity)) {
    explainSearch(world, entity, *sight, explanation);
    explainWatcher(world, entity, *sight, explanation);
  }
  const sim::Components<sim::Awareness>& awareness = world.entities().components<sim::Awareness>();
  std::vector<EntityId> watchers = awareness.owners();
  std::erase_if(watchers, [&](EntityId watcher) {
    const std::vector<EntityId>& seen = awareness.find(watcher)->inSight;
    const sim::Sight* sight = world.entities().components<sim::Sight>().find(watcher);
    return sight == nullptr || !world.entities().status[sim::indexOf(watcher)].enabled() ||
           !std::binary_search(seen.begin(), seen.end(), entity) ||
           sim::visibilityOf(entity, watcher, *sight, world.entities(), world.navigation()) !=
               sim::Visibility::Seen;
  });
  if (!watchers.empty())
    explanation.reasons.push_back(
        concat(explanation.entity, " is in sight of ", labelsOf(world, watchers), " (N15)."));
}

}  // namespace aggroscope::analysis
