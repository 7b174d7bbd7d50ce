#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "aggroscope/study/summary.hpp"

// A sweep's results as files. The rows must be in order of run.
namespace aggroscope::study {

std::string csvHeader(const Sweep& sweep);
std::string csvLine(const Sweep& sweep, const Row& row);

/// The charts of one measure, as HTML `<figure>`s that hold SVG: a line with its band for one varied path,
/// heat maps for more, and a histogram.
///
/// Each mark that stands for a run has `data-seed`, and it or a group around it has `data-set`: see `RunKey`.
/// All is drawn in `currentColor`, so the page chooses the colours. The data has the class `data`.
std::string charts(const Sweep& sweep, std::span<const Row> rows, const Summary& summary,
                   std::size_t measure);

/// One file with the checks, the tables and all charts. A click on a mark opens its run in the inspector at
/// `inspectorAddress`.
std::string htmlReport(const Sweep& sweep, std::span<const Row> rows, std::string_view inspectorAddress);

}  // namespace aggroscope::study
