// The requests of sweeps, hunts and the Lua debugger. Each plays a scenario of its own.
#include <algorithm>

#include "aggroscope/analysis/day.hpp"
#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/lua/debugger.hpp"
#include "aggroscope/lua/spec.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/study/hunt.hpp"
#include "aggroscope/study/reports.hpp"
#include "jobs.hpp"
#include "lint.hpp"

namespace aggroscope::wasm {
namespace {

using sim::holding;
using sim::toView;

struct Measured {
  bool ok = true;
  analysis::Verdict verdict;
  std::string hash;
  Value measures;
  std::vector<analysis::CheckResult> checks;
  std::string error;
  Value drawn;
};

sim::Type describe(sim::Tag<Measured> /*tag*/) {
  using M = Measured;
  return sim::record<M>("Measured", {{&M::ok, "ok", "Whether it passes, as with `aggroscope run`."},
                                     {&M::verdict, "verdict"},
                                     {&M::hash, "hash"},
                                     holding(&M::measures, "measures", "Record<string, number | null>"),
                                     {&M::checks, "checks"},
                                     sim::orAbsent(&M::error, "error", "Of the first measure that failed."),
                                     holding(&M::drawn, "drawn", "Scenario",
                                             "With what was drawn in place of its random values.")});
}

struct SweepPlan {
  std::string study;
  std::int64_t runs = 0;
  std::vector<std::string> measureNames;
  Value definition;
};

sim::Type describe(sim::Tag<SweepPlan> /*tag*/) {
  using P = SweepPlan;
  return sim::record<P>("SweepPlan", {{&P::study, "study", "Each of its rows has this too."},
                                      {&P::runs, "runs", "They are numbered from 0."},
                                      {&P::measureNames, "measureNames"},
                                      {&P::definition, "definition"}});
}

struct SweepCharts {
  study::Summary summary;
  std::string html;
};

sim::Type describe(sim::Tag<SweepCharts> /*tag*/) {
  return sim::record<SweepCharts>("SweepCharts", {{&SweepCharts::summary, "summary"},
                                                  {&SweepCharts::html, "html",
                                                   "Figures that hold SVG. A mark that stands for a run has "
                                                   "data-seed, and is inside an element with data-set."}});
}

scenario::Scenario scenarioOf(const Request& request) { return scenarioToPlay(request.attachment); }

/// Tells JavaScript that the work is alive, and ends it if the listener has thrown.
std::function<void()> heartbeat() {
  return [listener = progressListener()] {
    if (!listener().as<bool>()) throw Error("The work was stopped.");
  };
}

/// The attachment's first line is the plan or the row of run 0, and each further line a row, in any order.
std::pair<study::Sweep, std::vector<study::Row>> readRows(const Request& request) {
  std::string_view text = request.attachment;
  const auto nextLine = [&] {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    return line;
  };
  study::Sweep sweep = study::Sweep::fromFirstLine(study::parseRowLine(nextLine()));
  if (const auto goals = request.get("goals", std::optional<std::vector<std::string>>()))
    sweep.setGoals(*goals);
  std::vector<study::Row> rows;
  while (!text.empty()) rows.push_back(sweep.toRow(study::parseRowLine(nextLine())));
  stableSort(rows, [](const study::Row& a, const study::Row& b) { return a.run < b.run; });
  const auto twin = std::adjacent_find(
      rows.begin(), rows.end(), [](const study::Row& a, const study::Row& b) { return a.run == b.run; });
  if (twin != rows.end()) throw Error(concat("Run ", twin->run, " is there twice."));
  return {std::move(sweep), std::move(rows)};
}

Answer measure(const Request& request) {
  analysis::MeteredRun run(scenarioOf(request), {.scripts = scriptsFor(request)});
  for (const std::function<void()> beat = heartbeat(); !run.isOver(); run.step()) beat();
  analysis::Measurements measured = run.measure();
  const scenario::Scenario& played = run.simulation().scenario();
  const analysis::Verdict verdict = analysis::judge(run.simulation(), measured);
  return toView(Measured{verdict.passes(), verdict, run.simulation().world().GetStateHash(),
                         analysis::measuresByName(scenario::measureNames(played.measures), measured.values),
                         std::move(measured.checks), std::move(measured.error), toValue(drawn(played))});
}

Answer compareAgainstFull(const Request& request) {
  const auto report = [beat = heartbeat()](std::int32_t, std::int32_t) { beat(); };
  return toView(analysis::compareAgainstFull(scenarioOf(request), {scriptsFor(request), report},
                                             request.get("columns", 0, {.min = 0, .max = 1000})));
}

Answer planSweep(const Request& request) {
  std::vector<study::Axis> axes;
  for (const std::string& text : request.get("vary", std::vector<std::string>()))
    axes.push_back(study::parseAxis(text));
  study::Sweep sweep(scenarioOf(request), std::move(axes), request.get("seeds", study::kDefaultSeeds),
                     request.get("firstSeed", std::int64_t{1}));
  sweep.setGoals(request.get("goals", std::vector<std::string>()));
  return toView(SweepPlan{sweep.id(), sweep.runs(), sweep.measureNames(), sweep.definition()});
}

/// The attachment is the definition. It is read only when it is another than last time.
Answer playRun(const Request& request) {
  static std::optional<study::Sweep> sweep;
  static std::string definition;
  if (!sweep || definition != request.attachment) {
    sweep = study::Sweep::fromDefinition(accept(scenario::parseJson(request.attachment)));
    definition = request.attachment;
  }
  sweep->useDefinitions(gameDefinitions());
  const auto run =
      request.get("run", 0, {.min = 0, .max = static_cast<double>(sweep->runs() - 1), .required = true});
  return toView(sweep->lineOf(sweep->play(run, scriptsFor(request), heartbeat())));
}

Answer summarizeSweep(const Request& request) {
  const auto [sweep, rows] = readRows(request);
  return toView(study::summarize(sweep, rows));
}

Answer chartSweep(const Request& request) {
  const auto [sweep, rows] = readRows(request);
  const std::vector<std::string>& names = sweep.measureNames();
  const auto measure = std::find(names.begin(), names.end(), request.text("measure"));
  if (measure == names.end())
    throw Error(concat("The sweep has no measure ", quote(request.text("measure")), "."));
  SweepCharts view{study::summarize(sweep, rows)};
  view.html = study::charts(sweep, rows, view.summary, static_cast<std::size_t>(measure - names.begin()));
  return toView(view);
}

Answer exportSweep(const Request& request) {
  const auto [sweep, rows] = readRows(request);
  const std::string format = request.text("format");
  if (format == "html")
    return study::htmlReport(sweep, rows, request.get("base", std::string(AGGROSCOPE_LINK_BASE)));
  if (format != "csv")
    throw Error(concat(R"(Expected the format "csv" or "html", but found )", quote(format), "."));
  std::string csv = study::csvHeader(sweep);
  for (const study::Row& row : rows) csv += study::csvLine(sweep, row);
  return csv;
}

Answer huntSeed(const Request& request) {
  study::Hunter hunter(scenarioOf(request),
                       {request.get("lua", true) ? lua::reportingLines : nullptr, request.text("keep"),
                        request.get("known", std::vector<std::string>())});
  return toView(hunter.search(request.get("seed", std::int64_t{1}),
                              [listener = progressListener()] { return listener().as<bool>(); }));
}

Answer addHunts(const Request& request) {
  study::HuntRound total;
  std::vector<study::HuntRound> rounds;
  sim::Decoder decoder;
  decoder.read(accept(scenario::parseJson(request.attachment)), rounds);
  decoder.throwIfFailed();
  for (study::HuntRound& round : rounds) total.add(std::move(round));
  return toView(total);
}

Answer runTests(const Request& request) { return toView(lua::runTests(scenarioOf(request), heartbeat())); }

Answer testScenario(const Request& request) {
  scenario::Scenario test =
      lua::scenarioOfTest(scenarioOf(request), {request.text("file"), request.text("name")});
  lua::settleTest(test, heartbeat());
  return scenario::toValue(test);
}

Answer traceLua(const Request& request) { return toView(lua::trace(scenarioOf(request), heartbeat())); }

Answer lineHistory(const Request& request) {
  return toView(lua::historyOf(scenarioOf(request), request.text("file"),
                               request.get("line", 1, {.min = 1, .required = true}),
                               request.get("step", std::optional<std::int32_t>()),
                               request.get("firstVisit", 0, {.min = 0}), heartbeat()));
}

Answer watchOverRun(const Request& request) {
  return toView(lua::watchOverRun(scenarioOf(request), request.text("expression"),
                                  request.get("points", 500, {.min = 1}), heartbeat()));
}

const Requests<> kStudyRequests{
    {"measure", measure},         {"planSweep", planSweep},
    {"playRun", playRun},         {"summarizeSweep", summarizeSweep},
    {"chartSweep", chartSweep},   {"exportSweep", exportSweep},
    {"huntSeed", huntSeed},       {"traceLua", traceLua},
    {"runTests", runTests},       {"testScenario", testScenario},
    {"lineHistory", lineHistory}, {"watchOverRun", watchOverRun},
    {"addHunts", addHunts},       {"compareAgainstFull", compareAgainstFull},
};

}  // namespace

}  // namespace aggroscope::wasm
