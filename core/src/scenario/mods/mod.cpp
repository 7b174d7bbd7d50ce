#include "aggroscope/scenario/detail/mod.hpp"

#include <algorithm>
#include <map>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "parts.hpp"
#include "paths.hpp"

namespace aggroscope::scenario {
namespace {

std::string unusedRoot(const Files& files, std::string_view name) {
  std::string folder(fileNameOf(cleanPath(name).value_or("")));
  if (folder.empty()) folder = "mod";
  std::string root = concat(kFurtherModsFolder, folder, '/');
  const auto isInRoot = [&](const File& file) { return startsWithIgnoringCase(file.path, root); };
  for (int copy = 2; std::any_of(files.begin(), files.end(), isInRoot); ++copy) {
    root = concat(kFurtherModsFolder, folder, '-', copy, '/');
  }
  return root;
}

}  // namespace

void addMod(Files& files, std::string_view name, Files mod) {
  // The first mod normally becomes the scenario's own. That one needs no manifest, so a mod that lacks its
  // manifest goes under `mods/`, where it still gets the warning.
  if (!files.empty() || lacksManifest(mod)) return addFurtherMod(files, name, std::move(mod));
  files = std::move(mod);
}

void addFurtherMod(Files& files, std::string_view name, Files mod) {
  const std::string root = unusedRoot(files, name);
  for (File& file : mod) files.push_back({root + file.path, std::move(file.text)});
}

std::vector<Mod> splitMods(const Files& files, Problems& problems) {
  std::vector<Mod> mods(1);
  std::map<std::string_view, std::size_t> places = {{"", 0}};
  for (const File& file : files) {
    const std::string_view root = rootOf(file.path);
    const auto [place, isNew] = places.emplace(root, mods.size());
    if (isNew) mods.push_back({.root = std::string(root)});
    mods[place->second].files.push_back({file.path.substr(root.size()), file.text});
  }
  if (mods.front().files.empty()) mods.erase(mods.begin());

  for (Mod& mod : mods) {
    stableSort(mod.files, [](const File& a, const File& b) { return a.path < b.path; });
    for (const File& file : mod.files) {
      if (file.path == kManifestPath) readManifest(file.text, mod, problems);
    }
    if (!mod.root.empty() && lacksManifest(mod.files)) problems.push_back(missingManifest(mod.root));
  }
  return mods;
}

}  // namespace aggroscope::scenario
