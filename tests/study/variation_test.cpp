#include <set>

#include "aggroscope/sim/plain.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

using scenario::Scenario;

constexpr std::string_view kRandomTheft = R"({
  "steps": 200, "start": {"between": ["7:58", "8:01"]},
  "settings": {"MaxAggro": {"between": [100, 102]}},
  "tables": {"Aggro": {"Theft": {"OnArrivedInteractionId": "Confront", "OnArrivedScriptIdList": ["None", {"oneOf": ["A", "B"]}]}}},
  "entities": [{"name": "Guard", "level": {"oneOf": ["SLOD0", "SLOD1"]}},
               {"name": "Thief", "position": [{"between": [500, 3000]}, 0], "speed": {"oneOf": [250, 300]}}],
  "calls": [{"step": {"between": [0, 60]}, "call": "AddAggro", "args": ["Guard", "Thief", {"between": [40, 50]}, "Theft"]},
            {"call": "HasActiveAggro", "args": ["Guard"], "expect": true},
            {"step": 30, "call": "SetSetting", "args": ["MaxTargetsPerSource", {"between": [1, 3]}]}]})";

TEST_CASE("random values cover their ranges, and are whole where the field is", "[S1]") {
  const Scenario base = read(kRandomTheft);
  std::set<std::int32_t> caps;
  std::set<int> starts;
  std::set<double> places;
  std::set<double> speeds;
  for (int seed = 1; seed <= 60; ++seed) {
    const Scenario one = withSeed(base, seed);
    caps.insert(one.setup.settings.maxAggro);
    starts.insert(one.setup.start.minutes);
    places.insert(one.setup.entities[1].position.x);
    speeds.insert(one.setup.entities[1].speed);
    scenario::Simulation run(one);
    run.seek(60);
    REQUIRE(failuresOf(run).empty());  // The call without a step follows the one before it.
  }
  CHECK(caps == std::set{100, 101, 102});
  CHECK(starts == std::set{478, 479, 480, 481});
  CHECK(speeds == std::set{250.0, 300.0});
  CHECK(places.size() == 60);
  CHECK((*places.begin() >= 500 && *places.rbegin() <= 3000));
}

TEST_CASE("a scenario's clean form and its drawn form both run to its hash", "[S1]") {
  for (int seed = 1; seed <= 10; ++seed) {
    const Scenario direct = read(concat(R"({"seed": )", seed, ',', kRandomTheft.substr(1)));
    const Value clean = toValue(withSeed(read(kRandomTheft), seed));
    const Value fixed = toValue(drawn(direct));
    CHECK(clean == toValue(direct));
    CHECK(*clean.find("format") == 2);
    CHECK(*fixed.find("format") == 1);
    CHECK_THAT(scenario::toJson(fixed), !says("between") && !says("oneOf"));
    for (const Value& form : {clean, fixed})
      CHECK(Measured(scenario::readScenario(form).valueOrThrow()).hash == Measured(direct).hash);
  }
}

TEST_CASE("a random value is moved neither by another one nor by the file's spelling", "[S1]") {
  const auto placeIn = [](std::string_view text) { return read(text).setup.entities.back().position.x; };
  const double place = placeIn(R"({"entities": [{"name": "A", "position": [{"between": [0, 900]}, 0]}]})");
  CHECK(
      place ==
      placeIn(
          R"({"entities": [{"speed": {"between": [0, 900]}, "name": "A", "position": [{"between": [0, 900]}, 0]}]})"));
  CHECK(place ==
        placeIn(R"({"ENTITIES": {"name": "A", " Position": {"Y": 0, "X": {"Between": ["0", 900.0]}}}})"));
}

TEST_CASE("a call that is added to a run keeps the random values where they were", "[S1]") {
  scenario::Simulation run(read(kRandomTheft));
  run.call("SetPossessed", {"Thief", true});
  run.finish();
  CHECK(Measured(scenario::readScenario(toValue(run.scenario())).valueOrThrow()).hash ==
        run.world().GetStateHash());
}

TEST_CASE("the frozen sample of format 2 draws what it always has", "[S1]") {
  const Scenario scenario = read(textOf("tests/formats/study-v2.json"));
  const Measured run(scenario);
  CHECK(scenario.warnings.empty());
  CHECK(run.hash == "3f2029429bb6fc07");
  CHECK(run["caughtAt"] == 221);
}

TEST_CASE("a bad random value is refused whatever the seed", "[S1]") {
  const auto refusal = [](std::string_view member) {
    return refusalOf(concat(R"({"entities": [{"name": "A", )", member, "}]}"));
  };
  CHECK_THAT(refusal(R"("speed": {"oneOf": [300, -1]})"),
             says("entities[0].speed.oneOf[1]: Expected a number"));
  CHECK_THAT(refusal(R"("speed": {"between": [5, 1]})"), says("lower end first"));
  CHECK_THAT(refusal(R"("speed": {"between": [5]})"), says("its two ends"));
  CHECK_THAT(refusal(R"("speed": {"oneOf": []})"), says("at least one choice"));
  CHECK_THAT(refusal(R"("count": {"between": [1, 2.5]})"), says("a whole number"));
  CHECK_THAT(refusal(R"("group": {"between": ["a", "b"]})"), says(R"(Use "oneOf")"));
  CHECK_THAT(refusal(R"("position": {"between": [[0, 0], [1, 1]]})"), says("each coordinate"));
}

