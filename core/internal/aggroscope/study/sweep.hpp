#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/study/goals.hpp"
#include "aggroscope/study/warnings.hpp"

// A sweep plays one scenario with many seeds, for every combination of the values that it varies. Its runs
// are numbered and independent, so threads, workers and machines can share them out in any way.
namespace aggroscope::study {

inline constexpr std::int64_t kMaxRuns = 1'000'000;
inline constexpr std::int64_t kMaxCombinations = 10'000;
inline constexpr std::int32_t kDefaultSeeds = 100;

/// A path that a sweep varies, as `scenario::setValue` takes it, and the values to try there.
struct Axis {
  std::string path;
  Value::List values;
};

/// Reads `PATH=1,2,4`, `PATH=1..6` or `PATH=1..6:0.5`. Throws `Error` if it is none of those.
Axis parseAxis(std::string_view text);

/// Splits `PATH=VALUE` at the first `=` outside a query's brackets. Throws `Error` if there is none.
std::pair<std::string_view, std::string_view> splitAssignment(std::string_view text);

/// What came of one run.
struct Row {
  std::int64_t run = 0;
  std::string hash{};  ///< Empty if the run did not reach its end.
  std::vector<std::optional<double>> measures{};
  std::vector<std::string> findings{};
  std::vector<analysis::CheckResult> checks{};
  std::string error{};  ///< Why it failed or did not end, apart from its checks.
  std::vector<BriefWarning> warnings{};
};

/// All that makes one run: give these two keys to the sweep's scenario.
struct RunKey {
  std::int64_t seed = 1;
  Value set{};  ///< From varied path to value.
};

/// A row as `--json` prints it. It stands alone, so the lines of shards can be merged.
struct RowLine {
  std::string study;
  std::int64_t run = 0;
  std::int64_t runs = 0;
  std::int64_t seed = 1;
  Value set;
  std::string hash;
  Value measures;
  std::vector<std::string> findings;
  std::vector<BriefWarning> warnings;
  std::vector<analysis::CheckResult> checks;
  std::string error;
  Value definition;  ///< Only in the line of run 0.
};

/// Throws `Error` if the text is not such a line.
RowLine parseRowLine(std::string_view text);

class Sweep {
 public:
  /// Throws `Error` if a path selects nothing, a value will not do, or there are too many runs.
  Sweep(const scenario::Scenario& scenario, std::vector<Axis> axes, std::int32_t seeds = kDefaultSeeds,
        std::int64_t firstSeed = 1);

  /// The same sweep again, on another thread or machine. Files that the definition leaves out are looked for
  /// in `modFiles`.
  static Sweep fromDefinition(const Value& definition, const scenario::Files& modFiles = {});
  [[nodiscard]] Value definition() const { return definitionWith(document_); }

  /// The sweep whose run 0 has this line, whichever release played it.
  static Sweep fromFirstLine(const RowLine& line, const scenario::Files& modFiles = {});

  /// Leaves the text of these files of the scenario, and of no others, out of the lines from now on.
  void leaveOutOfLines(std::span<const std::string> paths);

  /// The scenario's clean form.
  [[nodiscard]] const Value& document() const { return document_; }

  /// Some of the scenario's files were left out, so runs can be summed up but not played. `scenario()` then
  /// has only its title, measures and checks.
  [[nodiscard]] bool lacksSource() const;

  /// The game's definitions (G26), which `definition()` leaves out.
  void useDefinitions(std::shared_ptr<const scenario::GameApi> api) {
    scenario_.definitions = std::move(api);
  }

  /// Goals are about the results, so they leave the `id` as it is. Throws `Error` as `parseGoal` does.
  void setGoals(std::span<const std::string> texts);
  [[nodiscard]] const std::vector<Goal>& goals() const { return goals_; }

  /// A hash of the definition and of this release, which tells this sweep's lines from another's.
  [[nodiscard]] const std::string& id() const { return id_; }

  [[nodiscard]] const scenario::Scenario& scenario() const { return scenario_; }
  [[nodiscard]] const std::vector<Axis>& axes() const { return axes_; }
  [[nodiscard]] const std::vector<std::string>& measureNames() const { return measureNames_; }

  /// Runs are numbered from 0 in order of combination, then of seed. The last axis changes fastest.
  [[nodiscard]] std::int64_t runs() const { return combinations_ * seeds_; }
  [[nodiscard]] std::int64_t combinations() const { return combinations_; }
  [[nodiscard]] std::int32_t seeds() const { return seeds_; }
  [[nodiscard]] std::int64_t seedOf(std::int64_t run) const { return firstSeed_ + run % seeds_; }
  [[nodiscard]] RunKey keyOf(std::int64_t run) const;

  /// Plays one run, calling `onStep` at each of its steps. A run that fails gives a row that says why.
  Row play(std::int64_t run, const scenario::ScriptFactory& scripts,
           const std::function<void()>& onStep = {});

  [[nodiscard]] RowLine lineOf(const Row& row) const;

  /// The same as JSON, without a line break.
  [[nodiscard]] std::string toLine(const Row& row) const;

  /// Throws `Error` if the line is of another sweep.
  [[nodiscard]] Row toRow(RowLine line) const;

 private:
  Sweep(Value document, std::vector<BriefWarning> warnings, std::vector<Axis> axes, std::int32_t seeds,
        std::int64_t firstSeed);

  [[nodiscard]] Value definitionWith(Value document) const;
  scenario::Scenario scenarioOf(std::int64_t run);

  Value document_;
  Value documentInLines_;
  scenario::Scenario scenario_;
  std::vector<Axis> axes_;
  std::int32_t seeds_;
  std::int64_t firstSeed_;
  std::int64_t combinations_ = 1;
  std::vector<std::string> measureNames_;
  std::vector<Goal> goals_;
  std::string id_;

  // The combination that was played last, since the next run most likely has the same.
  std::int64_t lastCombination_ = -1;
  std::optional<scenario::Reseeder> combined_;
};

/// One of several equal shares of a sweep. The shares take the runs in turn, so that each gets its part of
/// the slow combinations.
struct Shard {
  std::int64_t index = 0;  ///< From 0.
  std::int64_t count = 1;

  /// Reads `I/N`, with I from 1. Throws `Error` if it will not do.
  static Shard parse(std::string_view text);

  [[nodiscard]] std::int64_t sizeIn(const Sweep& sweep) const {
    return (sweep.runs() - index + count - 1) / count;
  }
  [[nodiscard]] std::int64_t run(std::int64_t place) const { return index + place * count; }
};

sim::Type describe(sim::Tag<RunKey>);
sim::Type describe(sim::Tag<RowLine>);

}  // namespace aggroscope::study
