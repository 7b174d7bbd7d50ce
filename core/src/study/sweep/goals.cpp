#include "aggroscope/study/goals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "ranking.hpp"

namespace aggroscope::study {
namespace {

constexpr std::array<std::string_view, 4> kFunctions{"mean", "median", "min", "max"};
constexpr double kInfinity = std::numeric_limits<double>::infinity();
constexpr std::size_t kMaxNearest = 3;

std::size_t placeAmong(std::span<const std::string_view> names, std::string_view name,
                       std::string_view kind) {
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (equalsIgnoringCase(names[i], name)) return i;
    list += concat(i > 0 ? ", " : "", names[i]);
  }
  const std::string guess = didYouMean(name, names);
  throw Error(concat("There is no ", kind, ' ', quote(name), '.',
                     guess.empty() ? concat(" Expected one of ", list, '.') : guess));
}

std::optional<double> readEnd(std::string_view text) {
  const std::optional<double> number = parseNumber(trim(text));
  if (!number && !trim(text).empty())
    throw Error(concat("Expected a number, but found ", quote(trim(text)), '.'));
  return number;
}

double statisticFor(const Goal& goal, const Statistics& statistics) {
  return std::array{statistics.mean, statistics.median, statistics.min, statistics.max}.at(
      static_cast<std::size_t>(goal.function));
}

/// How far the value lies outside the goal. A mean may be off by the rounding of its sum.
double missOf(const Goal& goal, double value) {
  const double miss =
      std::max({goal.min.value_or(-kInfinity) - value, value - goal.max.value_or(kInfinity), 0.0});
  return miss <= 1e-12 * std::abs(value) ? 0 : miss;
}

/// The distance to the goal's nearer end, counted in how far other seeds might move the statistic that way.
/// From 1 up, the whole 95% interval of a mean lies inside the goal.
double roomOf(const Goal& goal, const Statistics& statistics) {
  if (!statistics.low || !statistics.high) return 0;
  // A median is a quarter less sure than a mean, and an extreme moves by about a standard deviation.
  const double scale = goal.function == Goal::Function::Mean ? 1
                       : goal.function == Goal::Function::Median
                           ? 1.25
                           : std::sqrt(static_cast<double>(statistics.count)) / 2;
  const auto room = [&](double distance, double reach) {
    return reach > 0 ? distance / (reach * scale) : kInfinity;
  };
  const double value = statisticFor(goal, statistics);
  return std::min(room(value - goal.min.value_or(-kInfinity), statistics.mean - *statistics.low),
                  room(goal.max.value_or(kInfinity) - value, *statistics.high - statistics.mean));
}

/// From the least to the most that any run gave, so that misses of different measures can be added.
double spreadOf(const Summary& summary, std::size_t measure) {
  double least = kInfinity;
  double most = -kInfinity;
  for (const CombinationSummary& combination : summary.combinations) {
    if (combination.measures[measure].count == 0) continue;
    least = std::min(least, combination.measures[measure].min);
    most = std::max(most, combination.measures[measure].max);
  }
  return most > least ? most - least : 1;
}

GoalResult resultOf(const Goal& goal, const Statistics& statistics) {
  if (statistics.count == 0) return {.text = "no number"};
  const double value = statisticFor(goal, statistics);
  GoalResult result{missOf(goal, value) == 0, formatStatistic(value)};
  if (goal.function == Goal::Function::Mean && statistics.low && statistics.high)
    result.text +=
        concat(" (", formatStatistic(*statistics.low), " to ", formatStatistic(*statistics.high), ')');
  if (statistics.nulls > 0)
    result.text += concat(", ", formatShare(statistics.nulls, statistics.nulls + statistics.count), " null");
  return result;
}

std::string conclusionOf(const Sweep& sweep, const Summary& summary, std::int64_t met) {
  if (met == 0) {
    return concat("No combination meets every goal", summary.runs < summary.allRuns ? " so far." : ".",
                  summary.goals.best.size() > 1 ? " These come nearest." : "");
  }
  std::string text = concat(
      met, " of ", counted(sweep.combinations(), "combination"), met == 1 ? " meets" : " meet", " every goal",
      summary.runs < summary.allRuns ? " so far" : "", met > 1 ? ", the surest first." : ".");
  const CombinationSummary& best = summary.combinations[static_cast<std::size_t>(summary.goals.best.front())];
  for (const Goal& goal : sweep.goals()) {
    if (goal.function != Goal::Function::Mean || roomOf(goal, best.measures[goal.measure]) >= 1) continue;
    return concat(text, " The 95% interval of ", summary.measureNames[goal.measure],
                  " reaches past its goal, so try more seeds to be sure.");
  }
  return text;
}

}  // namespace

