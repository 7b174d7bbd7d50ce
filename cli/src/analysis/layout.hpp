#pragma once

#include <string>
#include <vector>

namespace aggroscope::cli {

using Cells = std::vector<std::string>;

/// Indented lines whose cells line up. `alignments` has an `l` or an `r` for each column.
std::string tabulate(const std::vector<Cells>& rows, std::string_view alignments);

}  // namespace aggroscope::cli
