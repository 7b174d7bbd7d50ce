// What the page asks of a large world.
#include "aggroscope/inspect/views.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/save.hpp"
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

const Row saveFile("a save file of 100,000 chasers", [] {
  constexpr sim::EntityIndex kCount = 100'000;
  sim::World world({.entities = {{.name = "Runner", .count = kCount, .spread = 1e6}}});
  for (sim::EntityIndex i = 0; i < kCount; ++i) {
    world.aggro().AddAggro(sim::idAt(i), sim::idAt((i + 1) % kCount), 300, "AttackedByOther");
  }
  for (int i = 0; i < 10; ++i) world.step();

  std::string file;
  auto save = std::make_shared<sim::SavedWorld>();
  figure("writing",
         secondsOf([&] { file = scenario::toReadableJson(scenario::toFileValue(world.capture())); }), "s");
  figure("reading", secondsOf([&] { *save = scenario::parseSave(file).valueOrThrow(); }), "s");
  sim::World loaded({}, {.saves = {{"slot", save}}});
  loaded.Load("slot");
  require(loaded.GetStateHash() == world.GetStateHash(), "it loads to the same world");
  atMost("its size", static_cast<double>(file.size()) / (1U << 20U), "MiB", 64);
});

}  // namespace
}  // namespace aggroscope::bench
