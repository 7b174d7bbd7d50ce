#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "../command.hpp"
#include "../inputs.hpp"
#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/lua/tracing.hpp"

namespace aggroscope::cli {

/// An `expect` that did not hold.
struct Failure {
  scenario::Call call;
  Value actual;
  std::string vacuity;  ///< Why it could not have failed, if that is what is wrong with it.
  int line = 0;         ///< Where the call stands in its file, or 0 if there is no file.
};

/// How many items of one kind the text report lists.
inline constexpr std::size_t kMaxItemsShown = 30;

/// All that the reports say about one scenario.
struct Outcome {
  std::string file;
  ExitStatus status = kPassed;
  std::string error = {};  ///< Why it could not be used, or did not end.
  std::string title = {};
  bool isTest = false;  ///< Of a spec. The title is its name.
  bool isPending = false;

  std::int32_t steps = 0;
  std::string hash = {};  ///< Empty if it did not run.
  analysis::Verdict verdict = {};
  std::vector<Failure> failures = {};
  std::vector<analysis::Finding> findings = {};
  std::vector<std::string> reliesOn = {};
  std::vector<std::string> log = {};
  std::vector<lua::Print> prints = {};  ///< The first of the log's lines, with their places.
  Value measures = {};                  ///< By name.
  std::size_t ownMeasures = 0;          ///< How many of those the scenario defines. They come first.
  std::string measureError = {};
  std::vector<analysis::CheckResult> checks = {};
  Value drawn = {};  ///< The scenario as drawn, if it has random values.
  std::vector<lua::FileCoverage> coverage = {};
  std::vector<std::string> remarks = {};     ///< Worth knowing, but no cause to fail.
  std::vector<std::string> lastEvents = {};  ///< Of a test that failed: those that led up to it, in words.
  std::string events = {};                   ///< JSON Lines, if they were asked for.
  CopyOnWrite<sim::ConfigStore> config = {};
  double seconds = 0;
};

struct PlayOptions {
  std::optional<int> steps;
  bool recordsEvents = false;
  bool namesFileInEvents = false;
  bool recordsCoverage = false;
  bool notesIdleOverrides = true;  ///< Beside specs, the coverage of all runs says what none has reached.
};

/// Plays a scenario to its end, telling the platform of each step.
Outcome play(Input input, const PlayOptions& options, Platform& platform);

}  // namespace aggroscope::cli
