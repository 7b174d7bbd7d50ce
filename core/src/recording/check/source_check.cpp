#include "source_check.hpp"

#include <algorithm>
#include <cmath>

#include "../adopt.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::recording {
namespace {

/// Positions are written to a hundredth of a centimetre, and times may have passed through a double.
constexpr double kDistanceSlack = 0.05;
constexpr Ticks kTimeSlack = kTicksPerSecond / 1000;

/// A distant chaser notices that it has arrived only when it ticks, and this is the game's largest
/// `SpreadOutMax`.
constexpr std::int64_t kMaxUpdatesBetweenTicks = 180;

bool isSameTime(Ticks a, Ticks b) { return std::abs(a - b) <= kTimeSlack; }

double minutesIn(Ticks span) { return static_cast<double>(span) / kTicksPerMinute; }

}  // namespace

SourceCheck::SourceCheck(const CheckContext& context, const AggroLine& line)
    : context_(context),
      manager_(context.manager),
      line_(line),
      source_(context.game[line.source]),
      ours_(manager_.entriesOf(line.source)) {}

// Decay

SourceCheck::DecayWindow SourceCheck::windowOf(const EntryHistory& history,
                                               const RecordedEntry* recorded) const {
  const RecordedGame& game = context_.game;
  DecayWindow window;
  if (history.lastDecay && recorded != nullptr && recorded->lastDecay) {
    window.minutes.include(std::round(minutesIn(*recorded->lastDecay - *history.lastDecay)));
  } else if (history.lastDecay) {
    window.minutes.include(std::max(std::floor(minutesIn(context_.updatedAt - *history.lastDecay)), 0.0));
  } else {
    const double minutes = minutesIn(game.now() - history.since);
    window.minutes = {std::floor(minutes), std::ceil(minutes)};
  }

  const RecordedEntity& target = game[history.target];
  if (!source_.position || !target.position) return {window.minutes, {0, kInfinity}};
  // The two cannot have been nearer or further than their travels since the last line allow.
  const double middle = (history.distance + game.distanceBetween(line_.source, history.target)) / 2;
  const double reach = (source_.odometer + target.odometer - history.travelled) / 2 + kDistanceSlack;
  window.distance = {middle - reach, middle + reach};
  if (history.lastDecay && !history.decayDistances.empty()) {
    // We know the moments too. Unless the updates were recorded, each may lie between two lines of a
    // position.
    const double stride =
        context_.header.hasUpdates ? 0 : std::max(history.strides, source_.stride + target.stride);
    window.distance = {std::max(window.distance.min, history.decayDistances.min - stride - kDistanceSlack),
                       std::min(window.distance.max, history.decayDistances.max + stride + kDistanceSlack)};
  }
  return window;
}

bool SourceCheck::isLeashInDoubt(const EntryHistory& history) const {
  const aggro::Entry* ours = ourEntryOn(history.target);
  if (!history.hasLeash) return false;
  if (ours == nullptr || !history.lastDecay || !source_.position) return true;
  const double travels = source_.odometer + context_.game[history.target].odometer - history.travelled;
  const double slack = kDistanceSlack + (context_.header.hasUpdates ? 0 : travels);
  return std::any_of(ours->buckets.begin(), ours->buckets.end(), [&](const aggro::Bucket& bucket) {
    return std::abs(distance(bucket.origin, *source_.position) - manager_.GetSetting().originLeashDistance) <=
           slack;
  });
}

bool SourceCheck::decayExplains(EntityId target, std::int32_t total, const RecordedEntry* recorded) const {
  const EntryHistory* history = source_.historyOf(target);
  if (history == nullptr) return false;
  const DecayWindow window = windowOf(*history, recorded);
  Interval plain;
  Interval leashed;
  for (const double distance : {window.distance.min, window.distance.max}) {
    plain.include(manager_.decayInAMinute(distance, false));
    leashed.include(manager_.decayInAMinute(distance, history->hasLeash));
  }
  const bool ourMinutes = history->lastDecay && window.minutes.max == windowOf(*history, nullptr).minutes.max;
  if (ourMinutes && plain.min == plain.max && leashed.min == leashed.max && !isLeashInDoubt(*history))
    return false;

  const auto before = static_cast<double>(ourTotalOn(target) + history->decayed);
  const Interval allowed{before - window.minutes.max * std::max(plain.max, leashed.max),
                         before - window.minutes.min * plain.min};
  return allowed.contains(total) || (total == 0 && allowed.max < 0);
}

