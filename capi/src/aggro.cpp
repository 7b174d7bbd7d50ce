// The functions of the aggro manager and of its recorder.
#include <cmath>
#include <functional>
#include <string>
#include <utility>

#include "aggro_handle.hpp"
#include "aggroscope/aggro/save_bytes.hpp"
#include "aggroscope/base/error.hpp"
#include "boundary.hpp"

using namespace aggroscope;
using namespace aggroscope::capi;

namespace {

/// The settings that are plain amounts, on both sides.
constexpr std::pair<double ags_aggro_settings::*, double aggro::Settings::*> kAmounts[] = {
    {&ags_aggro_settings::decay_per_minute, &aggro::Settings::decayPerMinute},
    {&ags_aggro_settings::near_distance, &aggro::Settings::nearDistance},
    {&ags_aggro_settings::near_decay_multiplier, &aggro::Settings::nearDecayMultiplier},
    {&ags_aggro_settings::far_distance, &aggro::Settings::farDistance},
    {&ags_aggro_settings::far_decay_multiplier, &aggro::Settings::farDecayMultiplier},
    {&ags_aggro_settings::origin_leash_distance, &aggro::Settings::originLeashDistance},
    {&ags_aggro_settings::origin_leash_decay_multiplier, &aggro::Settings::originLeashDecayMultiplier},
    {&ags_aggro_settings::offset_distance, &aggro::Settings::offsetDistance},
    {&ags_aggro_settings::target_switch_ratio, &aggro::Settings::targetSwitchRatio},
};

aggro::Settings aggroSettingsFrom(const ags_aggro_settings* source) {
  const ags_aggro_settings theirs = givenStruct(source);
  aggro::Settings ours{.maxAggro = theirs.max_aggro, .maxTargetsPerSource = theirs.max_targets_per_source};
  for (const auto& [from, to] : kAmounts) ours.*to = theirs.*from;
  requireNo(problemWith(ours));
  if (!theirs.chases) ours.chaseInteractionBagId.clear();
  if (theirs.picks_up) ours.autoPickupInteractionBagId = "Aggro_Pickup";
  return ours;
}

std::vector<aggro::Reason> reasonsFrom(std::span<const ags_reason> rows) {
  std::vector<aggro::Reason> reasons;
  for (const ags_reason& row : rows) {
    requireKnownSize<ags_reason>(row.size);
    require(!isNone(givenText(row.id)), "A reason has no id.");
    require(row.disposition >= AGS_HOSTILE && row.disposition <= AGS_FRIENDLY,
            "A disposition must be AGS_HOSTILE, AGS_NEUTRAL or AGS_FRIENDLY.");
    require(std::isfinite(row.offset_distance_override), "offset_distance_override is not finite.");
    reasons.push_back({.id = row.id,
                       .autoChase = row.auto_chase != 0,
                       .disposition = static_cast<aggro::Disposition>(row.disposition),
                       .possessManualControl = row.possess_manual_control != 0,
                       .useOriginLeashDecay = row.use_origin_leash_decay != 0,
                       .offsetDistanceOverride = row.offset_distance_override,
                       .onTriggeredEmotionId = std::string(givenText(row.emotion)),
                       .autoPickupId = std::string(givenText(row.pickup))});
  }
  return reasons;
}

uint32_t flagsOf(const aggro::Entry& entry) {
  return (entry.chaseRunning ? AGS_ENTRY_CHASING : 0) | (entry.arrivalFired ? AGS_ENTRY_ARRIVAL_FIRED : 0) |
         (entry.arrivalDeferred() ? AGS_ENTRY_ARRIVAL_DEFERRED : 0) |
         (entry.userAborted ? AGS_ENTRY_ABORTED : 0);
}

using Inside = AggroHandle::Inside;

/// Runs `work(manager)`. In the middle of its own work the manager holds references that a change would
/// spoil.
ags_status change(ags_aggro* aggro, auto work) {
  return guarded([&] {
    require(given(aggro).inside != Inside::Manager,
            "Of the callbacks, only fire_arrival may change the manager.");
    const ScopedValue working(aggro->inside, Inside::Manager);
    work(aggro->manager);
  });
}

/// The same for work that frees what a call under way still needs.
ags_status changeBetweenCalls(ags_aggro* aggro, auto work) {
  const ags_status status = guarded([&] {
    require(given(aggro).inside == Inside::Nothing,
            "A callback may not update, load or destroy the manager, or start or stop its recorder.");
  });
  return status == AGS_OK ? change(aggro, work) : status;
}

}  // namespace

ags_status ags_aggro_settings_init(ags_aggro_settings* settings, size_t size) {
  return guarded([&] {
    const aggro::Settings ours;
    ags_aggro_settings theirs{.max_aggro = ours.maxAggro,
                              .max_targets_per_source = ours.maxTargetsPerSource,
                              .chases = !isNone(ours.chaseInteractionBagId),
                              .picks_up = !isNone(ours.autoPickupInteractionBagId)};
    for (const auto& [to, from] : kAmounts) theirs.*to = ours.*from;
    giveStruct(theirs, settings, size);
  });
}

