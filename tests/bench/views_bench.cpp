// What the page asks for at every frame.
#include "aggroscope/inspect/views.hpp"

#include "bench.hpp"

namespace aggroscope::bench {
namespace {

const Row frames("a frame: 2,000 living entities, after 200,000 have come and gone", [] {
  scenario::Scenario town;
  town.setup.entities = {{.name = "Zoi", .count = 2'000, .spread = 1e4}};
  const scenario::Simulation fresh(town);
  town.setup.entities.insert(town.setup.entities.begin(), {.name = "Visitor", .count = 200'000});
  scenario::Simulation worn(town);
  worn.call("Destroy", {"Visitor*"});
  worn.seek(60);

  const auto draw = [](const scenario::Simulation& run) {
    require(inspect::frame(run).size() / 2'000 < 100, "the frame holds only the living");
  };
  const auto seconds = race({[&] { draw(fresh); }, [&] { draw(worn); }}, 50);
  figure("with nobody destroyed", seconds[0] * 1e3, "ms");
  atMost("with them against without", seconds[1] / seconds[0], "x", 1.25);
});

}  // namespace
}  // namespace aggroscope::bench
