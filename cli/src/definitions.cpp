#include "definitions.hpp"

#include <set>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "files.hpp"

namespace aggroscope::cli {
namespace {

/// A project names folders on its author's computer, so those that are not here are passed over.
void addFoldersOfProject(const std::string& mod, Platform& platform, std::vector<std::string>& folders) {
  for (const char* layout : {"workspace/lua", "lua"}) {
    const std::string home = joinPath(mod, layout);
    const std::string settings = joinPath(home, ".luarc.json");
    if (platform.kindOf(home) != PathKind::Folder || platform.kindOf(settings) != PathKind::File) continue;
    for (const std::string& named : scenario::libraryFoldersOf(readFile(platform, settings))) {
      // Even to look at a share, Windows would connect to its host.
      if (named.starts_with("//") || named.starts_with("\\\\")) continue;
      const bool isAbsolute = named.starts_with('/') || named.find(':') == 1;
      const std::string folder = isAbsolute ? named : joinPath(home, named);
      if (folder.find(".aggroscope") == std::string::npos && platform.kindOf(folder) == PathKind::Folder)
        folders.push_back(folder);
    }
  }
}

}  // namespace

scenario::Files readDefinitionFiles(const std::vector<std::string>& given,
                                    const std::vector<std::string>& modPaths, Platform& platform) {
  std::vector<std::string> folders = given;
  for (const std::string& mod : given.empty() ? modPaths : std::vector<std::string>()) {
    if (platform.kindOf(mod) == PathKind::Folder) addFoldersOfProject(mod, platform, folders);
  }
  scenario::Files files;
  std::set<std::string> paths;
  std::size_t bytes = 0;
  for (const std::string& folder : folders) {
    if (platform.kindOf(folder) == PathKind::Missing) throw Error(notFound(platform, folder));
    bool hasAny = false;
    for (const std::string& path : filesBelow(platform, folder)) {
      if (!endsWithIgnoringCase(path, ".lua")) continue;
      hasAny = true;
      // The game and the ModKit each have a copy, and a project names both.
      if (!paths.insert(path).second) continue;
      files.push_back({path, readFile(platform, joinPath(folder, path))});
      bytes += files.back().text.size();
      if (bytes > limits::kFileBytes)
        throw Error(
            concat(folder, ": The definitions pass the limit of ", limits::kFileBytes >> 20U, " MiB."));
    }
    if (!hasAny && !given.empty())
      throw Error(concat(folder, ": Found no .lua file. Expected the game's folder luals-defs."));
  }
  return files;
}

}  // namespace aggroscope::cli
