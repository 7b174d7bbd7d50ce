#include "support/plain_aggro.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::test {

using aggro::ChaseEnd;
using aggro::ReasonId;
using aggro::Reduction;
using aggro::Refusal;

namespace {

std::int64_t roundHalfUp(double amount) { return static_cast<std::int64_t>(std::floor(amount + 0.5)); }

constexpr auto kAnyBucket = [](const auto& /*bucket*/) { return true; };

}  // namespace

std::int64_t PlainAggro::Entry::total() const {
  std::int64_t sum = 0;
  for (const Bucket& bucket : buckets) sum += bucket.value;
  return sum;
}

ReasonId PlainAggro::Entry::topReason() const {  // A10
  const auto smaller = [](const Bucket& a, const Bucket& b) { return a.value < b.value; };
  return std::max_element(buckets.rbegin(), buckets.rend(), smaller)->reason;
}

PlainAggro::Entry* PlainAggro::Source::on(EntityId target) {
  const auto found =
      std::find_if(entries.begin(), entries.end(), [&](auto& e) { return e.target == target; });
  return found == entries.end() ? nullptr : &*found;
}

PlainAggro::Entry* PlainAggro::Source::chased() {
  const auto found = std::find_if(entries.begin(), entries.end(), [](auto& e) { return e.chasing; });
  return found == entries.end() ? nullptr : &*found;
}

const PlainAggro::Entry* PlainAggro::Source::top() const {  // A9
  const auto smaller = [](const Entry& a, const Entry& b) { return a.total() < b.total(); };
  return entries.empty() ? nullptr : &*std::max_element(entries.begin(), entries.end(), smaller);
}

PlainAggro::PlainAggro(aggro::Host& host, aggro::Settings settings, std::vector<aggro::Reason> reasons)
    : host_(host), settings_(std::move(settings)), reasons_(std::move(reasons)) {}

const aggro::Reason& PlainAggro::row(ReasonId id) const { return reasons_[static_cast<std::size_t>(id)]; }

ReasonId PlainAggro::findRow(std::string_view name) const {
  for (std::size_t i = 0; i < reasons_.size(); ++i) {
    if (equalsIgnoringCase(reasons_[i].id, name)) return static_cast<ReasonId>(i);
  }
  return ReasonId::None;
}

template <class Picks>
void PlainAggro::take(const Source& source, Entry& entry, std::int64_t amount, Reduction why, Picks picks) {
  for (Bucket& bucket : entry.buckets) {
    if (amount <= 0 || !picks(bucket)) continue;
    const std::int64_t taken = std::min(amount, bucket.value);
    bucket.value -= taken;
    amount -= taken;
    host_.onReduced(source.id, entry.target, bucket.reason, static_cast<int>(taken), why);
  }
  std::erase_if(entry.buckets, [](const Bucket& bucket) { return bucket.value == 0; });
}

bool PlainAggro::AddAggro(EntityId source, EntityId target, std::int32_t value, std::string_view reason) {
  const auto refuse = [&](Refusal why) {  // A1
    host_.onRefused(source, target, reason, why);
    return false;
  };
  const ReasonId id = findRow(reason);
  const std::optional<Vec3> position = host_.locate(source);
  if (value <= 0) return refuse(Refusal::Value);
  if (id == ReasonId::None) return refuse(Refusal::Reason);
  if (source == target || !position || !host_.locate(target)) return refuse(Refusal::Entity);
  Source& holder = sourceOf(source);
  if (holder.on(target) == nullptr) {
    if (std::ssize(holder.entries) >= settings_.maxTargetsPerSource) return refuse(Refusal::TooManyTargets);
    holder.entries.push_back({target, host_.now()});
  }

  Entry& entry = *holder.on(target);  // A2
  Bucket added{id, value, host_.now(), *position};
  for (const Bucket& bucket : entry.buckets) {
    if (bucket.reason == id) added = {id, bucket.value + value, host_.now(), bucket.origin};
  }
  std::erase_if(entry.buckets, [&](const Bucket& bucket) { return bucket.reason == id; });
  entry.buckets.push_back(added);
  host_.onAdded(source, target, id, value);

  take(holder, entry, entry.total() - settings_.maxAggro, Reduction::Cap, kAnyBucket);  // A3
  entry.fired = entry.aborted = false;                                                  // A4
  if (!row(id).autoChase) fire(holder, entry, id);                                      // A5
  if (!row(entry.topReason()).onTriggeredEmotionId.empty()) host_.applyEmotion(source, entry.topReason());
  tidy(holder);
  return true;
}

