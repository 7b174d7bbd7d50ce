#include "merge.hpp"

#include <algorithm>
#include <functional>

#include "../files.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/mod_source.hpp"

namespace aggroscope::cli {
namespace {

std::vector<std::string> shardFiles(const std::vector<std::string>& paths, Platform& platform) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    const std::size_t before = files.size();
    const PathKind kind = platform.kindOf(path);
    if (kind == PathKind::File) files.push_back(path);
    if (kind == PathKind::Missing) {
      for (std::string& file : filesMatching(platform, path)) files.push_back(std::move(file));
    }
    if (kind == PathKind::Folder) {
      for (const std::string& file : filesBelow(platform, path)) {
        if (endsWithIgnoringCase(file, ".jsonl") || endsWithIgnoringCase(file, ".json"))
          files.push_back(joinPath(path, file));
      }
    }
    if (files.size() == before)
      throw Error(kind == PathKind::Folder ? path + ": Found no .jsonl or .json file in this folder."
                                           : notFound(platform, path));
  }
  return files;
}

/// Hands each line of the file to `take`, until that gives false. An error gets the line's place.
void forEachRowLine(const std::string& file, Platform& platform,
                    const std::function<bool(study::RowLine)>& take) {
  const std::string text = scenario::decodeText(readFile(platform, file), file).valueOrThrow();
  std::string_view rest = text;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
    try {
      if (!trim(line).empty() && !take(study::parseRowLine(line))) return;
    } catch (const Error& error) {
      throw Error(concat(file, ':', number, ": ", error.what()));
    }
  }
}

/// The first shard's first line says what the sweep is.
study::Sweep sweepOf(const std::vector<std::string>& files, const scenario::Files& modFiles,
                     Platform& platform) {
  std::optional<study::Sweep> sweep;
  for (std::size_t i = 0; i < files.size() && !sweep; ++i) {
    forEachRowLine(files[i], platform, [&](const study::RowLine& line) {
      if (!line.definition.isNull()) sweep = study::Sweep::fromFirstLine(line, modFiles);
      return false;
    });
  }
  if (!sweep) throw Error("Shard 1 is missing: no file starts with run 0.");
  if (sweep->lacksSource() && !modFiles.empty()) {
    throw Error(concat("--mod: The shards were played with another ",
                       scenario::leftOutOf(sweep->document()).front(), ". Give every mod, as it was then."));
  }
  return std::move(*sweep);
}

}  // namespace

MergedSweep mergeShards(const std::vector<std::string>& paths, const scenario::Files& modFiles,
                        Platform& platform) {
  const std::vector<std::string> files = shardFiles(paths, platform);
  MergedSweep merged{sweepOf(files, modFiles, platform), {}};
  merged.rows.resize(static_cast<std::size_t>(merged.sweep.runs()));
  std::vector<bool> isThere(merged.rows.size());
  std::int64_t shards = merged.sweep.runs();  // The runs of one shard are this far apart.
  for (const std::string& file : files) {
    std::optional<std::int64_t> previous;
    forEachRowLine(file, platform, [&](study::RowLine line) {
      study::Row row = merged.sweep.toRow(std::move(line));
      const auto place = static_cast<std::size_t>(row.run);
      if (isThere[place]) throw Error(concat("Run ", row.run, " is there twice. Give each shard once."));
      if (previous && row.run > *previous) shards = std::min(shards, row.run - *previous);
      previous = row.run;
      isThere[place] = true;
      merged.rows[place] = std::move(row);
      return true;
    });
  }
  const std::int64_t firstMissing = std::find(isThere.begin(), isThere.end(), false) - isThere.begin();
  if (firstMissing == merged.sweep.runs()) return merged;
  throw Error(concat("Shard ", firstMissing % shards + 1,
                     firstMissing < shards ? " is missing" : " was cut short", ": found ",
                     std::count(isThere.begin(), isThere.end(), true), " of ",
                     counted(merged.sweep.runs(), "run"), "."));
}

}  // namespace aggroscope::cli
