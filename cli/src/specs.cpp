#include "specs.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "files.hpp"

namespace aggroscope::cli {
namespace {

/// The spec's path in a scenario's files. Its folders on disk may have any names, and may lead upwards.
std::string placeOfSpec(const std::string& path) {
  const std::string inTests = scenario::pathInTests(path.substr(std::min(path.rfind(':') + 1, path.size())));
  const std::size_t up = path.rfind("..");
  if (up != std::string::npos && up + 3 < path.size() && (path[up + 2] == '/' || path[up + 2] == '\\'))
    return placeOfSpec(path.substr(up + 3));
  return scenario::isSpec(inTests) ? inTests : std::string(lastPartOf(path));
}

bool holds(std::string_view text, std::string_view part) {
  const auto same = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

}  // namespace

lua::Spec openSpec(const std::string& path, const std::vector<NamedMod>& mods, Platform& platform,
                   const Value& underlay) {
  const std::string place = placeOfSpec(path);
  const std::string root = path.substr(0, path.size() - std::min(place.size(), path.size()));
  scenario::Files files;
  for (const NamedMod& mod : mods)
    (mods.size() > 1 ? scenario::addFurtherMod : scenario::addMod)(files, mod.name, mod.files);
  const auto add = [&](const std::string& inTests, const std::string& onDisk) {
    files.push_back({inTests, scenario::decodeText(readFile(platform, onDisk), onDisk).valueOrThrow()});
  };
  add(place, path);
  if (const std::size_t slash = place.find('/'); slash != std::string::npos) {
    const std::string folder = place.substr(0, slash + 1);
    for (const std::string& below : filesBelow(platform, root + folder)) {
      if (endsWithIgnoringCase(below, ".lua") && scenario::isTestFile(folder + below) &&
          !scenario::isSpec(below))
        add(folder + below, concat(root, folder, below));
    }
  }

  const auto readScenario = [&platform, root,
                             path](const std::string& written) -> std::optional<std::string> {
    const std::string beside = path.substr(0, path.size() - lastPartOf(path).size());
    for (const std::string& candidate : {root + written, beside + written, written}) {
      if (platform.kindOf(candidate) == PathKind::File) return readFile(platform, candidate);
    }
    return std::nullopt;
  };
  return {std::move(files),
          place,
          {.readFile = readScenario,
           .underlay = underlay,
           .definitions = mods.empty() ? nullptr : mods.back().definitions}};
}

bool passesFilter(std::string_view filter, std::string_view file, std::string_view name) {
  return holds(name, filter) || holds(lastPartOf(file), filter);
}

Input loadTest(const std::vector<Source>& sources, std::string_view filter, const std::vector<NamedMod>& mods,
               Platform& platform, const Value& underlay) {
  using Found = std::pair<std::string, std::string>;
  std::vector<Found> all;
  for (const Source& source : sources) {
    if (source.kind != Source::Kind::Spec) continue;
    const lua::Spec spec = openSpec(source.name, mods, platform, underlay);
    for (const std::string& test : spec.tests()) all.emplace_back(source.name, test);
  }
  if (all.empty()) throw Error("--filter picks a test of a *_spec.lua file, but none was given.");

  // One test's whole name may be the beginning of another's.
  std::vector<Found> picked = all;
  const auto isExact = [&](const Found& one) { return one.second == filter; };
  const bool hasExact = std::any_of(all.begin(), all.end(), isExact);
  std::erase_if(picked, [&](const Found& one) {
    return hasExact ? !isExact(one) : !passesFilter(filter, one.first, one.second);
  });
  if (picked.size() == 1) {
    const auto& [path, test] = picked.front();
    return {path, openSpec(path, mods, platform, underlay).scenarioOf(test)};
  }

  constexpr std::size_t kMaxListed = 20;
  std::string message = picked.empty() ? concat("No test has ", quote(filter), " in its name. There are:")
                                       : concat("Found ", picked.size(), " tests. Pick one with --filter:");
  const std::vector<Found>& listed = picked.empty() ? all : picked;
  for (std::size_t i = 0; i < std::min(listed.size(), kMaxListed); ++i)
    message += concat("\n  ", listed[i].first, "  ", listed[i].second);
  throw Error(listed.size() > kMaxListed ? concat(message, "\n  and ", listed.size() - kMaxListed, " more")
                                         : message);
}

void settleIfTest(Input& input, Platform& platform) {
  if (!input.scenario.test || !input.view.isNull()) return;
  const lua::TestResult result = lua::settleTest(input.scenario, [&] { platform.progress(); });
  if (result.status == "failed") input.view = Value::Object{{"step", result.step}};
}

}  // namespace aggroscope::cli