void PlainAggro::DecreaseAggroByReason(EntityId source, std::string_view reason, std::int32_t value) {
  Source& holder = sourceOf(source);
  for (Entry& entry : holder.entries) {
    take(holder, entry, value, Reduction::Call, [&](const Bucket& b) { return b.reason == findRow(reason); });
  }
  tidy(holder);
}

void PlainAggro::DecreaseAggroByTargetReason(EntityId source, EntityId target, std::string_view reason,
                                             std::int32_t value) {
  Source& holder = sourceOf(source);
  if (Entry* entry = holder.on(target)) {
    take(holder, *entry, value, Reduction::Call,
         [&](const Bucket& b) { return b.reason == findRow(reason); });
  }
  tidy(holder);
}

void PlainAggro::RemoveAggro(EntityId source) {
  for (Entry& entry : sourceOf(source).entries) entry.removed = true;
  tidy(sourceOf(source));
}

void PlainAggro::RemoveAggroForTarget(EntityId source, EntityId target) {
  if (Entry* entry = sourceOf(source).on(target)) entry->removed = true;
  tidy(sourceOf(source));
}

void PlainAggro::ClearAggroTargetingMe(EntityId target, std::string_view reason) {  // A21
  for (auto& [id, source] : sources_) {
    Entry* entry = source.on(target);
    if (entry == nullptr) continue;
    const auto goes = [&](const Bucket& bucket) {
      return isNone(reason) || bucket.reason == findRow(reason);
    };
    entry->removed = std::all_of(entry->buckets.begin(), entry->buckets.end(), goes);
    if (!entry->removed) std::erase_if(entry->buckets, goes);
    tidy(source, ChaseEnd::Cleared);
  }
}

void PlainAggro::OnEntityRemoved(EntityId entity) {  // A20
  forgetWalkBack(entity);
  RemoveAggro(entity);
  sources_.erase(entity);
  for (const auto& [id, source] : sources_) RemoveAggroForTarget(id, entity);
}

void PlainAggro::NotifyChaseArrived(EntityId source, EntityId target) {  // A17, A18
  Source& holder = sourceOf(source);
  Entry* entry = holder.on(target);
  if (entry == nullptr) return;
  if (entry->chasing) endChase(holder, ChaseEnd::Arrived);
  if (!entry->fired) fire(holder, *entry, entry->topReason());
}

void PlainAggro::NotifyChaseFinished(EntityId source) { endChase(sourceOf(source), ChaseEnd::Finished); }

void PlainAggro::NotifyChaseAbortedByUser(EntityId source) {
  endChase(sourceOf(source), ChaseEnd::Aborted);
  for (Entry& entry : sourceOf(source).entries) entry.aborted = true;
}

void PlainAggro::forgetWalkBack(EntityId source) {
  sourceOf(source).walkBack.reset();
  tidy(sourceOf(source));
}

void PlainAggro::Update(Ticks now) {  // A15
  for (auto& [id, source] : sources_) {
    for (Entry& entry : source.entries) {
      for (; now - entry.lastDecay >= kTicksPerMinute; entry.lastDecay += kTicksPerMinute) {
        decayOneMinute(source, entry);
      }
    }
    tidy(source);

    const EntityId top = source.entries.empty() ? EntityId::Invalid : source.top()->target;
    if (std::exchange(source.lastTop, top) != top) host_.onTopTargetChanged(id, top);

    const aggro::Condition condition = host_.conditionOf(id);
    for (Entry& entry : source.entries) {
      if (entry.deferred != ReasonId::None && !condition.stunned) fire(source, entry, entry.deferred);
    }
    steer(source, condition);
  }
}

void PlainAggro::decayOneMinute(const Source& source, Entry& entry) {  // A12, A13
  const aggro::Settings& s = settings_;
  const Vec3 position = *host_.locate(source.id);
  const double gap = distance(position, *host_.locate(entry.target));
  double multiplier = gap <= s.nearDistance ? s.nearDecayMultiplier : s.farDecayMultiplier;
  if (gap > s.nearDistance && gap < s.farDistance) {
    const double along = (gap - s.nearDistance) / (s.farDistance - s.nearDistance);
    multiplier = s.nearDecayMultiplier + (s.farDecayMultiplier - s.nearDecayMultiplier) * along;
  }
  const std::int64_t amount = roundHalfUp(s.decayPerMinute * multiplier);
  const std::int64_t extra =
      roundHalfUp(s.decayPerMinute * multiplier * s.originLeashDecayMultiplier) - amount;
  take(source, entry, amount, Reduction::Decay, kAnyBucket);
  take(source, entry, extra, Reduction::Leash, [&](const Bucket& bucket) {
    return row(bucket.reason).useOriginLeashDecay &&
           distance(position, bucket.origin) >= s.originLeashDistance;
  });
}

