#include <algorithm>
#include <array>
#include <limits>
#include <set>
#include <utility>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/inspect/plotter.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

constexpr std::size_t kMaxSeries = 16;
constexpr std::size_t kMaxPlotMarks = 4096;

struct PlotSeries {
  Named target;
  std::vector<std::optional<std::int64_t>> totals;
};

sim::Type describe(sim::Tag<PlotSeries> /*tag*/) {
  using S = PlotSeries;
  return sim::record<S>(
      "PlotSeries",
      {{&S::target, "target"},
       {&S::totals, "totals", "One for each of the plot's `steps`, and null where there is no entry."}});
}

struct PlotMark {
  std::int32_t step = 0;
  std::string_view kind;
  std::optional<Named> target;
};

sim::Type describe(sim::Tag<PlotMark> /*tag*/) {
  using M = PlotMark;
  constexpr std::array<std::string_view, 2> kKinds{"switch", "arrival"};
  return sim::record<M>(
      "PlotMark",
      {{&M::step, "step"}, sim::oneOf(&M::kind, "kind", "PlotMarkKind", kKinds), {&M::target, "target"}});
}

struct PlotView {
  std::vector<std::int32_t> steps;
  std::vector<PlotSeries> series;
  std::vector<PlotMark> marks;
  std::int64_t omitted = 0;
};

sim::Type describe(sim::Tag<PlotView> /*tag*/) {
  using P = PlotView;
  return sim::record<P>(
      "Plot", {{&P::steps, "steps", "They ascend and end at the horizon. A total holds until the next one."},
               {&P::series, "series",
                "At most 16: the largest at the current step, and then those with the highest peaks."},
               {&P::omitted, "omitted", "How many further targets there have been."},
               {&P::marks, "marks"}});
}

std::map<EntityId, std::int64_t> totalsIn(const aggro::Manager::State& state, EntityId source) {
  std::map<EntityId, std::int64_t> totals;
  const aggro::NodeIndex node = state.graph.find(source);
  if (node == kNoIndex) return totals;
  for (const aggro::Entry& entry : state.graph[node].entries) totals[entry.target] = entry.total();
  return totals;
}

/// False if the total saturates, since the event then does not say by how much it grew (A2).
bool applyTo(std::map<EntityId, std::int64_t>& totals, const sim::Event& event) {
  using enum sim::EventType;
  if (event.type != AggroAdded && event.type != AggroReduced && event.type != EntryRemoved) return true;
  const std::int64_t total = totals[event.target] += event.type == AggroAdded ? event.value : -event.value;
  if (total <= 0 || event.type == EntryRemoved) totals.erase(event.target);
  return total <= std::numeric_limits<std::int32_t>::max();
}

}  // namespace

Value Plotter::plot(EntityId entity) {
  const std::int32_t present = run_.currentStep();
  const std::int32_t horizon = run_.furthest().step;
  if (entity != history_.source || run_.revision() != history_.revision) history_ = {entity, run_.revision()};

  // A keyframe is taken before the calls of its step, so it has the whole of the step before.
  for (std::size_t i = 0; i < run_.keyframes().all().size(); ++i) {
    const sim::Keyframe& keyframe = run_.keyframes().all()[i];
    const std::int32_t through = keyframe.world.step - 1;
    if (through > history_.through && !readLog(keyframe.world, &keyframe.aggro, through)) replay(through);
  }
  const bool isAtHorizon = run_.currentStep() == horizon;
  if (horizon > history_.through &&
      !readLog(run_.furthest(), isAtHorizon ? &run_.world().aggro().state() : nullptr, horizon))
    replay(horizon);
  if (run_.currentStep() != present) run_.seek(present);

  const sim::Roster& roster = run_.furthest().entities.roster();
  const std::vector<EntityId> targets = targetsToShow();
  std::set<std::int32_t> steps{0, horizon};
  for (const EntityId target : targets) {
    for (const Change& change : history_.changes.at(target)) steps.insert(change.step);
  }
  PlotView view{{steps.begin(), steps.end()}, {}, {}, std::ssize(history_.changes) - std::ssize(targets)};
  for (const EntityId target : targets) {
    const std::vector<Change>& changes = history_.changes.at(target);
    PlotSeries& series = view.series.emplace_back(PlotSeries{named(roster, target), {}});
    auto next = changes.begin();
    std::int64_t total = 0;
    for (const std::int32_t step : steps) {
      if (next != changes.end() && next->step == step) total = (next++)->total;
      series.totals.push_back(total > 0 ? std::optional(total) : std::nullopt);
    }
  }
  for (const sim::Event& event : history_.marks) {
    view.marks.push_back({event.step, event.type == sim::EventType::ArrivalFired ? "arrival" : "switch",
                          named(roster, event.target)});
  }
  return sim::toView(view);
}

