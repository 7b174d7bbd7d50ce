#include "aggroscope/cli/mod_folder.hpp"

#include "aggroscope/base/text.hpp"
#include "files.hpp"

namespace aggroscope::cli {
namespace {

scenario::Files readContents(Platform& platform, const std::string& folder) {
  scenario::Files contents;
  std::size_t bytes = 0;
  for (const std::string& path : filesBelow(platform, folder)) {
    const std::size_t wanted = scenario::isModFile(path) ? kMostBytesRead : scenario::kSignatureBytes;
    contents.push_back({path, readFile(platform, joinPath(folder, path), wanted)});
    bytes += contents.back().text.size();
    if (bytes > limits::kFileBytes) {
      throw Error(concat(folder, ": The mod passes the limit of ", limits::kFileBytes >> 20U, " MiB."));
    }
  }
  return contents;
}

}  // namespace

scenario::Files readModFolder(Platform& platform, const std::string& folder) {
  const PathKind kind = platform.kindOf(folder);
  if (kind == PathKind::Missing) throw Error(notFound(platform, folder));
  // A zip or a patch is a whole mod. For any other file, `readMod` says why it is none.
  const bool isFile = kind == PathKind::File;
  const std::string name(lastPartOf(folder));
  scenario::Reading<scenario::Files> mod = scenario::readMod(
      isFile ? scenario::Files{{name, readFile(platform, folder)}} : readContents(platform, folder));
  for (scenario::Problem& problem : mod.problems)
    problem.file = joinPath(folder, isFile && problem.file == name ? "" : problem.file);
  return std::move(mod).valueOrThrow();
}

}  // namespace aggroscope::cli
