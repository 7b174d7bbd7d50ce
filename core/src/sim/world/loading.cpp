// Loading a save (W14). The new state is built and checked on the side, so a bad save changes nothing.
#include <algorithm>
#include <charconv>
#include <tuple>

#include "../checks.hpp"
#include "aggro_bridge.hpp"
#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

using PathScope = Decoder::PathScope;

bool isUnit(Vec2 direction) { return std::abs(lengthSquared(direction) - 1) < 1e-6; }

/// Builds the entities of a save for one world, and notes each problem in the decoder.
class EntityLoader {
 public:
  EntityLoader(const World& world, const SavedWorld& save, Decoder& decoder)
      : world_(world), decoder_(decoder), all_(world.entities().withNamesOnly()) {
    if (const auto count = static_cast<EntityIndex>(save.entitiesEverMade); count > all_.size())
      all_.grow(count - all_.size());
    loadEach("entities", save.entities);
    loadEach("aggro", save.aggro);
    for (const SavedEntity& saved : save.entities) {
      if (saved.chase && all_.exists(saved.id) && !all_.status[indexOf(saved.id)].chasing) {
        decoder.fail(concat(quote(saved.name), " has a chase that no aggro entry is running."));
      }
    }
  }

  Entities take() { return std::move(all_); }

 private:
  template <class Saved>
  void loadEach(std::string_view key, const std::vector<Saved>& list) {
    const PathScope place(decoder_, key);
    for (std::size_t i = 0; i < list.size(); ++i) {
      const PathScope item(decoder_, i);
      load(list[i]);
    }
  }

  bool require(bool holds, std::string_view fault) {
    if (!holds) decoder_.fail(std::string(fault));
    return holds;
  }

  void load(const SavedEntity& saved) {
    if (!require(all_.wasMade(saved.id) && !all_.exists(saved.id), "Its id is out of range, or given twice."))
      return;
    checkEntityName(saved.name, decoder_);
    require(!all_.exists(all_.roster().find(saved.name)), "Its name is given twice.");
    require(isUnit(saved.facing) && isUnit(saved.intent), "Its facing and intent must be unit vectors.");
    require(saved.level != pseudo::Level::Invalid, "Its level is Invalid.");
    if (all_.roster().find(saved.name) != saved.id || all_.roster().nameOf(saved.id) != saved.name)
      all_.setName(saved.id, saved.name);

    const EntityIndex index = indexOf(saved.id);
    all_.bodies.translation[index] = {saved.position};
    all_.bodies.steering[index] = {saved.facing, saved.intent, saved.turnRate, saved.speed};
    if (saved.chase)
      all_.bodies.pursuit[index] = {chaseOf(*saved.chase), saved.chase->aim, saved.chase->arrivalDistance};
    if (saved.follow) all_.bodies.follow[index] = chaseOf(*saved.follow);
    all_.destinations[index] = {
        saved.destination, {}, saved.spawnPoint, saved.wanderPoint.value_or(Vec2()), saved.wander};
    all_.character[index] = lifeOf(saved);
    all_.status[index] = statusOf(saved, all_.character[index]);
    all_.add(index);

    const PathScope place(decoder_, "components");
    all_.extras.read(saved.components, Context::of(world_).declared, world_, decoder_, saved.id);
    all_.extras.attach(all_, saved.id);
  }

  motion::ChaseComponent chaseOf(const SavedChase& saved) {
    const bool known = require(all_.wasMade(saved.target), "It chases an id that is out of range.");
    return {known ? indexOf(saved.target) : kNoIndex, saved.cooldown, saved.timer};
  }

  CharacterComponent lifeOf(const SavedEntity& saved) {
    const DataTables& catalog = world_.tables();
    checkReference(catalog.timelines, "timeline", saved.timeline, decoder_);
    checkReference(catalog.sites, "site", saved.site, decoder_);
    require(!saved.nextBoundary || !saved.timeline.empty(), "It has a next boundary, but no timeline.");
    return {.group = all_.intern(saved.group),
            .emotion = all_.intern(saved.emotion),
            .timeline = catalog.timelines.indexOf(saved.timeline),
            .site = catalog.sites.indexOf(saved.site),
            .messages = all_.addMessages(saved.messages),
            .nextBoundary = saved.nextBoundary.value_or(kNever),
            .nextMessage = saved.nextMessage.value_or(kNever)};
  }