/// Takes the steps up to `through` from a state's log. It gives false, and takes nothing, if the log has lost
/// some of them or does not lead to that state's aggro.
bool Plotter::readLog(const sim::WorldState& state, const aggro::Manager::State* aggro,
                      std::int32_t through) {
  const sim::EventLog& log = state.log;
  if (state.loadedAtStep > history_.through || log.firstWholeStep() > history_.through + 1) return false;
  std::vector<sim::EventId> own;
  Totals totals = history_.totals;
  for (sim::EventId id = log.firstAtStep(history_.through + 1); id < log.endId(); ++id) {
    if (log[id].source != history_.source) continue;
    if (!applyTo(totals, log[id])) return false;
    if (log[id].step <= through) own.push_back(id);
  }
  if (aggro != nullptr && totals != totalsIn(*aggro, history_.source)) return false;

  totals = history_.totals;
  for (std::size_t i = 0; i < own.size(); ++i) {
    const sim::Event& event = log[own[i]];
    applyTo(totals, event);
    mark(event);
    if (i + 1 == own.size() || log[own[i + 1]].step > event.step) record(event.step, totals);
  }
  history_.through = through;
  return true;
}

void Plotter::replay(std::int32_t through) {
  for (; history_.through < through; ++history_.through) {
    run_.seek(history_.through + 1);
    const sim::EventLog& log = run_.world().log();
    for (sim::EventId id = log.firstAtStep(run_.currentStep()); id < log.endId(); ++id) {
      if (log[id].source == history_.source) mark(log[id]);
    }
    record(run_.currentStep(), totalsIn(run_.world().aggro().state(), history_.source));
  }
}

void Plotter::record(std::int32_t step, const Totals& totals) {
  for (const auto& [target, total] : history_.totals) {
    if (!totals.contains(target)) history_.changes[target].push_back({step, 0});
  }
  for (const auto& [target, total] : totals) {
    const auto before = history_.totals.find(target);
    if (before == history_.totals.end() || before->second != total)
      history_.changes[target].push_back({step, total});
  }
  history_.totals = totals;
}

void Plotter::mark(const sim::Event& event) {
  const bool isMark =
      event.type == sim::EventType::TopTargetChanged || event.type == sim::EventType::ArrivalFired;
  if (isMark && event.target != EntityId::Invalid && history_.marks.size() < kMaxPlotMarks)
    history_.marks.push_back(event);
}

/// In the order in which they were first targets.
std::vector<EntityId> Plotter::targetsToShow() const {
  const Totals now = totalsIn(run_.world().aggro().state(), history_.source);
  std::vector<std::pair<std::pair<std::int64_t, std::int64_t>, EntityId>> ranked;
  for (const auto& [target, changes] : history_.changes) {
    std::int64_t peak = 0;
    for (const Change& change : changes) peak = std::max(peak, change.total);
    ranked.push_back({{now.contains(target) ? -now.at(target) : 0, -peak}, target});
  }
  stableSort(ranked);
  std::vector<EntityId> targets(std::min(ranked.size(), kMaxSeries));
  for (std::size_t i = 0; i < targets.size(); ++i) targets[i] = ranked[i].second;
  const auto orderOf = [&](EntityId target) {
    return std::pair(history_.changes.at(target).front().step, target);
  };
  stableSort(targets, [&](EntityId a, EntityId b) { return orderOf(a) < orderOf(b); });
  return targets;
}

}  // namespace aggroscope::inspect
