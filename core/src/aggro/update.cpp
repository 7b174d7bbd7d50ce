// The manager's part of a frame (A15), and decay (A12, A13).
#include <algorithm>

#include "take.hpp"

namespace aggroscope::aggro {

void Manager::Update(Ticks now) {
  removeDangling();
  Agenda& agenda = state_.agenda;
  agenda.beginPass(graph(), now);
  NodeIndex announced = kNoIndex;
  for (NodeIndex node = agenda.next(graph()); node != kNoIndex; node = agenda.next(graph())) {
    if (const NodeIndex soon = agenda.upcoming();
        std::exchange(announced, soon) != soon && soon != kNoIndex) {
      host_.willLocate(graph()[soon].id);
      for (const Entry& entry : graph()[soon].entries) host_.willLocate(entry.target);
    }
    visit(node, now);
  }
  agenda.endPass(graph());
}

void Manager::removeDangling() {
  std::vector<Agenda::Visit> gone;
  for (const Agenda::Visit& visit : state_.agenda.awake()) {
    if (!host_.locate(visit.id)) gone.push_back(visit);
  }
  std::sort(gone.begin(), gone.end());
  for (const auto& [id, node] : gone) {
    if (!graph()[node].entries.empty() || !graph()[node].holders.empty()) host_.onDangling(id);
  }
  for (const auto& [id, node] : gone) removeEntity(id);
}

void Manager::visit(NodeIndex node, Ticks now) {
  const bool wasAwake = std::exchange(graph()[node].awake, false);
  if (!decay(node, now)) state_.agenda.foundNothingDue(graph(), node);
  Node& source = graph()[node];
  if (!wasAwake && !source.awake) return;
  if (!host_.locate(source.id)) {
    // An override destroyed it during this update. The next one clears up after it.
    if (!source.entries.empty() || !source.holders.empty()) state_.agenda.wake(graph(), node);
    return;
  }

  const Entry* top = topOf(source.entries);
  const EntityId topTarget = top == nullptr ? EntityId::Invalid : top->target;
  if (std::exchange(source.lastTopTarget, topTarget) != topTarget)
    host_.onTopTargetChanged(source.id, topTarget);
  fireDeferred(node);
  steerChase(node);
}

/// Returns whether any entry was due.
bool Manager::decay(NodeIndex node, Ticks now) {
  const EntityId source = graph()[node].id;
  // Asking where all the targets are before using any lets the waits for the host's memory overlap.
  dueEntries_.clear();
  for (Entry& entry : graph()[node].entries) {
    if (now - entry.lastDecay >= kTicksPerMinute) dueEntries_.emplace_back(entry, host_);
  }
  if (dueEntries_.empty()) return false;

  const std::optional<Vec3> from = host_.locate(source);
  bool changed = false;
  bool emptied = false;
  for (const auto& [entry, to] : dueEntries_) {
    const std::int64_t minutes = (now - entry->lastDecay) / kTicksPerMinute;
    entry->lastDecay += minutes * kTicksPerMinute;
    if (from && to) {
      changed |= decayEntry(source, *entry, minutes, *from, *to);
      emptied |= entry->buckets.empty();
    } else {
      wake(from ? entry->target : source);
    }
  }
  if (changed) settle(node, emptied && dropEmptyEntries(node));
  return true;
}

/// Returns whether it took anything.
inline bool Manager::decayEntry(EntityId source, Entry& entry, std::int64_t minutes, const Vec3& from,
                                const Vec3& to) {
  const double rate = GetSetting().decayPerMinute * decayMultiplier(distance(from, to));
  const std::int32_t amount = roundAmount(rate);
  const auto isAnyLeashed = [&] {
    for (const Bucket& bucket : entry.buckets) {
      if (isLeashed(bucket, from)) return true;
    }
    return false;
  };
  // The two kinds of decay compete for the same buckets, so they take turns. Alone, minutes can be merged.
  std::int64_t left = minutes;
  for (; left > 0 && isAnyLeashed(); --left) {
    const std::int32_t extra = roundAmount(rate * GetSetting().originLeashDecayMultiplier) - amount;
    if (extra <= 0) break;
    takeOldestFirst(source, entry, amount, Reduction::Decay);
    takeOldestFirst(source, entry, extra, Reduction::Leash, &from);
  }
  takeOldestFirst(source, entry, amount * left, Reduction::Decay);
  return amount > 0 || left < minutes;
}

double Manager::decayMultiplier(double distanceToTarget) const {
  const Settings& settings = GetSetting();
  if (distanceToTarget <= settings.nearDistance) return settings.nearDecayMultiplier;
  if (distanceToTarget >= settings.farDistance) return settings.farDecayMultiplier;
  const double share =
      (distanceToTarget - settings.nearDistance) / (settings.farDistance - settings.nearDistance);
  return settings.nearDecayMultiplier + (settings.farDecayMultiplier - settings.nearDecayMultiplier) * share;
}

bool Manager::isLeashed(const Bucket& bucket, const Vec3& sourcePosition) const {
  return reason(bucket.reason).useOriginLeashDecay &&
         distance(bucket.origin, sourcePosition) >= GetSetting().originLeashDistance;
}

}  // namespace aggroscope::aggro
