#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::analysis {

struct Size {
  std::int32_t entities = 0;  ///< Each member of a crowd counts.
  std::int32_t calls = 0;
  std::int32_t rows = 0;
  std::int32_t steps = 0;
};

struct ShrinkProgress {
  std::int32_t trials = 0;
  Size size;  ///< The size of the smallest scenario so far.
};

struct ShrinkOptions {
  scenario::ScriptFactory scripts{};

  /// The index of a call whose `expect` fails, the name of a check that fails, the code of a warning or a
  /// finding, or a warning's `file:line` or `code:first line`. By default it is the first failure of the
  /// verdict, else the first warning, else the first finding.
  std::string keep{};

  /// Called at each step of each trial. Returning false ends the search, with the smallest scenario so far as
  /// its result.
  std::function<bool(const ShrinkProgress&)> onProgress{};

  /// A further test that a smaller scenario must pass, once it is known to show the symptom.
  std::function<bool(const scenario::Scenario&)> accepts{};
};

struct Shrunk {
  Value scenario;    ///< In its clean form.
  std::string kept;  ///< What it still shows, in words.
  Size before;
  Size after;
  std::int32_t trials = 0;
};

/// Drops calls, entities, rows, sites, settings, files and saves for as long as the symptom stays: the same
/// `expect` getting the same wrong value, the same check failing in the same way, the same warning, or the
/// same kind of finding. Throws `Error` if the scenario does not show it.
Shrunk shrink(const scenario::Scenario& scenario, const ShrinkOptions& options = {});

}  // namespace aggroscope::analysis
