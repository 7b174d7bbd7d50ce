// The manager's part of a frame (A15), and decay (A12, A13).
#include <utility>

#include "aggroscope/aggro/manager.hpp"
#include "read_ahead.hpp"

namespace aggroscope::aggro {
namespace {

bool isDue(const Entry& entry, Ticks now) { return now - entry.lastDecay >= kTicksPerMinute; }

}  // namespace

void Manager::Update(Ticks now) {
  AGGROSCOPE_ASSERT(isBetweenCalls(), "A callback or an override may not call Update");
  AGGROSCOPE_ASSERT(now >= 0, "The clock is never negative");
  const ObservedCall observed(observer_, {"Update"});
  const ScopedValue updating(updating_, true);
  removeDangling();
  Agenda& agenda = state_.agenda;
  agenda.beginPass(now);
  // `unread` counts the planned visits that no block has covered yet.
  for (std::size_t unread = agenda.upcoming().size();;) {
    if (const auto upcoming = agenda.upcoming(); !upcoming.empty() && upcoming.size() <= unread) {
      readAhead(upcoming, now);
      unread = upcoming.size() - block(upcoming, 0).size();
    }
    const NodeIndex node = agenda.next();
    if (node == kNoIndex) break;
    visit(node, now);
  }
  positions_.clear();
  agenda.endPass(graph());
}

void Manager::readAhead(std::span<const Agenda::Visit> visits, Ticks now) {
  std::size_t room = 0;
  for (const Agenda::Visit& visit : block(visits, 0)) room += 1 + graph()[visit.node].entries.size();
  EntityId* needed = positions_.begin(room);
  for (const auto& [source, node] : block(visits, 0)) {
    *needed++ = source;
    for (const Entry& entry : graph()[node].entries) {
      *needed = entry.target;
      needed += isDue(entry, now) ? 1 : 0;
    }
  }
  positions_.fetch(needed);
  for (const Agenda::Visit& visit : block(visits, 1)) graph()[visit.node].preloadEntries();
  for (const Agenda::Visit& visit : block(visits, 2)) graph().preloadNode(visit.node);
}

void Manager::visit(NodeIndex node, Ticks now) {
  const bool wasAwake = std::exchange(graph()[node].awake, false);
  if (!decay(node, now)) state_.agenda.foundNothingDue(graph(), node);
  Node& source = graph()[node];
  if (!wasAwake && !source.awake) return;
  if (!host_->locate(source.id)) {
    // An override destroyed it during this update. The next one clears up after it.
    if (graph().isLinked(node)) state_.agenda.wake(graph(), node);
    return;
  }

  const EntityId topTarget = targetOf(topOf(source.entries));
  if (std::exchange(source.lastTopTarget, topTarget) != topTarget)
    host_->onTopTargetChanged(source.id, topTarget);
  fireDeferred(node);
  steerChase(node);
}

/// Returns whether any entry was due.
AGGROSCOPE_FORCE_INLINE bool Manager::decay(NodeIndex node, Ticks now) {
  const EntityId source = graph()[node].id;
  std::optional<Vec3> spares[2];
  const std::optional<Vec3>& from = positions_.locate(source, spares[0]);
  bool anyDue = false;
  bool changed = false;
  bool emptied = false;
  for (Entry& entry : graph()[node].entries) {
    if (!isDue(entry, now)) continue;
    anyDue = true;
    const Ticks elapsed = now - entry.lastDecay;
    const std::optional<Vec3>& to = positions_.locate(entry.target, spares[1]);
    const std::int32_t amount =
        from && to ? decayTable_.amountAt(GetSetting(), distanceSquared(*from, *to)) : 0;
    if (amount > 0 && amount < entry.total() && elapsed < 2 * kTicksPerMinute && entry.buckets.size() == 1 &&
        !reason(entry.topReason()).useOriginLeashDecay) [[likely]] {
      // Nearly all decay is of this kind.
      entry.lastDecay += kTicksPerMinute;
      host_->onReduced(source, entry.target, entry.topReason(), amount, Reduction::Decay);
      entry.buckets.reduceOnly(amount);
      changed = true;
      continue;
    }
    const std::int64_t minutes = elapsed / kTicksPerMinute;
    entry.lastDecay += minutes * kTicksPerMinute;
    if (from && to) {
      changed |= decayEntry(source, entry, minutes, amount, *from, *to);
      emptied |= entry.buckets.empty();
    } else {
      wake(from ? entry.target : source);
    }
  }
  if (changed) settle(node, emptied && dropEmptyEntries(node));
  return anyDue;
}

/// `amount` is a minute's decay without the leash. Returns whether it took anything.
bool Manager::decayEntry(EntityId source, Entry& entry, std::int64_t minutes, std::int32_t amount,
                         const Vec3& from, const Vec3& to) {
  const auto isAnyLeashed = [&] {
    for (const Bucket& bucket : entry.buckets) {
      if (isLeashed(bucket, from)) return true;
    }
    return false;
  };
  // In each minute, normal decay comes off first, and the leash's extra decay then comes off the leashed
  // buckets only. Once no bucket is leashed, all the remaining minutes can be taken at once.
  std::int64_t left = minutes;
  for (; left > 0 && isAnyLeashed(); --left) {
    const std::int32_t extra = decayInAMinute(distance(from, to), true) - amount;
    if (extra <= 0) break;
    takeOldestFirst(source, entry, amount, Reduction::Decay);
    takeOldestFirst(source, entry, extra, Reduction::Leash, &from);
  }
  takeOldestFirst(source, entry, amount * left, Reduction::Decay);
  return amount > 0 || left < minutes;
}

std::int32_t Manager::decayInAMinute(double distanceToTarget, bool leashed) const {
  return decayAt(GetSetting(), distanceToTarget, leashed);
}

double Manager::decayMultiplier(double distanceToTarget) const {
  return decayMultiplierAt(GetSetting(), distanceToTarget);
}

bool Manager::isLeashed(const Bucket& bucket, const Vec3& sourcePosition) const {
  return reason(bucket.reason).useOriginLeashDecay &&
         distance(bucket.origin, sourcePosition) >= GetSetting().originLeashDistance;
}

}  // namespace aggroscope::aggro
