#pragma once

#include <string>
#include <vector>

#include "aggroscope/cli/platform.hpp"
#include "aggroscope/study/sweep.hpp"

namespace aggroscope::cli {

struct MergedSweep {
  study::Sweep sweep;
  std::vector<study::Row> rows;  ///< All of them, in order.
};

/// Reads what the shards of one sweep printed with `--json`. A path may be a folder of such files, or have a
/// `*`. Throws `Error` if a run is missing, is there twice, or is of another sweep, or if `modFiles` are
/// given but lack a file that the shards leave out.
MergedSweep mergeShards(const std::vector<std::string>& paths, const scenario::Files& modFiles,
                        Platform& platform);

}  // namespace aggroscope::cli
