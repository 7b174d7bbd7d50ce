#include "aggroscope/analysis/findings.hpp"

#include <algorithm>

#include "../wording.hpp"
#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "static_findings.hpp"

namespace aggroscope::analysis {
namespace {

constexpr std::size_t kMaxNames = 10;

struct Advice {
  std::string_view text;
  std::string_view cure;
};

constexpr EnumArray<RuntimeFinding, Advice> kAdvice{
    Advice{"{self} keeps turning between {target} and {rival}, and reaches neither.",
           "Set TargetSwitchRatio (ours, not the game's) to about 1.2, or keep the totals further apart."},
    Advice{
        "{self} has chased {target} for {patience} without coming any nearer.",
        "Make the chaser faster than the target, raise the reason's OffsetDistanceOverride, or end the chase "
        "with more decay or bUseOriginLeashDecay."},
    Advice{"{self} is flagged as chasing {target} but has no chase action, and so starts no other chase.",
           "Let Override_NotifyChaseFinished call NotifyChaseFinished on every path."},
    Advice{"{self} has stood still for {patience} with autonomy blocked and nothing to do.",
           "Clear the aggro once it has served, with ClearAggro in a script of the reason's "
           "OnArrivedScriptIdList, "
           "or let it decay faster."},
    Advice{"{self}'s simulation level keeps changing back and forth.",
           "Move SLOD1Distance or SLOD2Distance away from where the entity walks, or pin its level with "
           "SetSimulationLevel."},
    Advice{"{self} came out of the save with the tick off, and nothing is left to switch it on.",
           "Let Override_TemporarilyRestoreB2TickForSave call the native function, so that no save holds the "
           "cheat's flags. SetTickEnabled mends an old save."},
    Advice{
        "{self} keeps losing {target} to the leash, and then taking up the aggro again.",
        "Stop what provokes it from beyond the leash, as with a TargetDistance condition in the script, or "
        "raise "
        "OriginLeashDistance."},
    Advice{"{self} has no path to {target}: walls close the way.",
           "Leave a gap between the walls, of over twice the plan's radius plus their thickness."},
};

constexpr Advice kSwallowedArrival{
    "{self} catches up with {target} again and again, but the arrival never fires.",
    "Let Override_NotifyChaseArrived call NotifyChaseArrived, or remove the aggro in its place."};

constexpr Advice kLockedOut{"{self} has no path to {target}, because of the locked {doors}.",
                            "Open the way with SetDoor, or add the chaser to the allow list of the {doors}."};

constexpr Advice kSentToAndFro{
    "{self} has chased {target} for {patience} without coming any nearer, because locking the {doors} keeps "
    "changing the way.",
    "Leave a way open for long enough, or add the chaser to the allow list of the {doors}."};

constexpr Advice kPulledBack{
    "{self} keeps turning between {target} and {rival}: it gives one up for want of a path, and new aggro "
    "pulls it back.",
    "Open a way to that target, or stop it from provoking while it is out of reach."};

const Advice& adviceOn(const Occurrence& occurrence) {
  if (occurrence.swallowed) return kSwallowedArrival;
  if (occurrence.gaveUp) return kPulledBack;
  if (occurrence.doors.empty()) return kAdvice[occurrence.kind];
  return occurrence.kind == RuntimeFinding::EndlessChase ? kSentToAndFro : kLockedOut;
}

Finding findingOf(const Occurrence& occurrence, const sim::Roster& roster,
                  const sim::Navigation& navigation) {
  const auto kind = static_cast<std::size_t>(occurrence.kind);
  const Advice& advice = adviceOn(occurrence);
  Wording words;
  words.set("self", roster.label(occurrence.entity));
  words.set("target", roster.label(occurrence.target));
  words.set("rival", roster.label(occurrence.rival));
  words.set("patience", durationOf(Watcher::kPatienceSteps));
  words.set("doors", doorsNamed(navigation.namesOf(occurrence.doors)));
  std::string cure = words(advice.cure);
  const sim::FloorPlan* plan = navigation.plan();
  if (occurrence.kind == RuntimeFinding::UnreachableTarget && plan != nullptr && !plan->dropUnreachable) {
    cure += concat(" To give the next target its turn instead, set the plan's dropUnreachable",
                   plan->giveUpSteps == 0 ? " and giveUpSteps." : ".");
  }
  return {kFindingCodes[kind], occurrence.step, words(advice.text), std::move(cure), {}};
}

std::vector<const aggro::Reason*> reasonsInUse(const scenario::Simulation& run,
                                               std::vector<std::int32_t> firstUses) {
  const Table<aggro::Reason>& rows = run.world().aggro().reasons();
  const sim::WorldState& horizon = run.furthest();
  firstUses.resize(rows.size(), Watcher::kNeverUsed);
  // The watcher has not yet seen what the calls of the last step did.
  for (sim::EventId id = horizon.log.firstAtStep(horizon.step); id < horizon.log.endId(); ++id) {
    if (horizon.log[id].type == sim::EventType::AggroAdded)
      firstUses[static_cast<std::size_t>(horizon.log[id].reason)] = 0;
  }
  std::vector<const aggro::Reason*> inUse;
  for (std::uint32_t i = 0; i < rows.size(); ++i) {
    if (firstUses[i] <= horizon.step || horizon.loadedAtStep == horizon.step) inUse.push_back(&rows[i]);
  }
  return inUse;
}

std::vector<Finding> findingsOfScripts(const sim::World& world) {
  std::vector<Finding> findings;
  if (world.scripts() == nullptr) return findings;
  for (const sim::Warning& found : world.scripts()->findings()) {
    const bool isClash = found.code == kGlobalClash;
    findings.push_back(
        {.code = isClash ? kGlobalClash : kDanglingId,
         .step = found.step,
         .text = found.text,
         .cure = isClash ? "Mods share their globals. Make the variable local, or give it the mod's name."
                         : "Correct the name, or add what it names to the scenario."});
  }
  return findings;
}

}  // namespace

scenario::SimulationOptions Findings::watching(scenario::SimulationOptions options) {
  options.onStep = [this](const scenario::Simulation& run) { follow(run); };
  return options;
}

std::vector<Finding> Findings::of(const scenario::Simulation& run) const {
  const sim::Roster& roster = run.furthest().entities.roster();
  std::vector<Finding> findings = slipsOf(run);
  for (const Occurrence& occurrence : *atHorizon_) {
    if (occurrence.step > run.furthest().step) break;  // An edit has cut the future short.
    const std::string_view code = kFindingCodes[static_cast<std::size_t>(occurrence.kind)];
    auto finding =
        std::find_if(findings.begin(), findings.end(), [&](const Finding& one) { return one.code == code; });
    if (finding == findings.end())
      finding = findings.insert(findings.end(), findingOf(occurrence, roster, run.world().navigation()));
    if (finding->entities.size() < kMaxNames) finding->entities.push_back(roster.label(occurrence.entity));
    ++finding->count;
  }
  stableSort(findings, [](const Finding& a, const Finding& b) { return a.step < b.step; });
  return findings;
}

std::vector<Finding> Findings::slipsOf(const scenario::Simulation& run) const {
  std::vector<Finding> findings = findDanglingIds(run);
  const auto add = [&](const std::vector<Finding>& more) {
    findings.insert(findings.end(), more.begin(), more.end());
  };
  add(findVacuousFilters(run));
  add(findingsOfScripts(run.world()));

  // A setting may yet act until the run is over.
  const std::int32_t horizon = run.furthest().step;
  if (horizon >= lastStep(run.scenario()))
    add(findInertSettings(run, reasonsInUse(run, *firstUsesAtHorizon_)));
  return findings;
}

void Findings::follow(const scenario::Simulation& run) {
  const std::int32_t step = run.currentStep();
  if (step == 0) watcher_ = {};
  if (step == watcher_.step() + 1) {
    watcher_.look(run.world());
    keepBeside(run.keyframes());
  } else {
    watcher_ = atKeyframes_.at(step);
  }
  if (step < run.furthest().step) return;
  atHorizon_ = watcher_.occurrences();
  firstUsesAtHorizon_ = watcher_.firstUses();
}

/// Keeps a copy of the watcher for each keyframe. A seek lands only on keyframes, so no other step needs one.
void Findings::keepBeside(const scenario::Keyframes& keyframes) {
  const auto isKeyframe = [&](std::int32_t step) {
    const sim::Keyframe* keyframe = keyframes.latestAt(step);
    return keyframe != nullptr && keyframe->world.step == step;
  };
  if (!isKeyframe(watcher_.step())) return;
  atKeyframes_[watcher_.step()] = watcher_;
  if (atKeyframes_.size() > keyframes.all().size())
    std::erase_if(atKeyframes_, [&](const auto& kept) { return !isKeyframe(kept.first); });
}

}  // namespace aggroscope::analysis
