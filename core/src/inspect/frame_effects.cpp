#include "frame_effects.hpp"

#include <algorithm>

#include "aggroscope/motion/steering.hpp"
#include "aggroscope/sim/howlings.hpp"
#include "frame_guards.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::size_t kMaxActiveHowlings = 200;

FrameHowling shapeOf(const sim::HowlingRow& row, EntityId emitter, const sim::HowlingOrigin& origin,
                     bool isShortForm) {
  FrameHowling shape{row.id, toNumber(emitter), origin.position, motion::degreesOf(origin.facing)};
  shape.sameSite = !isShortForm && row.sameSite;
  if (isShortForm) shape.rings.push_back({row.radius});
  if (isShortForm || row.sameSite) return shape;
  const sim::TargetFilters& filters = row.filters;
  if (filters.circle.radius > 0) shape.rings.push_back({filters.circle.radius, filters.circle.innerRadius});
  if (filters.cylinder.radius > 0)
    shape.rings.push_back({filters.cylinder.radius, filters.cylinder.innerRadius});
  shape.boxSide = filters.box.side;
  shape.coneLength = filters.facing.length;
  shape.coneHalfAngle = filters.facing.halfAngle;
  return shape;
}

}  // namespace

sim::Type describe(sim::Tag<FrameObject> /*tag*/) {
  using O = FrameObject;
  return sim::record<O>("FrameObject",
                        {{&O::name, "name"},
                         {&O::position, "position"},
                         {&O::place, "place"},
                         sim::orNull(&O::holder, "holder", "The id of who has it."),
                         sim::orNull(&O::fetcher, "fetcher", "The id of the chaser on its way to it.")});
}

sim::Type describe(sim::Tag<FrameRing> /*tag*/) {
  return sim::record<FrameRing>("FrameRing",
                                {{&FrameRing::radius, "radius"}, {&FrameRing::innerRadius, "innerRadius"}});
}

sim::Type describe(sim::Tag<FrameHowling> /*tag*/) {
  using H = FrameHowling;
  return sim::record<H>("FrameHowling",
                        {{&H::id, "id", "Its row."},
                         {&H::emitter, "emitter", "An entity's id."},
                         {&H::position, "position"},
                         {&H::facing, "facing", "In degrees: 0 is +x and 90 is +y."},
                         {&H::active, "active", "It is still on its emitter."},
                         {&H::age, "age", "Steps since it sounded, if under `HOWLING_STEPS`."},
                         {&H::sameSite, "sameSite", "It reaches a whole site, and has no areas."},
                         {&H::rings, "rings"},
                         {&H::boxSide, "boxSide", "0 if it has no box."},
                         {&H::coneLength, "coneLength", "0 if it has no cone."},
                         {&H::coneHalfAngle, "coneHalfAngle", "In degrees."},
                         {&H::visible, "visible", "As for a watcher, if it needs a line of sight."}});
}

std::vector<FrameObject> objectsOf(const sim::World& world) {
  const auto idOf = [&](EntityId entity) { return world.exists(entity) ? toNumber(entity) : 0; };
  std::vector<FrameObject> objects;
  for (const sim::ObjectState& object : world.state().resources.get<sim::Objects>().all) {
    if (object.place == sim::ObjectPlace::Gone) continue;
    objects.push_back({object.name, object.positionAmong(world.entities()), object.place, idOf(object.holder),
                       idOf(object.fetcher)});
  }
  return objects;
}

std::vector<FrameHowling> howlingsOf(const sim::World& world) {
  const Table<sim::HowlingRow>& rows = world.tables().howlings;
  const sim::Components<sim::Emitter>& emitters = world.entities().components<sim::Emitter>();
  std::vector<FrameHowling> shapes;
  for (const EntityId emitter : emitters.owners()) {
    for (const sim::ActiveHowling& howling : emitters.find(emitter)->howlings) {
      if (shapes.size() == kMaxActiveHowlings) break;
      shapes.push_back(
          shapeOf(*rows.find(howling.id), emitter, originOf(howling, emitter, world.entities()), false));
      shapes.back().active = true;
    }
  }
  for (const sim::RecentHowlings::Sound& sound : world.state().resources.get<sim::RecentHowlings>().sounds) {
    const std::int32_t age = world.currentStep() - sound.step;
    if (age >= sim::RecentHowlings::kSteps) continue;
    auto shape = std::find_if(shapes.begin(), shapes.end(), [&](const FrameHowling& one) {
      return one.emitter == toNumber(sound.emitter) && one.id == rows[sound.row].id;
    });
    if (shape == shapes.end())
      shape = shapes.insert(shape, shapeOf(rows[sound.row], sound.emitter, sound.origin, sound.isShortForm));
    shape->age = age;
  }
  for (FrameHowling& shape : shapes) {
    const sim::HowlingRow& row = *rows.find(shape.id);
    if (row.needsSight && !row.effects.howlingEffectId.empty())
      shape.visible = visibleFrom(shape.position, world);
  }
  return shapes;
}

}  // namespace aggroscope::inspect
