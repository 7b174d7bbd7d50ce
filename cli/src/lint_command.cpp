#include <limits>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/lint.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "aggroscope/scenario/json.hpp"
#include "command.hpp"
#include "inputs.hpp"
#include "strictness.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kLintJsonOption{"--json", "", "Print the result as one line of JSON"};

std::string textOfLint(const sim::Lint& found, const scenario::Scenario& scenario, Palette palette) {
  std::string text;
  for (const sim::Warning& warning : found.warnings)
    text +=
        concat(palette.paint(Tone::Bad, warning.code + ':'), ' ', printableLines(warning.text, "  "), '\n');
  if (!found.uncheckedNames.empty())
    text += concat(palette.paint(Tone::Quiet, "relies on:"), ' ',
                   printable(analysis::describeUnchecked(found.uncheckedNames)), '\n');
  const std::int64_t count = std::ssize(found.warnings);
  text += concat(
      count == 0 ? palette.paint(Tone::Good, "No problem found")
                 : palette.paint(Tone::Bad, counted(count, "problem")),
      scenario.definitions
          ? concat(", with the game's definitions of ",
                   counted(static_cast<std::int64_t>(scenario.definitions->definedTypes()), "type"), '.')
          : ", without the game's definitions. Give them with --defs to check every class and member.",
      '\n');
  return text;
}

ExitStatus lintMods(const Arguments& arguments, Platform& platform) {
  Arguments asMods = arguments;
  asMods.values[kModOption.flag] = arguments.scenarios;
  scenario::Scenario scenario =
      scenario::readScenario(Value::Object(), {}, readMods(asMods, platform)).valueOrThrow();
  applyStrictness(arguments, scenario);
  const sim::Lint found = [&] {
    const TimeoutGuard timeout(arguments, platform);
    return lua::lint(scenario);
  }();
  platform.print(arguments.has(kLintJsonOption) ? scenario::toJson(lua::lintView(found)) + '\n'
                                                : textOfLint(found, scenario, {platform.showsColour()}));
  return found.warnings.empty() ? kPassed : kFailed;
}

}  // namespace

Command lintCommand() {
  return {.name = "lint",
          .help = "Find what the game would refuse in mods, even on lines that never run",
          .mostScenarios = std::numeric_limits<std::size_t>::max(),
          .options = {kDefsOption, kAllowOption, kLintJsonOption, kTimeoutOption},
          .run = lintMods,
          .takesMods = true};
}

}  // namespace aggroscope::cli
