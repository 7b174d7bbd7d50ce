#include "parts.hpp"

#include <algorithm>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::inspect {
namespace {

ReasonView reasonView(const sim::World& world, EntityId source, const aggro::Bucket& bucket) {
  const aggro::Manager& manager = world.aggro();
  const aggro::Reason& row = manager.reason(bucket.reason);
  ReasonView view{
      .reason = row.id, .value = bucket.value, .disposition = row.disposition, .chases = row.autoChase};
  if (row.useOriginLeashDecay) {
    const Vec2 position = world.entities().bodies.position(sim::indexOf(source));
    view.leash = LeashView{.origin = toVec2(bucket.origin),
                           .radius = manager.GetSetting().originLeashDistance,
                           .exceeded = manager.isLeashed(bucket, toVec3(position))};
  }
  return view;
}

}  // namespace

sim::Type describe(sim::Tag<Named> /*tag*/) {
  return sim::record<Named>("Named", {{&Named::id, "id"}, {&Named::name, "name"}});
}

sim::Type describe(sim::Tag<LeashView> /*tag*/) {
  using L = LeashView;
  return sim::record<L>("LeashView",
                        {{&L::origin, "origin"}, {&L::radius, "radius"}, {&L::exceeded, "exceeded"}});
}

sim::Type describe(sim::Tag<ReasonView> /*tag*/) {
  using R = ReasonView;
  return sim::record<R>("ReasonView",
                        {{&R::reason, "reason"},
                         {&R::value, "value"},
                         {&R::disposition, "disposition"},
                         {&R::chases, "chases", "False for an instant reason."},
                         {&R::leash, "leash", "The circle beyond which this reason decays faster."}});
}

sim::Type describe(sim::Tag<EntryView> /*tag*/) {
  using E = EntryView;
  return sim::record<E>("EntryView", {{&E::source, "source"},
                                      {&E::target, "target"},
                                      {&E::total, "total"},
                                      {&E::topReason, "topReason"},
                                      {&E::disposition, "disposition"},
                                      {&E::reasons, "reasons", "Oldest first."},
                                      {&E::top, "top"},
                                      {&E::chasing, "chasing"},
                                      {&E::arrivalFired, "arrivalFired"},
                                      {&E::arrivalDeferred, "arrivalDeferred"},
                                      {&E::userAborted, "userAborted"}});
}

sim::Type describe(sim::Tag<Clock> /*tag*/) {
  return sim::record<Clock>(
      "Clock", {{&Clock::day, "day"}, {&Clock::weekday, "weekday"}, {&Clock::time, "time", "`HH:MM:SS`"}});
}

sim::Type describe(sim::Tag<RunStatus> /*tag*/) {
  using S = RunStatus;
  return sim::record<S>("Status",
                        {{&S::step, "step"},
                         {&S::steps, "steps", "Where the scenario ends. A run may go on past it."},
                         {&S::horizon, "horizon", "The furthest step played since the last edit."},
                         {&S::clock, "clock"},
                         {&S::revision, "revision", "Changes whenever the scenario does."},
                         {&S::events, "events", "The number of events so far, dropped ones included."},
                         {&S::warnings, "warnings"},
                         {&S::passed, "passed", "The `expect`s that passed, up to the horizon."},
                         {&S::failed, "failed"}});
}

Named named(const sim::Roster& roster, EntityId entity) { return {toNumber(entity), roster.label(entity)}; }

std::optional<Named> namedIfAny(const sim::Roster& roster, EntityId entity) {
  if (entity == EntityId::Invalid) return std::nullopt;
  return named(roster, entity);
}

EntryView entryView(const sim::World& world, EntityId source, const aggro::Entry& entry) {
  const aggro::Reason& topReason = world.aggro().reason(entry.topReason());
  EntryView view{.source = named(world.roster(), source),
                 .target = named(world.roster(), entry.target),
                 .total = entry.total(),
                 .topReason = topReason.id,
                 .disposition = topReason.disposition,
                 .top = &entry == aggro::topOf(world.aggro().entriesOf(source)),
                 .chasing = entry.chaseRunning,
                 .arrivalFired = entry.arrivalFired,
                 .arrivalDeferred = entry.arrivalDeferred(),
                 .userAborted = entry.userAborted};
  for (const aggro::Bucket& bucket : entry.buckets) view.reasons.push_back(reasonView(world, source, bucket));
  return view;
}

RunStatus statusOf(const scenario::Simulation& run) {
  using Outcome = scenario::CallResult::Outcome;
  const sim::World& world = run.world();
  RunStatus view{.step = run.currentStep(),
                 .steps = scenario::lastStep(run.scenario()),
                 .horizon = run.furthest().step,
                 .clock = {world.now() / kTicksPerDay, scenario::weekdayOf(world.now()),
                           scenario::timeOfDayOf(world.now())},
                 .revision = run.revision(),
                 .events = world.log().endId(),
                 .warnings = std::ssize(world.warnings())};
  for (std::size_t i = 0; i < run.results().size(); ++i) {
    const Outcome outcome = analysis::outcomeOf(run.scenario().calls[i], run.results()[i], world);
    view.passed += outcome == Outcome::Passed ? 1 : 0;
    view.failed += outcome == Outcome::Failed || outcome == Outcome::Error ? 1 : 0;
  }
  return view;
}

const aggro::Entry* entryOn(const sim::World& world, EntityId source, EntityId target) {
  for (const aggro::Entry& entry : world.aggro().entriesOf(source)) {
    if (entry.target == target) return &entry;
  }
  return nullptr;
}

Value stateView(const sim::World& world, const sim::StateStore& store, EntityId entity) {
  Value members = store.toValue(sim::Defaults::Write, entity);
  return members.isNull() ? Value::Object() : sim::toPlain(std::move(members), &world.roster());
}

bool containsIgnoringCase(std::string_view text, std::string_view part) {
  const auto alike = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), alike) != text.end();
}

}  // namespace aggroscope::inspect
