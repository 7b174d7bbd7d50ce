#include "aggroscope/scenario/simulation.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "parts.hpp"
#include "triggers.hpp"

namespace aggroscope::scenario {
namespace {

/// Playing this few steps costs less than putting a keyframe back.
constexpr std::int32_t kShortestJump = 4;

/// A result this short, such as one entity, is always kept.
constexpr std::size_t kShortResultValues = 100;

std::size_t valuesIn(const Value& value) {
  std::size_t count = 1;
  if (const auto* list = value.as<Value::List>()) {
    for (const Value& item : *list) count += valuesIn(item);
  } else if (const auto* object = value.as<Value::Object>()) {
    for (const Value::Member& member : *object) count += valuesIn(member.value);
  }
  return count;
}

std::size_t callsBefore(const Scenario& scenario, std::int32_t step) {
  const auto first =
      std::partition_point(scenario.calls.begin(), scenario.calls.end(),
                           [&](const Call& call) { return !call.isTrigger() && call.step < step; });
  return static_cast<std::size_t>(first - scenario.calls.begin());
}

bool isDue(const std::vector<Call>& calls, std::size_t index, std::int32_t step) {
  return index < calls.size() && calls[index].step == step && !calls[index].isTrigger();
}

bool isTesting(const sim::World& world) {
  return world.scripts() != nullptr && world.scripts()->testState() == sim::TestState::Running;
}

/// Returns whether there was a test to go on.
bool continueTest(sim::World& world) {
  if (!isTesting(world)) return false;
  world.scripts()->continueTest();
  return true;
}

}  // namespace

Simulation::Simulation(Scenario scenario, SimulationOptions options)
    : scenario_(std::move(scenario)),
      options_(std::move(options)),
      world_(buildWorld()),
      triggers_(std::make_shared<Triggers>(scenario_.calls)),
      keyframes_(options_.keyframeBudget) {
  enterStep();
}

void Simulation::step() {
  world_->step();
  enterStep();
}

void Simulation::seek(std::int32_t step) { seekTowards(step, limits::kSteps); }

void Simulation::finish() {
  for (seek(lastStep(scenario_)); !isOver();) step();
}

bool Simulation::isOver() const { return currentStep() >= lastStep(scenario_) && !isTesting(*world_); }

bool Simulation::seekTowards(std::int32_t step, std::int32_t limit) {
  if (step < 0 || step > limits::kSteps) {
    throw Error(concat("A step must be from 0 to ", limits::kSteps, ", but this is ", step, "."));
  }
  const sim::Keyframe* keyframe = keyframes_.latestAt(step);
  if (step < currentStep() || (keyframe != nullptr && keyframe->world.step > currentStep() + kShortestJump)) {
    if (!furthest_) furthest_ = world_->state();
    jumpNear(step);
  }
  for (; currentStep() < step && limit > 0; --limit) this->step();
  return currentStep() == step;
}

Value Simulation::call(std::string_view name, Value::List arguments) {
  const sim::Call* known = sim::findCall(name);
  Call made{.step = currentStep(),
            .name = std::string(known != nullptr ? known->name : name),
            .args = std::move(arguments),
            .index = scenario_.calls.size()};
  Performance performance = perform(*world_, made);
  if (performance.touchedWorld) {
    forgetFrom(nextCall_, currentStep());
    scenario_.calls.insert(scenario_.calls.begin() + static_cast<std::ptrdiff_t>(nextCall_++),
                           std::move(made));
    keep(performance.result);
    triggers_->catchUp(*world_, nextCall_);
    reportTriggers();
    ++revision_;
    if (scenario_.test) {
      // A test goes on after all of its step's calls, so the step is played again with this one in its place.
      const std::int32_t now = currentStep();
      forgetFrom(nextCall_ - 1, now);
      jumpNear(now);
      seek(now);
    }
  }
  if (performance.result.outcome == CallResult::Outcome::Error) throw Error(performance.result.error);
  return std::move(performance.result.actual);
}

void Simulation::replace(Scenario edited) {
  if (!startAlike(scenario_, edited)) {
    const std::int64_t revision = revision_;
    *this = Simulation(std::move(edited), options_);
    revision_ = revision + 1;
    return;
  }
  const std::optional<CallDifference> difference = firstCallDifference(scenario_, edited);
  scenario_ = std::move(edited);
  ++revision_;
  if (!difference) return reportTriggers();
  forgetFrom(difference->call, difference->step);
  if (difference->step <= currentStep()) jumpNear(difference->step);
  reportTriggers();
}

void Simulation::lookAhead(const std::function<bool(const sim::World&)>& shouldContinue) {
  rehearse([&](sim::World& world) {
    const std::vector<Call>& calls = scenario_.calls;
    Triggers triggers(calls);
    std::size_t next = nextCall_;
    do {
      world.step();
      triggers.beginStep(world, next);
      while (isDue(calls, next, world.currentStep())) {
        perform(world, calls[next++]);
        triggers.catchUp(world, next);
      }
      if (continueTest(world)) triggers.catchUp(world, next);
    } while (shouldContinue(world));
  });
}

void Simulation::replayFrom(std::int32_t step) {
  if (step > furthest().step) return;
  // A keyframe is taken after the systems of its step have run, so the one at `step` has to go too.
  forgetFrom(callsBefore(scenario_, step), step - 1);
  ++revision_;
  if (step <= currentStep()) jumpNear(step - 1);
}

std::unique_ptr<sim::World> Simulation::buildWorld() const {
  Reading<Prepared> reading = prepare(scenario_);
  sim::WorldOptions options{.onEvent = options_.onEvent, .extend = options_.extend};
  for (const Problem& problem : reading.problems) {
    options.warnings.push_back({problem.code, describe(problem), problem.file, problem.line, 0,
                                problem.subject.empty() ? problem.message : problem.subject});
  }
  Prepared prepared = std::move(reading).valueOrThrow();
  for (const Save& save : scenario_.saves) {
    options.saves.push_back({save.slot, std::make_shared<sim::SavedWorld>(save.world)});
  }
  if (options_.scripts) {
    options.scripts = [&](sim::World& world) { return options_.scripts(world, std::move(prepared.mods)); };
  }
  return std::make_unique<sim::World>(prepared.setup, std::move(options));
}

/// Lands on the last keyframe at or before the step, or else on step 0.
void Simulation::jumpNear(std::int32_t step) {
  if (const sim::Keyframe* keyframe = keyframes_.latestAt(step)) {
    world_->restore(*keyframe);
  } else {
    world_ = buildWorld();
  }
  nextCall_ = callsBefore(scenario_, currentStep());
  enterStep();
}

void Simulation::enterStep() {
  keyframes_.offer(*world_);
  if (options_.onStep) options_.onStep(*this);
  const std::vector<Call>& calls = scenario_.calls;
  triggers_->beginStep(*world_, nextCall_);
  while (isDue(calls, nextCall_, currentStep())) {
    CallResult result = perform(*world_, calls[nextCall_]).result;
    if (nextCall_++ == results_.size()) keep(std::move(result));
    triggers_->catchUp(*world_, nextCall_);
  }
  if (continueTest(*world_)) triggers_->catchUp(*world_, nextCall_);
  if (furthest_ && currentStep() >= furthest_->step) furthest_.reset();
  reportTriggers();
}

/// Brings the triggers' steps, and their part of `results_`, up to date.
void Simulation::reportTriggers() {
  if (triggers_->size() == 0) return;
  const std::size_t first = scenario_.calls.size() - triggers_->size();
  dropResultsFrom(first);
  const bool isOver = results_.size() == first && furthest().step >= lastStep(scenario_);
  for (std::size_t i = 0; i < triggers_->size(); ++i) {
    Call& call = scenario_.calls[first + i];
    const Triggers::Run* run = triggers_->runToReport(i);
    call.step = run != nullptr ? run->step : lastStep(scenario_);
    if (!isOver) continue;
    keep(run != nullptr
             ? run->result
             : CallResult{.outcome = call.expect ? CallResult::Outcome::Failed : CallResult::Outcome::Done,
                          .neverRan = true});
  }
}

const CallResult* Simulation::resultOf(std::size_t call) const {
  if (call < results_.size()) return &results_[call];
  const std::size_t first = scenario_.calls.size() - triggers_->size();
  const Triggers::Run* run =
      call >= first && call < scenario_.calls.size() ? triggers_->runToReport(call - first) : nullptr;
  return run != nullptr ? &run->result : nullptr;
}

void Simulation::keep(CallResult result) {
  const std::size_t values = valuesIn(result.actual);
  if (result.outcome != CallResult::Outcome::Failed && values > kShortResultValues &&
      keptValues_ + values > options_.resultBudget) {
    result = {.outcome = result.outcome, .dropped = true};
  }
  keptValues_ += result.dropped ? valuesIn(result.actual) : values;
  results_.push_back(std::move(result));
}

void Simulation::dropResultsFrom(std::size_t call) {
  for (; results_.size() > call; results_.pop_back()) keptValues_ -= valuesIn(results_.back().actual);
}

void Simulation::forgetFrom(std::size_t call, std::int32_t step) {
  dropResultsFrom(call);
  triggers_->forgetAfter(call, step);
  keyframes_.dropAfter(step);
  if (furthest_ && step <= furthest_->step) furthest_.reset();
}

}  // namespace aggroscope::scenario