Goal parseGoal(std::string_view text, std::span<const std::string> measureNames) try {
  const std::size_t open = text.find('(');
  const std::size_t sign = text.rfind('=');
  const std::string_view call = trim(text.substr(0, sign));
  if (sign == std::string_view::npos || open > sign || !call.ends_with(')'))
    throw Error("Expected a goal such as mean(escaped)=0.4..0.6 or max(longestPursuit)=..600.");
  const std::size_t function = placeAmong(kFunctions, trim(text.substr(0, open)), "function");
  const std::string_view name = call.substr(call.find('(') + 1, call.size() - call.find('(') - 2);
  const std::string_view range = text.substr(sign + 1);
  const std::size_t dots = range.find("..");
  Goal goal{.function = static_cast<Goal::Function>(function),
            .measure = placeAmong(std::vector<std::string_view>(measureNames.begin(), measureNames.end()),
                                  trim(name), "measure"),
            .min = readEnd(range.substr(0, dots)),
            .max = readEnd(dots == std::string_view::npos ? range : range.substr(dots + 2))};
  if (!goal.min && !goal.max)
    throw Error("Expected a number before or after the two dots, or any value would do.");
  if (missOf(goal, goal.min.value_or(goal.max.value_or(0))) > 0) throw Error("Expected a rising range.");
  const auto end = [](std::optional<double> number) { return number ? formatNumber(*number) : ""; };
  goal.text = concat(kFunctions.at(function), '(', measureNames[goal.measure], ")=", end(goal.min),
                     goal.min == goal.max ? "" : ".." + end(goal.max));
  return goal;
} catch (const Error& error) {
  throw Error(concat("The goal ", quote(trim(text)), ": ", error.what()));
}

void rankByGoals(const Sweep& sweep, Summary& summary) {
  if (sweep.goals().empty()) return;
  std::vector<double> spreads;
  for (const Goal& goal : sweep.goals()) {
    summary.goals.texts.push_back(goal.text);
    spreads.push_back(spreadOf(summary, goal.measure));
  }

  // Each combination with a key that is least for the best.
  std::vector<std::pair<double, std::int64_t>> meeting;
  std::vector<std::pair<double, std::int64_t>> missing;
  for (std::size_t i = 0; i < summary.combinations.size(); ++i) {
    CombinationSummary& combination = summary.combinations[i];
    double room = kInfinity;
    double miss = 0;
    for (std::size_t g = 0; g < spreads.size(); ++g) {
      const Goal& goal = sweep.goals()[g];
      const Statistics& statistics = combination.measures[goal.measure];
      combination.goals.push_back(resultOf(goal, statistics));
      room = std::min(room, roomOf(goal, statistics));
      miss += statistics.count == 0 ? kInfinity : missOf(goal, statisticFor(goal, statistics)) / spreads[g];
    }
    combination.meetsGoals = miss == 0;
    if (combination.meetsGoals) meeting.emplace_back(-room, i);
    if (!combination.meetsGoals && combination.runs > 0) missing.emplace_back(miss, i);
  }
  std::sort(meeting.begin(), meeting.end());
  std::sort(missing.begin(), missing.end());
  missing.resize(std::min(missing.size(), kMaxNearest));
  for (const auto& ranked : meeting.empty() ? missing : meeting) summary.goals.best.push_back(ranked.second);
  summary.goals.outcome = summary.runs < summary.allRuns ? CheckSummary::Outcome::Open
                          : meeting.empty()              ? CheckSummary::Outcome::Failed
                                                         : CheckSummary::Outcome::Held;
  summary.goals.text = conclusionOf(sweep, summary, std::ssize(meeting));
}

}  // namespace aggroscope::study
