// Features that could cost far more than their work needs, each against its nearest cheap neighbour. Most are
// in a house of 484 rooms.
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "bench.hpp"
#include "support/random_plan.hpp"

namespace aggroscope::bench {
namespace {

/// `rest` is the scenario's other members. Its crowds are scattered over the whole house.
scenario::Scenario inHouse(std::string_view rest, std::int32_t steps = 600) {
  scenario::Scenario scenario = scenario::parseScenario(concat('{', rest, '}')).valueOrThrow();
  test::Dice dice(7);
  const places::Plan house = test::houseWith(1936, dice);
  for (sim::EntitySpec& crowd : scenario.setup.entities) {
    crowd.spread = test::sizeOf(house) * 0.7;
    crowd.position = Vec2{1, 1} * (test::sizeOf(house) / 2 + test::kRoomSize / 2);
  }
  scenario.setup.plan = sim::FloorPlan{house};
  scenario.steps = steps;
  return scenario;
}

void raceScenarios(const scenario::Scenario& costly, const scenario::Scenario& cheap,
                   std::string_view against, std::optional<double> goal = {}) {
  const auto play = [](const scenario::Scenario& scenario) {
    scenario::Simulation run(scenario, {});
    const Vec2 start = run.world().entities().bodies.position(0);
    run.finish();
    // Strolling logs no events.
    const bool hasMoved = run.world().entities().bodies.position(0) != start;
    require(run.world().log().endId() > 200 || hasMoved, "something happened");
  };
  const auto seconds = race({[&] { play(costly); }, [&] { play(cheap); }}, 3);
  figure("the run", seconds[0] * 1e3, "ms");
  if (!goal) return figure(against, seconds[0] / seconds[1], "x");
  atMost(against, seconds[0] / seconds[1], "x", *goal);
}

const Row sameSite("howlings: 200 with bFilterSameSite, among 2,000 people and 100 sites", [] {
  scenario::Scenario byRadius = inHouse(R"(
    "entities": [{"name": "Zoi", "count": 2000, "wander": 300}, {"name": "Crier", "count": 200, "wander": 300}],
    "tables": {"Howling": [{"Id": "Cry", "bCheckLineTrace": true, "FiltersInfo": {"FilterCircle": {"Radius": 1000}},
                            "FrequencyInfo": {"Type": "Enter"}, "EffectsInfo": {"HowlingEffectId": "Alarm"}}],
               "HowlingEffect": [{"Id": "Alarm"}]},
    "calls": [{"call": "AddHowling", "args": ["Crier*", "Cry"]}])",
                                        60);
  test::Dice dice(1);
  for (int i = 0; i < 100; ++i)
    byRadius.setup.sites.push_back({concat("Site", i), Vec2{5500, 5500} + dice.pointWithin(5500)});
  scenario::Scenario bySite = byRadius;
  bySite.setup.tables.howling.front().sameSite = true;
  raceScenarios(bySite, byRadius, "against a radius", 2);
});

const Row keys("places: 200 walkers with a key each", [] {
  scenario::Scenario keyless = inHouse(R"("entities": [{"name": "Zoi", "count": 200, "wander": 1500}])");
  for (places::Door& door : keyless.setup.plan->doors) door.state = places::DoorState::Locked;
  scenario::Scenario keyed = keyless;
  std::vector<places::Door>& doors = keyed.setup.plan->doors;
  for (std::size_t i = 0; i < 200; ++i) doors[i % doors.size()].allow.push_back(concat("Zoi", i + 1));
  raceScenarios(keyed, keyless, "against the same locked doors with no keys", 3);
});

const Row lockedIn("places: 800 chasers with a key each and no path", [] {
  scenario::Scenario keyless = inHouse(R"("entities": [{"name": "Zoi", "count": 800}, {"name": "Tiger"}],
    "calls": [{"call": "AddAggro", "args": ["Zoi*", "Tiger", 300, "AttackedByOther"]}])");
  for (places::Door& door : keyless.setup.plan->doors) door.state = places::DoorState::Locked;
  scenario::Scenario keyed = keyless;
  std::vector<places::Door>& doors = keyed.setup.plan->doors;
  for (std::size_t i = 0; i < 800; ++i) doors[i % doors.size()].allow.push_back(concat("Zoi", i + 1));
  raceScenarios(keyed, keyless, "against the same with no keys");
});

const Row triggers("triggers: 300, each waiting for its own person", [] {
  const auto answering = [](int count) {
    std::string calls = R"({"call": "AddAggro", "args": ["Zoi*", "Tiger", 300, "AttackedByOther"]})";
    for (int i = 1; i <= count; ++i) {
      calls +=
          concat(R"(, {"when": {"type": "ArrivalFired", "source": ")", count == 1 ? "Zoi*" : concat("Zoi", i),
                 R"("}, "repeat": true, "after": 20, "call": "AddAggro",
                      "args": ["$source", "Tiger", 1, "AttackedByOther"]})");
    }
    return scenario::parseScenario(concat(R"({"steps": 600, "calls": [)", calls, R"(],
      "entities": [{"name": "Zoi", "count": 300, "spread": 2000}, {"name": "Tiger", "wander": 500}]})"))
        .valueOrThrow();
  };
  raceScenarios(answering(300), answering(1), "against one trigger for all", 2);
});

const Row farFlight("places: 500 who flee 200 m", [] {
  const auto fleeing = [](int distance) {
    return inHouse(concat(R"("entities": [{"name": "Zoi", "count": 500}, {"name": "Tiger", "wander": 1500}],
      "calls": [{"call": "Flee", "args": ["Zoi*", "Tiger", )",
                          distance, "]}]"));
  };
  raceScenarios(fleeing(20'000), fleeing(3000), "against 30 m", 4);
});

const Row busyDoors("places: a door locks or opens every 5 steps, among 1,000 chases", [] {
  const auto shutting = [](const char* state) {
    scenario::Scenario scenario = inHouse(R"(
      "entities": [{"name": "A", "count": 1000, "speed": 150}, {"name": "B", "count": 1000, "wander": 1500}],
      "calls": [{"call": "AddAggro", "args": ["A*", "B*", 300, "AttackedByOther"]}])");
    test::Dice dice(1);
    for (std::int32_t step = 10; step < scenario.steps; step += 10) {
      const std::string door = dice.pick(scenario.setup.plan->doors).name;
      scenario.calls.push_back({step, "SetDoor", {door, state}});
      scenario.calls.push_back({step + 5, "SetDoor", {door, "Open"}});
    }
    for (std::size_t i = 0; i < scenario.calls.size(); ++i) scenario.calls[i].index = i;
    return scenario;
  };
  raceScenarios(shutting("Locked"), shutting("Closed"), "against one that closes or opens", 2);
});

}  // namespace
}  // namespace aggroscope::bench
