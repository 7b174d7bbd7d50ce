#include <algorithm>

#include "../inputs.hpp"
#include "../levels.hpp"
#include "../source.hpp"
#include "../terminal.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/recording/import.hpp"
#include "aggroscope/scenario/json.hpp"
#include "recording_input.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kFromStepOption{"--step", "N",
                                 "Start from this many game seconds after the first line; 0 by default"};

/// Standard input holds a recording, unless an option says that it is a level.
bool takesLevel(const Arguments& arguments, Platform& platform) {
  const std::string& path = arguments.scenarios.front();
  if (path != "-") return isLevelFile(path, platform);
  return !arguments.has(kWithOption) &&
         std::any_of(kLevelOptions.begin(), kLevelOptions.end(),
                     [&](const Option& option) { return arguments.has(option); });
}

ExitStatus printImport(const Arguments& arguments, Platform& platform) {
  if (takesLevel(arguments, platform)) {
    for (const Option& option : {kFromStepOption, kPartOption, kWithOption, kModOption}) {
      if (arguments.has(option))
        throw Error(concat(option.flag, " goes with a recording, and this is a level."));
    }
    return printLevel(arguments, platform);
  }
  recording::Importer importer({arguments.count(kFromStepOption, limits::kSteps).value_or(0), lua::makeHost,
                                [&] { platform.progress(); }});
  scenario::Scenario made;
  ReadRecording read =
      readRecording(arguments, platform, importer, /*everyPart=*/false, [&] { made = importer.scenario(); });
  read.warnings.insert(read.warnings.end(), made.warnings.begin(), made.warnings.end());
  for (const scenario::Problem& warning : read.warnings) {
    platform.printError(concat("warning ", warning.code, ": ", printable(describe(warning)), '\n'));
  }
  const Value written = toValue(made);
  tellOfSource("The scenario", written, platform);
  platform.print(scenario::toReadableJson(written));
  return kPassed;
}

}  // namespace

Command importCommand() {
  return {
      .name = "import",
      .help = "Print a scenario made from a moment of a recording, or from a Tiled, LDtk or Moving AI level",
      .options = {kFromStepOption, kPartOption, kWithOption, kModOption, kTimeoutOption},
      .run = printImport,
      .takesRecording = true};
}

}  // namespace aggroscope::cli
