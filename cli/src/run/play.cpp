#include <algorithm>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/plain.hpp"
#include "outcome.hpp"

namespace aggroscope::cli {
namespace {

using scenario::Simulation;

/// Records events as they happen, since the world's log keeps only the newest.
class Recorder {
 public:
  Recorder(Outcome& outcome, const PlayOptions& options) : outcome_(outcome), options_(options) {}

  void record(const sim::World& world, sim::EventId id) {
    if (world.log()[id].type == sim::EventType::Log) keepLine(world.log().text(id));
    if (!options_.recordsEvents || outcome_.events.size() > kMaxEventBytes) return;
    Value event = sim::toPlain(sim::describeEvent(world, id), &world.roster());
    if (options_.namesFileInEvents) event.as<Value::Object>()->push_back({"file", outcome_.file});
    outcome_.events += scenario::toJson(event) + '\n';
  }

  /// The tracer of the run's Lua. A `print` counts only once its event follows, which it does not in the Lua
  /// of measures and checks.
  lua::Tracer tracer() {
    return {options_.recordsCoverage ? coverage_.listener() : nullptr,
            [this](lua::Print print) { lastPrint_ = std::move(print); }};
  }

  [[nodiscard]] const lua::Coverage& coverage() const { return coverage_; }

  void check() const {
    if (outcome_.events.size() <= kMaxEventBytes) return;
    throw Error(concat("The events pass the limit of ", kMaxEventBytes >> 20U, " MiB for --events."));
  }

  [[nodiscard]] std::int64_t linesDropped() const { return linesDropped_; }

 private:
  static constexpr std::size_t kMaxEventBytes = std::size_t{256} << 20U;

  void keepLine(std::string_view text) {
    if (outcome_.prints.size() < kMaxItemsShown) outcome_.prints.push_back(std::exchange(lastPrint_, {}));
    logBytes_ += text.size();
    if (logBytes_ <= sim::EventLog::kTextBudget && std::ssize(outcome_.log) < sim::EventLog::kCapacity) {
      outcome_.log.emplace_back(text);
    } else {
      ++linesDropped_;
    }
  }