void PlainAggro::tidy(Source& source, ChaseEnd whyLost) {
  const auto isGone = [](const Entry& entry) { return entry.removed || entry.buckets.empty(); };
  const bool lost = source.chased() != nullptr && isGone(*source.chased());
  for (const Entry& entry : source.entries) {
    if (isGone(entry)) host_.onEntryRemoved(source.id, entry.target, static_cast<int>(entry.total()));
  }
  std::erase_if(source.entries, isGone);  // A7
  if (lost) host_.endChase(source.id, whyLost);

  const bool blocked = std::any_of(source.entries.begin(), source.entries.end(),  // A11
                                   [&](const Entry& entry) { return row(entry.topReason()).autoChase; });
  if (std::exchange(source.blocked, blocked) != blocked) host_.setAutonomyBlocked(source.id, blocked);

  const bool walks = source.entries.empty() && source.walkBack;  // A22
  if (std::exchange(source.walkingBack, walks) != walks) {
    host_.setWalkBack(source.id, walks ? source.walkBack : std::nullopt);
  }
}

void PlainAggro::fire(const Source& source, Entry& entry, ReasonId reason) {  // A18
  const aggro::Condition condition = host_.conditionOf(source.id);
  entry.deferred = ReasonId::None;
  if (condition.possessed && row(reason).possessManualControl) return;
  if (condition.stunned) {
    entry.deferred = reason;
    host_.onArrivalDeferred(source.id, entry.target, reason);
    return;
  }
  if (row(reason).autoChase || !row(entry.topReason()).autoChase) entry.fired = true;
  host_.fireArrival(source.id, entry.target, reason);
}

void PlainAggro::endChase(Source& source, ChaseEnd why) {
  if (Entry* chased = source.chased()) {
    chased->chasing = false;
    host_.endChase(source.id, why);
  }
}

double PlainAggro::arrivalDistance(const Entry& entry) const {
  const double own = row(entry.topReason()).offsetDistanceOverride;
  return own <= 0 ? settings_.offsetDistance : own;
}

void PlainAggro::steer(Source& source, aggro::Condition condition) {  // A15, A16
  if (source.entries.empty()) return;
  Entry& top = *source.on(source.top()->target);
  if (const Entry* chased = source.chased()) {
    const double toBeat = settings_.targetSwitchRatio * static_cast<double>(chased->total());
    const bool outranked = chased != &top && static_cast<double>(top.total()) > toBeat;
    if (condition.paused()) {
      endChase(source, ChaseEnd::Paused);
    } else if (outranked || !row(chased->topReason()).autoChase) {
      endChase(source, ChaseEnd::Switched);
    } else {
      host_.setArrivalDistance(source.id, arrivalDistance(*chased));
      return;
    }
  }

  const aggro::Reason& reason = row(top.topReason());
  if (condition.paused() || !reason.autoChase || top.fired || top.aborted || top.deferred != ReasonId::None ||
      isNone(settings_.chaseInteractionBagId) || (condition.possessed && reason.possessManualControl)) {
    return;
  }
  top.chasing = true;
  if (!source.walkBack) source.walkBack = host_.locate(source.id);
  host_.startChase(source.id, top.target, arrivalDistance(top));
}

EntityId PlainAggro::GetTopTarget(EntityId source) const {
  const auto found = sources_.find(source);
  const Entry* top = found == sources_.end() ? nullptr : found->second.top();
  return top == nullptr ? EntityId::Invalid : top->target;
}

std::vector<aggro::EntryRecord> PlainAggro::GetEntries(EntityId source) const {
  std::vector<aggro::EntryRecord> records;
  if (!sources_.contains(source)) return records;
  for (const Entry& entry : sources_.at(source).entries) {
    aggro::EntryRecord& record = records.emplace_back();
    record.targetEntityId = entry.target;
    for (const Bucket& bucket : entry.buckets) {
      record.reasons.push_back(
          {row(bucket.reason).id, static_cast<std::int32_t>(bucket.value), bucket.updated, bucket.origin});
    }
    record.lastDecayGameTimeTicks = entry.lastDecay;
    record.arrivalFired = entry.fired;
    record.arrivalDeferred = entry.deferred != ReasonId::None;
    record.chasingActionRunning = entry.chasing;
    record.userAborted = entry.aborted;
    record.total = static_cast<std::int32_t>(entry.total());
    record.topReason = row(entry.topReason()).id;
  }
  return records;
}

}  // namespace aggroscope::test