void SourceCheck::addSamples(Fitter& fitter) const {
  for (const RecordedEntry& recorded : line_.entries) {
    if (!recorded.total) continue;
    fitter.sawTotal(*recorded.total);
    const EntryHistory* history = source_.historyOf(recorded.target);
    if (history == nullptr || history->decreased) continue;
    const DecayWindow window = windowOf(*history, &recorded);
    const std::int64_t uncapped = history->total + history->added;
    if (history->added > 0 && *recorded.total < uncapped && (window.minutes.max == 0 || !history->hasLeash)) {
      fitter.sawShortfall(uncapped, *recorded.total, static_cast<std::int64_t>(window.minutes.max));
    }
    // What the cap may have taken from an add cannot be told from decay.
    const bool statesCap = context_.header.statedSettings.find("MaxAggro") != nullptr;
    const std::int32_t leastCap =
        std::max(fitter.largestTotal(), statesCap ? manager_.GetSetting().maxAggro : 0);
    if (uncapped <= leastCap && !history->hasLeash) {
      fitter.sawDecay(uncapped - *recorded.total, window.minutes, window.distance);
    }
  }
}

// What needs no calls

std::optional<Violation> SourceCheck::withoutCalls() const {
  const aggro::Settings& settings = manager_.GetSetting();
  if (std::ssize(line_.entries) > settings.maxTargetsPerSource &&
      line_.entries.size() > source_.history.size()) {
    return Violation{"A1",
                     concat(nameOf(line_.source), " has ", line_.entries.size(),
                            " targets, but MaxTargetsPerSource is ", settings.maxTargetsPerSource, ".")};
  }
  for (const RecordedEntry& recorded : line_.entries) {
    if (auto violation = ofOwnConsistency(recorded)) return violation;
    const EntryHistory* history = source_.historyOf(recorded.target);
    if (!recorded.total || *recorded.total == ourTotalOn(recorded.target)) continue;
    const std::int32_t total = *recorded.total;
    if (history == nullptr || total > history->total) {
      if (total > settings.maxAggro) return ofTotal(recorded.target, total);
      continue;
    }
    const bool wasAddedTo =
        std::any_of(recorded.buckets.begin(), recorded.buckets.end(),
                    [&](const RecordedBucket& bucket) { return bucket.lastUpdate > history->since; });
    // A loss may be a call's, unless a decay was surely due.
    const bool hasDecayed = windowOf(*history, &recorded).minutes.min > 0;
    if (!wasAddedTo && !history->decreased && hasDecayed &&
        !decayExplains(recorded.target, total, &recorded)) {
      return ofTotal(recorded.target, total);
    }
  }
  return ofRanking();
}

std::optional<Violation> SourceCheck::ofOwnConsistency(const RecordedEntry& recorded) const {
  if (recorded.buckets.empty()) return std::nullopt;
  std::int32_t sum = 0;
  std::int32_t largest = 0;
  std::int32_t ofTopReason = 0;
  for (const RecordedBucket& bucket : recorded.buckets) {
    sum += bucket.value;
    largest = std::max(largest, bucket.value);
    if (equalsIgnoringCase(bucket.reason, recorded.topReason)) ofTopReason = bucket.value;
  }
  if (recorded.total != sum) {
    return Violation{"A2", concat(entryOn(recorded.target),
                                  " has a Total that is not the sum of its reasons, which is ", sum, ".")};
  }
  if (recorded.topReason.empty() || ofTopReason == largest) return std::nullopt;
  return Violation{"A10", concat(entryOn(recorded.target), " has the top reason ", recorded.topReason,
                                 ", which is not its largest.")};
}

