#include "search.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/references.hpp"

namespace aggroscope::analysis {

Search::Search(scenario::Scenario scenario, const ShrinkOptions& options)
    : options_(options), definitions_(scenario.definitions) {
  scenario.warnings.clear();      // They are about the file's text, which a clean form does not keep.
  scenario.randomValues.clear();  // What was drawn stays.
  progress_.size = sizeOf(scenario);
  {
    MeteredRun run(scenario, {.scripts = options.scripts});
    while (!run.isOver() && shouldContinue()) run.step();
    if (stopped_) {
      best_ = toValue(scenario);
      return;
    }
    symptom_ = chooseSymptom(run, options.keep);
  }

  // The description and the other calls' expectations would not be true of a smaller scenario.
  scenario.description.clear();
  scenario.guide.clear();
  scenario.controls.clear();
  for (std::size_t i = 0; i < scenario.calls.size(); ++i) {
    if (i == symptom_.call) continue;
    scenario.calls[i].expect.reset();
    scenario.calls[i].note.clear();
  }
  scenario.checks =
      symptom_.check ? std::vector{scenario.checks[*symptom_.check]} : std::vector<scenario::Check>();
  std::erase_if(scenario.measures, [&](const scenario::Measure& measure) {
    return !symptom_.check || !equalsIgnoringCase(measure.name, scenario.checks.front().condition().measure);
  });
  best_ = toValue(scenario);
  offer(best_);
}

bool Search::offer(Value candidate) {
  if (stopped_) return false;
  scenario::Reading<scenario::Scenario> reading = scenario::readScenario(std::move(candidate));
  if (!reading.value) return false;
  reading.value->definitions = definitions_;
  const std::vector<scenario::Call>& calls = reading.value->calls;
  const auto expects = [](const scenario::Call& call) { return call.expect.has_value(); };
  if (symptom_.call && std::none_of(calls.begin(), calls.end(), expects)) return false;
  try {
    return test(std::move(*reading.value));
  } catch (const Error&) {
    return false;  // It ran into a limit.
  }
}

bool Search::shouldContinue() {
  stopped_ = stopped_ || (options_.onProgress && !options_.onProgress(progress_));
  return !stopped_;
}

bool Search::test(scenario::Scenario candidate) {
  ++progress_.trials;
  MeteredRun metered(candidate, {.scripts = options_.scripts});
  const scenario::Simulation& run = metered.simulation();
  Lookout lookout(symptom_);
  for (Lookout::Sign sign{}; (sign = lookout.look(metered)) != Lookout::Sign::Shown; metered.step()) {
    if (!shouldContinue() || sign == Lookout::Sign::Missed || metered.isOver()) return false;
  }

  candidate.steps = run.currentStep();
  candidate.calls.clear();
  for (std::size_t i = 0; i < run.results().size(); ++i) {
    if (run.results()[i].outcome != scenario::CallResult::Outcome::Error)
      candidate.calls.push_back(run.scenario().calls[i]);
  }
  // A refused `Name*` call may have done part of its work.
  if (candidate.calls.size() < run.results().size()) return test(std::move(candidate));
  for (std::size_t i = run.results().size(); i < run.scenario().calls.size(); ++i) {
    if (run.resultOf(i) != nullptr)
      candidate.calls.push_back(run.scenario().calls[i]);  // A trigger that has run.
  }
  if (options_.accepts && !options_.accepts(candidate)) return false;
  best_ = toValue(candidate);
  progress_.size = sizeOf(candidate);
  shouldContinue();
  return true;
}

Size sizeOf(const scenario::Scenario& scenario) {
  Size size{.calls = static_cast<std::int32_t>(scenario.calls.size()), .steps = lastStep(scenario)};
  for (const sim::AnyTable& table : sim::tablesIn(scenario.setup.tables))
    size.rows += static_cast<std::int32_t>(table.size());
  for (const sim::EntitySpec& spec : scenario.setup.entities) size.entities += spec.headcount();
  return size;
}

}  // namespace aggroscope::analysis
