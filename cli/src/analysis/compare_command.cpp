#include "../inputs.hpp"
#include "../specs.hpp"
#include "../terminal.hpp"
#include "aggroscope/analysis/day.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/study/summary.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kAgainstFullOption{"--against-full", "",
                                    "Compare with everyone always ticking: what is saved, and what changes"};

/// Two scenarios, each with the mods and the set values, or one scenario without and with them.
std::array<Input, 2> sidesOf(const Arguments& arguments, Platform& platform) {
  const std::vector<NamedMod> mods = readMods(arguments, platform);
  const Value underlay = readUnderlay(arguments, platform);
  const std::string filter = arguments.text(kFilterOption).value_or("");
  if (arguments.scenarios.size() == 2) {
    std::array sides{loadOne(arguments.scenarios[0], mods, platform, underlay, filter),
                     loadOne(arguments.scenarios[1], mods, platform, underlay, filter)};
    for (Input& side : sides) {
      applySeed(arguments, side);
      applySetValues(arguments, side);
      settleIfTest(side, platform);
    }
    return sides;
  }
  if (mods.empty() && !arguments.has(kSetOption))
    throw Error("compare: Expected two scenarios, or one and --mod DIR, --set PATH=VALUE or --against-full.");

  Input plain = loadOne(arguments.scenarios[0], {}, platform, underlay, filter);
  applySeed(arguments, plain);
  Input changed{plain.name + " with",
                scenario::readScenario(toValue(plain.scenario), plain.name, mods).valueOrThrow()};
  changed.scenario.warnings = plain.scenario.warnings;
  plain.scenario.definitions = changed.scenario.definitions;
  applySetValues(arguments, changed);
  settleIfTest(plain, platform);
  settleIfTest(changed, platform);
  for (const NamedMod& mod : mods) changed.name += " " + mod.name;
  for (const std::string& assignment : arguments.texts(kSetOption)) changed.name += " " + assignment;
  return {std::move(plain), std::move(changed)};
}

std::string partingOf(const analysis::Comparison& comparison, Palette palette) {
  if (!comparison.partsAt)
    return palette.paint(Tone::Good, concat("The runs behave alike through step ", comparison.steps, '.')) +
           '\n';
  std::vector<Cells> rows;
  for (const analysis::Difference& difference : comparison.differences) {
    rows.push_back({difference.subject, "A:", difference.a.empty() ? "(none)" : difference.a});
    rows.push_back({"", "B:", difference.b.empty() ? "(none)" : difference.b});
  }
  const std::int64_t more = comparison.differenceCount - std::ssize(comparison.differences);
  return concat(palette.paint(Tone::Strong, concat("The runs part at step ", *comparison.partsAt, '.')), '\n',
                tabulate(rows, "lll"),
                more > 0 ? concat("  and ", counted(more, "more difference"), '\n') : "");
}

std::string outcomesOf(const analysis::Comparison& comparison) {
  std::vector<Cells> rows{{concat("After ", counted(comparison.steps, "step")), "A", "B", "Change"}};
  for (const auto& [name, a, b] : comparison.outcomes)
    rows.push_back({name, concat(a), concat(b), a == b ? "" : concat(b > a ? "+" : "", b - a)});
  return tabulate(rows, "lrrr");
}

std::string reportOn(const analysis::FullComparison& comparison, Palette palette) {
  const auto [full, cheap] = comparison.ticks;
  std::string text = concat(
      palette.paint(Tone::Strong, cheap < full ? concat("Saved ", study::formatShare(full - cheap, full),
                                                        " of the entity ticks")
                                               : "Saved nothing"),
      ": ", cheap, " against ", full, " in the full run, over ", counted(comparison.steps, "step"), ".\n");
  for (const std::string& warning : comparison.warnings)
    text += concat("  ", palette.paint(Tone::Doubtful, "warning "), printable(warning), '\n');
  if (comparison.differences.empty())
    return concat(
        text, palette.paint(Tone::Good, "Schedules, messages, arrivals and visits to places are the same."),
        '\n');
  for (const analysis::StoryDifference& difference : comparison.differences) {
    const bool isLost = difference.change == analysis::StoryDifference::Change::Missing;
    text += concat("  ", palette.paint(isLost ? Tone::Bad : Tone::Doubtful, difference.summary), "\n    ",
                   printable(difference.worst), '\n');
  }
  return text;
}

ExitStatus compareAgainstFull(const Arguments& arguments, Platform& platform) {
  if (arguments.scenarios.size() > 1) throw Error("--against-full: Expected one scenario, but found 2.");
  const Input input = loadAsAsked(arguments, platform);
  const analysis::FullComparison comparison = [&] {
    const TimeoutGuard timeout(arguments, platform);
    return analysis::compareAgainstFull(
        input.scenario, {lua::makeHost, [&](std::int32_t, std::int32_t) { platform.progress(); }});
  }();
  platform.print(arguments.has(kJsonOption) ? scenario::toJson(sim::toView(comparison)) + '\n'
                                            : reportOn(comparison, {platform.showsColour()}));
  return kPassed;
}

ExitStatus compare(const Arguments& arguments, Platform& platform) {
  if (arguments.has(kAgainstFullOption)) return compareAgainstFull(arguments, platform);
  std::array<Input, 2> sides = sidesOf(arguments, platform);
  for (Input& side : sides)
    side.scenario.steps = arguments.count(kStepsOption, limits::kSteps).value_or(side.scenario.steps);
  const analysis::Comparison comparison = [&] {
    const TimeoutGuard timeout(arguments, platform);
    return analysis::compare(std::move(sides[0].scenario), std::move(sides[1].scenario),
                             {lua::makeHost, [&](std::int32_t, std::int32_t) { platform.progress(); }});
  }();
  platform.print(arguments.has(kJsonOption)
                     ? scenario::toJson(inspect::toValue(comparison)) + '\n'
                     : concat("A: ", printable(sides[0].name), "\nB: ", printable(sides[1].name), "\n\n",
                              partingOf(comparison, {platform.showsColour()}), '\n', outcomesOf(comparison)));
  return kPassed;
}

}  // namespace

Command compareCommand() {
  return {.name = "compare",
          .help = "Find where two scenarios part, or one without and with its --mod",
          .mostScenarios = 2,
          .options = {kAgainstFullOption, kFilterOption, kModOption, kDefsOption, kWithOption, kSeedOption,
                      kSetOption, kStepsOption, kJsonOption, kTimeoutOption},
          .run = compare};
}

}  // namespace aggroscope::cli