std::optional<Violation> SourceCheck::ofRanking() const {
  // A call may just have put another entry on top, and the chase then turns only in the next update. Our
  // manager has had that update, if it holds the same values as the line.
  const aggro::Entry* ourTop = hasSameValues() ? aggro::topOf(ours_) : nullptr;
  for (const RecordedEntry& chased : line_.entries) {
    if (chased.chaseRunning != true || chased.target == source_.disputedChase) continue;
    for (const RecordedEntry& other : line_.entries) {
      if (&other != &chased && other.chaseRunning == true) {
        return Violation{"A16", concat(nameOf(line_.source), " has two chases running at once.")};
      }
      if (ourTop != nullptr && ourTop->chaseRunning && ourTop->target == other.target && chased.total &&
          other.total > chased.total) {
        return Violation{
            "A16", concat(nameOf(line_.source), " chases ", nameOf(chased.target), " with ", *chased.total,
                          ", but its top entry is on ", nameOf(other.target), " with ", *other.total, ".")};
      }
    }
  }
  return std::nullopt;
}

// Values

bool SourceCheck::hasSameValues() const {
  return std::equal(line_.entries.begin(), line_.entries.end(), ours_.begin(), ours_.end(),
                    [](const RecordedEntry& recorded, const aggro::Entry& ours) {
                      return recorded.target == ours.target &&
                             recorded.total.value_or(ours.total()) == ours.total() &&
                             isSameTime(recorded.lastDecay.value_or(ours.lastDecay), ours.lastDecay);
                    });
}

std::optional<Violation> SourceCheck::ofValues() const {
  for (const RecordedEntry& recorded : line_.entries) {
    if (auto violation = ofEntry(recorded)) return violation;
  }
  for (const aggro::Entry& ours : ours_) {
    if (line_.entryOn(ours.target) == nullptr && !decayExplains(ours.target, 0, nullptr))
      return ofTotal(ours.target, 0);
  }
  for (std::size_t i = 0; i < ours_.size() && ours_.size() == line_.entries.size(); ++i) {
    if (ours_[i].target == line_.entries[i].target || ourEntryOn(line_.entries[i].target) == nullptr)
      continue;
    return Violation{"A9", concat("The entries of ", nameOf(line_.source),
                                  " are not in the order in which they were made.")};
  }
  return std::nullopt;
}

std::optional<Violation> SourceCheck::ofEntry(const RecordedEntry& recorded) const {
  if (auto violation = ofOwnConsistency(recorded)) return violation;
  const aggro::Entry* ours = ourEntryOn(recorded.target);
  const std::int32_t total = recorded.total.value_or(ours != nullptr ? ours->total() : 1);
  const bool isOurs = ours != nullptr && total == ours->total();
  if (!isOurs && !decayExplains(recorded.target, total, &recorded)) return ofTotal(recorded.target, total);

  const EntryHistory* history = source_.historyOf(recorded.target);
  if (ours != nullptr && recorded.lastDecay && history != nullptr && history->lastDecay) {
    // Without recorded updates, the line may have been written just before the one that was due.
    const bool justDue =
        !context_.header.hasUpdates && context_.game.now() - ours->lastDecay < kTicksPerSecond;
    if (!isSameTime(*recorded.lastDecay, ours->lastDecay) &&
        !(justDue && isSameTime(*recorded.lastDecay + kTicksPerMinute, ours->lastDecay))) {
      const double gap = static_cast<double>(*recorded.lastDecay - ours->lastDecay) / kTicksPerSecond;
      return Violation{"A12",
                       concat(entryOn(recorded.target), " last decayed ", std::abs(gap), " s ",
                              gap > 0 ? "later" : "earlier", " than whole minutes from its making give.")};
    }
  }
  return isOurs ? ofDetails(recorded, *ours) : std::nullopt;
}

