#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/analysis/shrink.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "bench.hpp"
#include "support/random_scenario.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::bench {
namespace {

const Row shrinking("shrink: a fault planted in 200 entities and 1,000 calls", [] {
  const scenario::Scenario planted = test::withPlantedFault(test::randomScenario(1, 200, 997, 1800));
  analysis::Shrunk shrunk;
  atMost("time", secondsOf([&] { shrunk = analysis::shrink(planted); }), "s", 10);
  require(shrunk.before.entities == 200 && shrunk.before.calls == 1000, "the scenario has its full size");
  atMost("entities left", shrunk.after.entities, "", 5);
  atMost("calls left", shrunk.after.calls, "", 5);
  figure("trials", shrunk.trials, "");
});

const Row watching("findings: the riot of 10,000", [] {
  const scenario::Scenario riot = scenario::parseScenario(test::textOf("examples/riot.json")).valueOrThrow();
  const auto seconds = race({[&] {
                               analysis::Findings findings;
                               scenario::Simulation(riot, findings.watching({})).finish();
                             },
                             [&] { scenario::Simulation(riot).finish(); }});
  figure("a run with findings against one without", seconds[0] / seconds[1], "x");
});

const Row comparing("compare: two runs that never part", [] {
  for (const std::string_view name : {"heist", "town"}) {
    const scenario::Scenario example =
        scenario::parseScenario(test::textOf(concat("examples/", name, ".json"))).valueOrThrow();
    const auto play = [&] { scenario::Simulation(example).finish(); };
    const auto seconds =
        race({[&] { require(!analysis::compare(example, example).partsAt, "the runs are alike"); }, play});
    figure(concat(name, ": against playing both"), seconds[0] / (2 * seconds[1]), "x");
  }
});

}  // namespace
}  // namespace aggroscope::bench
