#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/lua/tracing.hpp"
#include "aggroscope/study/sweep.hpp"
#include "bench.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::bench {
namespace {

scenario::Scenario exampleCalled(const std::string& name) {
  return scenario::parseScenario(test::textOf("examples/" + name + ".json")).valueOrThrow();
}

/// What `run` did before there were measures: a simulation with findings.
void playUnmetered(scenario::Scenario scenario) {
  analysis::Findings findings;
  scenario::Simulation run(std::move(scenario), findings.watching({.scripts = lua::makeHost}));
  run.finish();
  require(!run.world().GetStateHash().empty() && findings.of(run).size() < 100, "the run has ended");
}

const Row sweeping("sweep: the cost of a run", [] {
  constexpr int kRuns = 200;
  const std::string text = test::textOf("examples/tuning-a-guard.json");
  study::Sweep sweep(exampleCalled("tuning-a-guard"), {study::parseAxis("DecayPerMinute=2")}, kRuns);
  const auto inSweep = [&] {
    for (int run = 0; run < kRuns; ++run) {
      const study::Row row = sweep.toRow(study::parseRowLine(sweep.toLine(sweep.play(run, lua::makeHost))));
      require(row.error.empty(), "the run has ended");
    }
  };
  const auto alone = [&] {
    for (int seed = 1; seed <= kRuns; ++seed)
      playUnmetered(scenario::parseScenario(concat("{\"seed\": ", seed, ',', text.substr(1))).valueOrThrow());
  };
  const auto seconds = race({inSweep, alone});
  figure("a run of tuning-a-guard in a sweep", seconds[0] / kRuns * 1e6, "us");
  atMost("against reading and playing it alone", seconds[0] / seconds[1], "x", 1.2);
});

const Row metering("measures: a run that asks for none", [] {
  for (const std::string name : {"riot", "lua-override"}) {
    const scenario::Scenario scenario = exampleCalled(name);
    const auto metered = [&] {
      analysis::MeteredRun run(scenario, {.scripts = lua::tracedBy({})});
      while (!run.isOver()) run.step();
      require(!run.simulation().world().GetStateHash().empty() &&
                  run.findings().of(run.simulation()).size() < 100 && !run.measure().values.empty(),
              "the run has ended");
    };
    const auto seconds = race({metered, [&] { playUnmetered(scenario); }}, name == "riot" ? 7 : 200);
    atMost(name + ": with the built-in measures against without", seconds[0] / seconds[1], "x", 1.05);
  }
});

}  // namespace
}  // namespace aggroscope::bench
