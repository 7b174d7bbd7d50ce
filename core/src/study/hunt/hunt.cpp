#include "aggroscope/study/hunt.hpp"

#include <algorithm>
#include <span>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/analysis/shrink.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "trial.hpp"

namespace aggroscope::study {
namespace {

using Calls = std::vector<scenario::Call>;

/// A round ends at either of these, so that a large world also gets to try further seeds.
constexpr std::int64_t kRunsPerRound = 400;
constexpr std::int64_t kEntityStepsPerRound = 20'000'000;

/// Shrinking goes on for so much work after the hunt has been stopped, so that a late catch is small too.
constexpr std::int64_t kEntityStepsOfGrace = 1'000'000;

constexpr std::size_t kMaxDisturbances = 6;

/// Many tests end with their last `expect`, before a disturbance could have any effect.
constexpr std::int32_t kLeastSteps = 300;

/// A run that reached something new, and is worth disturbing further.
struct Lead {
  Calls disturbances;
  std::vector<Moment> news;
  std::vector<Moment> moments;
  std::int64_t weight = 0;  ///< Its share of the further runs.
};

/// The undisturbed run keeps a third of all runs, since most faults take only one disturbance.
const Lead& pickLead(const std::vector<Lead>& leads, Random& random) {
  std::int64_t total = 0;
  for (const Lead& lead : std::span(leads).subspan(1)) total += lead.weight;
  if (total == 0 || random.next() % 3 == 0) return leads.front();
  auto left = static_cast<std::int64_t>(random.next() % static_cast<std::uint64_t>(total));
  return *std::find_if(leads.begin() + 1, leads.end(),
                       [&](const Lead& lead) { return (left -= lead.weight) < 0; });
}

Calls disturbFurther(const std::vector<Lead>& leads, const Disturber& disturber, std::int32_t lastStep,
                     Random& random) {
  const Lead& lead = pickLead(leads, random);
  const std::uint64_t die = random.next() % 8;
  const std::vector<Moment>& moments = die < 5 ? lead.news : lead.moments;
  const Moment moment =
      die == 7 || moments.empty()
          ? Moment{static_cast<std::int32_t>(random.next() % (static_cast<std::uint64_t>(lastStep) + 1))}
          : pick(moments, random);
  Calls calls = lead.disturbances;
  for (scenario::Call& call : disturber.near(moment, random)) calls.push_back(std::move(call));
  while (calls.size() > kMaxDisturbances)
    calls.erase(calls.begin() + static_cast<std::ptrdiff_t>(random.next() % calls.size()));
  return calls;
}

bool isAmong(const Calls& calls, const scenario::Call& call) {
  return std::any_of(calls.begin(), calls.end(), [&](const scenario::Call& one) {
    return one.step == call.step && one.name == call.name && one.args == call.args;
  });
}

/// Makes one failure as small as it can be.
class Reduction {
 public:
  Reduction(const scenario::Scenario& scenario, const HuntOptions& options,
            const ShouldContinue& shouldContinue, TrialFailure failure, Calls disturbances)
      : scenario_(scenario),
        options_(options),
        shouldContinue_(shouldContinue),
        failure_(std::move(failure)),
        disturbances_(std::move(disturbances)) {}

  Failure finish() {
    dropNeedlessDisturbances();
    scenario::Scenario small = shrunk();
    Failure caught{failure_.kind, failure_.text, scenario_.setup.seed};
    for (scenario::Call& call : small.calls) {
      if (!isAmong(disturbances_, call)) continue;
      call.note = "Put in by the hunt.";
      const std::string arguments = scenario::toSpacedJson(call.args);
      caught.disturbances.push_back(
          concat(call.name, '(', arguments.substr(1, arguments.size() - 2), ") at step ", call.step));
    }
    // A finding alone fails no run.
    if (failure_.isFinding)
      small.checks.push_back(
          {.name = "no " + failure_.code, .always = scenario::Condition{.finding = failure_.code, .max = 0}});
    std::erase_if(small.files, [&](const scenario::File& file) { return isOfMod(file); });
    small.title = shorten(failure_.kind, 200);
    small.description = failure_.text;
    caught.scenario = toValue(small);
    return caught;
  }

