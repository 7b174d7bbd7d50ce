#include "../inputs.hpp"
#include "../source.hpp"
#include "../strictness.hpp"
#include "../terminal.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kKeepOption{
    "--keep", "WHAT",
    "The code of a warning or finding, or the index of a failing call; by default the first"};
constexpr Option kBudgetOption{"--budget", "SECONDS",
                               "Settle for the smallest so far after so long; 60 by default"};

std::string summaryOf(const analysis::Shrunk& shrunk) {
  const auto row = [&](const char* name, std::int32_t analysis::Size::*figure) {
    return Cells{name, concat(shrunk.before.*figure), "->", concat(shrunk.after.*figure)};
  };
  return concat("Kept ", printable(shrunk.kept), '\n',
                tabulate({row("entities", &analysis::Size::entities), row("calls", &analysis::Size::calls),
                          row("rows", &analysis::Size::rows), row("steps", &analysis::Size::steps)},
                         "lrlr"));
}

ExitStatus shrink(const Arguments& arguments, Platform& platform) {
  Input input = loadAsAsked(arguments, platform);
  applyStrictness(arguments, input.scenario);
  const double deadline = platform.now() + arguments.count(kBudgetOption, 1'000'000).value_or(60);
  bool ranOut = false;
  const auto shouldContinue = [&](const analysis::ShrinkProgress& progress) {
    platform.progress();
    ranOut = progress.trials > 0 && platform.now() > deadline;  // The first run only finds the symptom.
    return !ranOut;
  };
  const analysis::Shrunk shrunk = [&] {
    const TimeoutGuard timeout(arguments, platform);
    return analysis::shrink(input.scenario,
                            {lua::makeHost, arguments.text(kKeepOption).value_or(""), shouldContinue});
  }();

  if (arguments.has(kJsonOption)) {
    platform.print(scenario::toJson(inspect::toValue(shrunk)) + '\n');
  } else {
    platform.print(scenario::toReadableJson(shrunk.scenario));
    platform.printError(summaryOf(shrunk));
  }
  tellOfSource("The smaller scenario", shrunk.scenario, platform);
  if (ranOut) platform.printError("The time was up first, so a larger --budget may make it smaller still.\n");
  return kPassed;
}

}  // namespace

Command shrinkCommand() {
  return {.name = "shrink",
          .help = "Print a smaller scenario that shows the same failure, warning or finding",
          .options = {kKeepOption, kBudgetOption, kFilterOption, kModOption, kDefsOption, kWithOption,
                      kSeedOption, kSetOption, kStepsOption, kStrictOption, kAllowOption, kJsonOption,
                      kTimeoutOption},
          .run = shrink};
}

}  // namespace aggroscope::cli
