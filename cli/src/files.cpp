#include "files.hpp"

#include <algorithm>

#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/scenario/detail/mod.hpp"

namespace aggroscope::cli {
namespace {

constexpr std::string_view kSeparators = "/\\";

/// This also ends a walk that symbolic links lead in circles.
constexpr std::ptrdiff_t kMaxDepth = 32;

std::vector<std::string> listFolder(Platform& platform, const std::string& folder) try {
  std::vector<std::string> names = platform.listFolder(folder);
  stableSort(names);
  return names;
} catch (const FileError& error) {
  throw Error(concat(folder, ": Cannot be read: ", error.what()));
}

/// The names in the folder that holds `path`. The path itself need not exist.
std::vector<std::string> neighboursOf(Platform& platform, const std::string& path) {
  std::string folder = path.substr(0, path.rfind(lastPartOf(path)));
  if (folder.empty()) folder = ".";
  return platform.kindOf(folder) == PathKind::Folder ? listFolder(platform, folder)
                                                     : std::vector<std::string>();
}

}  // namespace

std::string readFile(Platform& platform, const std::string& path, std::size_t maxBytes) try {
  return platform.readFile(path, maxBytes);
} catch (const FileError& error) {
  throw Error(concat(path, ": Cannot be read: ", error.what()));
}

void writeFile(Platform& platform, const std::string& path, std::string_view bytes) try {
  platform.replaceFile(path, bytes);
} catch (const FileError& error) {
  throw Error(concat(path, ": Cannot be written: ", error.what()));
}

void appendToFile(Platform& platform, const std::string& path, std::string_view bytes) try {
  platform.appendToFile(path, bytes);
} catch (const FileError& error) {
  throw Error(concat(path, ": Cannot be written: ", error.what()));
}

std::vector<std::string> filesBelow(Platform& platform, const std::string& folder) {
  std::vector<std::string> files;
  std::vector<std::string> waiting = {""};
  std::size_t seen = 0;
  while (!waiting.empty()) {
    const std::string inner = std::move(waiting.back());
    waiting.pop_back();
    for (const std::string& name : listFolder(platform, joinPath(folder, inner))) {
      if (scenario::isClutter(name)) continue;
      if (++seen > scenario::kMaxFolderFiles || std::count(inner.begin(), inner.end(), '/') > kMaxDepth) {
        throw Error(concat(folder, ": This passes the limit of ", scenario::kMaxFolderFiles, " files or ",
                           kMaxDepth, " levels of folders; give a folder further in."));
      }
      const PathKind kind = platform.kindOf(joinPath(folder, inner + name));
      if (kind == PathKind::Folder) waiting.push_back(inner + name + '/');
      if (kind == PathKind::File) files.push_back(inner + name);
    }
  }
  stableSort(files);
  return files;
}

std::vector<std::string> filesMatching(Platform& platform, const std::string& pattern) {
  const std::string_view wanted = lastPartOf(pattern);
  const std::size_t star = wanted.find('*');
  if (star == std::string_view::npos) return {};
  std::vector<std::string> files;
  for (const std::string& name : neighboursOf(platform, pattern)) {
    std::string path = pattern.substr(0, pattern.rfind(wanted)) + name;
    if (startsWithIgnoringCase(name, wanted.substr(0, star)) &&
        endsWithIgnoringCase(name.substr(star), wanted.substr(star + 1)) && !scenario::isClutter(name) &&
        platform.kindOf(path) == PathKind::File) {
      files.push_back(std::move(path));
    }
  }
  return files;
}

bool endsWithIgnoringCase(std::string_view text, std::string_view ending) {
  return text.size() >= ending.size() && equalsIgnoringCase(text.substr(text.size() - ending.size()), ending);
}

std::string joinPath(std::string_view folder, std::string_view name) {
  const bool needsSeparator = !name.empty() && folder.find_last_of(kSeparators) + 1 != folder.size();
  return concat(folder, needsSeparator ? "/" : "", name);
}

std::string_view lastPartOf(std::string_view path) {
  path = path.substr(0, path.find_last_not_of(kSeparators) + 1);
  return path.substr(path.find_last_of(kSeparators) + 1);
}

std::string ownNameOf(Platform& platform, const std::string& path) {
  const std::string_view name = lastPartOf(path);
  return std::string(name == "." || name == ".." ? lastPartOf(platform.realPath(path)) : name);
}

std::string notFound(Platform& platform, const std::string& path) {
  const std::vector<std::string> names = neighboursOf(platform, path);
  return concat(shorten(path, 300), ": There is no such file or folder.",
                didYouMean(lastPartOf(path), std::vector<std::string_view>(names.begin(), names.end())));
}

}  // namespace aggroscope::cli
