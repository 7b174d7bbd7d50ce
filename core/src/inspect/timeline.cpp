#include <algorithm>
#include <array>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "parts.hpp"

namespace aggroscope::inspect {
namespace {

using Outcome = scenario::CallResult::Outcome;

constexpr std::size_t kLabelBytes = 160;

/// The marks of one kind. Those that fall on one place of the scrubber merge.
class Lane {
 public:
  Lane(const char* kind, std::int32_t stepsPerPlace) : kind_(kind), stepsPerPlace_(stepsPerPlace) {}

  /// Steps must ascend. A label is made only for the first mark of a place.
  void add(std::int32_t step, const std::function<std::string()>& label) {
    if (marks_.empty() || marks_.back().step / stepsPerPlace_ != step / stepsPerPlace_) {
      marks_.push_back({step, shorten(label(), kLabelBytes)});
    }
    ++marks_.back().count;
  }

  void appendTo(Value::List& all) const {
    for (const Mark& mark : marks_) {
      all.push_back(
          object({{"step", mark.step}, {"kind", kind_}, {"count", mark.count}, {"label", mark.label}}));
    }
  }

 private:
  struct Mark {
    std::int32_t step = 0;
    std::string label;
    std::size_t count = 0;
  };

  const char* kind_;
  std::int32_t stepsPerPlace_;
  std::vector<Mark> marks_;
};

std::string labelOf(const scenario::Call& call) {
  if (!call.note.empty()) return call.note;
  const std::string list = scenario::toSpacedJson(call.args);
  return concat(call.name, '(', list.substr(1, list.size() - 2), ')');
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

  for (std::size_t i = 0; i < run.scenario().calls.size(); ++i) {
    const scenario::Call& call = run.scenario().calls[i];
    const Outcome outcome = i < run.results().size() ? run.results()[i].outcome : Outcome::Done;
    Lane& lane = outcome == Outcome::Done ? calls : outcome == Outcome::Passed ? passed : failed;
    lane.add(call.step, [&] { return labelOf(call); });
  }
  for (sim::EventId id = furthest.log.firstId(); id < furthest.log.endId(); ++id) {
    if (furthest.log[id].type != sim::EventType::ArrivalFired) continue;
    arrivals.add(furthest.log[id].step, [&] { return scenario::narrate(run.world(), furthest, id); });
  }
  for (const sim::Warning& warning : furthest.warnings->warnings) {
    warnings.add(warning.step, [&] { return warning.text; });
  }
  for (const analysis::Finding& finding : findings) found.add(finding.step, [&] { return finding.text; });

  Value::List all;
  for (const Lane* lane : {&calls, &arrivals, &passed, &warnings, &found, &failed}) lane->appendTo(all);
  return all;
}

Value results(const scenario::Simulation& run, Range range) {
  constexpr std::array kOutcomes{"done", "passed", "failed", "error"};
  return page(run.scenario().calls.size(), range, [&](std::size_t i) {
    const scenario::Call& call = run.scenario().calls[i];
    const scenario::CallResult* result = i < run.results().size() ? &run.results()[i] : nullptr;
    Value row = object(
        {{"index", i},
         {"step", call.step},
         {"call", call.name},
         {"args", call.args},
         {"outcome", result != nullptr ? kOutcomes[static_cast<std::size_t>(result->outcome)] : "pending"},
         {"result", result != nullptr ? result->actual : Value()}});
    if (call.expect) extend(row, {{"expect", *call.expect}});
    if (result != nullptr && result->outcome == Outcome::Error) extend(row, {{"error", result->error}});
    return row;
  });
}

}  // namespace aggroscope::inspect
