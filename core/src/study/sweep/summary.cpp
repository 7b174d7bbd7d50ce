#include "aggroscope/study/summary.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/view.hpp"
#include "ranking.hpp"

namespace aggroscope::study {
namespace {

constexpr std::size_t kMaxMessages = 20;

/// The 97.5% point of Student's t. From 6 degrees of freedom on, Fisher's expansion about the normal
/// distribution's point is right to three decimals.
double studentsT(std::int64_t degreesOfFreedom) {
  constexpr std::array<double, 5> kFirst{12.7062, 4.3027, 3.1824, 2.7764, 2.5706};
  if (degreesOfFreedom <= std::ssize(kFirst))
    return kFirst.at(static_cast<std::size_t>(degreesOfFreedom - 1));
  const double inverse = 1.0 / static_cast<double>(degreesOfFreedom);
  return 1.959964 + inverse * (2.372272 + inverse * (2.822499 + inverse * (2.555850 + inverse * 1.589534)));
}

bool isRate(std::span<const Row> rows, std::size_t measure) {
  return std::all_of(rows.begin(), rows.end(), [&](const Row& row) {
    const double value = row.hash.empty() ? 0 : row.measures[measure].value_or(0);
    return value == 0 || value == 1;
  });
}

void setWilsonInterval(Statistics& statistics) {
  constexpr double kNormal = 1.959964;
  const auto count = static_cast<double>(statistics.count);
  const double share = statistics.mean;
  const double weight = kNormal * kNormal / count;
  const double centre = (share + weight / 2) / (1 + weight);
  const double margin = kNormal * std::sqrt((share * (1 - share) + weight / 4) / count) / (1 + weight);
  statistics.margin = margin;
  statistics.low = share == 0 ? 0 : centre - margin;
  statistics.high = share == 1 ? 1 : centre + margin;
}

Statistics statisticsOf(const Sweep& sweep, std::span<const Row> rows, std::size_t measure, bool rate) {
  Statistics statistics{.rate = rate};
  std::vector<std::pair<double, std::int64_t>> sorted;  // Each value with its run.
  for (const Row& row : rows) {
    if (row.hash.empty()) continue;
    if (const std::optional<double> value = row.measures[measure]) {
      sorted.emplace_back(*value, row.run);
    } else {
      ++statistics.nulls;
    }
  }
  if (sorted.empty()) return statistics;
  std::sort(sorted.begin(), sorted.end());

  const auto count = static_cast<double>(sorted.size());
  double sum = 0;
  for (const auto& one : sorted) sum += one.first;
  statistics.count = std::ssize(sorted);
  statistics.mean = sum / count;
  double squares = 0;
  for (const auto& one : sorted) squares += (one.first - statistics.mean) * (one.first - statistics.mean);
  if (rate) {
    setWilsonInterval(statistics);
  } else if (statistics.count > 1) {
    const double margin = studentsT(statistics.count - 1) * std::sqrt(squares / (count - 1) / count);
    statistics.margin = margin;
    statistics.low = statistics.mean - margin;
    statistics.high = statistics.mean + margin;
  }

  const auto& lowerMiddle = sorted[(sorted.size() - 1) / 2];
  const auto& upperMiddle = sorted[sorted.size() / 2];
  statistics.median = (lowerMiddle.first + upperMiddle.first) / 2;
  statistics.lowMedian = lowerMiddle.first;
  statistics.highMedian = upperMiddle.first;
  statistics.seedOfHighMedian = sweep.seedOf(upperMiddle.second);
  statistics.min = sorted.front().first;
  statistics.max = sorted.back().first;
  statistics.seedOfMedian = sweep.seedOf(lowerMiddle.second);
  statistics.seedOfMin = sweep.seedOf(sorted.front().second);
  statistics.seedOfMax = sweep.seedOf(sorted.back().second);
  return statistics;
}

void countIn(std::vector<Occurrence>& occurrences, std::string_view text, const Sweep& sweep,
             const Row& row) {
  auto known = std::find_if(occurrences.begin(), occurrences.end(),
                            [&](const Occurrence& one) { return one.text == text; });
  if (known == occurrences.end())
    known = occurrences.insert(known, {std::string(text), 0, sweep.keyOf(row.run)});
  ++known->runs;
}

std::vector<Occurrence> findingsIn(const Sweep& sweep, std::span<const Row> rows) {
  std::vector<Occurrence> findings;
  for (const Row& row : rows) {
    for (const std::string& code : row.findings) countIn(findings, code, sweep, row);
  }
  return findings;
}

/// Counts the runs that have each message. Those for which there is no room are counted as `others`.
template <class MessagesOf>
std::vector<Occurrence> countMessages(const Sweep& sweep, std::span<const Row> rows, std::string_view others,
                                      MessagesOf messagesOf) {
  std::vector<Occurrence> occurrences;
  for (const Row& row : rows) {
    bool hasOthers = false;
    for (const std::string& message : messagesOf(row)) {
      const auto isAlike = [&](const Occurrence& one) { return one.text == message; };
      if (occurrences.size() < kMaxMessages || std::any_of(occurrences.begin(), occurrences.end(), isAlike)) {
        countIn(occurrences, message, sweep, row);
      } else {
        hasOthers = true;
      }
    }
    if (hasOthers) countIn(occurrences, others, sweep, row);
  }
  return occurrences;
}

std::vector<std::string> failuresOf(const Row& row) {
  return row.error.empty() ? std::vector<std::string>() : std::vector{row.error};
}

std::set<std::string> warningsOf(const Row& row) {
  std::set<std::string> messages;
  for (const BriefWarning& warning : row.warnings) messages.insert(warning.message());
  return messages;
}

CheckSummary judge(const Sweep& sweep, std::span<const Row> rows, std::size_t index) {
  using Outcome = CheckSummary::Outcome;
  const scenario::Check& check = sweep.scenario().checks[index];
  CheckSummary summary{.name = check.name, .always = check.always.has_value()};
  std::int64_t judged = 0;
  std::string cause;
  for (const Row& row : rows) {
    if (row.checks.empty()) continue;
    const analysis::CheckResult& verdict = row.checks[index];
    ++judged;
    summary.runsHeld += verdict.held ? 1 : 0;
    if (verdict.held == summary.always || summary.example) continue;
    summary.example = sweep.keyOf(row.run);
    cause = verdict.text;
  }

  const bool isWhole = std::ssize(rows) == sweep.runs();
  const bool held = summary.example.has_value() != summary.always && judged > 0;
  summary.outcome = !summary.example && !isWhole ? Outcome::Open : held ? Outcome::Held : Outcome::Failed;
  summary.text =
      summary.always && summary.example
          ? concat("Failed in ", judged - summary.runsHeld, " of ", counted(judged, "run"), ". ", cause)
          : concat("Held in ", summary.runsHeld, " of ", counted(judged, "run"), ".");
  return summary;
}

}  // namespace

Summary summarize(const Sweep& sweep, std::span<const Row> rows) {
  Summary summary{.runs = std::ssize(rows),
                  .allRuns = sweep.runs(),
                  .measureNames = sweep.measureNames(),
                  .findings = findingsIn(sweep, rows),
                  .warnings = countMessages(sweep, rows, "Other warnings.", warningsOf),
                  .failures = countMessages(sweep, rows, "Other failures.", failuresOf)};
  std::vector<bool> rates(summary.measureNames.size());
  for (std::size_t measure = 0; measure < rates.size(); ++measure) rates[measure] = isRate(rows, measure);
  std::span<const Row> rest = rows;
  for (std::int64_t first = 0; first < sweep.runs(); first += sweep.seeds()) {
    const auto end = std::partition_point(rest.begin(), rest.end(),
                                          [&](const Row& row) { return row.run < first + sweep.seeds(); });
    const std::span<const Row> own = rest.first(static_cast<std::size_t>(end - rest.begin()));
    rest = rest.subspan(own.size());
    summary.combinations.push_back({sweep.keyOf(first).set, std::ssize(own), {}, findingsIn(sweep, own)});
    for (std::size_t measure = 0; measure < summary.measureNames.size(); ++measure)
      summary.combinations.back().measures.push_back(statisticsOf(sweep, own, measure, rates[measure]));
  }
  rankByGoals(sweep, summary);
  summary.ok = summary.failures.empty() && summary.goals.outcome != CheckSummary::Outcome::Failed;
  for (std::size_t i = 0; i < sweep.scenario().checks.size(); ++i) {
    summary.checks.push_back(judge(sweep, rows, i));
    summary.ok = summary.ok && summary.checks.back().outcome != CheckSummary::Outcome::Failed;
  }
  return summary;
}

bool isConstant(const Sweep& sweep, const Summary& summary, std::size_t measure) {
  const Statistics& first = summary.combinations.front().measures[measure];
  if (first.rate && measure < sweep.scenario().measures.size()) return false;
  return std::all_of(summary.combinations.begin(), summary.combinations.end(),
                     [&](const CombinationSummary& one) {
                       const Statistics& own = one.measures[measure];
                       return own.count > 0 && own.nulls == 0 && own.min == first.min && own.max == first.min;
                     });
}

std::string_view nameOf(CheckSummary::Outcome outcome) { return sim::encode(outcome).as<Enumerator>()->name; }

std::string sizeOf(const Sweep& sweep) {
  if (sweep.axes().empty()) return concat(counted(sweep.runs(), "run"), ", one for each seed");
  return concat(counted(sweep.runs(), "run"), ": ", counted(sweep.combinations(), "combination"), " with ",
                counted(sweep.seeds(), "seed"), " each");
}

std::string formatStatistic(double number) {
  double scale = 1;
  while (std::abs(number) * scale < 100 && scale < 1e6) scale *= 10;
  return formatNumber(std::round(number * scale) / scale + 0.0);  // Adding zero turns -0 into 0.
}

std::string labelOf(const Value& value) {
  const auto* text = value.as<std::string>();
  return text != nullptr ? *text : scenario::toJson(value);
}

std::string labelOf(const RunKey& key) {
  std::string label = concat("seed ", key.seed);
  for (const auto& [path, value] : *key.set.as<Value::Object>())
    label += concat(", ", path, '=', labelOf(value));
  return label;
}

std::string formatShare(std::int64_t part, std::int64_t whole) {
  const std::int64_t percent = whole == 0 ? 0 : (200 * part + whole) / (2 * whole);
  return percent == 0 && part > 0 ? "<1%" : percent == 100 && part < whole ? ">99%" : concat(percent, '%');
}

sim::Type describe(sim::Tag<Statistics> /*tag*/) {
  using S = Statistics;
  return sim::record<S>(
      "Statistics",
      {{&S::count, "count", "The runs that gave a number."},
       {&S::nulls, "nulls", "The runs that gave null."},
       {&S::mean, "mean"},
       {&S::margin, "margin", "Half the width of the mean's 95% interval."},
       {&S::rate, "rate", "The measure is 0 or 1 in every run of the sweep."},
       {&S::low, "low",
        "The interval's ends: Wilson's for a rate, and otherwise by Student's t, which takes two runs."},
       {&S::high, "high"},
       {&S::lowMedian, "lowMedian", "The values of the two runs in the middle."},
       {&S::highMedian, "highMedian"},
       {&S::seedOfHighMedian, "seedOfHighMedian"},
       {&S::median, "median"},
       {&S::min, "min"},
       {&S::max, "max"},
       {&S::seedOfMedian, "seedOfMedian", "Of the run that has `lowMedian`."},
       {&S::seedOfMin, "seedOfMin"},
       {&S::seedOfMax, "seedOfMax"}});
}

sim::Type describe(sim::Tag<Occurrence> /*tag*/) {
  using O = Occurrence;
  return sim::record<O>("Occurrence",
                        {{&O::text, "text", "A finding's code, or the message of a warning or a failure."},
                         {&O::runs, "runs", "How many had it."},
                         {&O::first, "first", "The first that did."}});
}

sim::Type describe(sim::Tag<CombinationSummary> /*tag*/) {
  using C = CombinationSummary;
  return sim::record<C>("CombinationSummary",
                        {sim::holding(&C::set, "set", "JsonObject", "From varied path to value."),
                         {&C::runs, "runs"},
                         {&C::measures, "measures", "In the order of measureNames."},
                         {&C::findings, "findings"},
                         {&C::goals, "goals", "How it did on each goal."},
                         {&C::meetsGoals, "meetsGoals", "False if there are none."}});
}

sim::Type describe(sim::Tag<GoalResult> /*tag*/) {
  return sim::record<GoalResult>(
      "GoalResult",
      {{&GoalResult::met, "met"},
       {&GoalResult::text, "text", "The statistic, with its interval and its share of nulls."}});
}

sim::Type describe(sim::Tag<GoalSummary> /*tag*/) {
  using G = GoalSummary;
  return sim::record<G>(
      "GoalSummary",
      {{&G::texts, "texts", "The sweep's goals, which may be none."},
       {&G::outcome, "outcome", "It is open until all runs are in."},
       {&G::best, "best",
        "Indexes of the combinations that meet every goal, the surest first, or else of the three nearest."},
       {&G::text, "text", "How it came out, as a sentence."}});
}

sim::Type describe(sim::Tag<CheckSummary::Outcome> /*tag*/) {
  using O = CheckSummary::Outcome;
  return sim::enumeration<O>("CheckOutcome", {{O::Held, "held"}, {O::Failed, "failed"}, {O::Open, "open"}});
}

sim::Type describe(sim::Tag<CheckSummary> /*tag*/) {
  using C = CheckSummary;
  return sim::record<C>("CheckSummary",
                        {{&C::name, "name"},
                         {&C::always, "always", "False for a sometimes."},
                         {&C::outcome, "outcome", "It is open while runs still to come can decide it."},
                         {&C::runsHeld, "runsHeld"},
                         {&C::example, "example", "The first run that broke an always, or met a sometimes."},
                         {&C::text, "text", "How it came out, as a sentence."}});
}

sim::Type describe(sim::Tag<Summary> /*tag*/) {
  using S = Summary;
  return sim::record<S>(
      "SweepSummary",
      {{&S::runs, "runs", "The runs that it covers."},
       {&S::allRuns, "allRuns", "Those of the whole sweep."},
       {&S::ok, "ok", "No check has failed, nor a run, nor the goals."},
       {&S::measureNames, "measureNames"},
       {&S::combinations, "combinations"},
       {&S::findings, "findings"},
       {&S::warnings, "warnings", "Those that the scenario does not allow."},
       {&S::checks, "checks"},
       {&S::goals, "goals"},
       {&S::failures, "failures", "The runs that failed or did not end, apart from their checks."}});
}

}  // namespace aggroscope::study
