#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/recording/check.hpp"
#include "aggroscope/recording/recording.hpp"

// What only a recording has to show. All other views work on its playback as on any run.
namespace aggroscope::inspect {

/// The same for `check --json` and the JS API.
Value toValue(const recording::CheckReport& report);
Value toValue(const recording::Fit& fit);

/// Each of a fit's estimates, under the name of its setting.
std::vector<std::pair<std::string_view, std::optional<recording::Estimate>>> estimatesOf(
    const recording::Fit& fit);

/// Its header, and how much of it there is.
Value summary(const recording::Recording& held, std::int32_t parts);

/// What the recording says of an entity at a step, beyond what a world can hold. Null for an entity that it
/// lacks.
Value recordedFacts(const recording::Recording& held, EntityId entity, std::int32_t step);

/// The timeline's marks: the recorded calls, arrivals and notes, and the differences.
Value marks(const scenario::Simulation& playback, const recording::Recording& held,
            const recording::CheckReport& report, std::int32_t resolution);

}  // namespace aggroscope::inspect
