#include "paths.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/detail/mod.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view withoutLast(std::string_view folder, std::string_view last) {
  return foldCase(concat('/', folder)).ends_with(concat('/', last))
             ? folder.substr(0, folder.size() - last.size())
             : folder;
}

/// The folder that holds a mod whose `B2/` stands in `folder`.
std::string_view aboveLua(std::string_view folder) {
  return withoutLast(withoutLast(folder, "lua/"), "workspace/");
}

/// For a file that is none of the mod's own.
PlacedPath placeTest(std::string_view cleanPath, std::string_view rooted) {
  std::size_t start = kNowhere;
  for (const std::string_view folder : {"/tests/", "/test/", "/spec/"}) {
    const std::size_t found = rooted.rfind(folder);
    if (found != kNowhere && (start == kNowhere || found > start)) start = found;
  }
  if (start == kNowhere && rooted.ends_with(kSpecEnding)) start = rooted.rfind('/');
  if (start == kNowhere || !(rooted.ends_with(".lua") || rooted.ends_with(".json"))) return {};
  return {FileRole::Test, cleanPath.substr(0, start), std::string(cleanPath.substr(start))};
}

}  // namespace

std::string foldCase(std::string_view text) {
  std::string folded(text);
  std::transform(folded.begin(), folded.end(), folded.begin(), lowerCase);
  return folded;
}

std::optional<std::string> cleanPath(std::string_view path) {
  std::string clean;
  for (std::size_t start = 0; start <= path.size();) {
    const std::size_t end = std::min(path.find_first_of("/\\", start), path.size());
    const std::string_view part = trim(path.substr(start, end - start));
    if (part == ".." || part.ends_with(':')) return std::nullopt;
    if (!part.empty() && part != ".") clean.append(clean.empty() ? "" : "/").append(part);
    start = end + 1;
  }
  return clean;
}

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::optional<std::string_view> patchedTableOf(std::string_view path) {
  const std::string_view name = fileNameOf(path);
  for (const std::string_view ending : {"_patch.json", "_patch.autosave.json"}) {
    if (foldCase(name).ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return std::nullopt;
}

PlacedPath placePath(std::string_view cleanPath) {
  // With a `/` in front, a match of `/name/` at N means that `name` starts at N in the path itself.
  const std::string rooted = foldCase(concat('/', cleanPath));
  if (patchedTableOf(cleanPath)) return {FileRole::Patch, {}, std::string(cleanPath)};
  if (rooted.ends_with("/lua_manifest.json")) {
    return {FileRole::Manifest, aboveLua(cleanPath.substr(0, rooted.rfind('/'))), std::string(kManifestPath)};
  }
  if (!rooted.ends_with(".lua")) return placeTest(cleanPath, rooted);

  const std::size_t underLua = rooted.find("/lua/b2/");
  const std::size_t code = underLua != kNowhere ? underLua + 4 : rooted.find("/b2/");
  const std::size_t client = rooted.find("/b1/");
  const std::size_t sandbox = rooted.find("/sandbox/");
  if (code != kNowhere && (underLua != kNowhere || code < client)) {
    return {FileRole::SimulationCode, aboveLua(cleanPath.substr(0, code)),
            concat(kSimulationCodeFolder, cleanPath.substr(code + 3))};
  }
  if (client != kNowhere) {
    return {FileRole::ClientCode, aboveLua(cleanPath.substr(0, client)),
            concat(kClientCodeFolder, cleanPath.substr(client + 3))};
  }
  if (sandbox == kNowhere) return placeTest(cleanPath, rooted);
  return {FileRole::Sandbox, withoutLast(cleanPath.substr(0, sandbox), "workspace/"),
          concat(kSandboxFolder, cleanPath.substr(sandbox + kSandboxFolder.size()))};
}

std::string_view rootOf(std::string_view path) {
  if (!path.starts_with(kFurtherModsFolder)) return {};
  return path.substr(0, path.find('/', kFurtherModsFolder.size()) + 1);
}

}  // namespace aggroscope::scenario
