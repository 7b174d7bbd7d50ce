// A world's making, its step, its log and its keyframes.
#include "aggroscope/sim/world.hpp"

#include <algorithm>

#include "aggro_bridge.hpp"
#include "aggroscope/base/limits.hpp"
#include "aggroscope/sim/calls.hpp"
#include "effects.hpp"
#include "pseudo_bridge.hpp"

namespace aggroscope::sim {
namespace {

/// Past this many, only a warning with a new code is kept.
constexpr std::size_t kMostWarnings = 1000;

Catalog catalogOf(const WorldSetup& setup) {
  Decoder decoder;
  validate(setup, decoder);
  decoder.check();
  Catalog catalog{.sites = Table<Site>(setup.sites),
                  .timelines = {},
                  .scripts = Table<ScriptRow>(setup.tables.script),
                  .interactions = Table<InteractionRow>(setup.tables.interaction),
                  .howlings = Table<HowlingRow>(setup.tables.howling)};
  for (const TimelineRow& row : setup.tables.timeline) catalog.timelines.put({row, catalog.sites});
  return catalog;
}

void warnOfRows(World& world) {
  for (const aggro::Reason& row : world.aggro().reasons().rows()) {
    if (row.onArrivedInteractionId.empty() && row.onArrivedScriptIds.empty() &&
        row.onArrivedHowlingId.empty()) {
      world.warn({"game-would-refuse", concat("The Aggro row ", quote(row.id),
                                              " does nothing on arrival. Give it an OnArrivedInteractionId, "
                                              "an OnArrivedScriptIdList or an OnArrivedHowlingId.")});
    }
    if (!row.autoPickupId.empty()) {
      world.warn({"not-simulated", concat("The Aggro row ", quote(row.id),
                                          " has an AutoPickupId, but picking up objects is not simulated.")});
    }
  }
}

}  // namespace

World::World(const WorldSetup& setup, WorldOptions options)
    : catalog_(catalogOf(setup)),
      aggroBridge_(std::make_unique<AggroBridge>(*this)),
      pseudoBridge_(std::make_unique<PseudoBridge>(*this)),
      effects_(std::make_unique<Effects>(*this)),
      aggro_(*aggroBridge_, setup.settings, withStarterReasons(setup.tables.aggro)),
      pseudo_(*pseudoBridge_, setup.simulation),
      onEvent_(std::move(options.onEvent)) {
  state_.clock = setup.start.ticks();
  state_.seed = setup.seed;
  state_.random.state = mix(static_cast<std::uint64_t>(setup.seed));
  state_.focus = setup.simulation.focus;
  state_.overrides.resize(calls().size());
  for (SaveSlot& slot : options.saves) state_.slots.edit().put(std::move(slot));
  addSystems();

  for (Warning& warning : options.warnings) warn(std::move(warning));
  warnOfRows(*this);
  spawnAll(setup.entities);
  if (options.scripts) scripts_ = options.scripts(*this);
  tellScripts([](ScriptHost& host) { host.load(); });
}

World::~World() = default;

void World::step() {
  if (callDepth_ > 0) throw Error("A step cannot begin inside a call or another step.");
  if (state_.step >= limits::kSteps)
    throw Error(concat("The run has reached the limit of ", limits::kSteps, " steps."));
  checkClock(kTicksPerSecond);
  finishCall();  // For C++ that called a manager directly.
  ++state_.step;
  state_.effectRuns = 0;
  for (const Phase phase : kPhases) asOneCall([&] { loop_.run(phase); });
}

void World::checkClock(Ticks advance) const {
  if (now() + advance > limits::kClock) throw Error("The clock would pass its limit of 25 years.");
}

void World::finishCall() {
  const auto drain = [&] { effects_->drain(); };
  if (callDepth_ == 0) nested(drain);
}

EventId World::emit(Event event, std::string_view text) {
  event.step = state_.step;
  event.origin = origin_;
  event.cause = cause_;
  const EventId id = state_.log.append(event, text);
  if (onEvent_) onEvent_(*this, id);
  if (state_.watched[static_cast<std::size_t>(event.type)]) effects_->queueWatched(id);
  return id;
}

void World::warn(Warning warning, std::string_view cause) {
  const std::uint64_t key =
      mix(hashIgnoringCase(warning.code), hashIgnoringCase(cause.empty() ? warning.text : cause));
  const WarningList& given = *state_.warnings;
  if (given.index.find(key, [&](std::uint32_t place) { return given.causes[place] == key; }) != kNoIndex)
    return;
  if (given.warnings.size() >= kMostWarnings &&
      std::any_of(given.warnings.rbegin(), given.warnings.rend(),
                  [&](const Warning& old) { return old.code == warning.code; })) {
    return;
  }
  WarningList& list = state_.warnings.edit();
  const auto place = static_cast<std::uint32_t>(list.warnings.size());
  warning.step = state_.step;
  warning.text = shorten(warning.text, EventLog::kMostTextBytes);
  list.warnings.push_back(std::move(warning));
  list.causes.push_back(key);
  list.index.insert(key, place);
  emit({.type = EventType::Warning, .detail = place});
}

Keyframe World::keyframe() const {
  return {state_, aggro_.state(), pseudo_.state(), scripts_ ? scripts_->snapshot() : nullptr};
}

void World::restore(const Keyframe& keyframe) {
  for (const Call& call : calls()) setOverridden(call, keyframe.world.overrides[call.index].inForce);
  state_ = keyframe.world;
  aggro_.setState(keyframe.aggro);
  pseudo_.setState(keyframe.pseudo);
  effects_->forgetPositions();
  if (scripts_) scripts_->restore(keyframe.scripts.get());
}

void World::rehearse(const std::function<void(World&)>& work) {
  const Keyframe present = keyframe();
  const ScopedValue unseen(onEvent_, decltype(onEvent_)());
  try {
    work(*this);
  } catch (...) {
    restore(present);
    throw;
  }
  restore(present);
}

std::size_t Keyframe::bytes(const Keyframe* earlier) const {
  const WorldState* before = earlier == nullptr ? nullptr : &earlier->world;
  std::size_t total = sizeof(Keyframe) + world.overrides.size() * sizeof(OverrideUse) +
                      world.entities.bytes(before == nullptr ? nullptr : &before->entities) +
                      world.log.bytes(before == nullptr ? nullptr : &before->log) + aggro.graph.bytes() +
                      aggro.agenda.bytes() + pseudo.bytes();
  if (scripts && (earlier == nullptr || scripts != earlier->scripts)) total += scripts->bytes();
  if (before == nullptr || !world.warnings.sharesWith(before->warnings)) {
    for (const Warning& warning : world.warnings->warnings) total += sizeof(Warning) + warning.text.size();
  }
  for (const SaveSlot& slot : world.slots->rows()) {
    const SaveSlot* old = before == nullptr ? nullptr : before->slots->find(slot.id);
    if (old != nullptr && old->save == slot.save) continue;
    total += slot.save->entities.size() * sizeof(SavedEntity) +
             slot.save->aggro.size() * (sizeof(aggro::SavedSource) + 2 * sizeof(aggro::EntryRecord));
  }
  return total;
}

}  // namespace aggroscope::sim
