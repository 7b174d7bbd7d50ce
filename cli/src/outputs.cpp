// Keeps the files that a command writes from replacing the user's own.
#include <algorithm>
#include <map>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/recording/reader.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/level.hpp"
#include "aggroscope/scenario/link.hpp"
#include "files.hpp"
#include "inputs.hpp"

namespace aggroscope::cli {
namespace {

/// Enough of a file to hold the first line of any report.
constexpr std::size_t kSampleBytes = std::size_t{1} << 20U;

bool hasKeysOfScenario(const Value& document) {
  const auto* members = document.as<Value::Object>();
  if (members == nullptr) return false;
  const auto isKnown = [](const Value::Member& member) {
    return scenario::scenarioType().findField(member.key) != nullptr;
  };
  return document.find("saveFormat") != nullptr ||
         2 * std::count_if(members->begin(), members->end(), isKnown) >= std::ssize(*members);
}

/// JSON, or the first of several JSON Lines, is judged by its keys. JSON that cannot be read is taken for a
/// scenario with a mistake in it.
bool holdsScenario(const std::string& sample) {
  const std::string decoded = scenario::decodeText(sample).value.value_or(sample);
  const std::string_view text = trim(decoded);
  const std::string_view firstLine = text.substr(0, text.find('\n'));
  for (const std::string_view part : {text, firstLine}) {
    if (const std::optional<Value> value = scenario::parseJson(part).value) return hasKeysOfScenario(*value);
  }
  if (text.starts_with('{') || text.starts_with("//") || text.starts_with("/*") || text.starts_with("```"))
    return true;
  return !text.starts_with('<') && scenario::looksLikeLink(firstLine);
}

/// What a file is, if it is the user's own work, or else nothing.
std::string_view workIn(const Command& command, const std::string& path, const std::string& realPath,
                        Platform& platform) {
  if (platform.kindOf(path) != PathKind::File) return {};
  if (endsWithIgnoringCase(realPath, ".lua") || scenario::isModFile(lastPartOf(realPath)))
    return "a file of a mod";
  const std::string sample = readFile(platform, path, kSampleBytes);
  if (scenario::looksLikeLevel(sample, realPath)) return "a level";
  // Other commands write recordings, and may replace an earlier one.
  if (command.takesRecording && recording::looksLikeRecording(sample)) return "a recording";
  return holdsScenario(sample) ? "a scenario or a save" : "";
}

/// Empty for a device, a pipe or a path that cannot be followed. Writing to that will say what is wrong.
std::string realPathOf(const std::string& path, Platform& platform) try {
  return platform.realPath(path);
} catch (const FileError&) {
  return {};
}

/// The inputs by their real paths, each with how a message names it.
std::map<std::string, std::string> inputsOf(const Command& command, const Arguments& arguments,
                                            Platform& platform) {
  std::map<std::string, std::string> inputs;
  for (const Source& source : findSources(arguments.scenarios, platform)) {
    if (source.kind == Source::Kind::File)
      inputs[realPathOf(source.name, platform)] = command.takesRecording ? "the recording" : "the scenario";
  }
  for (const std::string& mod : arguments.texts(kModOption)) inputs[realPathOf(mod, platform)] = "the mod";
  for (const std::string& file : arguments.texts(kWithOption))
    inputs[realPathOf(file, platform)] = "the file of --with";
  return inputs;
}

}  // namespace

void checkOutputs(const Command& command, const Arguments& arguments, Platform& platform) {
  const auto isOutput = [&](const Option& option) { return option.writes && arguments.has(option); };
  if (std::none_of(command.options.begin(), command.options.end(), isOutput)) return;

  std::map<std::string, std::string> taken = inputsOf(command, arguments, platform);
  for (const Option& option : command.options) {
    if (!isOutput(option)) continue;
    for (const std::string& path : arguments.texts(option)) {
      if (path == "-")
        throw Error(
            concat(option.flag, ": Expected a file to write, but found \"-\". Only --json prints its data."));
      const std::string realPath = realPathOf(path, platform);
      if (realPath.empty()) continue;
      const auto [other, isFree] = taken.emplace(realPath, concat("the file of ", option.flag));
      const std::string_view found = isFree ? workIn(command, path, realPath, platform) : other->second;
      if (found.empty()) continue;
      throw Error(concat(option.flag, ": Expected a file to write, but ", quote(path), " is ", found,
                         ", which a report never replaces. Nothing was run or written."));
    }
  }
}

}  // namespace aggroscope::cli
