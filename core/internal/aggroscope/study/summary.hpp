#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "aggroscope/study/sweep.hpp"

namespace aggroscope::study {

/// One measure over the runs of one combination. All but the counts are 0 if no run gave a number.
struct Statistics {
  std::int64_t count = 0;  ///< Of the runs that gave a number.
  std::int64_t nulls = 0;
  double mean = 0;
  std::optional<double> margin{};  ///< Half the width of the mean's 95% interval.
  double median = 0;
  double min = 0;
  double max = 0;
  std::int64_t seedOfMedian = 0;  ///< Of the run that has `lowMedian`.
  std::int64_t seedOfMin = 0;
  std::int64_t seedOfMax = 0;

  /// The measure is 0 or 1 in every run of the sweep.
  bool rate = false;

  /// The mean's 95% interval: Wilson's for a rate, and otherwise by Student's t, which takes two runs.
  std::optional<double> low{};
  std::optional<double> high{};

  /// The values of the two runs in the middle. If they differ, no run has the median itself.
  double lowMedian = 0;
  double highMedian = 0;
  std::int64_t seedOfHighMedian = 0;
};

/// How one combination did on one goal.
struct GoalResult {
  bool met = false;
  std::string text{};  ///< The statistic, with its interval and its share of nulls.
};

/// A finding, a warning or a failure, and the runs that had it.
struct Occurrence {
  std::string text;
  std::int64_t runs = 0;
  RunKey first{};
};

struct CombinationSummary {
  Value set;
  std::int64_t runs = 0;
  std::vector<Statistics> measures{};  ///< In the order of the sweep's `measureNames`.
  std::vector<Occurrence> findings{};
  std::vector<GoalResult> goals{};
  bool meetsGoals = false;  ///< False if there are none.
};

struct CheckSummary {
  enum class Outcome : std::uint8_t { Held, Failed, Open };  ///< Open: the runs still to come will decide.

  std::string name;
  bool always = true;
  Outcome outcome = Outcome::Open;
  std::int64_t runsHeld = 0;
  std::optional<RunKey> example{};  ///< The first run that broke an `always`, or met a `sometimes`.
  std::string text{};               ///< How it came out, as a sentence.
};

struct GoalSummary {
  std::vector<std::string> texts{};  ///< Of the sweep's goals, which may be none.
  CheckSummary::Outcome outcome = CheckSummary::Outcome::Held;

  /// The combinations that meet every goal, the surest first, or else the three nearest.
  std::vector<std::int64_t> best{};
  std::string text{};  ///< How it came out, as a sentence.
};

struct Summary {
  std::int64_t runs = 0;  ///< That it covers.
  std::int64_t allRuns = 0;
  bool ok = true;  ///< No check has failed, nor a run, nor the goals.
  std::vector<std::string> measureNames{};
  std::vector<CombinationSummary> combinations{};
  std::vector<Occurrence> findings{};
  std::vector<Occurrence> warnings{};  ///< As `code: text`.
  std::vector<CheckSummary> checks{};
  std::vector<Occurrence>
      failures{};  ///< By message. Past 20, the rest are counted together, as are warnings.
  GoalSummary goals{};
};

/// The rows must be in order of run. They may be only some of the sweep's.
Summary summarize(const Sweep& sweep, std::span<const Row> rows);

/// Whether a measure has one and the same value in every run, and so needs no table or chart. A rate of the
/// scenario's own always has them, since even 0 of 60 has an interval.
bool isConstant(const Sweep& sweep, const Summary& summary, std::size_t measure);

/// `held`, `failed` or `open`.
std::string_view nameOf(CheckSummary::Outcome outcome);

/// `2400 runs: 24 combinations with 100 seeds each`.
std::string sizeOf(const Sweep& sweep);

/// A statistic rounded for reading: whole from 100 up, and otherwise to three digits.
std::string formatStatistic(double number);

/// A varied value as tables and charts show it.
std::string labelOf(const Value& value);

/// `seed 7, DecayPerMinute=2`.
std::string labelOf(const RunKey& key);

/// `12%`. A share that is neither none nor all never reads as 0% or 100%.
std::string formatShare(std::int64_t part, std::int64_t whole);

sim::Type describe(sim::Tag<Statistics>);
sim::Type describe(sim::Tag<Occurrence>);
sim::Type describe(sim::Tag<CombinationSummary>);
sim::Type describe(sim::Tag<CheckSummary::Outcome>);
sim::Type describe(sim::Tag<CheckSummary>);
sim::Type describe(sim::Tag<GoalResult>);
sim::Type describe(sim::Tag<GoalSummary>);
sim::Type describe(sim::Tag<Summary>);

}  // namespace aggroscope::study
