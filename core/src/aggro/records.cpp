// Portable copies of the manager's state, out and in.
#include <limits>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/base/limits.hpp"

namespace aggroscope::aggro {
namespace {

void require(bool holds, EntityId source, std::string_view fault) {
  if (!holds)
    throw Error(concat("The aggro of entity ", toNumber(source), " cannot be loaded: ", fault, "."));
}

}  // namespace

EntryRecord Manager::recordOf(const Entry& entry) const {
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
          .walkBackLocation = node.walkBackCaptured ? node.walkBack : Vec3(),
          .walkBackCaptured = node.walkBackCaptured};
}

std::vector<EntryRecord> Manager::GetEntries(EntityId source) const {
  std::vector<EntryRecord> records;
  for (const Entry& entry : entriesOf(source)) records.push_back(recordOf(entry));
  return records;
}

std::optional<EntryRecord> Manager::GetTopEntry(EntityId source) const {
  const Entry* top = topOf(entriesOf(source));
  return top == nullptr ? std::nullopt : std::optional(recordOf(*top));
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
  return graph()[node].walkBack;
}

void Manager::load(const Settings& settings, std::span<const SavedSource> sources) {
  State loaded{.settings = settings, .graph = {}, .agenda = {}};
  for (const SavedSource& saved : sources) {
    const NodeIndex index = loaded.graph.findOrAdd(saved.id);
    require(!loaded.graph[index].awake, saved.id, "it is listed twice");
    loadInto(loaded, index, saved);
  }
  // The targets too, in case one of them is gone.
  for (const NodeIndex index : loaded.graph.all()) loaded.agenda.wake(loaded.graph, index);
  state_ = std::move(loaded);
  if (observer_ != nullptr) observer_->stateReplaced();
}

void Manager::loadSource(const SavedSource& saved) {
  State trial;  // A bad record is found here, before anything has changed.
  loadInto(trial, trial.graph.findOrAdd(saved.id), saved);

  const NodeIndex index = graph().findOrAdd(saved.id);
  std::vector<NodeIndex> oldTargets;
  while (!graph()[index].entries.empty()) {
    oldTargets.push_back(graph().removeEntry(index, graph()[index].entries.back()));
  }
  loadInto(state_, index, saved);
  for (const NodeIndex target : oldTargets) {
    if (graph()[target].holders.empty()) state_.agenda.reviewLater(target);
  }
  if (observer_ != nullptr) observer_->stateReplaced();
}

/// The node must have no entries.
void Manager::loadInto(State& state, NodeIndex index, const SavedSource& saved) const {
  require(saved.id != EntityId::Invalid, saved.id, "its id is the invalid one");
  require(std::ssize(saved.aggro.entries) <= limits::kTargetsPerSource, saved.id, "it has too many entries");
  state.agenda.wake(state.graph, index);
  for (const EntryRecord& record : saved.aggro.entries) loadEntry(state, index, record);

  Node& node = state.graph[index];
  node.lastTopTarget = saved.lastTopTarget;
  node.autonomyBlocked = saved.autonomyBlocked;
  node.walkBack = saved.aggro.walkBackLocation;
  node.walkBackCaptured = saved.aggro.walkBackCaptured;
  node.walkingBack = node.walkBackCaptured && node.entries.empty();
}

void Manager::loadEntry(State& state, NodeIndex node, const EntryRecord& record) const {
  const EntityId source = state.graph[node].id;
  const EntityId target = record.targetEntityId;
  const auto knownReason = [&](const std::string& name) {
    const ReasonId id = findReason(name);
    if (id == ReasonId::None) require(false, source, concat("the Aggro table has no reason ", quote(name)));
    return id;
  };
  require(target != source && target != EntityId::Invalid, source, "an entry is on itself or on nobody");
  require(state.graph[node].entryOn(target) == nullptr, source, "two entries have one target");
  require(!record.chasingActionRunning || state.graph[node].chasedEntry() == nullptr, source,
          "it has two chases");
  require(!record.reasons.empty(), source, "an entry has no reasons");
  require(record.lastDecayGameTimeTicks >= 0, source, "a time is negative");

  Entry& entry = state.graph.addEntry(node, target);
  for (const BucketRecord& bucket : record.reasons) {
    const ReasonId id = knownReason(bucket.reason);
    require(entry.bucketOf(id) == nullptr, source, "an entry has one reason twice");
    require(bucket.value > 0 && bucket.value <= std::numeric_limits<std::int32_t>::max() - entry.total(),
            source, "a value is out of range");
    entry.buckets.add({bucket.value, id, bucket.lastUpdateGameTimeTicks, bucket.originLocation});
  }
  entry.lastDecay = record.lastDecayGameTimeTicks;
  entry.arrivalFired = record.arrivalFired;
  entry.chaseRunning = record.chasingActionRunning;
  entry.userAborted = record.userAborted;
  if (record.arrivalDeferred) entry.deferredReason = knownReason(record.deferredReason);
  if (entry.chaseRunning) state.graph[node].chasedReason = entry.topReason();
  state.agenda.scheduleDecay(state.graph, node, entry.lastDecay);
}

}  // namespace aggroscope::aggro
