// Spawning and destroying entities (W4, W6).
#include "lifecycle.hpp"

#include <algorithm>

#include "../checks.hpp"
#include "../effects/carrying.hpp"
#include "../effects/sprint.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/sim/world.hpp"
#include "pseudo_bridge.hpp"
#include "routines.hpp"

namespace aggroscope::sim {
namespace {

bool contains(const std::vector<EntityId>& ids, EntityId id) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

void checkSpawn(const World& world, const EntitySpec& spec) {
  Decoder decoder;
  checkEntity(spec, world.tables().timelines, world.tables().sites, decoder);
  checkHeadcount(std::int64_t{world.entities().size()} + spec.headcount(), decoder);
  decoder.throwIfFailed();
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

/// Fills in the components of one member of a crowd, and makes it exist.
void createEntity(Context& context, EntityIndex index, const EntitySpec& spec, std::int32_t member) {
  Entities& all = context.state.entities;
  all.setName(idAt(index), spec.nameOf(member));
  const Vec2 position = spec.spread > 0
                            ? context.navigation.randomPointFor(idAt(index), spec.position, spec.spread)
                            : context.navigation.freePointFor(idAt(index), spec.position);
  const Vec2 facing = motion::directionOf(spec.facing);
  all.bodies.translation[index] = {position};
  all.bodies.steering[index] = {facing, facing, spec.turnRate, spec.speed};
  all.destinations[index].spawn = position;
  all.destinations[index].wanderRadius = spec.wander;
  if (spec.sprintSpeed) all.components<Sprint>().edit(idAt(index)) = {spec.speed, *spec.sprintSpeed};
  all.character[index].group = all.intern(spec.group);
  all.character[index].timeline = context.tables.timelines.indexOf(spec.timeline);

  StatusComponent& status = all.status[index];
  status.level = spec.level;
  status.parked = spec.state == pseudo::EntityState::TimelineSimulateOnly;
  status.tickEnabled = spec.tickEnabled;
  status.autonomy = spec.autonomy;
  status.possessed = spec.possessed;
  all.add(index);
  if (spec.components.empty()) return;
  all.extras.add(spec.components, idAt(index));
  all.extras.attach(all, idAt(index));
}

/// Tells the cheat and the scripts of a new entity. Either may run Lua that destroys it.
void announceEntity(Context& context, EntityId entity) {
  Entities& all = context.state.entities;
  if (all.exists(entity) && all.statusOf(entity).level == pseudo::Level::SLOD2 &&
      context.pseudo.IsDisableTickForSLOD2Active()) {
    context.pseudo.OnEntitySimulationLevelChanged_ForTickDisable(entity, pseudo::Level::Invalid,
                                                                 pseudo::Level::SLOD2);
  }
  if (all.exists(entity)) context.scripts.tell([&](ScriptHost& host) { host.onSpawned(entity); });
}

}  // namespace

/// It takes three rounds, because a message may name an entity that comes later, and because scripts must not
/// see an entity that is only half made.
void spawnAll(Context& context, std::span<const EntitySpec> specs) {
  Entities& all = context.state.entities;
  const EntityIndex first = all.size();
  std::size_t count = 0;
  for (const EntitySpec& spec : specs) count += static_cast<std::size_t>(spec.headcount());
  all.grow(count);

  EntityIndex next = first;
  for (const EntitySpec& spec : specs) {
    for (std::int32_t member = 0; member < spec.headcount(); ++member)
      createEntity(context, next++, spec, member);
  }
  next = first;
  for (const EntitySpec& spec : specs) {
    std::vector<Message> messages;
    for (const MessageSpec& message : spec.messages)
      messages.push_back({message.time, all.roster().find(message.to)});
    const std::uint32_t list = all.addMessages(std::move(messages));
    for (std::int32_t member = 0; member < spec.headcount(); ++member, ++next) {
      all.character[next].messages = list;
      context.routines->begin(next);
      context.events.emit({EventType::Spawned, idAt(next)});
      context.pseudoBridge->registerTasks(idAt(next));
    }
  }
  for (EntityIndex index = first; index < next; ++index) announceEntity(context, idAt(index));
}

EntityId World::Spawn(const EntitySpec& spec) {
  checkSpawn(*this, spec);
  const EntityId first = spec.headcount() > 0 ? idAt(entities().size()) : EntityId::Invalid;
  asOneCall([&] { spawnAll(*context_, {&spec, 1}); });
  return first;
}

void World::Destroy(EntityId entity) {
  if (!exists(entity)) return;
  asOneCall([&] {
    const bool isNews = !contains(context_->destroying, entity);
    std::vector<EntityId> destroying = context_->destroying;
    destroying.push_back(entity);
    const ScopedValue scope(context_->destroying, std::move(destroying));
    if (isNews) context_->scripts.tell([&](ScriptHost& host) { host.onDestroying(entity); });
    if (!exists(entity)) return;

    state_.entities.remove(indexOf(entity));
    aggro().OnEntityRemoved(entity);
    pseudo().StaticUnregisterTimelineSimulateOnlyTask(entity);
    pseudo().forgetEntity(entity);
    context_->aggroBridge->endChase(entity, aggro::ChaseEnd::Lost);  // In case an override kept its entry.
    Carrying(*context_).forget(entity);
    events_.emit({EventType::Destroyed, entity});
    state_.entities.extras.remove(entity);  // Last, since the hooks above may read its components.
  });
}

bool World::isLeaving(EntityId entity) const {
  return !exists(entity) && contains(context_->destroying, entity);
}

void World::DestroyAllEntities() {
  asOneCall([&] {
    pseudo().ClearTickDisableStateOnAllEntitiesDestroy();
    for (const EntityId entity : entities().living()) Destroy(entity);
  });
}

std::optional<EntityRecord> World::GetEntity(EntityId entity) const {
  if (!exists(entity) && !isLeaving(entity)) return std::nullopt;
  const Entities& all = entities();
  const EntityIndex index = indexOf(entity);
  const StatusComponent& status = all.status[index];
  const motion::SteeringComponent& steering = all.bodies.steering[index];

  EntityRecord record;
  record.name = roster().nameOf(entity);
  record.id = toNumber(entity);
  record.position = all.bodies.position(index);
  record.facing = motion::degreesOf(steering.facing);
  record.action = actionOf(index);
  record.autonomy = status.hasAutonomy();
  record.possessed = status.possessed;
  record.emotion = all.label(all.character[index].emotion);
  record.level = status.level;
  record.state = status.state();
  record.tickEnabled = status.tickEnabled;
  if (all.character[index].site != kNoIndex && navigation().hasPath(entity, navigation().siteOf(index)))
    record.site = tables().sites[all.character[index].site].id;
  if (const std::uint32_t object = state().resources.get<Objects>().carriedBy(entity); object != kNoIndex)
    record.carried = tables().objects[object].id;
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