std::optional<Violation> SourceCheck::ofDetails(const RecordedEntry& recorded,
                                                const aggro::Entry& ours) const {
  if (ours.bucketOf(manager_.findReason(kUnknownReason)) != nullptr) return std::nullopt;
  const EntryHistory* history = source_.historyOf(recorded.target);
  for (const RecordedBucket& bucket : recorded.buckets) {
    const aggro::Bucket* known = ours.bucketOf(manager_.findReason(bucket.reason));
    const auto about = [&] {
      return concat(entryOn(recorded.target), " has ", bucket.value, " for ", bucket.reason);
    };
    if (known == nullptr || known->value != bucket.value) {
      const bool isKnown = history != nullptr;
      const std::string_view rule = isKnown && history->leashed       ? "A13"
                                    : isKnown && history->decayed > 0 ? "A12"
                                    : isKnown && history->capped      ? "A3"
                                    : isKnown && history->decreased   ? "A7"
                                                                      : "A2";
      return Violation{rule,
                       concat(about(), ", where our rules give ", known == nullptr ? 0 : known->value, ".")};
    }
    if (bucket.lastUpdate && !isSameTime(*bucket.lastUpdate, known->lastUpdate)) {
      return Violation{"A2", concat(about(), ", with another time of update than that of its last add.")};
    }
    if (context_.header.hasUpdates && bucket.origin &&
        distance(*bucket.origin, known->origin) > kDistanceSlack) {
      return Violation{
          "A2", concat(about(), ", with another origin than where the source stood at its first add.")};
    }
  }
  const std::string& topReason = manager_.reason(ours.topReason()).id;
  if (recorded.topReason.empty() || equalsIgnoringCase(recorded.topReason, topReason)) return std::nullopt;
  return Violation{"A10", concat(entryOn(recorded.target), " has the top reason ", recorded.topReason,
                                 ", where our rules give ", topReason, ".")};
}

/// Blames the rule that had the most say in the entry since the last line.
Violation SourceCheck::ofTotal(EntityId target, std::int32_t total) const {
  const EntryHistory* history = source_.historyOf(target);
  const std::int32_t ours = ourTotalOn(target);
  const std::int32_t cap = manager_.GetSetting().maxAggro;
  const std::string what =
      total == 0 ? concat(entryOn(target), " is missing") : concat(entryOn(target), " is ", total);
  const std::string differs =
      concat(what, ", where our rules give ", ours == 0 ? "no entry" : concat(ours), ".");

  if (total > cap && (history == nullptr || total > history->total)) {
    return {"A3", concat(what, ", which is more than MaxAggro, ", cap, ".")};
  }
  if (!context_.game.locate(line_.source) || !context_.game.locate(target)) {
    return {"A20", concat(differs, " One of the two is gone. Was OnEntityRemoved called?")};
  }
  if (history == nullptr) {
    if (!source_.lastRule.empty()) return {source_.lastRule == "A2" ? "A1" : source_.lastRule, differs};
    return {"A2", concat(differs, " No recorded call added it.")};
  }
  if (history->decreased) return {"A7", differs};
  if (total > history->total + history->added)
    return {"A2", concat(differs, " No recorded call added that much.")};
  if (history->decayed > 0 || history->added == 0) {
    const auto lost = ours + history->decayed - total;
    const std::string how =
        concat(" It lost ", lost, ", and decay takes ", history->decayed, " with the target ",
               std::round(context_.game.distanceBetween(line_.source, target)), " cm away.");
    // Our decay was rounded, so what the leash would have made of it is known only to half the multiplier.
    const double leash = manager_.GetSetting().originLeashDecayMultiplier;
    const bool fitsLeash =
        history->hasLeash && history->decayed > 0 &&
        std::abs(static_cast<double>(lost) - static_cast<double>(history->decayed) * leash) <= leash / 2;
    return {history->leashed || fitsLeash ? "A13" : "A12", differs + how};
  }
  if (history->capped || (total < ours && history->total > 0 && total >= context_.largestTotal)) {
    return {"A3", concat(differs, " That fits a MaxAggro of ", total, ", not ", cap, ".")};
  }
  return {"A2", differs};
}

// Flags

