#include <catch2/catch_test_macros.hpp>
#include <map>
#include <string>
#include <vector>

#include "aggroscope/inspect/event_browser.hpp"
#include "aggroscope/inspect/plotter.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "looks.hpp"
#include "support/random_guards.hpp"
#include "support/random_scenario.hpp"

namespace aggroscope::inspect {
namespace {

using TotalsByName = std::map<std::string, double>;

TotalsByName plottedAt(const Value& plot, std::int32_t step) {
  const Value::List& steps = listAt(plot, "steps");
  std::size_t at = 0;
  while (at + 1 < steps.size() && steps[at + 1].number() <= step) ++at;
  TotalsByName totals;
  for (const Value& series : listAt(plot, "series")) {
    if (const std::optional<double> total = listAt(series, "totals")[at].number())
      totals[*series.find("target")->find("name")->as<std::string>()] = *total;
  }
  return totals;
}

TotalsByName heldBy(const sim::World& world, EntityId source) {
  TotalsByName totals;
  for (const aggro::Entry& entry : world.aggro().entriesOf(source))
    totals[world.roster().label(entry.target)] = entry.total();
  return totals;
}

/// The run's first events have left the log by its last step, which is 2.
constexpr std::string_view kFlood =
    R"({"entities": [{"name": "A"}, {"name": "B", "position": [9000, 0]}], "steps": 2,
  "calls": [{"call": "AddAggro", "args": ["A", "B", 50, "ItemStolen"]}, {"step": 1, "call": "AddAggro", "args": ["A", "B", 7, "ItemStolen"]}]})";

scenario::Simulation flooded() {
  const auto flood = [](sim::World& world) {
    world.loop().add(sim::Phase::Main, [&world] {
      for (sim::EventId i = 0; i < sim::EventLog::kCapacity * 3 / 5; ++i) world.print("");
    });
  };
  return scenario::Simulation(scenario::parseScenario(kFlood).valueOrThrow(), {.extend = flood});
}

}  // namespace

TEST_CASE("The plot has, at every step, the totals that the entity held then") {
  for (int seed = 1; seed <= 10; ++seed) {
    CAPTURE(seed);
    scenario::Scenario world = test::randomWorld(seed, {.plan = seed % 3 == 0}, 3, 40, 130);
    if (seed > 7) world = test::withGuards(world, seed);
    if (seed == 1)
      world.calls.insert(world.calls.begin(), 2, {0, "AddAggro", {"P1", "P2", 2'000'000'000, "ItemStolen"}});
    scenario::Simulation plain(world);
    std::vector<TotalsByName> held;
    for (; plain.currentStep() <= world.steps; plain.step()) held.push_back(heldBy(plain.world(), kFirst));

    // It is asked while the run is being played, and from behind the horizon.
    scenario::Simulation run(world, {.keyframeBudget = seed % 2 == 0 ? scenario::kKeyframeBudget : 0});
    Plotter plotter(run);
    run.seek(seed * 7);
    plotter.plot(kFirst);
    run.finish();
    run.seek(seed * 11);
    const std::string hash = run.world().GetStateHash();
    const Value plot = plotter.plot(kFirst);
    CHECK(run.world().GetStateHash() == hash);
    std::vector<TotalsByName> plotted;
    for (std::int32_t step = 0; step <= world.steps; ++step) plotted.push_back(plottedAt(plot, step));
    CHECK(plotted == held);
  }
}

TEST_CASE("The plot of a long run is exact at each step") {
  scenario::Simulation run =
      watch(R"({"entities": [{"name": "A", "speed": 0}, {"name": "B", "position": [9000, 0]}], "steps": 4200,
    "calls": [{"step": 71, "call": "AddAggro", "args": ["A", "B", 50, "AttackedByOther"]}]})");
  run.finish();
  const Value plot = Plotter(run).plot(kFirst);
  CHECK(plottedAt(plot, 70).empty());
  CHECK(plottedAt(plot, 71) == TotalsByName{{"B", 50}});
}

TEST_CASE("The plot and the events reach what the log has dropped") {
  scenario::Simulation run = flooded();
  run.finish();
  EventBrowser events(run);
  const EventFilter added{.types = {sim::EventType::AggroAdded}};
  REQUIRE(*events.page(added).find("dropped") != 0);
  const Value plot = Plotter(run).plot(kFirst);
  CHECK(plottedAt(plot, 0) == TotalsByName{{"B", 50}});
  CHECK(plottedAt(plot, 1) == TotalsByName{{"B", 57}});

  run.seek(static_cast<std::int32_t>(events.page(added).find("droppedThrough")->number().value_or(0)));
  CHECK(mismatch(events.page(added), R"({"dropped": 0, "rows": [{"step": 0}, {"step": 1}]})") == "");
}

TEST_CASE("The events are those that happened, wherever the cursor is") {
  for (int seed = 1; seed <= 6; ++seed) {
    CAPTURE(seed);
    const scenario::Scenario world = test::randomWorld(seed, {.plan = seed % 3 == 0}, 4, 30, 90);
    std::vector<std::string> happened;
    std::int64_t past = 0;
    const auto listen = [&](const sim::World& played, sim::EventId id) {
      const sim::Event& event = played.log()[id];
      if (event.source != kFirst && event.target != kFirst) return;
      happened.push_back(concat(event.step, ' ', scenario::narrate(played, played.state(), id)));
      past += event.step <= seed * 13 ? 1 : 0;
    };
    scenario::Simulation(world, {.onEvent = listen}).finish();

    scenario::Simulation run(world, {.keyframeBudget = scenario::kKeyframeBudget});
    EventBrowser events(run);
    const EventFilter own{.entity = kFirst};
    for (const std::int32_t step : {30, 5, world.steps, seed * 13}) {
      run.seek(step);
      events.page(own);
    }
    const Value page = events.page(own, {0, 10'000});
    std::vector<std::string> shown;
    for (const Value& row : listAt(page, "rows"))
      shown.push_back(
          concat(row.find("step")->number().value_or(-1), ' ', *row.find("sentence")->as<std::string>()));
    CHECK(shown == happened);
    CHECK(*page.find("past") == past);
  }
}

}  // namespace aggroscope::inspect
