#include <algorithm>

#include "../inputs.hpp"
#include "../strictness.hpp"
#include "../terminal.hpp"
#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "jobs.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kQuarryOption{
    "--keep", "WHAT", "Stop at the first failure of this check, finding or warning, and report no other"};
constexpr Option kHuntBudgetOption{"--budget", "SECONDS", "Stop after so long; 30 by default"};

study::HuntRound readRound(const std::string& result, std::int64_t seed) {
  const Value written = scenario::parseJson(result).valueOrThrow();
  if (const Value* error = written.find("error"))
    throw Error(concat("With seed ", seed, ": ", *error->as<std::string>()));
  study::HuntRound round;
  sim::Decoder().read(written, round);
  return round;
}

std::string describeFailure(const study::Failure& caught) {
  std::string text = concat("FOUND  ", printable(caught.kind), "\n       ", printable(caught.text),
                            "\n       with seed ", caught.seed,
                            caught.scenario.isNull()      ? "\n"
                            : caught.disturbances.empty() ? ", and nothing put in\n"
                                                          : ", after:\n");
  for (const std::string& call : caught.disturbances) text += concat("         ", printable(call), '\n');
  return text;
}

ExitStatus hunt(const Arguments& arguments, Platform& platform) {
  Input input = loadAsAsked(arguments, platform);
  applyStrictness(arguments, input.scenario);
  printReadingWarnings(input, platform);
  const std::string keep(trim(arguments.text(kQuarryOption).value_or("")));
  study::checkHunt(input.scenario, keep);
  const std::vector<std::string> modFiles =
      scenario::pathsOf(readMods(arguments, platform), input.scenario.files);
  const Seeds seeds(arguments);
  const int budget = arguments.count(kHuntBudgetOption, 1'000'000).value_or(30);
  const double start = platform.now();

  // The scenario's own spelling needs no hunt, and no smaller scenario would show it.
  const auto failsRun = [&](const scenario::Problem& problem) {
    return analysis::judge({problem.code, describe(problem)}, input.scenario).fails;
  };
  if (std::any_of(input.scenario.warnings.begin(), input.scenario.warnings.end(), failsRun)) {
    platform.printError("The scenario is strict, so every run fails on that. Mend it first.\n");
    return kFailed;
  }

  study::HuntRound total;
  ProgressBar bar(platform);
  const auto isSatisfied = [&] { return !keep.empty() && !total.catches.empty(); };
  const auto takeRound = [&](std::int32_t task, const std::string& result, const std::string& failure) {
    if (isSatisfied()) return;
    bar.clear();
    const std::int64_t seed = seeds.first + task;
    std::size_t told = total.catches.size();
    total.add(failure.empty()
                  ? readRound(result, seed)
                  : study::HuntRound{.seeds = 1, .catches = {{"a run that does not end", failure, seed}}});
    for (; told < total.catches.size(); ++told) {
      const study::Failure& caught = total.catches[told];
      platform.printError(describeFailure(caught));
      if (!caught.scenario.isNull()) platform.print(scenario::toJson(caught.scenario) + '\n');
    }
  };
  const auto shouldContinue = [&] {
    const double shareOfTime = budget == 0 ? 1 : (platform.now() - start) / budget;
    bar.show(std::max(shareOfTime, static_cast<double>(total.seeds) / seeds.count),
             concat(counted(total.runs, "run"), ", ", total.catches.size(), " found"));
    return shareOfTime < 1 && !isSatisfied();
  };
  runJobs(arguments, platform, huntJob(input.scenario, seeds.first, {.keep = keep, .modFiles = modFiles}),
          seeds.count, {takeRound, shouldContinue});
  bar.clear();

  for (const study::HuntWarning& warning : total.warnings) {
    platform.printError(concat("warning ", printable(warning.text), "\n       in ", warning.runs, " of ",
                               counted(total.runs, "run"), '\n'));
  }
  if (!total.catches.empty() && !modFiles.empty())
    platform.printError("What is printed leaves the mods out: run it with the same --mod.\n");
  platform.printError(concat(
      total.catches.empty() ? "Found nothing" : "Found " + counted(std::ssize(total.catches), "failure"),
      " in ", counted(total.runs, "run"), " with ", counted(total.seeds, "seed"), ", ",
      counted(total.steps, "step"), " in all.",
      total.seeds < seeds.count && !isSatisfied() ? " A larger --budget would try more.\n" : "\n"));
  return total.catches.empty() ? kPassed : kFailed;
}

}  // namespace

Command huntCommand() {
  return {.name = "hunt",
          .help = "Look for a run that breaks a check, fails in Lua or has a finding, and print it shrunk",
          .options = {kSeedsOption, kHuntBudgetOption, kQuarryOption, kJobsOption, kFilterOption, kModOption,
                      kDefsOption, kWithOption, kSeedOption, kSetOption, kStepsOption, kStrictOption,
                      kAllowOption, kTimeoutOption},
          .run = hunt};
}

}  // namespace aggroscope::cli