ags_status ags_reason_init(ags_reason* reason, size_t size) {
  return guarded([&] {
    const aggro::Reason row;
    giveStruct({.offset_distance_override = row.offsetDistanceOverride,
                .disposition = static_cast<int32_t>(row.disposition),
                .auto_chase = row.autoChase,
                .possess_manual_control = row.possessManualControl,
                .use_origin_leash_decay = row.useOriginLeashDecay},
               reason, size);
  });
}

ags_status ags_aggro_create(const ags_aggro_host* host, const ags_aggro_settings* settings,
                            const ags_reason* reasons, size_t reason_count, ags_aggro** aggro) {
  return guarded([&] {
    given(aggro) = nullptr;
    const ags_aggro_host game = givenStruct(host);
    require(game.now && game.locate && game.start_chase && game.end_chase && game.fire_arrival,
            "The host needs now, locate, start_chase, end_chase and fire_arrival.");
    *aggro = new ags_aggro(game, settings ? aggroSettingsFrom(settings) : aggro::Settings(),
                           reasons ? reasonsFrom({reasons, reason_count}) : aggro::starterReasons());
  });
}

ags_status ags_aggro_destroy(ags_aggro* aggro) {
  if (aggro == nullptr) return AGS_OK;
  // The recorder's last lines go to a callback too.
  const ags_status status = changeBetweenCalls(aggro, [&](aggro::Manager&) { aggro->recorder.reset(); });
  if (status != AGS_INVALID_ARGUMENT) delete aggro;
  return status;
}

ags_status ags_aggro_set_settings(ags_aggro* aggro, const ags_aggro_settings* settings) {
  return change(aggro, [&](aggro::Manager& manager) { manager.setSettings(aggroSettingsFrom(settings)); });
}

ags_status ags_aggro_update(ags_aggro* aggro) {
  return changeBetweenCalls(aggro, [&](aggro::Manager& manager) { manager.Update(aggro->now()); });
}

ags_status ags_aggro_add(ags_aggro* aggro, ags_entity source, ags_entity target, int32_t value,
                         const char* reason, ags_bool* accepted) {
  return change(aggro, [&](aggro::Manager& manager) {
    giveIfAsked(accepted, manager.AddAggro(EntityId{source}, EntityId{target}, value, givenText(reason)));
  });
}

ags_status ags_aggro_add_batch(ags_aggro* aggro, const ags_addition* additions, size_t count,
                               size_t* accepted) {
  return change(aggro, [&](aggro::Manager& manager) {
    std::vector<aggro::Addition> batch;
    batch.reserve(count);
    for (const auto& [source, target, reason, value] : givenList(additions, count)) {
      batch.push_back({EntityId{source}, EntityId{target}, value, givenText(reason)});
    }
    giveIfAsked(accepted, manager.AddAggroBatch(batch));
  });
}

ags_status ags_aggro_decrease(ags_aggro* aggro, ags_entity source, ags_entity target, const char* reason,
                              int32_t value) {
  return change(aggro, [&](aggro::Manager& manager) {
    if (target == AGS_NO_ENTITY)
      return manager.DecreaseAggroByReason(EntityId{source}, givenText(reason), value);
    manager.DecreaseAggroByTargetReason(EntityId{source}, EntityId{target}, givenText(reason), value);
  });
}

ags_status ags_aggro_remove(ags_aggro* aggro, ags_entity source, ags_entity target) {
  return change(aggro, [&](aggro::Manager& manager) {
    if (target == AGS_NO_ENTITY) return manager.RemoveAggro(EntityId{source});
    manager.RemoveAggroForTarget(EntityId{source}, EntityId{target});
  });
}

ags_status ags_aggro_clear_targeting(ags_aggro* aggro, ags_entity target, const char* reason) {
  return change(aggro, [&](aggro::Manager& manager) {
    manager.ClearAggroTargetingMe(EntityId{target}, givenText(reason));
  });
}

ags_status ags_aggro_chase_arrived(ags_aggro* aggro, ags_entity source, ags_entity target) {
  return change(aggro, [&](aggro::Manager& manager) {
    manager.NotifyChaseArrived(EntityId{source}, EntityId{target});
  });
}

ags_status ags_aggro_chase_finished(ags_aggro* aggro, ags_entity source) {
  return change(aggro, [&](aggro::Manager& manager) { manager.NotifyChaseFinished(EntityId{source}); });
}

ags_status ags_aggro_chase_aborted(ags_aggro* aggro, ags_entity source) {
  return change(aggro, [&](aggro::Manager& manager) { manager.NotifyChaseAbortedByUser(EntityId{source}); });
}

ags_status ags_aggro_entity_removed(ags_aggro* aggro, ags_entity entity) {
  return change(aggro, [&](aggro::Manager& manager) { manager.OnEntityRemoved(EntityId{entity}); });
}

ags_status ags_aggro_wake(ags_aggro* aggro, ags_entity entity) {
  return change(aggro, [&](aggro::Manager& manager) { manager.wake(EntityId{entity}); });
}