std::optional<Violation> SourceCheck::ofFlags() const {
  const bool wasAdded = source_.lastRule == "A2";
  for (std::size_t i = 0; i < ours_.size(); ++i) {
    const RecordedEntry& recorded = line_.entries[i];
    const aggro::Entry& ours = ours_[i];
    const auto differs = [&](std::string_view rule, std::string_view flag, bool expected) {
      return Violation{rule, concat(entryOn(ours.target), " has ", flag, expected ? " down" : " up",
                                    ", where our rules have it ", expected ? "up." : "down.")};
    };
    if (recorded.userAborted == !ours.userAborted) {
      return differs(wasAdded && !ours.userAborted ? "A4" : "A17", "bUserAborted", ours.userAborted);
    }
    if (recorded.arrivalDeferred == !ours.arrivalDeferred())
      return differs("A18", "bArrivalDeferred", ours.arrivalDeferred());
    if (recorded.arrivalFired == !ours.arrivalFired) {
      return differs(!wasAdded ? "A18" : ours.arrivalFired ? "A5" : "A4", "bArrivalFired", ours.arrivalFired);
    }
  }
  // A chase that should not be running explains why another has not started, so it is looked for first.
  for (const bool running : {true, false}) {
    // Without recorded updates, the game's may have come before what started our chase at this very time.
    if (!running && !context_.header.hasUpdates && source_.chaseStartedAt == context_.game.now()) break;
    for (std::size_t i = 0; i < ours_.size(); ++i) {
      if (line_.entries[i].chaseRunning == running && ours_[i].chaseRunning != running)
        return ofChase(ours_[i]);
    }
  }
  return std::nullopt;
}

Violation SourceCheck::ofChase(const aggro::Entry& ours) const {
  const std::string source = nameOf(line_.source);
  const std::string target = nameOf(ours.target);
  const std::string_view askForWake =
      context_.header.hasUpdates ? " Was wake called when its condition changed?" : "";
  if (ours.chaseRunning) {
    return {"A16", concat(source, " does not chase ", target, ", though nothing holds it back.", askForWake)};
  }
  const std::string chases = concat(source, " chases ", target);
  if (source_.condition.paused()) {
    return {"A15",
            concat(chases, " while ", source_.condition.stunned ? "stunned." : "disabled.", askForWake)};
  }
  if (source_.lastRule == "A17") return {"A17", concat(chases, ", though that chase has ended.")};
  if (&ours == aggro::topOf(ours_)) return {"A16", concat(chases, ", though our rules start no chase.")};
  if (!context_.header.hasUpdates) return {"A15", concat(chases, ", though another entry is on top.")};
  return {"A17", concat(chases, ", though another entry is on top. The host had no chase left to end: was ",
                        "NotifyChaseFinished called when it dropped the action?")};
}

bool SourceCheck::isInReach(const aggro::Entry& entry) const {
  // One that fetches an object first may pass its target on the way.
  const bool mayBeFetching = !manager_.reason(entry.topReason()).autoPickupId.empty() &&
                             !isNone(manager_.GetSetting().autoPickupInteractionBagId);
  return entry.chaseRunning && !source_.condition.paused() && !mayBeFetching &&
         context_.game.distanceBetween(line_.source, entry.target) <
             manager_.arrivalDistance(entry.topReason()) - kDistanceSlack &&
         context_.game.hasClearWay(line_.source, entry.target);
}

std::optional<Violation> SourceCheck::ofMissedArrival() const {
  for (const aggro::Entry& entry : ours_) {
    const EntryHistory* history = source_.historyOf(entry.target);
    if (history == nullptr || !history->inReachSince || history->firstDecayAt != context_.game.now() ||
        context_.updates - *history->inReachSince <= kMaxUpdatesBetweenTicks || !isInReach(entry))
      continue;
    return Violation{"A17", concat(nameOf(line_.source), " has been within reach of ", nameOf(entry.target),
                                   " for ", context_.updates - *history->inReachSince,
                                   " updates, and its chase has not ended. Were NotifyChaseArrived and ",
                                   "NotifyChaseFinished called?")};
  }
  return std::nullopt;
}

const aggro::Entry* SourceCheck::ourEntryOn(EntityId target) const {
  const auto found = std::find_if(ours_.begin(), ours_.end(),
                                  [&](const aggro::Entry& entry) { return entry.target == target; });
  return found == ours_.end() ? nullptr : &*found;
}

std::int32_t SourceCheck::ourTotalOn(EntityId target) const {
  const aggro::Entry* ours = ourEntryOn(target);
  return ours == nullptr ? 0 : ours->total();
}

std::string SourceCheck::entryOn(EntityId target) const {
  return concat(nameOf(line_.source), "'s aggro on ", nameOf(target));
}

std::string SourceCheck::nameOf(EntityId entity) const { return context_.entities.roster().label(entity); }

}  // namespace aggroscope::recording
