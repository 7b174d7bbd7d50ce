// Entities coming and going (W4, W6).
#include <algorithm>

#include "../checks.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/motion/steering.hpp"
#include "effects.hpp"
#include "pseudo_bridge.hpp"
#include "routine.hpp"

namespace aggroscope::sim {
namespace {

bool contains(const std::vector<EntityId>& ids, EntityId id) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

void checkSpawn(const World& world, const EntitySpec& spec) {
  Decoder decoder;
  checkEntity(spec, world.catalog().timelines, decoder);
  checkHeadcount(std::int64_t{world.entities().size()} + spec.headcount(), decoder);
  decoder.check();
  Roster crowd;
  for (std::int32_t member = 0; member < spec.headcount(); ++member) {
    const std::string name = spec.nameOf(member);
    if (world.exists(world.roster().find(name)))
      throw Error(concat("A living entity is already named ", quote(name), "."));
    crowd.assign(idAt(static_cast<EntityIndex>(member)), name);
  }
  for (const MessageSpec& message : spec.messages) {
    if (world.roster().find(message.to) == EntityId::Invalid && crowd.find(message.to) == EntityId::Invalid) {
      throw Error(world.roster().complainOf(orNone(message.to)));
    }
  }
}

}  // namespace

EntityId World::Spawn(const EntitySpec& spec) {
  checkSpawn(*this, spec);
  const EntityId first = spec.headcount() > 0 ? idAt(entities().size()) : EntityId::Invalid;
  asOneCall([&] { spawnAll({&spec, 1}); });
  return first;
}

/// In three rounds: messages may name entities that come later, and scripts must find everyone whole.
void World::spawnAll(std::span<const EntitySpec> specs) {
  Entities& all = state_.entities;
  const EntityIndex first = all.size();
  std::size_t count = 0;
  for (const EntitySpec& spec : specs) count += static_cast<std::size_t>(spec.headcount());
  all.grow(count);
  effects_->forgetPositions();

  EntityIndex next = first;
  for (const EntitySpec& spec : specs) {
    for (std::int32_t member = 0; member < spec.headcount(); ++member) place(next++, spec, member);
  }
  next = first;
  for (const EntitySpec& spec : specs) {
    std::vector<Message> messages;
    for (const MessageSpec& message : spec.messages)
      messages.push_back({message.time, roster().find(message.to)});
    const std::uint32_t list = all.addMessages(std::move(messages));
    for (std::int32_t member = 0; member < spec.headcount(); ++member, ++next) {
      all.life[next].messages = list;
      Routine(*this, next).begin();
      emit({EventType::Spawned, idAt(next)});
      pseudoBridge_->registerTasks(idAt(next));
    }
  }
  for (EntityIndex index = first; index < next; ++index) announce(idAt(index));
}

void World::place(EntityIndex index, const EntitySpec& spec, std::int32_t member) {
  Entities& all = state_.entities;
  const Vec2 position =
      spec.spread > 0 ? randomPoint(idAt(index), spec.position, spec.spread) : spec.position;
  const Vec2 facing = motion::directionOf(spec.facing);
  all.setName(idAt(index), spec.nameOf(member));
  all.bodies.present[index] = 1;
  all.bodies.translation[index] = {position};
  all.bodies.steering[index] = {facing, facing, spec.turnRate, spec.speed};
  all.places[index].spawn = position;
  all.places[index].wanderRadius = spec.wander;
  all.life[index].group = all.intern(spec.group);
  all.life[index].timeline = catalog_.timelines.indexOf(spec.timeline);

  Status& status = all.status[index];
  status.level = spec.level;
  status.parked = spec.state == pseudo::EntityState::TimelineSimulateOnly;
  status.tickEnabled = spec.tickEnabled;
  status.autonomy = spec.autonomy;
  status.possessed = spec.possessed;
  if (!status.parked) all.noteParking(index);
}

void World::announce(EntityId entity) {
  if (exists(entity) && statusOf(entity).level == pseudo::Level::SLOD2 &&
      pseudo_.IsDisableTickForSLOD2Active()) {
    pseudo_.OnEntitySimulationLevelChanged_ForTickDisable(entity, pseudo::Level::Invalid,
                                                          pseudo::Level::SLOD2);
  }
  if (scripts_ && exists(entity)) tellScripts([&](ScriptHost& host) { host.onSpawned(entity); });
}

/// Each entity has its own stream, so that a change to one does not move all the others.
Vec2 World::randomPoint(EntityId entity, Vec2 centre, double radius) const {
  const std::uint64_t stream =
      mix(static_cast<std::uint64_t>(state_.seed), static_cast<std::uint64_t>(entity));
  Random random{mix(stream, static_cast<std::uint64_t>(now()))};
  return motion::keepInWorld(centre + random.pointInUnitDisc() * radius);
}

void World::Destroy(EntityId entity) {
  if (!exists(entity)) return;
  asOneCall([&] {
    const bool isNews = !contains(destroying_, entity);
    std::vector<EntityId> destroying = destroying_;
    destroying.push_back(entity);
    const ScopedValue scope(destroying_, std::move(destroying));
    if (isNews) tellScripts([&](ScriptHost& host) { host.onDestroying(entity); });
    if (!exists(entity)) return;

    state_.entities.bodies.present[indexOf(entity)] = 0;
    state_.entities.noteParking(indexOf(entity));
    aggro_.OnEntityRemoved(entity);
    pseudo_.StaticUnregisterTimelineSimulateOnlyTask(entity);
    pseudo_.forgetEntity(entity);
    aggroBridge_->endChase(entity, aggro::ChaseEnd::Lost);  // In case an override kept its entry.
    emit({EventType::Destroyed, entity});
  });
}

bool World::isLeaving(EntityId entity) const { return !exists(entity) && contains(destroying_, entity); }

void World::DestroyAllEntities() {
  asOneCall([&] {
    pseudo_.ClearTickDisableStateOnAllEntitiesDestroy();
    for (const EntityId entity : entities().living()) Destroy(entity);
  });
}

std::optional<EntityRecord> World::GetEntity(EntityId entity) const {
  if (!exists(entity) && !isLeaving(entity)) return std::nullopt;
  const Entities& all = entities();
  const EntityIndex index = indexOf(entity);
  const Status& status = all.status[index];
  const motion::SteeringComponent& steering = all.bodies.steering[index];

  EntityRecord record;
  record.name = roster().nameOf(entity);
  record.id = toNumber(entity);
  record.position = all.bodies.position(index);
  record.facing = motion::degreesOf(steering.facing);
  record.action = actionOf(index);
  record.autonomy = status.hasAutonomy();
  record.possessed = status.possessed;
  record.emotion = all.label(all.life[index].emotion);
  record.level = status.level;
  record.state = status.state();
  record.tickEnabled = status.tickEnabled;
  if (all.life[index].site != kNoIndex) record.site = catalog_.sites[all.life[index].site].id;
  if (record.action == Action::Chase) {
    const motion::PursuitComponent& pursuit = all.bodies.pursuit[index];
    record.chase = {idAt(pursuit.chase.target), pursuit.chase.timer, pursuit.aim, steering.intent};
  } else if (record.action == Action::Follow) {
    const motion::ChaseComponent& follow = all.bodies.follow[index];
    record.chase = {idAt(follow.target), follow.timer, std::nullopt, steering.intent};
  }
  return record;
}

}  // namespace aggroscope::sim
