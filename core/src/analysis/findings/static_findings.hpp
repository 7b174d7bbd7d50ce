#pragma once

#include <span>
#include <vector>

#include "aggroscope/analysis/findings.hpp"

// The search for each kind of static finding.
namespace aggroscope::analysis {

/// Of each kind of static finding, only so many are listed.
inline constexpr std::size_t kMaxStaticFindings = 20;

inline constexpr std::string_view kDanglingIdCure =
    "Correct the name, or add what it names. Until then it does nothing.";

std::vector<Finding> findDanglingIds(const scenario::Simulation& run);
std::vector<Finding> findVacuousFilters(const scenario::Simulation& run);

/// `reasonsInUse` are those that anyone has held aggro for.
std::vector<Finding> findInertSettings(const scenario::Simulation& run,
                                       std::span<const aggro::Reason* const> reasonsInUse);

}  // namespace aggroscope::analysis