 private:
  [[nodiscard]] std::optional<TrialFailure> failureIn(const scenario::Scenario& scenario,
                                                      const Calls& disturbances) const try {
    for (TrialFailure& failure : playTrial(scenario, disturbances, options_, shouldContinue_).failures) {
      if (failure.kind == failure_.kind) return std::move(failure);
    }
    return std::nullopt;
  } catch (const Error&) {
    return std::nullopt;
  }

  [[nodiscard]] bool isOfMod(const scenario::File& file) const {
    return std::find(options_.modFiles.begin(), options_.modFiles.end(), file.path) !=
           options_.modFiles.end();
  }

  /// The result will be run with the whole of each `--mod`, so it must fail with the whole.
  [[nodiscard]] bool hasWholeMods(const scenario::Scenario& candidate) const {
    return std::ssize(options_.modFiles) ==
           std::count_if(candidate.files.begin(), candidate.files.end(),
                         [&](const scenario::File& file) { return isOfMod(file); });
  }

  void dropNeedlessDisturbances() {
    for (std::size_t i = disturbances_.size(); i-- > 0;) {
      Calls fewer = disturbances_;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      if (std::optional<TrialFailure> still = failureIn(scenario_, fewer)) {
        failure_ = std::move(*still);
        disturbances_ = std::move(fewer);
      }
    }
  }

  /// A smaller scenario must fail for the same cause: it has to pass once the disturbances are taken out.
  [[nodiscard]] bool needsDisturbances(scenario::Scenario candidate) const {
    std::erase_if(candidate.calls, [&](const scenario::Call& call) { return isAmong(disturbances_, call); });
    return !failureIn(candidate, {});
  }

  [[nodiscard]] scenario::Scenario shrunk() const {
    analysis::ShrinkOptions shrinking{.scripts = options_.scripts ? options_.scripts({}) : nullptr,
                                      .keep = failure_.keep};
    shrinking.onProgress = [&](const analysis::ShrinkProgress&) { return shouldContinue_(); };
    shrinking.accepts = [&](const scenario::Scenario& candidate) {
      return hasWholeMods(candidate) && (disturbances_.empty() || needsDisturbances(candidate));
    };
    scenario::Scenario small =
        scenario::readScenario(analysis::shrink(disturbed(scenario_, disturbances_), shrinking).scenario)
            .valueOrThrow();
    small.definitions = scenario_.definitions;
    return small;
  }

