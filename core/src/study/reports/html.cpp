#include "aggroscope/study/reports.hpp"
#include "markup.hpp"

namespace aggroscope::study {
namespace {

constexpr std::string_view kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; --ink: #1c2230; --paper: #fff; --line: #dde1e8; --accent: #2f6fed; --good: #137a43; --bad: #c22f2f }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8f0; --paper: #14171f; --line: #303644; --accent: #5b93ff; --good: #52c98a; --bad: #ff8585 } }
body { max-width: 66rem; margin: 2.5rem auto; padding: 0 1.25rem; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper) }
h1 { margin: 0; font-size: 1.6rem } h2 { margin: 2.25rem 0 .75rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: 1.15rem }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(26rem, 100%), 1fr)); gap: 1rem 2rem }
figure { margin: 0 } figcaption, footer, summary { font-size: .85rem; opacity: .75 } footer { margin-top: 3rem } details { margin-top: .75rem; overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums } th, td { padding: .3rem 1.5rem .3rem 0; text-align: left; vertical-align: top }
tr + tr { border-top: 1px solid var(--line) } .held, .goal { color: var(--good) } .failed { color: var(--bad) }
.data { color: var(--accent) } [data-seed], summary { cursor: pointer } svg [data-seed]:hover :is(rect, circle), svg :is(rect, circle)[data-seed]:hover { stroke: var(--ink); stroke-width: 1.5 }
button { padding: 0; border: 0; background: none; color: var(--accent); font: inherit; text-align: left; text-decoration: underline }
</style>
)";

// A link for every run would make the file huge, so the one that is clicked is made on the spot.
constexpr std::string_view kScript = R"(<script>
addEventListener("click", async ({ target }) => {
  const mark = target.closest("[data-seed]");
  const { scenario, inspector } = document.body.dataset;
  if (!mark || !scenario) return;
  const base = JSON.parse(scenario);
  const run = { ...base, format: Math.max(base.format, 2), seed: Number(mark.dataset.seed), set: JSON.parse(mark.closest("[data-set]").dataset.set) };
  const packed = new Blob([JSON.stringify({ scenario: run })]).stream().pipeThrough(new CompressionStream("deflate-raw"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const data = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  open(`${inspector}#v1.${data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`, "_blank", "noopener");
});
</script>
)";

std::string cell(std::string_view words) { return element("td", {}, markupText(words)); }
std::string heading(std::string_view words) { return element("th", {}, markupText(words)); }

std::string runButton(const RunKey& key, std::string_view words) {
  return element("button", {seedAttribute(key.seed), setAttribute(key.set)}, markupText(words));
}

std::string runCell(const RunKey& key, std::string_view words) {
  return element("td", {}, runButton(key, words));
}

/// A median that lies between two runs is no link itself, since no run has it.
std::string medianCell(const Statistics& statistics, const Value& set) {
  if (statistics.count == 0) return cell("");
  const std::string low = runButton({statistics.seedOfMedian, set}, formatStatistic(statistics.lowMedian));
  if (statistics.lowMedian == statistics.highMedian) return element("td", {}, low);
  return element(
      "td", {},
      concat(formatStatistic(statistics.median), " (", low, ", ",
             runButton({statistics.seedOfHighMedian, set}, formatStatistic(statistics.highMedian)), ')'));
}

std::string section(std::string_view title, std::string_view content) {
  return concat(element("h2", {}, markupText(title)), content, '\n');
}

std::string checksSection(const Summary& summary) {
  std::string rows;
  for (const CheckSummary& check : summary.checks) {
    const std::string_view outcome = nameOf(check.outcome);
    rows += element("tr", {},
                    concat(element("th", {{"class", outcome}}, outcome),
                           cell(check.always ? "always" : "sometimes"), heading(check.name), cell(check.text),
                           check.example ? runCell(*check.example, labelOf(*check.example)) : cell("")));
  }
  return rows.empty() ? "" : section("Checks", element("table", {}, rows));
}

std::string goalsSection(const Sweep& sweep, const Summary& summary) {
  if (sweep.goals().empty()) return "";
  std::string header;
  for (const Axis& axis : sweep.axes()) header += heading(axis.path);
  for (const Goal& goal : sweep.goals()) header += heading(goal.text);
  std::string rows = element("tr", {}, header);
  for (const std::int64_t index : summary.goals.best) {
    const CombinationSummary& combination = summary.combinations[static_cast<std::size_t>(index)];
    std::string cells;
    for (const Value::Member& varied : *combination.set.as<Value::Object>())
      cells += cell(labelOf(varied.value));
    for (const GoalResult& result : combination.goals)
      cells += element("td", {{"class", result.met ? "held" : "failed"}},
                       markupText(result.text) + (result.met ? "" : ", missed"));
    rows += element("tr", {}, cells);
  }
  return section("Goals", element("p", {}, markupText(summary.goals.text)) + element("table", {}, rows));
}

std::string occurrencesSection(std::string_view title, const std::vector<Occurrence>& occurrences,
                               std::int64_t runs) {
  std::string rows;
  for (const Occurrence& one : occurrences) {
    rows += element(
        "tr", {},
        concat(heading(one.text), cell(concat(formatShare(one.runs, runs), " of runs (", one.runs, ')')),
               runCell(one.first, labelOf(one.first))));
  }
  return rows.empty() ? "" : section(title, element("table", {}, rows));
}

std::string statisticsTable(const Sweep& sweep, const Summary& summary, std::size_t measure) {
  std::string header;
  for (const Axis& axis : sweep.axes()) header += heading(axis.path);
  for (const std::string_view name : {"mean, 95%", "median", "min", "max", "null"}) header += heading(name);
  std::string rows = element("tr", {}, header);
  for (const CombinationSummary& combination : summary.combinations) {
    const Statistics& statistics = combination.measures[measure];
    const auto figureCell = [&](double value, std::int64_t seed) {
      return statistics.count == 0 ? cell("") : runCell({seed, combination.set}, formatStatistic(value));
    };
    std::string cells;
    for (const Value::Member& varied : *combination.set.as<Value::Object>())
      cells += cell(labelOf(varied.value));
    rows += element("tr", {},
                    concat(cells, cell(meanWithMargin(statistics)), medianCell(statistics, combination.set),
                           figureCell(statistics.min, statistics.seedOfMin),
                           figureCell(statistics.max, statistics.seedOfMax),
                           cell(formatShare(statistics.nulls, statistics.nulls + statistics.count))));
  }
  return element("details", {}, element("summary", {}, "The figures") + element("table", {}, rows));
}

std::string aboutRuns(const Sweep& sweep) {
  if (sweep.lacksSource())
    return "This file leaves out the mods' source, so it cannot open runs. To get one that can, merge the "
           "shards with --mod.";
  return concat("A click on any point opens that run in the inspector",
                sweep.scenario().files.empty() ? "." : ", so this file holds the mods' source.");
}

}  // namespace

