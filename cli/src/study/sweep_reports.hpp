#pragma once

#include <string>

#include "../terminal.hpp"
#include "aggroscope/study/summary.hpp"

namespace aggroscope::cli {

/// For people: a table for each measure, then the findings, the failures and the checks.
std::string sweepTextReport(const study::Sweep& sweep, const study::Summary& summary, Palette palette);

/// The part of that about the goals. Empty if there are none.
std::string goalsReport(const study::Sweep& sweep, const study::Summary& summary, Palette palette);

/// For CI: one test case for each check, one for the goals, and one for the runs that failed.
std::string sweepJunitReport(const study::Sweep& sweep, const study::Summary& summary);

}  // namespace aggroscope::cli
