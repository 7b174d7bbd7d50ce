#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::scenario {

/// Adds what is wrong with the captions and controls of a scenario that is otherwise sound.
void checkGuide(const Scenario& scenario, Problems& problems);

/// The step of each caption. One with `when` has that of the first matching event from step `from` up to now,
/// if there is one.
std::vector<std::optional<std::int32_t>> captionSteps(const Simulation& run, std::int32_t from = 0);

/// What each control's path holds now. It is null if that is no number, or none of the control's options.
Value::List controlValues(const Scenario& scenario);

}  // namespace aggroscope::scenario
