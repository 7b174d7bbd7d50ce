#include "inputs.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/recording/reader.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/page.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/study/sweep.hpp"
#include "definitions.hpp"
#include "files.hpp"
#include "levels.hpp"
#include "specs.hpp"
#include "terminal.hpp"

namespace aggroscope::cli {
namespace {

using Kind = Source::Kind;

/// Scenarios often share a folder with their mod, and with the files of npm and of editors.
bool isScenarioFile(std::string_view path) {
  constexpr std::array<std::string_view, 6> kOtherEndings = {"_manifest.json", ".schema.json",
                                                             "/package.json",  "/package-lock.json",
                                                             "/tsconfig.json", ".save.json"};
  const std::string rooted = concat('/', path);
  const auto hasEnding = [&](std::string_view ending) { return endsWithIgnoringCase(rooted, ending); };
  return (hasEnding(".json") || hasEnding(".jsonc")) && !scenario::isModFile(path) &&
         std::none_of(kOtherEndings.begin(), kOtherEndings.end(), hasEnding);
}

Source fileSource(const std::string& path) {
  return {endsWithIgnoringCase(path, scenario::kSpecEnding) ? Kind::Spec : Kind::File, path};
}

std::vector<Source> sourcesOf(const std::string& word, Platform& platform) {
  constexpr std::size_t kLinkNameLength = 60;
  if (word == "-") return {{Kind::StandardInput, word}};
  const PathKind kind = platform.kindOf(word);
  if (kind == PathKind::File) return {fileSource(word)};
  if (kind == PathKind::Missing && scenario::looksLikeLink(word))
    return {{Kind::Link, shorten(trim(word), kLinkNameLength), word}};

  std::vector<Source> sources;
  if (kind == PathKind::Missing) {
    for (const std::string& path : filesMatching(platform, word)) {
      if (isScenarioFile(path) || scenario::isSpec(lastPartOf(path))) sources.push_back(fileSource(path));
    }
    if (sources.empty()) throw Error(notFound(platform, word));
    return sources;
  }
  for (const std::string& path : filesBelow(platform, word)) {
    if (isScenarioFile(path) || scenario::isSpec(path)) sources.push_back(fileSource(joinPath(word, path)));
  }
  if (sources.empty())
    throw Error(word + ": Found no scenario in this folder. Expected .json or *_spec.lua files.");
  return sources;
}

Input loadLink(const std::string& name, std::string_view text, const std::vector<NamedMod>& mods,
               const Value& underlay) {
  scenario::Link link;
  try {
    link = scenario::decodeLink(text);
  } catch (const Error& error) {
    throw Error(concat(name, ": ", error.what()));
  }
  scenario::layUnder(link.scenario, underlay);
  scenario::Scenario read = scenario::readScenario(std::move(link.scenario), "link", mods).valueOrThrow();
  scenario::takeWarningsOf(underlay, read.warnings);
  return {name, std::move(read), {}, link.view, mods.empty() && underlay.isNull() ? link.made : Value()};
}

/// A link that is too long for a command line can come in a file, an exported page or a pipe.
Input loadBytes(const std::string& name, std::string bytes, const std::vector<NamedMod>& mods,
                const Value& underlay) {
  if (scenario::looksLikeLevel(bytes, name))
    throw Error(name + ": This is a level, not a scenario. Give it to aggroscope import, or to --with.");
  std::optional<scenario::PageContent> shared;
  if (std::string problem; !attempt([&] { shared = scenario::readShared(bytes); }, problem))
    throw Error(concat(name, ": ", problem));
  if (shared && shared->recording.empty()) return loadLink(name, shared->link, mods, underlay);
  if (shared) bytes = std::move(shared->recording);
  scenario::Reading<scenario::Scenario> reading = scenario::parseScenario(bytes, name, mods, underlay);
  if (!reading.value &&
      recording::looksLikeRecording(std::string_view(bytes).substr(0, limits::kFileBytes))) {
    throw Error(
        name +
        ": This is a recording, not a scenario. Give it to aggroscope check, or to aggroscope import.");
  }
  return {name, std::move(reading).valueOrThrow(), std::move(bytes)};
}

/// As much of each file in a folder as `scenario::readMod` needs.
scenario::Files readContents(Platform& platform, const std::string& folder, bool withTests) {
  scenario::Files contents;
  std::size_t bytes = 0;
  for (const std::string& path : filesBelow(platform, folder)) {
    const bool isNeeded = scenario::isModFile(path) || (withTests && scenario::isTestFile(path));
    const std::size_t wanted = isNeeded ? kMaxBytesRead : scenario::kSignatureBytes;
    contents.push_back({path, readFile(platform, joinPath(folder, path), wanted)});
    bytes += contents.back().text.size();
    if (bytes > limits::kFileBytes) {
      throw Error(concat(folder, ": The mod passes the limit of ", limits::kFileBytes >> 20U, " MiB."));
    }
  }
  return contents;
}

}  // namespace

std::vector<Source> findSources(const std::vector<std::string>& args, Platform& platform) {
  std::vector<Source> sources;
  for (const std::string& word : args) {
    try {
      for (Source& source : sourcesOf(word, platform)) sources.push_back(std::move(source));
    } catch (const Error& error) {
      sources.push_back({Kind::Unusable, word, error.what()});
    }
  }
  return sources;
}

NamedMod readMod(std::string path, Platform& platform, bool withTests) {
  // Windows takes the \" at the end of ".\My Mod\" for a quote in the name.
  if (path.ends_with('"')) path.pop_back();
  const PathKind kind = platform.kindOf(path);
  if (kind == PathKind::Missing) throw Error(notFound(platform, path));

  // A zip or a patch is a whole mod. For any other file, `scenario::readMod` says why it is none.
  const bool isFile = kind == PathKind::File;
  std::string name = ownNameOf(platform, path);
  scenario::Reading<scenario::Files> mod = scenario::readMod(
      isFile ? scenario::Files{{name, readFile(platform, path)}} : readContents(platform, path, withTests),
      withTests);
  for (scenario::Problem& problem : mod.problems) {
    problem.file = joinPath(path, isFile && problem.file == name ? "" : problem.file);
  }
  if (endsWithIgnoringCase(name, ".zip")) name.resize(name.size() - 4);
  return {std::move(name), std::move(mod).valueOrThrow()};
}

std::vector<NamedMod> readMods(const Arguments& arguments, Platform& platform) {
  std::vector<NamedMod> mods;
  const std::vector<std::string> paths = arguments.texts(kModOption);
  for (const std::string& path : paths) {
    NamedMod mod = readMod(path, platform);
    const std::string folder = mod.name;
    const auto hasItsName = [&](const NamedMod& other) { return equalsIgnoringCase(other.name, mod.name); };
    for (int copy = 2; std::any_of(mods.begin(), mods.end(), hasItsName); ++copy)
      mod.name = concat(folder, '-', copy);
    mods.push_back(std::move(mod));
  }
  const scenario::Files definitions = readDefinitionFiles(arguments.texts(kDefsOption), paths, platform);
  if (definitions.empty()) return mods;
  // A scenario may hold its mod itself, and then needs a carrier for the definitions.
  if (mods.empty()) mods.emplace_back();
  mods.back().definitions = scenario::GameApi::withDefinitions(definitions);
  if (!mods.back().definitions && arguments.has(kDefsOption))
    throw Error("--defs: Found no class or enum in those files. Expected the game's folder luals-defs.");
  return mods;
}

Value readUnderlay(const Arguments& arguments, Platform& platform) {
  Value underlay;
  bool hasLevel = false;
  for (const std::string& path : arguments.texts(kWithOption)) {
    if (platform.kindOf(path) == PathKind::Missing) throw Error(notFound(platform, path));
    const std::string bytes = readFile(platform, path);
    const bool isLevel = scenario::looksLikeLevel(bytes, path);
    Value above = isLevel
                      ? scenario::underlayOfLevel(readLevel(path, bytes, arguments, platform).valueOrThrow())
                      : scenario::parseUnderlay(bytes, path).valueOrThrow();
    scenario::stackUnderlays(above, underlay);
    underlay = std::move(above);
    hasLevel = hasLevel || isLevel;
  }
  if (!hasLevel) refuseLevelOptions(arguments);
  return underlay;
}

Input load(const Source& source, const std::vector<NamedMod>& mods, Platform& platform,
           const Value& underlay) {
  if (source.kind == Kind::Unusable) throw Error(source.text);
  if (source.kind == Kind::Link) return loadLink(source.name, source.text, mods, underlay);
  return loadBytes(
      source.name,
      source.kind == Kind::File ? readFile(platform, source.name) : platform.readStandardInput(kMaxBytesRead),
      mods, underlay);
}

Input loadOne(const std::string& word, const std::vector<NamedMod>& mods, Platform& platform,
              const Value& underlay, std::string_view filter) {
  const std::vector<Source> sources = sourcesOf(word, platform);
  const auto isSpec = [](const Source& source) { return source.kind == Kind::Spec; };
  if (!filter.empty() || std::all_of(sources.begin(), sources.end(), isSpec))
    return loadTest(sources, filter, mods, platform, underlay);
  if (sources.size() > 1)
    throw Error(concat(word, ": Found ", sources.size(), " scenarios, but expected one."));
  return load(sources.front(), mods, platform, underlay);
}

void applySeed(const Arguments& arguments, Input& input) {
  const std::optional<std::int64_t> seed = arguments.seed();
  if (!seed) return;
  input.scenario = withSeed(std::move(input.scenario), *seed);
  input.made = {};
}

void applySetValues(const Arguments& arguments, Input& input) {
  for (const std::string& assignment : arguments.texts(kSetOption)) {
    const auto [path, value] = study::splitAssignment(assignment);
    setValue(input.scenario, path, scenario::parseTypedValue(value));
    input.made = {};
  }
}

Input loadAsAsked(const Arguments& arguments, Platform& platform) {
  Input input = loadOne(arguments.scenarios.front(), readMods(arguments, platform), platform,
                        readUnderlay(arguments, platform), arguments.text(kFilterOption).value_or(""));
  applySeed(arguments, input);
  applySetValues(arguments, input);
  input.scenario.steps = arguments.count(kStepsOption, limits::kSteps).value_or(input.scenario.steps);
  settleIfTest(input, platform);
  return input;
}

void printReadingWarnings(const Input& input, Platform& platform) {
  for (const scenario::Problem& warning : input.scenario.warnings)
    platform.printError(concat("warning ", warning.code, ": ", printable(describe(warning)), '\n'));
}

}  // namespace aggroscope::cli
