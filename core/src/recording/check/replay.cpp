#include "replay.hpp"

#include <algorithm>
#include <utility>

#include "../adopt.hpp"
#include "../mirror.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/recording/wording.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/warnings.hpp"

namespace aggroscope::recording {
namespace {

/// Our entry as the line would have put it.
RecordedEntry restate(const aggro::EntryRecord& ours, const RecordedEntry* like) {
  RecordedEntry entry{.target = ours.targetEntityId, .total = ours.total};
  if (like == nullptr) return entry;
  for (std::size_t i = 0; i < ours.reasons.size() && !like->buckets.empty(); ++i) {
    entry.buckets.push_back({ours.reasons[i].reason, ours.reasons[i].value});
  }
  if (!like->topReason.empty()) entry.topReason = ours.topReason;
  for (const EntryFlag& flag : kEntryFlags) {
    if (like->*flag.recorded) entry.*flag.recorded = ours.*flag.ours;
  }
  return entry;
}

/// Lua needs a world to look at, so mods that have any get one, which only mirrors the recording. Otherwise
/// null.
std::unique_ptr<sim::World> worldForMods(scenario::Prepared prepared,
                                         const scenario::ScriptFactory& scripts) {
  const auto hasLua = [](const scenario::Mod& mod) {
    return std::any_of(mod.files.begin(), mod.files.end(),
                       [](const scenario::File& file) { return file.path.ends_with(".lua"); });
  };
  if (!scripts || std::none_of(prepared.mods.begin(), prepared.mods.end(), hasLua)) return nullptr;
  const auto load = [&](sim::World& world) { return scripts(world, std::move(prepared.mods)); };
  return std::make_unique<sim::World>(prepared.setup, sim::WorldOptions{.scripts = load});
}

/// The entity that a call is about, if any.
EntityId subjectOf(const CallLine& call) {
  const EntityId* first = call.arguments.empty() ? nullptr : call.arguments.front().as<EntityId>();
  return first != nullptr ? *first : EntityId::Invalid;
}

EntityId chasedIn(const AggroLine& line) {
  for (const RecordedEntry& entry : line.entries) {
    if (entry.chaseRunning == true) return entry.target;
  }
  return EntityId::Invalid;
}

}  // namespace

Replay::Replay(const Header& header, const EntityDirectory& entities, const scenario::ScriptFactory& scripts,
               Fitter fitter)
    : header_(header),
      entities_(entities),
      prepared_(scenario::prepare(header.rules).valueOrThrow()),
      game_(prepared_.setup.plan),
      ownManager_(game_, prepared_.setup.settings, sim::withStarterReasons(prepared_.setup.tables.aggro)),
      modWorld_(worldForMods(prepared_, scripts)),
      manager_(modWorld_ ? modWorld_->aggro() : ownManager_),
      fitter_(std::move(fitter)) {
  manager_.replaceHost(game_);
  game_.attach(manager_);
  noteScriptErrors();
}

void Replay::take(const Line& line) {
  if (!modWorld_) return judge(line);
  sim::Playback(*modWorld_).setTime(line.step, line.clock);
  if (const auto* entity = line.as<EntityLine>()) Mirror(*modWorld_, entities_).place(*entity);
  modWorld_->asOneCall([&] { judge(line); });
  noteScriptErrors();
}

Fitter Replay::samplesFor(const Header& next) const {
  return sim::encode(next.rules.setup.settings) == sim::encode(manager_.GetSetting()) ? fitter_ : Fitter();
}

Fit Replay::fit() const { return fitter_.fit(manager_.GetSetting(), header_.statedSettings); }

std::vector<aggro::SavedSource> Replay::aggroAt(Ticks clock) {
  advanceTo(clock);
  updateIfDue();
  return manager_.save();
}

void Replay::noteScriptErrors() {
  for (; modWorld_ && warningsSeen_ < modWorld_->warnings().size(); ++warningsSeen_) {
    const sim::Warning& warning = modWorld_->warnings()[warningsSeen_];
    if (sim::isLuaFailure(warning)) report_.scriptErrors.push_back(warning.text);
  }
}

void Replay::judge(const Line& line) {
  game_.setEntityCount(entities_.size());
  advanceTo(line.clock);
  if (const auto* entity = line.as<EntityLine>()) {
    if (game_.apply(*entity)) manager_.wake(entity->id);
  } else if (line.as<UpdateLine>() != nullptr) {
    header_.hasUpdates = true;
    update();
  } else if (const auto* change = line.as<SettingsLine>()) {
    updateIfDue();
    if (sim::encode(change->settings) != sim::encode(manager_.GetSetting())) fitter_ = Fitter();
    header_.statedSettings = sim::encode(change->settings);
    manager_.setSettings(change->settings);
  } else if (const auto* call = line.as<CallLine>()) {
    updateIfDue();
    takeCall(line, *call);
  } else if (const auto* aggro = line.as<AggroLine>()) {
    updateIfDue();
    takeAggro(line, *aggro);
  }
}

// Unless a recording has its updates, the manager updates once at each `t`, after the entity lines that
// lead it. It also updates a second into a gap and a second before its end, while the entities are still as
// they were.

void Replay::advanceTo(Ticks clock) {
  if (!startedAt_) startedAt_ = updatedAt_ = clock;
  const Ticks before = std::max(game_.now(), *startedAt_);
  if (clock > before && !header_.hasUpdates) {
    updateIfDue();
    for (const Ticks between : {before + kTicksPerSecond, clock - kTicksPerSecond}) {
      if (between <= game_.now() || between > clock - kTicksPerSecond) continue;
      game_.setClock(between);
      update();
    }
  }
  game_.setClock(clock);
}

void Replay::updateIfDue() {
  if (!header_.hasUpdates && updatedAt_ < game_.now()) update();
}

void Replay::update() {
  ++updates_;
  manager_.Update(updatedAt_ = game_.now());
}

/// A recording need not describe its entities. One that takes part in something that worked must exist.
void Replay::presume(EntityId entity) {
  if (entity != EntityId::Invalid && !game_[entity].hasLine) game_[entity].exists = true;
}

void Replay::takeCall(const Line& line, const CallLine& call) {
  const sim::Call* function = call.call;
  if (function->group != sim::CallGroup::Aggro) return;
  const EntityId subject = subjectOf(call);
  RecordedEntity* source = subject == EntityId::Invalid ? nullptr : &game_[subject];
  const bool adds = function->name == "AddAggro";
  if (adds) admitCalls();
  if (source != nullptr && !call.call->traits.query) noteCall(*function, subject);

  // An override may swallow the end of a chase, which leaves a flag up with no action behind it.
  if (call.overridden && source != nullptr && function->traits.rule == "A17")
    source->disputedChase = ourChaseOf(subject);
  if (call.overridden && !modWorld_) {
    report_.overridden += call.result ? 1 : 0;
    return;
  }
  // Our manager has already finished a chase that it ended itself, and may have begun the next.
  if (source != nullptr && function->name == "NotifyChaseFinished" && !header_.hasUpdates &&
      game_.now() - std::exchange(source->chaseEndedAt, -kTicksPerMinute) <= kTicksPerSecond) {
    return;
  }
  if (adds) return takeAdd(line, call);

  const Value result = function->runOnManager(*function, manager_, call.arguments);
  if (!call.result || (call.call->traits.query && !report_.hasCalls && function->name != "GetSetting"))
    return;
  ++report_.checked;
  if (sim::matches(*call.result, result, &entities_.roster())) return;
  const std::string ours = scenario::toBriefJson(sim::toPlain(result, &entities_.roster()));
  const Violation violation{function->traits.rule, concat(describeCall(call, entities_.roster()),
                                                          ", where our rules give ", ours, ".")};
  add(differenceOf(line, subject, violation, result, *call.result));
}

void Replay::noteCall(const sim::Call& function, EntityId entity) {
  game_[entity].lastRule = function.traits.rule;
  if (function.traits.rule == "A17") {
    for (EntryHistory& history : game_[entity].history) history.inReachSince.reset();
  } else if (function.traits.rule == "A20" || function.traits.rule == "A21") {
    for (const EntityId holder : manager_.holdersOf(entity)) game_[holder].lastRule = function.traits.rule;
  }
}

void Replay::takeAdd(const Line& line, const CallLine& call) {
  const EntityId source = subjectOf(call);
  const EntityId target = *call.arguments[1].as<EntityId>();
  const auto value = static_cast<std::int32_t>(*call.arguments[2].as<std::int64_t>());
  const std::string& reason = *call.arguments[3].as<std::string>();
  const bool accepted = !call.result || sim::matches(*call.result, true);
  if (accepted && !header_.hasUpdates) {
    presume(source);
    presume(target);
  }
  const std::optional<aggro::SourceRecord> before =
      accepted ? std::nullopt : std::optional(manager_.recordOf(source));
  const bool ours = manager_.AddAggro(source, target, value, reason);
  if (!call.result) return;
  ++report_.checked;
  if (ours == accepted) return;

  const bool lacksRow = !ours && !reason.empty() && manager_.findReason(reason) == aggro::ReasonId::None;
  const std::string_view verdict =
      ours       ? ", but our rules accept it."
      : lacksRow ? ", but the Aggro table has no such row. Give the game's table with --with."
                 : ", but our rules refuse it.";
  add(differenceOf(line, source, {"A1", concat(describeCall(call, entities_.roster()), verdict)}, ours,
                   *call.result));
  if (before) manager_.loadSource({.id = source, .aggro = *before});
  if (lacksRow) {
    manager_.addReason({.id = std::string(reason)});
    if (manager_.AddAggro(source, target, value, reason)) return;
  }
  if (source != EntityId::Invalid) game_[source].outOfStep = true;
}

void Replay::takeAggro(const Line& line, const AggroLine& aggro) {
  presume(aggro.source);
  for (const RecordedEntry& entry : aggro.entries) presume(entry.target);
  RecordedEntity& source = game_[aggro.source];
  const CheckContext context{
      manager_, game_, entities_, header_, updatedAt_, updates_, fitter_.largestTotal()};
  const SourceCheck check(context, aggro);
  const bool sameValues = check.hasSameValues();
  const std::optional<Violation> flags = sameValues ? check.ofFlags() : std::nullopt;
  const bool chasesDiffer = sameValues ? flags.has_value() : chasedIn(aggro) != ourChaseOf(aggro.source);

  std::optional<Violation> violation;
  const bool isModsWork = aggro.overridden && !modWorld_;
  const bool isChecked = !aggro.given && !isModsWork && !std::exchange(source.outOfStep, false);
  if (isChecked) {
    ++report_.checked;
    check.addSamples(fitter_);
    violation = check.ofValues();
    if (!violation && header_.hasConditions && !source.disputedChase) {
      violation = flags || !sameValues || !header_.hasUpdates ? flags : check.ofMissedArrival();
    }
    if (!report_.hasCalls) violation = judgeWithoutCalls(line, aggro, check, violation);
    if (violation) add(differenceOf(line, aggro, *violation));
  }
  report_.overridden += isModsWork ? 1 : 0;

  // Once the game's chase has parted from ours, it stays apart until the game chases someone else.
  const bool isAboutChase =
      violation && (violation->rule == "A15" || violation->rule == "A16" || violation->rule == "A17");
  if (isAboutChase || (aggro.overridden && chasesDiffer)) {
    source.disputedChase = chasedIn(aggro);
  } else if (aggro.given || source.disputedChase != chasedIn(aggro) ||
             (!chasesDiffer && chasedIn(aggro) == EntityId::Invalid)) {
    source.disputedChase.reset();
  }

  if (violation || flags || !isChecked || !sameValues || !header_.hasUpdates) {
    // Nothing tells us when a walk back is over, so our own point is kept only while there is aggro.
    const bool keepsOurs = !aggro.walkBack && !aggro.entries.empty();
    adopt(manager_, aggro, game_.now(), source.position.value_or(Vec3()),
          keepsOurs ? manager_.walkBackOf(aggro.source) : aggro.walkBack);
  }
  restartHistory(aggro, SourceCheck(context, aggro));
}

/// Until the first `AddAggro`, any change may be the work of a call that is not in the recording. What only
/// that would explain is held back, and counts as a difference if the recording turns out to have calls
/// after all.
std::optional<Violation> Replay::judgeWithoutCalls(const Line& line, const AggroLine& aggro,
                                                   const SourceCheck& check,
                                                   const std::optional<Violation>& withCalls) {
  std::optional<Violation> violation = check.withoutCalls();
  if (!violation && withCalls && game_.now() > startedAt_ &&
      heldBack_.size() < CheckReport::kMaxDifferences) {
    heldBack_.push_back(differenceOf(line, aggro, *withCalls));
  }
  return violation;
}

void Replay::admitCalls() {
  if (std::exchange(report_.hasCalls, true)) return;
  for (Difference& difference : std::exchange(heldBack_, {})) add(std::move(difference));
  stableSort(report_.differences, [](const Difference& a, const Difference& b) { return a.line < b.line; });
}

void Replay::restartHistory(const AggroLine& aggro, const SourceCheck& check) {
  RecordedEntity& source = game_[aggro.source];
  histories_.clear();
  for (const aggro::Entry& entry : manager_.entriesOf(aggro.source)) {
    const RecordedEntry& recorded = aggro.entries[histories_.size()];
    const EntryHistory* old = source.historyOf(entry.target);
    EntryHistory& history = histories_.emplace_back(game_.startHistory(aggro.source, entry.target));
    history.total = entry.total();
    if (recorded.lastDecay || (old != nullptr && old->lastDecay && !old->ranOut))
      history.lastDecay = entry.lastDecay;
    history.hasLeash = std::any_of(
        entry.buckets.begin(), entry.buckets.end(),
        [&](const aggro::Bucket& bucket) { return manager_.reason(bucket.reason).useOriginLeashDecay; });
    // Positions are sure to be fresh only at a decay, when the manager has just read both.
    const bool hasDecayed = old != nullptr && old->firstDecayAt == game_.now();
    if (old != nullptr && (hasDecayed || old->inReachSince) && check.isInReach(entry))
      history.inReachSince = old->inReachSince.value_or(updates_);
  }
  source.history.swap(histories_);
  source.lastRule = {};
}

EntityId Replay::ourChaseOf(EntityId source) const {
  for (const aggro::Entry& entry : manager_.entriesOf(source)) {
    if (entry.chaseRunning) return entry.target;
  }
  return EntityId::Invalid;
}

Difference Replay::differenceOf(const Line& line, const AggroLine& aggro, const Violation& violation) const {
  Value::List expected;
  Value::List recorded;
  for (const aggro::EntryRecord& ours : manager_.GetEntries(aggro.source)) {
    expected.push_back(toValue(restate(ours, aggro.entryOn(ours.targetEntityId))));
  }
  for (const RecordedEntry& entry : aggro.entries) recorded.push_back(toValue(entry));
  return differenceOf(line, aggro.source, violation, std::move(expected), std::move(recorded));
}

Difference Replay::differenceOf(const Line& line, EntityId source, const Violation& violation, Value expected,
                                Value recorded) const {
  return {.line = line.number,
          .t = line.t,
          .step = line.step,
          .source = entities_.recordedId(source),
          .name = source == EntityId::Invalid ? "" : entities_.roster().label(source),
          .rule = std::string(violation.rule),
          .text = violation.text,
          .expected = withRecordedIds(std::move(expected), entities_),
          .recorded = withRecordedIds(std::move(recorded), entities_)};
}

void Replay::add(Difference difference) {
  ++report_.differenceCount;
  if (report_.differences.size() < CheckReport::kMaxDifferences)
    report_.differences.push_back(std::move(difference));
}

}  // namespace aggroscope::recording
