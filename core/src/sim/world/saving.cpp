// Writing a save (W13, W14), and the state hash, which walks the same records.
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/world.hpp"
#include "pseudo_bridge.hpp"

namespace aggroscope::sim {
namespace {

std::optional<Ticks> unlessNever(Ticks time) { return time == kNever ? std::nullopt : std::optional(time); }

SavedEntity captureEntity(const World& world, EntityId id) {
  const Entities& all = world.entities();
  const EntityIndex index = indexOf(id);
  const StatusComponent& status = all.status[index];
  const DestinationsComponent& places = all.destinations[index];
  const CharacterComponent& character = all.character[index];
  const motion::SteeringComponent& steering = all.bodies.steering[index];

  SavedEntity saved;
  saved.id = id;
  saved.name = world.roster().nameOf(id);
  saved.group = all.label(character.group);
  saved.emotion = all.label(character.emotion);
  saved.position = all.bodies.position(index);
  saved.facing = steering.facing;
  saved.intent = steering.intent;
  saved.speed = steering.speed;
  saved.turnRate = steering.turnRate;

  saved.autonomy = status.autonomy;
  saved.possessed = status.possessed;
  saved.level = status.level;
  saved.levelPinned = status.levelPinned;
  saved.state = status.state();
  saved.tickEnabled = status.tickEnabled;
  saved.outstandingSteps = status.outstandingSteps;
  if (world.isStunned(index)) saved.hitReactionStepsLeft = status.stunnedThrough - world.currentStep();

  if (const auto& [chase, aim, arrivalDistance] = all.bodies.pursuit[index]; status.chasing) {
    saved.chase = {idAt(chase.target), chase.timer, chase.cooldown, aim, arrivalDistance};
  }
  if (const motion::ChaseComponent& follow = all.bodies.follow[index]; all.bodies.has(follow.target)) {
    saved.follow = {idAt(follow.target), follow.timer, follow.cooldown, {}, 0};
  }
  saved.order = status.order;
  if (status.order != Order::None) saved.destination = places.destination;
  saved.wander = places.wanderRadius;
  saved.spawnPoint = places.spawn;
  if (status.hasWanderPoint) saved.wanderPoint = places.wanderPoint;

  if (character.timeline != kNoIndex) saved.timeline = world.tables().timelines[character.timeline].id;
  if (character.site != kNoIndex) saved.site = world.tables().sites[character.site].id;
  saved.reachedSite = status.reachedSite;
  saved.nextBoundary = unlessNever(character.nextBoundary);
  saved.messages.assign(all.messagesOf(index).begin(), all.messagesOf(index).end());
  saved.nextMessage = unlessNever(character.nextMessage);
  saved.components = toPlain(all.extras.toValue(Defaults::Omit, id));
  return saved;
}

/// Everything except `entities` and `entitiesEverMade`.
SavedWorld captureRest(const World& world) {
  SavedWorld save;
  save.clock = world.now();
  save.seed = world.state().seed;
  save.random = formatHex(world.state().random.state);
  save.settings = world.aggro().GetSetting();
  save.simulation = world.simulationSettings();
  save.tickDisabledTaskSeconds = world.pseudo().TickDisabledTaskAccumulatedRealSeconds();
  save.aggro = world.aggro().save();
  save.resources = toPlain(world.state().resources.toValue(Defaults::Omit));
  return save;
}

std::size_t recordsIn(const SavedWorld& save) {
  std::size_t records = save.entities.size();
  for (const aggro::SavedSource& source : save.aggro) records += source.aggro.entries.size();
  return records;
}

/// The budget counts records and not bytes, so that every build refuses the same save.
void checkRoomFor(const World& world, std::string_view slot) {
  const Table<SaveSlot>& slots = *world.state().slots;
  const SaveSlot* replaced = slots.find(slot);
  if (slots.size() >= limits::kSaveSlots && replaced == nullptr) {
    throw Error(
        concat("There are ", limits::kSaveSlots, " save slots already, which is the limit. Reuse one."));
  }
  std::size_t inOtherSlots = 0;
  for (const SaveSlot& other : slots.rows()) inOtherSlots += &other == replaced ? 0 : recordsIn(*other.save);
  if (inOtherSlots == 0) return;

  std::size_t needed = 0;
  for (const EntityId entity : world.entities().living())
    needed += 1 + world.aggro().entriesOf(entity).size();
  if (inOtherSlots + needed > limits::kSavedRecords) {
    throw Error(concat("This save has ", needed, " entities and aggro entries, and the other slots have ",
                       inOtherSlots, ". Together that passes the limit of ", limits::kSavedRecords,
                       ". Reuse a slot."));
  }
}

}  // namespace

SavedWorld World::capture() const {
  SavedWorld save = captureRest(*this);
  save.entitiesEverMade = static_cast<std::int32_t>(entities().size());
  const std::vector<EntityId> living = entities().living();
  save.entities.reserve(living.size());
  for (const EntityId entity : living) save.entities.push_back(captureEntity(*this, entity));
  return save;
}

void World::Save(std::string_view slot) {
  checkRoomFor(*this, slot);
  asOneCall([&] {
    context_->scripts.tell([](ScriptHost& host) { host.onSave(); });
    context_->pseudoBridge->quietly([&] {
      pseudo().TemporarilyRestoreB2TickForSave();
      state_.slots.edit().put({std::string(slot), std::make_shared<SavedWorld>(capture())});
      pseudo().ReapplyB2TickForTrackedAfterSave();
    });
  });
}

std::string World::GetStateHash() const {
  std::uint64_t digest = 0;
  const auto fold = [&]<class T>(const T& part) { digest = hash(digest, typeOf<T>(), &part); };
  fold(captureRest(*this));
  for (const EntityId entity : entities().living()) fold(captureEntity(*this, entity));

  // The hash also covers the pseudo-simulation manager's queues, which a save leaves out.
  fold(pseudo().TaskListMap());
  fold(pseudo().NextUpdateIndex());
  fold(pseudo().TickDisabledTaskKeyLookupList());
  fold(pseudo().NextTickDisabledTaskUpdateIndex());
  fold(pseudo().TemporarilyEnabledTickDisabledEntityMap());
  fold(pseudo().IsDisableTickForSLOD2Active());
  fold(pseudo::byEntity(pseudo().state().tracked));
  fold(pseudo().state().restoredForSave);
  return formatHex(digest);
}

}  // namespace aggroscope::sim