  Outcome& outcome_;
  const PlayOptions& options_;
  lua::Coverage coverage_;
  lua::Print lastPrint_;
  std::uint64_t logBytes_ = 0;
  std::int64_t linesDropped_ = 0;
};

/// A link may say which hash its maker saw at its step.
void compareWithMaker(const Input& input, const Simulation& simulation, Outcome& outcome) {
  const Value* hash = input.made.find("hash");
  const Value* step = input.view.find("step");
  if (hash == nullptr || (step == nullptr ? Value(0) : *step) != Value(simulation.currentStep())) return;
  if (*hash == Value(simulation.world().GetStateHash())) return;
  outcome.remarks.push_back(
      concat("This version replays the link differently: its maker had another hash at step ",
             simulation.currentStep(), "."));
}

/// Gives the verdict's failed and refused calls their lines in the file.
void locateCalls(const Input& input, const Simulation& simulation, Outcome& outcome) {
  using Kind = analysis::RunFailure::Kind;
  scenario::Problems errors;
  scenario::Problems places;
  for (const analysis::RunFailure& failure : outcome.verdict.failures) {
    if (failure.kind != Kind::Expect && failure.kind != Kind::Refusal) continue;
    const scenario::CallResult& result = simulation.results()[failure.index];
    const bool isVacuous = result.outcome == scenario::CallResult::Outcome::Passed || result.neverRan;
    if (failure.kind == Kind::Expect)
      outcome.failures.push_back(
          {simulation.scenario().calls[failure.index], result.actual, isVacuous ? failure.text : ""});
    scenario::Problems& list = failure.kind == Kind::Expect ? places : errors;
    if (list.size() < scenario::kMaxProblems)
      list.push_back({result.error, concat("calls[", failure.name, ']')});
  }
  scenario::locate(places, input.bytes, input.name);
  for (std::size_t i = 0; i < places.size(); ++i) outcome.failures[i].line = places[i].line;
  scenario::locate(errors, input.bytes, input.name);
  outcome.error = scenario::describeErrors(errors);
}

void noteIdleOverrides(const sim::World& world, Outcome& outcome) {
  if (world.scripts() == nullptr) return;
  for (const sim::OverrideSource& source : world.scripts()->overrides()) {
    if (source.timesCalled == 0)
      outcome.remarks.push_back(concat(source.owner, ".Override_", source.call->name, " was never called."));
  }
  for (std::string& remark : world.scripts()->idleCallbacks()) outcome.remarks.push_back(std::move(remark));
}

void noteEndOfTest(const sim::World& world, Outcome& outcome) {
  constexpr std::size_t kEventsShown = 5;
  outcome.isPending = outcome.status == kPassed && world.scripts()->testState() == sim::TestState::Pending;
  if (outcome.verdict.passes()) return;
  const std::int32_t step = outcome.verdict.failures.front().step.value_or(outcome.steps);
  const sim::EventLog& log = world.log();
  for (sim::EventId id = log.firstAtStep(step + 1) - 1;
       log.has(id) && outcome.lastEvents.size() < kEventsShown; --id) {
    if (log[id].type == sim::EventType::Warning) continue;
    outcome.lastEvents.insert(
        outcome.lastEvents.begin(),
        concat("step ", log[id].step, ": ", scenario::narrate(world, world.state(), id)));
  }
}

void measureAndJudge(analysis::MeteredRun& run, Outcome& outcome) {
  const scenario::Scenario& scenario = run.simulation().scenario();
  analysis::Measurements measured = run.measure();
  outcome.verdict = analysis::judge(run.simulation(), measured);
  outcome.status = outcome.verdict.passes() ? kPassed : outcome.verdict.isUnusable() ? kUnusable : kFailed;
  outcome.measures = analysis::measuresByName(scenario::measureNames(scenario.measures), measured.values);
  outcome.ownMeasures = scenario.measures.size();
  outcome.measureError = std::move(measured.error);
  outcome.checks = std::move(measured.checks);
  if (!scenario.randomValues.empty()) outcome.drawn = toValue(drawn(scenario));
}

}  // namespace

Outcome play(Input input, const PlayOptions& options, Platform& platform) try {
  const double start = platform.now();
  Outcome outcome{
      .file = input.name, .title = input.scenario.title, .isTest = input.scenario.test.has_value()};
  input.scenario.steps = options.steps.value_or(input.scenario.steps);

  Recorder recorder(outcome, options);
  const auto record = [&](const sim::World& world, sim::EventId id) { recorder.record(world, id); };
  analysis::MeteredRun run(std::move(input.scenario),
                           {.scripts = lua::tracedBy(recorder.tracer()), .onEvent = record});
  const Simulation& simulation = run.simulation();
  while (true) {
    platform.progress();
    recorder.check();
    compareWithMaker(input, simulation, outcome);
    if (run.isOver()) break;
    run.step();
  }

  outcome.steps = simulation.currentStep();
  outcome.config = simulation.world().state().config;
  outcome.hash = simulation.world().GetStateHash();
  outcome.findings = run.findings().of(simulation);
  measureAndJudge(run, outcome);
  if (options.recordsCoverage) outcome.coverage = recorder.coverage().of(simulation.scenario().files);
  outcome.reliesOn = analysis::reliesOn(simulation);
  locateCalls(input, simulation, outcome);
  if (outcome.isTest) noteEndOfTest(simulation.world(), outcome);
  if (options.notesIdleOverrides && !outcome.isTest) noteIdleOverrides(simulation.world(), outcome);
  if (recorder.linesDropped() > 0) {
    outcome.remarks.push_back(
        concat("The log leaves out the last ", recorder.linesDropped(), " lines printed."));
  }
  outcome.seconds = platform.now() - start;
  return outcome;
} catch (const Error& error) {
  throw Error(concat(input.name, ": ", error.what()));
}

}  // namespace aggroscope::cli
