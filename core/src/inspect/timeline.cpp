#include <algorithm>
#include <array>
#include <functional>
#include <numeric>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/inspect/recording_views.hpp"
#include "aggroscope/recording/wording.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

using Outcome = scenario::CallResult::Outcome;

constexpr std::size_t kLabelBytes = 160;

constexpr std::array<std::string_view, 8> kMarkKinds{"call",    "arrival", "passed", "warning",
                                                     "finding", "failed",  "note",   "difference"};

/// The first ones are in the order of `Outcome`.
constexpr std::array<std::string_view, 5> kOutcomes{"done", "passed", "failed", "error", "pending"};

struct Mark {
  std::int32_t step = 0;
  std::string_view kind;
  std::int32_t count = 0;
  std::string label;
};

sim::Type describe(sim::Tag<Mark> /*tag*/) {
  return sim::record<Mark>(
      "Mark", {{&Mark::step, "step"},
               sim::oneOf(&Mark::kind, "kind", "MarkKind", kMarkKinds),
               {&Mark::count, "count", "How many marks of this kind lie too close to be told apart."},
               {&Mark::label, "label", "The label of the first of them."}});
}

struct ResultRow {
  std::int64_t index = 0;
  std::int32_t step = 0;
  std::string call;
  Value::List args;
  std::string_view outcome;
  Value result;
  std::optional<Value> expect;
  std::string error;
  bool dropped = false;
  std::optional<Value> when;
  bool neverRan = false;
};

sim::Type describe(sim::Tag<ResultRow> /*tag*/) {
  using R = ResultRow;
  return sim::record<R>(
      "CallResult",
      {{&R::index, "index", "Its place in the scenario's `calls`."},
       {&R::step, "step"},
       {&R::call, "call"},
       {&R::args, "args"},
       sim::oneOf(&R::outcome, "outcome", "CallOutcome", kOutcomes,
                  "`pending` lies beyond the horizon, and `done` has no `expect`."),
       {&R::result, "result"},
       sim::orAbsent(&R::expect, "expect"),
       sim::orAbsent(&R::error, "error"),
       sim::orAbsent(&R::dropped, "dropped", "The result was too long to keep, so `result` is null."),
       sim::orAbsent(&R::when, "when", "A trigger's filter. Its `step` is then the one at which it ran."),
       sim::orAbsent(&R::neverRan, "neverRan", "It is a trigger, and the run ended without it.")});
}

/// The timeline's marks of one kind. Marks that fall on the same position of the scrubber merge.
class Lane {
 public:
  Lane(const char* kind, std::int32_t stepsPerPlace) : kind_(kind), stepsPerPlace_(stepsPerPlace) {}

  /// Steps must ascend. A label is made only for the first mark of a place.
  void add(std::int32_t step, const std::function<std::string()>& label) {
    if (marks_.empty() || marks_.back().step / stepsPerPlace_ != step / stepsPerPlace_) {
      marks_.push_back({step, kind_, 0, shorten(label(), kLabelBytes)});
    }
    ++marks_.back().count;
  }

  void appendTo(std::vector<Mark>& all) const { all.insert(all.end(), marks_.begin(), marks_.end()); }

 private:
  const char* kind_;
  std::int32_t stepsPerPlace_;
  std::vector<Mark> marks_;
};

std::string labelOf(const scenario::Call& call) {
  if (!call.note.empty()) return call.note;
  const std::string list = scenario::toSpacedJson(call.args);
  return concat(call.name, '(', list.substr(1, list.size() - 2), ')');
}

void addArrivals(Lane& lane, const scenario::Simulation& run) {
  const sim::WorldState& furthest = run.furthest();
  for (sim::EventId id = furthest.log.firstId(); id < furthest.log.endId(); ++id) {
    if (furthest.log[id].type != sim::EventType::ArrivalFired) continue;
    lane.add(furthest.log[id].step, [&] { return scenario::narrate(run.world(), furthest, id); });
  }
}

}  // namespace

