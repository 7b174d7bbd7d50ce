// Portable copies of the manager's state, out and in.
#include <limits>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/error.hpp"

namespace aggroscope::aggro {
namespace {

/// Beyond this, sums of times could overflow.
constexpr Ticks kLatestTime = kNever / 2;

/// Puts the fault, if there is one, into a sentence, and returns whether there was.
bool explain(const std::string& fault, EntityId source, std::string& problem) {
  if (fault.empty()) return false;
  problem = concat("The aggro of entity ", toNumber(source), " cannot be loaded: ", fault, ".");
  return true;
}

}  // namespace

EntryRecord Manager::recordOf(EntityId source, const Entry& entry) const {
  EntryRecord record;
  record.targetEntityId = entry.target;
  for (const Bucket& bucket : entry.buckets) {
    record.reasons.push_back({reason(bucket.reason).id, bucket.value, bucket.lastUpdate, bucket.origin});
  }
  record.lastDecayGameTimeTicks = entry.lastDecay;
  record.arrivalFired = entry.arrivalFired;
  record.arrivalDeferred = entry.arrivalDeferred();
  record.chasingActionRunning = entry.chaseRunning;
  record.userAborted = entry.userAborted;
  record.pickupDecisionMade = entry.pickupDecisionMade;
  if (entry.pickupDecisionMade) record.pickupTargetEntityId = graph().pickupOf(source, entry.target);
  record.total = entry.total();
  record.topReason = reason(entry.topReason()).id;
  if (entry.arrivalDeferred()) record.deferredReason = reason(entry.deferredReason).id;
  return record;
}

SourceRecord Manager::recordOf(EntityId source) const {
  const NodeIndex index = graph().find(source);
  if (index == kNoIndex) return {};
  const Node& node = graph()[index];
  const Entry* top = topOf(node.entries);
  return {.entries = GetEntries(source),
          .topEntryIndexCache = top == nullptr ? -1 : static_cast<std::int32_t>(top - node.entries.data()),
          .walkBackLocation = node.walkBackCaptured ? graph().cold(index).walkBack : Vec3(),
          .walkBackCaptured = node.walkBackCaptured};
}

std::vector<EntryRecord> Manager::GetEntries(EntityId source) const {
  std::vector<EntryRecord> records;
  for (const Entry& entry : entriesOf(source)) {
    // A callback may ask while an entry is being made or emptied.
    if (!entry.buckets.empty()) records.push_back(recordOf(source, entry));
  }
  return records;
}

std::optional<EntryRecord> Manager::GetTopEntry(EntityId source) const {
  const Entry* top = topOf(entriesOf(source));
  return top == nullptr ? std::nullopt : std::optional(recordOf(source, *top));
}

std::vector<std::pair<EntityId, SourceRecord>> Manager::ActiveAggros() const {
  std::vector<std::pair<EntityId, SourceRecord>> sources;
  for (const NodeIndex index : graph().all()) {
    const Node& node = graph()[index];
    if (!node.entries.empty()) sources.emplace_back(node.id, recordOf(node.id));
  }
  return sources;
}

std::vector<SavedSource> Manager::save() const {
  std::vector<SavedSource> sources;
  for (const NodeIndex index : graph().all()) {
    const Node& node = graph()[index];
    if (!node.entries.empty() || node.walkBackCaptured || node.autonomyBlocked ||
        node.lastTopTarget != EntityId::Invalid) {
      sources.push_back({node.id, recordOf(node.id), node.lastTopTarget, node.autonomyBlocked});
    }
  }
  return sources;
}

std::optional<Vec3> Manager::walkBackOf(EntityId source) const {
  const NodeIndex node = graph().find(source);
  if (node == kNoIndex || !graph()[node].walkBackCaptured) return std::nullopt;
  return graph().cold(node).walkBack;
}

void Manager::load(const Settings& settings, std::span<const SavedSource> sources) {
  if (std::string problem; !tryLoad(settings, sources, problem)) throwError(problem);
}

void Manager::loadSource(const SavedSource& saved) {
  if (std::string problem; !tryLoadSource(saved, problem)) throwError(problem);
}

bool Manager::tryLoad(const Settings& settings, std::span<const SavedSource> sources, std::string& problem) {
  AGGROSCOPE_ASSERT(isBetweenCalls(), "A callback or an override may not replace the state");
  State loaded{.settings = settings, .graph = {}, .agenda = {}};
  for (const SavedSource& saved : sources) {
    const NodeIndex known = loaded.graph.find(saved.id);
    const bool isTwin = known != kNoIndex && loaded.graph[known].awake;
    const std::string fault = isTwin ? "it is listed twice" : loadInto(loaded, saved);
    if (explain(fault, saved.id, problem)) return false;
  }
  // The targets too, in case one of them is gone.
  for (const NodeIndex index : loaded.graph.all()) loaded.agenda.wake(loaded.graph, index);
  state_ = std::move(loaded);
  decayTable_.clear();
  if (observer_ != nullptr) observer_->stateReplaced();
  return true;
}

bool Manager::tryLoadSource(const SavedSource& saved, std::string& problem) {
  State trial;  // A bad record is found here, before anything has changed.
  if (explain(loadInto(trial, saved), saved.id, problem)) return false;

  const NodeIndex index = graph().findOrAdd(saved.id);
  std::vector<NodeIndex> oldTargets;
  while (!graph()[index].entries.empty()) {
    oldTargets.push_back(graph().removeEntry(index, graph()[index].entries.back()));
  }
  loadInto(state_, saved);
  for (const NodeIndex target : oldTargets) {
    if (graph().cold(target).holders.empty()) state_.agenda.reviewLater(target);
  }
  if (observer_ != nullptr) observer_->stateReplaced();
  return true;
}

/// The source must have no entries.
std::string Manager::loadInto(State& state, const SavedSource& saved) const {
  if (saved.id == EntityId::Invalid) return "its id is the invalid one";
  if (std::ssize(saved.aggro.entries) > limits::kTargetsPerSource) return "it has too many entries";
  const NodeIndex index = state.graph.findOrAdd(saved.id);
  state.agenda.wake(state.graph, index);
  for (const EntryRecord& record : saved.aggro.entries) {
    if (std::string fault = loadEntry(state, index, record); !fault.empty()) return fault;
  }

  Node& node = state.graph[index];
  node.lastTopTarget = saved.lastTopTarget;
  node.autonomyBlocked = saved.autonomyBlocked;
  state.graph.cold(index).walkBack = saved.aggro.walkBackLocation;
  node.walkBackCaptured = saved.aggro.walkBackCaptured;
  node.walkingBack = node.walkBackCaptured && node.entries.empty();
  return {};
}

std::string Manager::loadEntry(State& state, NodeIndex node, const EntryRecord& record) const {
  const EntityId source = state.graph[node].id;
  const EntityId target = record.targetEntityId;
  const auto unknown = [](const std::string& name) {
    return concat("the Aggro table has no reason ", quote(name));
  };
  if (target == source || target == EntityId::Invalid) return "an entry is on itself or on nobody";
  if (state.graph[node].entryOn(target) != nullptr) return "two entries have one target";
  if (record.chasingActionRunning && state.graph[node].chasedEntry() != nullptr) return "it has two chases";
  if (record.reasons.empty()) return "an entry has no reasons";
  if (record.lastDecayGameTimeTicks < 0) return "a time is negative";
  if (record.lastDecayGameTimeTicks > kLatestTime) return "a time is out of range";

  Entry& entry = state.graph.addEntry(node, target);
  for (const BucketRecord& bucket : record.reasons) {
    const ReasonId id = findReason(bucket.reason);
    if (id == ReasonId::None) return unknown(bucket.reason);
    if (entry.bucketOf(id) != nullptr) return "an entry has one reason twice";
    if (bucket.value <= 0 || bucket.value > std::numeric_limits<std::int32_t>::max() - entry.total()) {
      return "a value is out of range";
    }
    entry.buckets.add({bucket.value, id, bucket.lastUpdateGameTimeTicks, bucket.originLocation});
  }
  entry.lastDecay = record.lastDecayGameTimeTicks;
  entry.arrivalFired = record.arrivalFired;
  entry.chaseRunning = record.chasingActionRunning;
  entry.userAborted = record.userAborted;
  entry.pickupDecisionMade = record.pickupDecisionMade;
  if (entry.pickupDecisionMade) state.graph.setPickup(source, target, record.pickupTargetEntityId);
  if (record.arrivalDeferred) entry.deferredReason = findReason(record.deferredReason);
  if (record.arrivalDeferred != entry.arrivalDeferred()) return unknown(record.deferredReason);
  if (entry.chaseRunning) state.graph[node].chasedReason = entry.topReason();
  state.agenda.scheduleDecay(state.graph, node, entry.lastDecay);
  return {};
}

}  // namespace aggroscope::aggro