TEST_CASE("a value is set by a setting's name, an entity's key or a query") {
  Scenario scenario = read(kRandomTheft);
  setValue(scenario, "maxaggro", 7);
  setValue(scenario, "Thief.speed", scenario::parseTypedValue("111"));
  setValue(scenario, "Thief.position.y", 5);
  setValue(scenario, "Guard.level", scenario::parseTypedValue("SLOD2"));
  setValue(scenario, "Aggro[Id=ItemStolen].OffsetDistanceOverride", 400);
  const sim::WorldSetup setup = prepare(withSeed(scenario, 9)).valueOrThrow().setup;
  CHECK(setup.settings.maxAggro == 7);
  CHECK(setup.entities[1].speed == 111);
  CHECK(setup.entities[1].position == Vec2{withSeed(read(kRandomTheft), 9).setup.entities[1].position.x, 5});
  CHECK(setup.entities[0].level == pseudo::Level::SLOD2);
  const auto stolen = std::find_if(setup.tables.aggro.begin(), setup.tables.aggro.end(),
                                   [](const auto& row) { return row.id == "ItemStolen"; });
  CHECK(stolen->offsetDistanceOverride == 400);
  CHECK(trio(R"("set": {"Jun.speed": 12})").setup.entities[1].speed == 12);
}

TEST_CASE("a path may have a star in a name, and reach into the plan", "[S14]") {
  Scenario scenario = read(
      R"({"entities": [{"name": "GuardA", "speed": {"between": [1, 9]}}, {"name": "Guard", "count": 2}, {"name": "Thief"}],
    "sites": [{"name": "Exit", "position": [5, 6]}],
    "plan": {"walls": [{"points": [[900, 0], [900, 500]]}],
             "doors": [{"name": "Front", "points": [[900, 500], [900, 600]]}, {"name": "Back", "points": [[900, 0], [900, -100]]}]}})");
  setValue(scenario, "guard*.speed", 50);
  setValue(scenario, "plan.giveUpSteps", 7);
  setValue(scenario, "plan.doors.Back.state", "Locked");
  setValue(scenario, "plan.walls[0].thickness", 20);
  setValue(scenario, "sites.Exit.position.x", 8);
  const Value wanted =
      json(R"({"entities": [{"speed": 50}, {"speed": 50}, {"name": "Thief"}], "sites": [{"position": [8, 6]}],
    "plan": {"giveUpSteps": 7, "walls": [{"thickness": 20}], "doors": [{"name": "Front"}, {"state": "Locked"}]}})");
  CHECK(sim::matches(wanted, toValue(scenario)));
  CHECK(scenario.setup.entities[2].speed == 300);
  CHECK(scenario.setup.plan.value().doors[0].state == places::DoorState::Open);
  CHECK_THROWS_WITH(setValue(scenario, "Gaurd*.speed", 1), says("no entity or crowd"));
  CHECK_THROWS_WITH(setValue(scenario, "plan.doors.Frnt.state", "Open"), says(R"(Did you mean "Front"?)"));
  CHECK_THROWS_WITH(setValue(scenario, "plan.walls[1].thickness", 1), says(R"(there is no "1")"));
  CHECK_THROWS_WITH(setValue(scenario, "plan.grid.cell", 1), says(R"(no "grid" to change)"));
}

TEST_CASE("a path that selects nothing is an error, and changes nothing") {
  Scenario scenario = read(kRandomTheft);
  CHECK_THROWS_WITH(setValue(scenario, "DecayPerMinut", 1), says(R"(Did you mean "DecayPerMinute"?)"));
  CHECK_THROWS_WITH(setValue(scenario, "Theif.speed", 1), says(R"(Did you mean "Thief"?)"));
  CHECK_THROWS_WITH(setValue(scenario, "Thief.sped", 1), says(R"(Did you mean "speed"?)"));
  CHECK_THROWS_WITH(setValue(scenario, "Thief.speed", "fast"), says("Expected a number"));
  CHECK_THROWS_WITH(setValue(scenario, "Aggro[Id=Nothing].bAutoChase", true), says("selects nothing"));
  CHECK_THROWS_WITH(setValue(scenario, "Aggro[Id=Theft].bAutoChase", "perhaps"), says("true or false"));
  CHECK_THROWS_WITH(setValue(scenario, "Weather[*].Rain", 1), says("not simulated"));
  CHECK(toValue(scenario) == toValue(read(kRandomTheft)));
}

}  // namespace
}  // namespace aggroscope::test