Value marks(const scenario::Simulation& run, std::int32_t resolution,
            const std::vector<analysis::Finding>& findings) {
  const sim::WorldState& furthest = run.furthest();
  const std::int32_t stepsPerPlace =
      std::max(furthest.step, scenario::lastStep(run.scenario())) / resolution + 1;
  Lane calls("call", stepsPerPlace);
  Lane arrivals("arrival", stepsPerPlace);
  Lane passed("passed", stepsPerPlace);
  Lane warnings("warning", stepsPerPlace);
  Lane found("finding", stepsPerPlace);
  Lane failed("failed", stepsPerPlace);

  // A trigger has its mark where it ran, so the calls are not in order of step.
  std::vector<std::size_t> order(run.scenario().calls.size());
  std::iota(order.begin(), order.end(), 0);
  stableSort(order, [&](std::size_t a, std::size_t b) {
    return run.scenario().calls[a].step < run.scenario().calls[b].step;
  });
  for (const std::size_t i : order) {
    const scenario::Call& call = run.scenario().calls[i];
    const scenario::CallResult* result = run.resultOf(i);
    const Outcome outcome =
        result != nullptr ? analysis::outcomeOf(call, *result, run.world()) : Outcome::Done;
    if (call.isTrigger() && (result == nullptr || (result->neverRan && !call.expect))) continue;
    Lane& lane = outcome == Outcome::Done ? calls : outcome == Outcome::Passed ? passed : failed;
    lane.add(call.step, [&] { return labelOf(call); });
  }
  addArrivals(arrivals, run);
  for (const sim::Warning& warning : furthest.warnings->warnings) {
    warnings.add(warning.step, [&] { return warning.text; });
  }
  for (const analysis::Finding& finding : findings) found.add(finding.step, [&] { return finding.text; });

  std::vector<Mark> all;
  for (const Lane* lane : {&calls, &arrivals, &passed, &warnings, &found, &failed}) lane->appendTo(all);
  return sim::toView(all);
}

Value marks(const scenario::Simulation& playback, const recording::Recording& held,
            const recording::CheckReport& report, std::int32_t resolution) {
  const std::int32_t stepsPerPlace = held.lastStep() / resolution + 1;
  Lane calls("call", stepsPerPlace);
  Lane arrivals("arrival", stepsPerPlace);
  Lane notes("note", stepsPerPlace);
  Lane differences("difference", stepsPerPlace);

  for (const recording::Line& line : held.lines()) {
    // Every chase ends with calls of NotifyChase, which would hide the calls that begin something.
    const auto* call = line.as<recording::CallLine>();
    if (call != nullptr && !call->call->traits.query && !call->call->name.starts_with("NotifyChase")) {
      calls.add(line.step, [&] { return describeCall(*call, held.entities().roster()); });
    }
    if (!line.note.empty()) notes.add(line.step, [&] { return line.note; });
  }
  addArrivals(arrivals, playback);
  for (const recording::Difference& difference : report.differences) {
    differences.add(difference.step, [&] { return concat(difference.rule, ": ", difference.text); });
  }

  std::vector<Mark> all;
  for (const Lane* lane : {&calls, &arrivals, &notes, &differences}) lane->appendTo(all);
  return sim::toView(all);
}

Value results(const scenario::Simulation& run, Range range) {
  return sim::toView(page(run.scenario().calls.size(), range, [&](std::size_t i) {
    const scenario::Call& call = run.scenario().calls[i];
    // With random values, the clean form keeps the calls in the order of the file.
    ResultRow row{.index = static_cast<std::int64_t>(run.scenario().randomValues.empty() ? i : call.index),
                  .step = call.step,
                  .call = call.name,
                  .args = call.args,
                  .outcome = kOutcomes.back(),
                  .expect = call.expect};
    if (call.isTrigger()) row.when = call.when;
    if (const scenario::CallResult* result = run.resultOf(i)) {
      row.outcome = kOutcomes[static_cast<std::size_t>(analysis::outcomeOf(call, *result, run.world()))];
      row.result = result->actual;
      row.error = result->error + analysis::whyVacuous(call, *result, run.world());
      row.dropped = result->dropped;
      row.neverRan = result->neverRan;
    }
    return row;
  }));
}

}  // namespace aggroscope::inspect
