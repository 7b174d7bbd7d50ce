#include "sweep_reports.hpp"

#include <algorithm>

#include "../run/reports.hpp"
#include "../terminal.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/escaping.hpp"

namespace aggroscope::cli {
namespace {

using study::formatShare;
using study::formatStatistic;
using CheckOutcome = study::CheckSummary::Outcome;

/// A table with a line for each combination, which starts with the varied values.
template <class CellsOf>
std::string tableByCombination(const study::Sweep& sweep, const study::Summary& summary,
                               const Cells& headings, CellsOf cellsOf) {
  std::vector<Cells> rows(1);
  for (const study::Axis& axis : sweep.axes()) rows.front().push_back(printable(axis.path));
  rows.front().insert(rows.front().end(), headings.begin(), headings.end());
  for (const study::CombinationSummary& combination : summary.combinations) {
    if (combination.runs == 0) continue;
    Cells& row = rows.emplace_back();
    for (const Value::Member& varied : *combination.set.as<Value::Object>())
      row.push_back(printable(study::labelOf(varied.value)));
    for (std::string& cell : cellsOf(combination)) row.push_back(std::move(cell));
  }
  return tabulate(rows, std::string(rows.front().size(), 'r'));
}

Cells figuresOf(const study::Statistics& statistics, bool showsNulls) {
  Cells cells(5, "-");
  if (statistics.count > 0) {
    cells = {formatStatistic(statistics.mean),
             statistics.rate     ? concat(formatStatistic(statistics.low.value_or(0)), "..",
                                          formatStatistic(statistics.high.value_or(1)))
             : statistics.margin ? "+-" + formatStatistic(*statistics.margin)
                                 : "-",
             formatStatistic(statistics.median), formatStatistic(statistics.min),
             formatStatistic(statistics.max)};
  }
  if (showsNulls) cells.push_back(formatShare(statistics.nulls, statistics.nulls + statistics.count));
  return cells;
}

std::string measuresPart(const study::Sweep& sweep, const study::Summary& summary, Palette palette) {
  std::string text;
  std::string constants;
  for (std::size_t i = 0; i < summary.measureNames.size(); ++i) {
    const std::string name = printable(summary.measureNames[i]);
    if (study::isConstant(sweep, summary, i)) {
      constants +=
          concat(constants.empty() ? "" : ", ", name, ' ', summary.combinations.front().measures[i].min);
      continue;
    }
    const bool hasNulls =
        std::any_of(summary.combinations.begin(), summary.combinations.end(),
                    [&](const study::CombinationSummary& one) { return one.measures[i].nulls > 0; });
    Cells headings{"mean", "95%", "median", "min", "max"};
    if (hasNulls) headings.emplace_back("null");
    text += concat('\n', palette.paint(Tone::Strong, name), '\n',
                   tableByCombination(sweep, summary, headings, [&](const study::CombinationSummary& one) {
                     return figuresOf(one.measures[i], hasNulls);
                   }));
  }
  return constants.empty() ? text : concat(text, "\nThe same in every run: ", constants, '\n');
}

std::string occurrenceLine(const study::Occurrence& one, std::int64_t runs) {
  return concat("in ", one.runs, " of ", counted(runs, "run"), " (", formatShare(one.runs, runs),
                "), first with ", printable(study::labelOf(one.first)));
}

std::string findingsPart(const study::Sweep& sweep, const study::Summary& summary, Palette palette) {
  if (summary.findings.empty()) return "\nNo run has a finding.\n";
  std::string text = concat('\n', palette.paint(Tone::Strong, "Findings"), '\n');
  Cells codes;
  for (const study::Occurrence& finding : summary.findings) {
    codes.push_back(printable(finding.text));
    text += concat("  ", palette.paint(Tone::Doubtful, codes.back()), ' ',
                   occurrenceLine(finding, summary.runs), '\n');
  }
  if (sweep.axes().empty()) return text;
  return text + tableByCombination(sweep, summary, codes, [&](const study::CombinationSummary& combination) {
           Cells shares;
           for (const study::Occurrence& finding : summary.findings) {
             std::int64_t runs = 0;
             for (const study::Occurrence& own : combination.findings)
               runs += own.text == finding.text ? own.runs : 0;
             shares.push_back(formatShare(runs, combination.runs));
           }
           return shares;
         });
}

std::string listOf(const std::vector<study::Occurrence>& occurrences, std::int64_t runs) {
  std::string text;
  for (const study::Occurrence& one : occurrences)
    text += concat("  ", printable(one.text), "\n    ", occurrenceLine(one, runs), '\n');
  return text;
}

std::string detailsOf(const study::CheckSummary& check) {
  return printable(
      concat(check.text, check.example ? concat(" See ", study::labelOf(*check.example), '.') : ""));
}

std::string verdictOf(CheckOutcome outcome, Palette palette) {
  return outcome == CheckOutcome::Held     ? palette.paint(Tone::Good, "PASS")
         : outcome == CheckOutcome::Failed ? palette.paint(Tone::Bad, "FAIL")
                                           : palette.paint(Tone::Doubtful, "OPEN");
}

std::string checksPart(const study::Summary& summary, Palette palette) {
  std::string text = summary.checks.empty() ? "" : concat('\n', palette.paint(Tone::Strong, "Checks"), '\n');
  for (const study::CheckSummary& check : summary.checks) {
    text += concat("  ", verdictOf(check.outcome, palette), "  ",
                   check.always ? "always: " : "sometimes: ", printable(check.name), "\n        ",
                   detailsOf(check), '\n');
  }
  return text;
}

}  // namespace

std::string goalsReport(const study::Sweep& sweep, const study::Summary& summary, Palette palette) {
  if (sweep.goals().empty()) return "";
  std::vector<Cells> rows(1);
  for (const study::Axis& axis : sweep.axes()) rows.front().push_back(printable(axis.path));
  for (const study::Goal& goal : sweep.goals()) rows.front().push_back(printable(goal.text));
  for (const std::int64_t index : summary.goals.best) {
    const study::CombinationSummary& combination = summary.combinations[static_cast<std::size_t>(index)];
    Cells& row = rows.emplace_back();
    for (const Value::Member& varied : *combination.set.as<Value::Object>())
      row.push_back(printable(study::labelOf(varied.value)));
    for (const study::GoalResult& result : combination.goals)
      row.push_back(result.text + (result.met ? "" : ", missed"));
  }
  return concat('\n', palette.paint(Tone::Strong, "Goals"), "\n  ", verdictOf(summary.goals.outcome, palette),
                "  ", printable(summary.goals.text), '\n',
                tabulate(rows, std::string(rows.front().size(), 'r')));
}

std::string sweepTextReport(const study::Sweep& sweep, const study::Summary& summary, Palette palette) {
  const std::string& title = sweep.scenario().title;
  std::string text =
      concat(title.empty() ? "" : palette.paint(Tone::Strong, printable(shorten(title, 200))) + '\n',
             summary.runs < summary.allRuns ? concat(summary.runs, " of ") : "", study::sizeOf(sweep), '\n',
             measuresPart(sweep, summary, palette), findingsPart(sweep, summary, palette));
  if (!summary.warnings.empty())
    text +=
        concat('\n', palette.paint(Tone::Doubtful, "Warnings"), '\n', listOf(summary.warnings, summary.runs));
  if (!summary.failures.empty())
    text += concat('\n', palette.paint(Tone::Bad, "Runs that failed"), '\n',
                   listOf(summary.failures, summary.runs));
  return concat(
      text, checksPart(summary, palette), goalsReport(sweep, summary, palette), '\n',
      palette.paint(Tone::Quiet,
                    "To see one run, give its --seed and --set PATH=VALUE to run, explain or link."),
      '\n');
}

std::string sweepJunitReport(const study::Sweep& sweep, const study::Summary& summary) {
  const std::string suite =
      markupText(printable(sweep.scenario().title.empty() ? "sweep" : sweep.scenario().title));
  Tally tally{};
  std::string cases;
  const auto addCase = [&](std::string_view name, CheckOutcome outcome, const std::string& details) {
    ++tally.at(outcome == CheckOutcome::Failed ? kFailed : kPassed);
    const std::string_view element = outcome == CheckOutcome::Failed ? "failure"
                                     : outcome == CheckOutcome::Open ? "skipped"
                                                                     : "system-out";
    cases += concat("    <testcase classname=\"", suite, "\" name=\"", markupText(printable(name)),
                    "\">\n      <", element, '>', markupText(details), "</", element, ">\n    </testcase>\n");
  };
  addCase("no run fails", summary.failures.empty() ? CheckOutcome::Held : CheckOutcome::Failed,
          concat(counted(summary.runs, "run"), '\n', listOf(summary.failures, summary.runs),
                 summary.warnings.empty() ? "" : "Warnings\n", listOf(summary.warnings, summary.runs)));
  for (const study::CheckSummary& check : summary.checks)
    addCase(check.name, check.outcome, detailsOf(check));
  if (!sweep.goals().empty())
    addCase("the goals are met", summary.goals.outcome, goalsReport(sweep, summary, {}));
  return junitFile(tally, cases);
}

}  // namespace aggroscope::cli