ags_status ags_aggro_forget_walk_back(ags_aggro* aggro, ags_entity source) {
  return change(aggro, [&](aggro::Manager& manager) { manager.forgetWalkBack(EntityId{source}); });
}

ags_status ags_aggro_forget_pickups(ags_aggro* aggro, ags_entity source) {
  return change(aggro, [&](aggro::Manager& manager) { manager.forgetPickupDecisions(EntityId{source}); });
}

ags_status ags_aggro_top_target(const ags_aggro* aggro, ags_entity source, ags_entity* target) {
  return guarded([&] { given(target) = toNumber(given(aggro).manager.GetTopTarget(EntityId{source})); });
}

ags_status ags_aggro_is_hostile(const ags_aggro* aggro, ags_entity source, ags_entity target,
                                ags_bool* hostile) {
  return guarded([&] {
    given(hostile) = given(aggro).manager.HasHostileAggroTarget(EntityId{source}, EntityId{target});
  });
}

ags_status ags_aggro_entries(const ags_aggro* aggro, ags_entity source, ags_entry* entries, size_t capacity,
                             size_t* count) {
  return guarded([&] {
    const auto& manager = given(aggro).manager;
    giveList(manager.entriesOf(EntityId{source}), entries, capacity, count, [&](const aggro::Entry& entry) {
      // A callback may ask while an entry is being emptied.
      const char* reason = entry.buckets.empty() ? "None" : manager.reason(entry.topReason()).id.c_str();
      return ags_entry{toNumber(entry.target), reason, entry.total(), flagsOf(entry)};
    });
  });
}

ags_status ags_aggro_buckets(const ags_aggro* aggro, ags_entity source, ags_entity target,
                             ags_bucket* buckets, size_t capacity, size_t* count) {
  return guarded([&] {
    const auto& manager = given(aggro).manager;
    const aggro::Entry* entry = manager.findEntry(EntityId{source}, EntityId{target});
    const aggro::Buckets none;
    giveList(entry == nullptr ? none : entry->buckets, buckets, capacity, count,
             [&](const aggro::Bucket& bucket) {
               return ags_bucket{manager.reason(bucket.reason).id.c_str(), bucket.value};
             });
  });
}

ags_status ags_aggro_holders(const ags_aggro* aggro, ags_entity target, ags_entity* holders, size_t capacity,
                             size_t* count) {
  return guarded([&] {
    giveList(given(aggro).manager.holdersOf(EntityId{target}), holders, capacity, count, toNumber);
  });
}

ags_status ags_aggro_save(const ags_aggro* aggro, uint8_t* bytes, size_t capacity, size_t* count) {
  return guarded([&] { giveList(saveBytes(given(aggro).manager), bytes, capacity, count, std::identity()); });
}

ags_status ags_aggro_load(ags_aggro* aggro, const uint8_t* bytes, size_t count) {
  return changeBetweenCalls(aggro, [&](aggro::Manager& manager) {
    const std::string problem = loadBytes(manager, givenList(bytes, count));
    if (!problem.empty()) throw Error(problem);
  });
}

ags_status ags_recorder_start(ags_aggro* aggro, const ags_recorder_host* host) {
  return changeBetweenCalls(aggro, [&](aggro::Manager& manager) {
    const ags_recorder_host game = givenStruct(host);
    require(game.write != nullptr, "The recorder's host needs write.");
    require(std::isfinite(game.rate) && game.rate >= 0, "The rate must not be negative or infinite.");
    require(aggro->recorder == nullptr, "This manager is being recorded already.");

    aggro::RecorderOptions options{.source = std::string(givenText(game.source))};
    if (game.rate > 0) options.rate = game.rate;
    if (game.name_of) {
      options.nameOf = [game](EntityId id) {
        return std::string(givenText(game.name_of(game.user, toNumber(id))));
      };
    }
    if (game.facing_of)
      options.facingOf = [game](EntityId id) { return game.facing_of(game.user, toNumber(id)); };
    const auto write = [game](std::string_view lines) { game.write(game.user, lines.data(), lines.size()); };
    aggro->recorder = std::make_unique<aggro::Recorder>(manager, write, std::move(options));
  });
}

ags_status ags_recorder_stop(ags_aggro* aggro) {
  return changeBetweenCalls(aggro, [&](aggro::Manager& /*manager*/) { aggro->recorder.reset(); });
}

ags_status ags_recorder_track(ags_aggro* aggro, ags_entity entity) {
  return change(aggro, [&](aggro::Manager& /*manager*/) {
    if (aggro->recorder) aggro->recorder->track(EntityId{entity});
  });
}

ags_status ags_recorder_note(ags_aggro* aggro, const char* text) {
  return change(aggro, [&](aggro::Manager& /*manager*/) {
    if (aggro->recorder) aggro->recorder->note(givenText(text));
  });
}

ags_status ags_recorder_flush(ags_aggro* aggro) {
  return change(aggro, [&](aggro::Manager& /*manager*/) {
    if (aggro->recorder) aggro->recorder->flush();
  });
}