std::string htmlReport(const Sweep& sweep, std::span<const Row> rows, std::string_view inspectorAddress) {
  // The script opens this address, so it must not be code.
  const std::string_view address = trim(inspectorAddress.substr(0, inspectorAddress.find('#')));
  if (startsWithIgnoringCase(address, "javascript:"))
    throw Error("The inspector's address must be that of a page.");

  const Summary summary = summarize(sweep, rows);
  const std::string title = markupText(sweep.scenario().title.empty() ? "A sweep" : sweep.scenario().title);
  const std::string size =
      summary.runs < summary.allRuns ? concat(summary.runs, " of ", sizeOf(sweep)) : sizeOf(sweep);
  std::string body = concat(element("h1", {}, title), element("p", {}, concat(size, ". ", aboutRuns(sweep))),
                            '\n', goalsSection(sweep, summary), checksSection(summary),
                            occurrencesSection("Runs that failed", summary.failures, summary.runs),
                            occurrencesSection("Warnings", summary.warnings, summary.runs),
                            occurrencesSection("Findings", summary.findings, summary.runs));
  std::string constants;
  for (std::size_t measure = 0; measure < summary.measureNames.size(); ++measure) {
    const std::string& name = summary.measureNames[measure];
    if (isConstant(sweep, summary, measure)) {
      constants += element(
          "tr", {}, heading(name) + cell(formatNumber(summary.combinations.front().measures[measure].min)));
    } else {
      body += section(name, element("div", {{"class", "charts"}}, charts(sweep, rows, summary, measure)) +
                                statisticsTable(sweep, summary, measure));
    }
  }
  if (!constants.empty()) body += section("The same in every run", element("table", {}, constants));
  body += element("footer", {},
                  "Made by Aggroscope " AGGROSCOPE_VERSION
                  ", an unofficial simulation that has never been run against the game.");

  return concat(kHead, element("title", {}, title), '\n',
                element("body",
                        {{"data-inspector", address},
                         {"data-scenario", sweep.lacksSource() ? "" : scenario::toJson(sweep.document())}},
                        concat('\n', body, kScript)),
                "\n</html>\n");
}

}  // namespace aggroscope::study
