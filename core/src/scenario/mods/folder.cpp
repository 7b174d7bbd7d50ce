#include <algorithm>
#include <map>
#include <set>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/detail/mod.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "parts.hpp"
#include "paths.hpp"
#include "zip.hpp"

namespace aggroscope::scenario {
namespace {

static_assert(kPackagedSignature.size() == kSignatureBytes);

struct Found {
  const File* file = nullptr;
  FileRole role = FileRole::None;
  std::string folder;
  std::string path;
};

Problem errorIn(const File& file, std::string message) {
  return {.message = std::move(message), .file = file.path};
}

Problem packaged(const File& file) { return errorIn(file, std::string(kModIsPackaged)); }

bool isInClutter(std::string_view path) {
  for (; !path.empty(); path = path.substr(0, std::max<std::size_t>(path.rfind('/') + 1, 1) - 1)) {
    if (isClutter(fileNameOf(path))) return true;
  }
  return false;
}

bool isLua(const Found& found) {
  return found.role == FileRole::Manifest || found.role == FileRole::SimulationCode ||
         found.role == FileRole::ClientCode;
}

/// Picks out the files that belong to a mod. A packaged mod is an error only if it comes without its source.
std::vector<Found> findModFiles(const Files& contents, bool withTests, Problems& problems) {
  std::vector<Found> found;
  const File* package = nullptr;
  for (const File& file : contents) {
    const std::optional<std::string> path = cleanPath(file.path);
    if (!path) problems.push_back(errorIn(file, std::string(kPathLeadsOutside)));
    if (!path || isInClutter(*path)) continue;
    if (file.text.starts_with(kPackagedSignature) && package == nullptr) package = &file;
    PlacedPath placed = placePath(*path);
    if (placed.role == FileRole::None || (placed.role == FileRole::Test && !withTests)) continue;
    found.push_back({&file, placed.role, std::string(placed.folder), std::move(placed.path)});
  }
  const bool hasSource = std::any_of(found.begin(), found.end(), [](const Found& one) {
    return isLua(one) && one.role != FileRole::Manifest && !one.file->text.starts_with(kPackagedSignature);
  });
  if (package != nullptr && !hasSource) problems.push_back(packaged(*package));
  return found;
}

/// The folder that a patch's own layout starts in.
std::string folderOfPatch(std::string_view path) {
  const std::string rooted = foldCase(concat('/', path));
  const std::size_t layout =
      std::min({rooted.find("/content/"), rooted.find("/non_ufs/"), rooted.rfind('/')});
  return std::string(path.substr(0, layout));
}

/// Finds the mod's own folder: the one with its Lua or, if it has none, with its other files. Lua in deeper
/// folders is taken for a copy or a library.
std::string findHome(const std::vector<Found>& found, Problems& problems) {
  const bool hasLua = std::any_of(found.begin(), found.end(), isLua);
  std::set<std::string> folders;
  for (const Found& one : found) {
    if (isLua(one) == hasLua && one.role != FileRole::Test)
      folders.insert(one.role == FileRole::Patch ? folderOfPatch(one.path) : one.folder);
  }
  std::string home = *folders.begin();
  const std::string& last = *folders.rbegin();
  if (last.starts_with(home)) return home;
  if (hasLua) {
    problems.push_back({concat("Found more than one mod, in ", quote(home), " and ", quote(last),
                               ". Give each mod's own folder.")});
  }
  return {};
}

/// A patch may come with autosaved or installed copies. Only the one that its author saved is kept.
void dropCopiesOfPatches(std::vector<Found>& found) {
  const auto rank = [](const Found& patch) {
    const std::string path = foldCase(patch.path);
    return (path.find("non_ufs/") == std::string::npos ? 0 : 2) + (path.ends_with(".autosave.json") ? 1 : 0);
  };
  const auto table = [](const Found& one) { return foldCase(patchedTableOf(one.path).value_or("")); };
  std::map<std::string, int> best;
  for (const Found& one : found) {
    if (one.role != FileRole::Patch) continue;
    int& bestRank = best.try_emplace(table(one), rank(one)).first->second;
    bestRank = std::min(bestRank, rank(one));
  }
  std::erase_if(
      found, [&](const Found& one) { return one.role == FileRole::Patch && rank(one) > best[table(one)]; });
}

/// Keeps test files only where there is a spec, and JSON only if test code has its name.
void dropUnusedTestFiles(std::vector<Found>& found) {
  std::vector<std::string_view> code;
  for (const Found& one : found) {
    if (one.role == FileRole::Test && foldCase(one.path).ends_with(".lua")) code.emplace_back(one.file->text);
  }
  const bool hasSpec =
      std::any_of(found.begin(), found.end(), [](const Found& one) { return isSpec(one.path); });
  std::erase_if(found, [&](const Found& one) {
    const auto namesIt = [&](std::string_view text) {
      return text.find(fileNameOf(one.path)) != std::string_view::npos;
    };
    return one.role == FileRole::Test && !(hasSpec && (foldCase(one.path).ends_with(".lua") ||
                                                       std::any_of(code.begin(), code.end(), namesIt)));
  });
}

/// Drops the files outside the mod's own folder. Patches and test code may also be beside the folder that
/// holds the Lua.
void keepOnlyHome(std::vector<Found>& found, const std::string& home) {
  std::erase_if(found, [&](const Found& one) {
    return isLua(one) ? one.folder != home : !home.starts_with(one.folder);
  });
  for (Found& one : found) {
    if (one.role == FileRole::Patch && one.path.starts_with(home)) one.path.erase(0, home.size());
  }
}

Files decodeAll(const std::vector<Found>& found, Problems& problems) {
  Files files;
  std::map<std::string, const File*> seen;
  std::size_t bytes = 0;
  for (const Found& one : found) {
    const File& file = *one.file;
    bytes += file.text.size();
    if (bytes > limits::kFileBytes) {
      problems.push_back(
          errorIn(file, concat("The mod passes the limit of ", limits::kFileBytes >> 20U, " MiB.")));
      break;
    }
    if (const auto [other, isNew] = seen.emplace(foldCase(one.path), &file); !isNew) {
      problems.push_back(errorIn(
          file, concat("This is the same file of the mod as ", quote(other->second->path), "; keep one.")));
    } else if (file.text.starts_with(kPackagedSignature)) {
      problems.push_back(packaged(file));
    } else if (Reading<std::string> text = decodeText(file.text, file.path); text.value) {
      files.push_back({one.path, std::move(*text.value)});
    } else {
      problems.push_back(std::move(text.problems.front()));
    }
  }
  return files;
}

Reading<Files> pickMod(const Files& contents, bool withTests) {
  Problems problems;
  std::vector<Found> found = findModFiles(contents, withTests, problems);
  const auto isTest = [](const Found& one) { return one.role == FileRole::Test; };
  if (std::all_of(found.begin(), found.end(), isTest) && problems.empty()) {
    problems.push_back(
        {"Found nothing of a mod. Expected Lua files under lua/B2 or workspace/lua/B2, or "
         "<Table>_patch.json files."});
  }
  if (found.size() > kMaxFiles) problems.push_back({std::string(kTooManyFiles)});
  if (!problems.empty()) return {std::nullopt, std::move(problems)};

  keepOnlyHome(found, findHome(found, problems));
  dropCopiesOfPatches(found);
  dropUnusedTestFiles(found);
  stableSort(found, [](const Found& a, const Found& b) { return a.path < b.path; });
  Files files = decodeAll(found, problems);
  if (lacksManifest(files)) problems.push_back(missingManifest({}));
  return Reading<Files>::of(std::move(files), std::move(problems));
}

}  // namespace

bool isClutter(std::string_view name) {
  return std::any_of(kClutter.begin(), kClutter.end(), [&](std::string_view clutter) {
    return clutter.ends_with('*') ? name.starts_with(clutter.substr(0, clutter.size() - 1)) : name == clutter;
  });
}

bool isModFile(std::string_view path) {
  const FileRole role = placePath(cleanPath(path).value_or("")).role;
  return role != FileRole::None && role != FileRole::Test;
}

bool isTestFile(std::string_view path) {
  return placePath(cleanPath(path).value_or("")).role == FileRole::Test;
}

bool isSpec(std::string_view path) { return foldCase(path).ends_with(kSpecEnding) && isTestFile(path); }

std::string pathInTests(std::string_view path) { return placePath(cleanPath(path).value_or("")).path; }

Reading<Files> readMod(const Files& contents, bool withTests) {
  if (contents.size() != 1 || !isZip(contents.front().text)) return pickMod(contents, withTests);
  const Reading<Files> unpacked = unzip(contents.front());
  if (!unpacked.value) return {std::nullopt, unpacked.problems};
  Reading<Files> mod = pickMod(*unpacked.value, withTests);
  if (!mod.value) return mod;
  // An old zip has its names in some code page, and does not say which. The folders around the mod may stay
  // so.
  for (const File& file : *mod.value) {
    if (isUtf8(file.path)) continue;
    mod.problems.push_back(errorIn(file,
                                   "The zip does not hold this name in UTF-8, so it cannot be read. Unpack "
                                   "the zip and give the folder."));
  }
  return Reading<Files>::of(std::move(*mod.value), std::move(mod.problems));
}

}  // namespace aggroscope::scenario
