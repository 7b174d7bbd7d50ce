#include <algorithm>
#include <set>

#include "../inputs.hpp"
#include "../terminal.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/decoder.hpp"
#include "jobs.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kQuarryOption{
    "--keep", "WHAT", "Stop at the first failure of this check, finding or Lua code, and report no other"};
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
  std::string text =
      concat("FOUND  ", printable(caught.kind), "\n       ", printable(caught.text), "\n       with seed ",
             caught.seed, caught.disturbances.empty() ? ", and nothing put in\n" : ", after:\n");
  for (const std::string& call : caught.disturbances) text += concat("         ", printable(call), '\n');
  return text;
}

ExitStatus hunt(const Arguments& arguments, Platform& platform) {
  Input input = loadAsAsked(arguments, platform);
  printReadingWarnings(input, platform);
  const std::string keep(trim(arguments.text(kQuarryOption).value_or("")));
  study::checkHunt(input.scenario, keep);
  const Seeds seeds(arguments);
  const int budget = arguments.count(kHuntBudgetOption, 1'000'000).value_or(30);
  const double start = platform.now();

  study::HuntRound tried;
  std::int32_t seedsTried = 0;
  std::set<std::string> kinds;
  ProgressBar bar(platform);
  const auto isSatisfied = [&] { return !keep.empty() && !kinds.empty(); };
  const auto takeRound = [&](std::int32_t task, const std::string& result, const std::string& failure) {
    if (isSatisfied()) return;
    bar.clear();
    ++seedsTried;
    if (!failure.empty()) {
      if (kinds.insert(failure).second)
        platform.printError(concat("FOUND  a run that does not end, with seed ", seeds.first + task,
                                   "\n       ", failure, '\n'));
      return;
    }
    const study::HuntRound round = readRound(result, seeds.first + task);
    tried.runs += round.runs;
    tried.steps += round.steps;
    for (const study::Failure& caught : round.catches) {
      if (!kinds.insert(caught.kind).second) continue;
      platform.printError(describeFailure(caught));
      platform.print(scenario::toJson(caught.scenario) + '\n');
    }
  };
  const auto shouldContinue = [&] {
    const double shareOfTime = budget == 0 ? 1 : (platform.now() - start) / budget;
    bar.show(std::max(shareOfTime, static_cast<double>(seedsTried) / seeds.count),
             concat(counted(tried.runs, "run"), ", ", kinds.size(), " found"));
    return shareOfTime < 1 && !isSatisfied();
  };
  runJobs(arguments, platform, huntBrief(input.scenario, seeds.first, keep), seeds.count,
          {takeRound, shouldContinue});
  bar.clear();

  platform.printError(
      concat(kinds.empty() ? "Found nothing" : "Found " + counted(std::ssize(kinds), "failure"), " in ",
             counted(tried.runs, "run"), " with ", counted(seedsTried, "seed"), ", ",
             counted(tried.steps, "step"), " in all.",
             seedsTried < seeds.count && !isSatisfied() ? " A larger --budget would try more.\n" : "\n"));
  return kinds.empty() ? kPassed : kFailed;
}

}  // namespace

Command huntCommand() {
  return {.name = "hunt",
          .help = "Look for a run that breaks a check, fails in Lua or has a finding, and print it shrunk",
          .options = {kSeedsOption, kHuntBudgetOption, kQuarryOption, kJobsOption, kModOption, kWithOption,
                      kSeedOption, kSetOption, kStepsOption, kTimeoutOption},
          .run = hunt};
}

}  // namespace aggroscope::cli