  [[nodiscard]] StatusComponent statusOf(const SavedEntity& saved,
                                         const CharacterComponent& character) const {
    StatusComponent status;
    status.nextDue = std::min(character.nextBoundary, character.nextMessage);
    if (saved.hitReactionStepsLeft)
      status.stunnedThrough = world_.currentStep() + *saved.hitReactionStepsLeft;
    status.outstandingSteps = saved.outstandingSteps;
    status.level = saved.level;
    status.order = saved.order;
    status.parked = saved.state == pseudo::EntityState::TimelineSimulateOnly;
    status.tickEnabled = saved.tickEnabled;
    status.levelPinned = saved.levelPinned;
    status.autonomy = saved.autonomy;
    status.possessed = saved.possessed;
    status.reachedSite = saved.reachedSite;
    status.hasWanderPoint = saved.wanderPoint.has_value();
    return status;
  }

  /// Restores the entity's flags that mirror what the aggro manager holds.
  void load(const aggro::SavedSource& saved) {
    if (!all_.exists(saved.id)) return;
    const EntityIndex index = indexOf(saved.id);
    StatusComponent& status = all_.status[index];
    status.autonomyBlocked = saved.autonomyBlocked;
    status.walkingBack = saved.aggro.walkBackCaptured && saved.aggro.entries.empty();
    all_.destinations[index].walkBack = toVec2(saved.aggro.walkBackLocation);
    for (const aggro::EntryRecord& entry : saved.aggro.entries) {
      const EntityIndex target = all_.bodies.pursuit[index].chase.target;
      status.chasing |=
          entry.chasingActionRunning && target != kNoIndex && idAt(target) == entry.targetEntityId;
    }
  }

  const World& world_;
  Decoder& decoder_;
  Entities all_;
};

Random randomOf(const SavedWorld& save, Decoder& decoder) {
  Random random;
  const char* end = save.random.data() + save.random.size();
  if (save.random.size() != 16 || std::from_chars(save.random.data(), end, random.state, 16).ptr != end) {
    const PathScope place(decoder, "random");
    decoder.expected("16 hex digits", save.random);
  }
  return random;
}

Resources resourcesOf(const SavedWorld& save, const World& world, Decoder& decoder) {
  const PathScope place(decoder, "resources");
  Resources resources;
  resources.read(save.resources, Context::of(world).declared, world, decoder);
  return resources;
}

}  // namespace

const SavedWorld& World::savedIn(std::string_view slot) const {
  const SaveSlot* found = state_.slots->find(slot);
  if (found == nullptr)
    throw Error(concat("Nothing is saved in the slot ", quote(slot), ".", state_.slots->suggest(slot)));
  return *found->save;
}

void World::Load(std::string_view slot) { load(savedIn(slot), slot); }

void World::load(const SavedWorld& save, std::string_view slot) {
  if (context_->effects.isInsideCall())
    throw Error(
        "Load cannot be called from inside Lua or a step. Make it a call of the scenario, or of a spec.");
  // Test code may save to the same slot as the scripts end.
  const CopyOnWrite<Table<SaveSlot>> keepsSaveAlive = state_.slots;
  const auto read = [&] {
    Decoder decoder;
    decoder.refuseUnknownKeys = true;
    const std::string name = concat("save ", quote(slot));
    const PathScope place(decoder, name);
    std::tuple parts{EntityLoader(*this, save, decoder).take(), resourcesOf(save, *this, decoder),
                     randomOf(save, decoder)};
    decoder.throwIfFailed();
    return parts;
  };
  if (scripts() != nullptr && scripts()->isRunning()) {
    // A bad save must not end the scripts. Their ending may spawn, so the save is read again after it.
    read();
    aggro::Manager(*context_->aggroBridge, aggro().GetSetting(), aggro().reasons().rows())
        .load(save.settings, save.aggro);
    context_->scripts.tell([](ScriptHost& host) { host.unload(); });
  }
  auto [loaded, resources, random] = read();
  aggro().load(save.settings, save.aggro);

  state_.entities = std::move(loaded);
  state_.resources = std::move(resources);
  state_.loadedAtStep = state_.step;
  state_.firstEventSinceLoad = log().endId();
  state_.clock = save.clock;
  state_.seed = save.seed;
  state_.random = random;
  state_.focus = save.simulation.focus;
  state_.autonomyWasOverridden = true;  // The world that made the save may have had the override.

  pseudo::Manager::State tasks;
  tasks.settings = save.simulation;
  tasks.accumulatedRealSeconds = save.tickDisabledTaskSeconds;
  pseudo().setState(std::move(tasks));
  for (const auto& hook : context_->loadHooks) hook();
  context_->scripts.tell([](ScriptHost& host) { host.onLoad(); });
}

}  // namespace aggroscope::sim
