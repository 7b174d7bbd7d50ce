#include "frame_guards.hpp"

#include "aggroscope/motion/steering.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/guards.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::size_t kMaxDrawnGuards = 100;

}  // namespace

sim::Type describe(sim::Tag<FramePatrol> /*tag*/) {
  return sim::record<FramePatrol>("FramePatrol",
                                  {{&FramePatrol::entity, "entity", "The id of the first who walks it."},
                                   {&FramePatrol::points, "points"}});
}

sim::Type describe(sim::Tag<FrameWatcher> /*tag*/) {
  using W = FrameWatcher;
  return sim::record<W>(
      "FrameWatcher",
      {{&W::entity, "entity", "Its id."},
       {&W::position, "position"},
       {&W::facing, "facing", "In degrees: 0 is +x and 90 is +y."},
       {&W::range, "range"},
       {&W::angle, "angle", "In degrees, to either side."},
       {&W::seesSomeone, "seesSomeone"},
       {&W::lastSeen, "lastSeen", "Where it last saw the hidden target of its chase."},
       {&W::visible, "visible", "Each two points make a triangle with its position. Null without walls."}});
}

std::optional<std::vector<Vec2>> visibleFrom(Vec2 eye, const sim::World& world) {
  constexpr double kFar = 1e6;
  const sim::Navigation& navigation = world.navigation();
  if (navigation.plan() == nullptr) return std::nullopt;
  return navigation.planner().fieldOfView(eye, kFar, navigation.shutDoors());
}

std::vector<FramePatrol> patrolsOf(const sim::World& world) {
  const sim::Components<sim::Patrol>& patrols = world.entities().components<sim::Patrol>();
  std::vector<FramePatrol> all;
  for (const EntityId entity : patrols.owners()) {
    if (all.size() == kMaxDrawnGuards) break;
    FramePatrol patrol{toNumber(entity), {}};
    for (const sim::Place& place : patrols.find(entity)->points)
      patrol.points.push_back(pointOf(place, world.tables().sites));
    // A crowd shares one route.
    if (!patrol.points.empty() && (all.empty() || all.back().points != patrol.points))
      all.push_back(std::move(patrol));
  }
  return all;
}

std::vector<FrameWatcher> watchersOf(const sim::World& world) {
  const sim::Entities& entities = world.entities();
  std::vector<FrameWatcher> all;
  for (const EntityId entity : entities.components<sim::Sight>().owners()) {
    const sim::EntityIndex index = sim::indexOf(entity);
    if (all.size() == kMaxDrawnGuards) break;
    if (!entities.status[index].enabled()) continue;
    const sim::Sight& sight = *entities.components<sim::Sight>().find(entity);
    const sim::Awareness* aware = entities.components<sim::Awareness>().find(entity);
    const Vec2 eye = entities.bodies.position(index);
    all.push_back({.entity = toNumber(entity),
                   .position = eye,
                   .facing = motion::degreesOf(entities.bodies.steering[index].facing),
                   .range = sight.range,
                   .angle = sight.angle,
                   .seesSomeone = aware != nullptr && !aware->inSight.empty(),
                   .visible = visibleFrom(eye, world)});
    if (aware != nullptr && aware->targetHidden) all.back().lastSeen = entities.bodies.pursuit[index].aim;
  }
  return all;
}

}  // namespace aggroscope::inspect