  const scenario::Scenario& scenario_;
  const HuntOptions& options_;
  const ShouldContinue& shouldContinue_;
  TrialFailure failure_;
  Calls disturbances_;
};

}  // namespace

void checkHunt(const scenario::Scenario& scenario, std::string_view keep) {
  analysis::checkFindingCodes(scenario.checks);
  std::vector<std::string_view> known{sim::kLuaError, sim::kLuaLimit, sim::kNoSuchName, sim::kListenerLeak};
  known.insert(known.end(), analysis::kFindingCodes.begin(), analysis::kFindingCodes.end());
  for (const scenario::Check& check : scenario.checks) {
    if (check.always) known.emplace_back(check.name);
  }
  // Any warning fails a strict run, and their codes are not listed anywhere.
  const bool mayBeWarning = scenario.strict && nearestName(keep, known).empty();
  if (keep.empty() || mayBeWarning || std::any_of(known.begin(), known.end(), [&](std::string_view one) {
        return equalsIgnoringCase(one, keep);
      }))
    return;
  throw Error(concat("A hunt cannot find ", quote(keep),
                     ". Expected the name of an always, the code of a finding, lua-error, lua-limit or, with "
                     "--strict, the code of any warning.",
                     didYouMean(keep, known)));
}

void HuntRound::add(HuntRound more) {
  seeds += more.seeds;
  runs += more.runs;
  steps += more.steps;
  for (Failure& failure : more.catches) {
    const auto isAlike = [&](const Failure& known) { return known.kind == failure.kind; };
    if (std::none_of(catches.begin(), catches.end(), isAlike)) catches.push_back(std::move(failure));
  }
  for (HuntWarning& warning : more.warnings) {
    const auto known = std::find_if(warnings.begin(), warnings.end(),
                                    [&](const HuntWarning& one) { return one.text == warning.text; });
    if (known != warnings.end()) {
      known->runs += warning.runs;
    } else if (warnings.size() < kMaxWarnings) {
      warnings.push_back(std::move(warning));
    }
  }
}

Hunter::Hunter(scenario::Scenario scenario, HuntOptions options)
    : scenario_(std::move(scenario)),
      options_(std::move(options)),
      caught_(options_.known.begin(), options_.known.end()) {
  checkHunt(scenario_, options_.keep);
  std::erase_if(scenario_.checks, [](const scenario::Check& check) { return !check.always; });
  scenario_.warnings.clear();  // They are about the text of a file, which no failure is given with.
  for (scenario::Call& call : scenario_.calls) call.expect.reset();
  // A limit on a measure is meant for a run of the length that its author chose.
  const auto limitsMeasure = [](const scenario::Check& check) { return !check.condition().measure.empty(); };
  if (std::none_of(scenario_.checks.begin(), scenario_.checks.end(), limitsMeasure))
    scenario_.steps = std::max(scenario_.steps, kLeastSteps);
}

HuntRound Hunter::search(std::int64_t seed, const ShouldContinue& shouldContinue) {
  const scenario::Scenario base = drawn(withSeed(scenario_, seed));
  const Disturber disturber(base);
  Random random{mix(static_cast<std::uint64_t>(seed))};
  Seen seen;
  std::vector<Lead> leads;
  HuntRound round{.seeds = 1};
  const auto isDone = [&] { return !shouldContinue() || (!options_.keep.empty() && !round.catches.empty()); };

  for (std::int64_t work = 0; round.runs < kRunsPerRound && work < kEntityStepsPerRound && !isDone();
       ++round.runs) {
    Calls disturbances = leads.empty() ? Calls() : disturbFurther(leads, disturber, lastStep(base), random);
    Trial trial;
    try {
      trial = playTrial(base, disturbances, options_, shouldContinue, &seen);
    } catch (const Error&) {
      if (leads.empty()) throw;
      continue;  // The disturbances led past a limit, or kept an entity that a measure names from being made.
    }
    round.steps += trial.steps;
    for (const BriefWarning& warning : trial.warnings) round.add({.warnings = {{warning.message(), 1}}});
    work += trial.steps * trial.entities;
    for (TrialFailure& failure : trial.failures) {
      const bool isWanted = options_.keep.empty() || equalsIgnoringCase(options_.keep, failure.code);
      if (!isWanted || !caught_.insert(failure.kind).second) continue;
      std::int64_t grace = kEntityStepsOfGrace;
      const ShouldContinue shrinksOn = [&] { return shouldContinue() || (grace -= trial.entities + 1) > 0; };
      round.catches.push_back(
          Reduction(base, options_, shrinksOn, std::move(failure), disturbances).finish());
    }
    if (leads.empty() || !trial.news.empty())
      leads.push_back(
          {std::move(disturbances), std::move(trial.news), std::move(trial.moments), trial.promise});
  }
  return round;
}

sim::Type describe(sim::Tag<Failure> /*tag*/) {
  return sim::record<Failure>(
      "HuntCatch",
      {{&Failure::kind, "kind",
        "The check's name, the finding's code, or a warning's code with its file and line."},
       {&Failure::text, "text", "What went wrong."},
       {&Failure::seed, "seed"},
       {&Failure::disturbances, "disturbances",
        "The calls that the hunt put in and that it takes, in words."},
       sim::holding(&Failure::scenario, "scenario", "Scenario", "Shrunk, and without random values.")});
}

sim::Type describe(sim::Tag<HuntWarning> /*tag*/) {
  return sim::record<HuntWarning>("HuntWarning",
                                  {{&HuntWarning::text, "text", "Its code, a colon and its text."},
                                   {&HuntWarning::runs, "runs", "How many gave it."}});
}

sim::Type describe(sim::Tag<HuntRound> /*tag*/) {
  using R = HuntRound;
  return sim::record<R>("HuntRound", {{&R::seeds, "seeds", "How many were tried."},
                                      {&R::runs, "runs", "Of them all."},
                                      {&R::steps, "steps", "Of them all."},
                                      {&R::catches, "catches"},
                                      {&R::warnings, "warnings", "The first 20 that failed no run."}});
}

}  // namespace aggroscope::study
