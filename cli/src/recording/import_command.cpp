#include "../inputs.hpp"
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

ExitStatus printImport(const Arguments& arguments, Platform& platform) {
  recording::Importer importer({arguments.count(kFromStepOption, limits::kSteps).value_or(0), lua::makeHost,
                                [&] { platform.progress(); }});
  Value made;
  const ReadRecording read =
      readRecording(arguments, platform, importer, [&] { made = toValue(importer.scenario()); });
  for (const scenario::Problem& warning : read.warnings) {
    platform.printError(concat("warning ", warning.code, ": ", printable(describe(warning)), '\n'));
  }
  platform.print(scenario::toReadableJson(made));
  return kPassed;
}

}  // namespace

Command importCommand() {
  return {.name = "import",
          .help = "Print a scenario that starts from a moment of a recording",
          .options = {kFromStepOption, kPartOption, kWithOption, kModOption, kTimeoutOption},
          .run = printImport,
          .takesRecording = true};
}

}  // namespace aggroscope::cli
