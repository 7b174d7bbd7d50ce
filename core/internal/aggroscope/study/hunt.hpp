#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/study/warnings.hpp"

namespace aggroscope::study {

struct HuntOptions {
  /// `lua::reportingLines`. Without it no Lua runs.
  std::function<scenario::ScriptFactory(scenario::LineListener)> scripts{};

  /// Looks only for this: the name of a check, or the code of a finding or of a warning that fails runs.
  std::string keep{};

  /// The kinds of failure to pass over, such as those that another hunter has found.
  std::vector<std::string> known{};

  /// The paths of the files that came with `--mod`. A failure is shrunk around them, and given without them.
  std::vector<std::string> modFiles{};
};

/// Called at every step. False ends a search with what it has.
using ShouldContinue = std::function<bool()>;

/// Throws `Error` if `keep` or a check of the scenario names something that no run can show.
void checkHunt(const scenario::Scenario& scenario, std::string_view keep);

/// A failure that a hunt has found.
struct Failure {
  std::string kind;  ///< The check's name, the finding's code, or a warning's code with its file and line.
  std::string text;
  std::int64_t seed = 1;
  std::vector<std::string> disturbances{};  ///< The calls that the hunt put in and that it takes, in words.
  Value scenario{};  ///< Shrunk, and without random values. It fails until the cause is gone.
};

/// A warning that failed no run, and how many runs gave it.
struct HuntWarning {
  std::string text;  ///< As `code: text`.
  std::int64_t runs = 0;
};

/// What came of the runs with some seeds.
struct HuntRound {
  std::int64_t seeds = 0;
  std::int64_t runs = 0;
  std::int64_t steps = 0;
  std::vector<Failure> catches{};
  std::vector<HuntWarning> warnings{};  ///< The first 20.

  /// Adds further runs. Of each kind of failure the first stays, and new ones go to the end.
  void add(HuntRound more);
};

/// Looks for runs that fail, other than by an `expect`, or that raise a finding.
///
/// It works as a coverage-guided fuzzer does. It plays the scenario with disturbances put in, which are what
/// players do: a save and load, a possession, a hit. A run that reaches an event, a state or a line of Lua
/// that no earlier run did is kept, and later runs disturb it further, mostly at the moment that was new.
class Hunter {
 public:
  /// Throws `Error` as `checkHunt` does.
  Hunter(scenario::Scenario scenario, HuntOptions options);

  /// Some hundreds of runs with one seed. They depend on nothing but the seed, so several hunters can share
  /// out the seeds. A kind of failure that this hunter has given before is not given again. Throws `Error` if
  /// the scenario cannot be played even undisturbed.
  HuntRound search(
      std::int64_t seed, const ShouldContinue& shouldContinue = [] { return true; });

 private:
  scenario::Scenario scenario_;
  HuntOptions options_;
  std::set<std::string> caught_;
};

sim::Type describe(sim::Tag<Failure>);
sim::Type describe(sim::Tag<HuntWarning>);
sim::Type describe(sim::Tag<HuntRound>);

}  // namespace aggroscope::study
