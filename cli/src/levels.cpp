#include "levels.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "files.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

/// One line about what was chosen, since a layer that was wrongly taken for solid is otherwise hard to see.
std::string choicesOf(const scenario::LevelReading& reading) {
  std::string solid;
  for (const scenario::LevelLayer& layer : reading.layers) {
    if (layer.solid) solid += concat(solid.empty() ? "" : ", ", layer.name);
  }
  const std::string level = reading.levels.size() < 2 ? ""
                                                      : concat(reading.level, " is one of ",
                                                               reading.levels.size(), " levels (--level). ");
  return concat(level, "Solid layers: ", solid, " (--solid).");
}

}  // namespace

bool isLevelFile(const std::string& path, Platform& platform) {
  if (scenario::looksLikeLevel({}, path)) return true;
  return platform.kindOf(path) == PathKind::File && !platform.realPath(path).empty() &&
         scenario::looksLikeLevel(readFile(platform, path, scenario::kLevelSampleBytes));
}

scenario::LevelReading readLevel(const std::string& path, std::string_view bytes, const Arguments& arguments,
                                 Platform& platform) {
  scenario::LevelOptions options{arguments.texts(kSolidOption), arguments.text(kLevelOption).value_or("")};
  if (const std::optional<std::string> cell = arguments.text(kCellOption)) {
    const std::optional<double> number = parseNumber(trim(*cell));
    if (!number)
      throw Error(concat("--cell: Expected a number of centimetres, but found ", quote(*cell), "."));
    options.cell = *number;
  }
  const std::string folder = path.substr(0, path.find_last_of("/\\") + 1);
  options.readFile = [&](const std::string& relative) -> std::optional<std::string> {
    const std::string other = folder + relative;
    if (platform.kindOf(other) != PathKind::File) return std::nullopt;
    return readFile(platform, other);
  };
  scenario::LevelReading reading = scenario::readLevel(bytes, path, options);
  if (!reading.value) throw Error(scenario::describeErrors(reading.problems));
  for (const scenario::Problem& warning : reading.problems)
    platform.printError(concat("warning ", warning.code, ": ", printable(describe(warning)), '\n'));
  return reading;
}

void refuseLevelOptions(const Arguments& arguments) {
  for (const Option& option : kLevelOptions) {
    if (arguments.has(option))
      throw Error(concat(option.flag, " goes with a level file from Tiled or LDtk, and none was given."));
  }
}

ExitStatus printLevel(const Arguments& arguments, Platform& platform) {
  const std::string& path = arguments.scenarios.front();
  if (path != "-" && platform.kindOf(path) == PathKind::Missing) throw Error(notFound(platform, path));
  const std::string bytes =
      path == "-" ? platform.readStandardInput(kMaxBytesRead) : readFile(platform, path);
  const scenario::LevelReading reading = readLevel(path, bytes, arguments, platform);
  if (!reading.layers.empty()) platform.printError(printable(choicesOf(reading)) + '\n');
  platform.print(scenario::toReadableJson(*reading.value));
  return kPassed;
}

}  // namespace aggroscope::cli
