// The types of the two managers, under the game's names.
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "rules.hpp"

namespace aggroscope::sim {

Type describe(Tag<aggro::Settings> /*tag*/) {
  using S = aggro::Settings;
  return record<S>(
      "UB1AggroDataAsset",
      {{&S::maxAggro, "MaxAggro", "The most that one entry can total.", {.min = 1}},
       {&S::maxTargetsPerSource,
        "MaxTargetsPerSource",
        "How many entries one source can hold.",
        {.min = 1, .max = limits::kTargetsPerSource}},
       {&S::decayPerMinute, "DecayPerMinute", "What an entry loses each game minute, before the multipliers.",
        kAmount},
       {&S::nearDistance, "NearDistance",
        "Up to this many cm from its target, an entry decays at the near rate.", kAmount},
       {&S::nearDecayMultiplier, "NearDecayMultiplier", "Multiplies decay near the target.", kAmount},
       {&S::farDistance, "FarDistance", "From this many cm on, an entry decays at the far rate.", kAmount},
       {&S::farDecayMultiplier, "FarDecayMultiplier", "Multiplies decay far from the target.", kAmount},
       {&S::originLeashDistance, "OriginLeashDistance",
        "A leashed reason decays faster this many cm from where it began.", kAmount},
       {&S::originLeashDecayMultiplier, "OriginLeashDecayMultiplier", "Multiplies decay beyond the leash.",
        kAmount},
       {&S::offsetDistance, "OffsetDistance", "A chaser arrives within this many cm of its target.", kAmount},
       {&S::pathRefreshIntervalGameMinutes, "PathRefreshIntervalGameMinutes",
        "How often a chaser may aim again.", kAmount},
       {&S::targetMoveThresholdCm, "TargetMoveThresholdCm",
        "How far the target must have moved for a chaser to aim again.", kAmount},
       {&S::chaseInteractionBagId, "ChaseInteractionBagId", "None switches chasing off.", kName},
       {&S::autoPickupInteractionBagId, "AutoPickupInteractionBagId",
        "None switches picking up off. Any other name switches it on.", kName},
       {&S::autoPickupWorldSearchRadiusCm, "AutoPickupWorldSearchRadiusCm",
        "How far a chaser looks for an object on the ground.", kAmount},
       {&S::targetSwitchRatio,
        "TargetSwitchRatio",
        "Ours. A running chase keeps its target until a rival's total passes this multiple of it. 0 is off.",
        {.min = 0, .max = kMaxAmount, .ours = true}}});
}

Type describe(Tag<aggro::Disposition> /*tag*/) {
  using D = aggro::Disposition;
  return enumeration<D>("EB1AggroDisposition",
                        {{D::Hostile, "Hostile"}, {D::Neutral, "Neutral"}, {D::Friendly, "Friendly"}});
}

Type describe(Tag<aggro::Reason> /*tag*/) {
  using R = aggro::Reason;
  return record<R>(
      "FB1AggroTableRow",
      {{&R::id, "Id", "The reason that AddAggro names.", kRowId},
       {&R::comment, "Comment", "A note for people."},
       {&R::autoChase, "bAutoChase", "True starts a chase; false fires at once, where the source stands."},
       {&R::disposition, "Disposition", "Only Hostile counts for HasHostileAggroTarget."},
       {&R::possessManualControl, "bPossessManualControl", "A possessed source starts nothing by itself."},
       {&R::useOriginLeashDecay, "bUseOriginLeashDecay", "Decays faster far from where it began."},
       {&R::offsetDistanceOverride,
        "OffsetDistanceOverride",
        "The arrival distance in cm; 0 or less means the setting.",
        {.max = kMaxAmount}},
       {&R::onArrivedInteractionId,
        "OnArrivedInteractionId",
        "The interaction that an arrival runs.",
        {.names = "Interaction"}},
       {&R::onArrivedScriptIds,
        "OnArrivedScriptIdList",
        "The scripts that an arrival runs, in order.",
        {.names = "Script"}},
       {&R::onArrivedHowlingId,
        "OnArrivedHowlingId",
        "The howling that an arrival sends out.",
        {.names = "Howling"}},
       {&R::onTriggeredEmotionId, "OnTriggeredEmotionId", "The emotion that the source takes on.", kName},
       {&R::autoPickupId, "AutoPickupId", "What a chaser picks up on its way.", {.names = "AutoPickup"}}});
}

Type describe(Tag<aggro::BucketRecord> /*tag*/) {
  using B = aggro::BucketRecord;
  return record<B>(
      "FB2AggroReasonBucket",
      {{&B::reason, "Reason", "A row of the Aggro table.", {.names = "Aggro"}},
       {&B::value, "Value", "What this reason contributes."},
       {&B::lastUpdateGameTimeTicks, "LastUpdateGameTimeTicks", "When it was last added to.", kTime},
       {&B::originLocation, "OriginLocation", "Where the source stood when it was first added."},
       {&B::originCaptured, "bOriginCaptured", "Whether the origin was noted."}});
}

Type describe(Tag<aggro::EntryRecord> /*tag*/) {
  using E = aggro::EntryRecord;
  return record<E>(
      "FB2AggroEntry",
      {{&E::targetEntityId, "TargetEntityId", "Whom the aggro is on."},
       {&E::reasons, "Reasons", "From least to most recently added to."},
       {&E::lastDecayGameTimeTicks, "LastDecayGameTimeTicks", "It decays a game minute after this.", kTime},
       {&E::arrivalFired, "bArrivalFired", "It has arrived, and will not again until more aggro is added."},
       {&E::arrivalDeferred, "bArrivalDeferred", "An arrival waits for the source's hit reaction to end."},
       {&E::chasingActionRunning, "bChasingActionRunning", "The manager holds that it is being chased."},
       {&E::userAborted, "bUserAborted", "A user stopped the chase, which waits for more aggro."},
       {&E::pickupDecisionMade, "bPickupDecisionMade", "Whether to pick something up has been decided."},
       {&E::pickupTargetEntityId, "PickupTargetEntityId", "The object that was chosen, if any."},
       {&E::total, "Total", "Ours. The sum of its reasons.", {.ours = true}},
       {&E::topReason, "TopReason", "Ours. Its largest reason.", {.names = "Aggro", .ours = true}},
       {&E::deferredReason,
        "DeferredReason",
        "Ours. What a deferred arrival will fire.",
        {.names = "Aggro", .ours = true}}});
}

Type describe(Tag<aggro::SourceRecord> /*tag*/) {
  using S = aggro::SourceRecord;
  return record<S>("FB2AggroSourceState",
                   {{&S::entries, "Entries", "In order of creation."},
                    {&S::topEntryIndexCache, "TopEntryIndexCache", "The top entry's index, from 0."},
                    {&S::walkBackLocation, "WalkBackLocation", "Where its pursuit began."},
                    {&S::walkBackCaptured, "bWalkBackCaptured", "Whether it has a point to walk back to."}});
}

Type describe(Tag<EntityObject> /*tag*/) {
  Type type = describe(Tag<EntityId>());
  type.name = "FB2Entity";
  return type;
}

Type describe(Tag<pseudo::Level> /*tag*/) {
  using L = pseudo::Level;
  return enumeration<L>(
      "EB1SimulationLevel",
      {{L::Invalid, "Invalid"}, {L::SLOD0, "SLOD0"}, {L::SLOD1, "SLOD1"}, {L::SLOD2, "SLOD2"}});
}

Type describe(Tag<pseudo::EntityState> /*tag*/) {
  using S = pseudo::EntityState;
  return enumeration<S>("EntityState",
                        {{S::Simulate, "Simulate"}, {S::TimelineSimulateOnly, "TimelineSimulateOnly"}});
}

Type describe(Tag<pseudo::TaskType> /*tag*/) {
  using T = pseudo::TaskType;
  Type type = enumeration<T>(
      "TaskType", {{T::Timeline, "Timeline"}, {T::MobileMessage, "MobileMessage"}, {T::Invalid, "Invalid"}});
  type.open = true;  // A request with an invalid type is ignored with a warning, not refused (P9).
  return type;
}

Type describe(Tag<pseudo::TaskKey> /*tag*/) {
  using K = pseudo::TaskKey;
  return record<K>("FB2TimelineSimulateOnlyTaskKey", {{&K::entityId, "EntityId", "Whose task it is."},
                                                      {&K::type, "Type", "What it catches up on."}});
}

Type describe(Tag<pseudo::Task> /*tag*/) {
  return record<pseudo::Task>("FB2TickDisabledTask",
                              {{&pseudo::Task::triggerTicks, "TriggerTicks", "When it is due."}});
}

Type describe(Tag<pseudo::TaskRequest> /*tag*/) {
  using R = pseudo::TaskRequest;
  return record<R>("FB2TimelineSimulateOnlyRequestContext",
                   {{&R::entityId, "EntityId", "Whose task it is."},
                    {&R::type, "Type", "What it catches up on."},
                    {&R::triggerTicks, "TriggerTicks", "When it is due."}});
}

Type describe(Tag<pseudo::RestoreResult> /*tag*/) {
  using R = pseudo::RestoreResult;
  return record<R>(
      "RestoreResult",
      {{&R::count, "Count", "How many were turned on."},
       {&R::totalElapsedTicks, "OutTotalElapsedTicks", "The sum of their times since they were tracked."},
       {&R::maxElapsedTicks, "OutMaxElapsedTicks", "The longest of those times."}});
}

Type describe(Tag<SimulationSettings> /*tag*/) {
  using S = SimulationSettings;
  constexpr Rules kPositive{.max = kMaxAmount, .positive = true, .ours = true};
  constexpr Rules kCount{.min = 1, .ours = true};
  return record<S>(
      "SimulationSettings",
      {{&S::focus, "Focus", "The entity that simulation levels follow.", {.names = "Entity", .ours = true}},
       {&S::slod1Distance, "SLOD1Distance", "SLOD1 begins this many cm from the focus.", kPositive},
       {&S::slod2Distance, "SLOD2Distance", "SLOD2 begins this many cm from the focus.", kPositive},
       {&S::spreadOutMax, "SpreadOutMax", "An SLOD2 entity ticks once in this many steps.", {.min = 1}},
       {&S::tasksPerStep, "TasksPerStep", "How many tasks of parked entities a step looks at.", kCount},
       {&S::tickDisabledIntervalSeconds, "TickDisabledIntervalSeconds",
        "Real seconds between looks at the tick-disabled tasks.", kPositive},
       {&S::tickDisabledTasksPerUpdate, "TickDisabledTasksPerUpdate",
        "How many tick-disabled tasks one look takes in.", kCount},
       {&S::temporaryEnableSeconds, "TemporaryEnableSeconds",
        "Real seconds for which an entity with a boundary due may tick.", kPositive}});
}

}  // namespace aggroscope::sim
