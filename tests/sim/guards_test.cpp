#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/analysis/explain.hpp"
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/analysis/meter.hpp"
#include "stage.hpp"
#include "support/play.hpp"

namespace aggroscope::test::guards {

using Catch::Matchers::ContainsSubstring;

Lines reachedIn(const Stage& world) {
  return world.events(R"({"type": "Reached"})", {"source", "action", "site"});
}

TEST_CASE("Each kind of walk logs Reached, which only a filter that names it finds") {
  Stage world(R"({"sites": [{"name": "Cafe", "position": [100, 0]}, {"name": "Gate", "position": [0, 200]}],
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe"}]}]},
    "entities": [{"name": "Mina", "timeline": "Day", "patrol": {"points": ["Gate"]}}, {"name": "Jun"}, {"name": "Sora", "wander": 20}]})");
  world.WalkTo(kJun, {0, 200});
  world.runTo(100);
  CHECK(reachedIn(world) == Lines{"Mina Schedule Cafe", "Jun WalkTo Gate", "Mina Patrol Gate"});
  CHECK(world.events(R"({"source": "Jun"})", {"type"}) == Lines{"Spawned"});
}

TEST_CASE("After a chase a guard walks back, and goes on to the point that he was heading for") {
  Stage world(
      R"({"entities": [{"name": "Guard", "patrol": {"points": [[100, 0], [600, 0], [600, 600]]}}, {"name": "Thief", "position": [0, 5000]}]})");
  world.runTo(20);
  world.add(kMina, kJun, 50);
  world.runTo(40);
  world.asOneCall([&] { world.aggro().RemoveAggroForTarget(kMina, kJun); });
  while (reachedIn(world).size() < 3 && world.currentStep() < 300) world.step();
  CHECK(reachedIn(world) == Lines{"Guard Patrol", "Guard WalkBack", "Guard Patrol"});
  CHECK(world.get(kMina).position == Vec2{600, 0});
}

TEST_CASE("A patrol passes over a point that it has no path to") {
  Stage world(
      R"({"plan": {"giveUpSteps": 5, "walls": [{"points": [[900, -100], [1100, -100], [1100, 100], [900, 100]], "closed": true}]},
    "entities": [{"name": "Guard", "patrol": {"points": [[1000, 0], [0, 100]], "pauseSteps": 50}}]})");
  world.runTo(30);
  CHECK(world.get(kMina).position == Vec2{0, 100});
  CHECK(reachedIn(world).size() == 1);
}

TEST_CASE("A guard who is alerted from afar goes to where the thief was then, and chases once he sees her") {
  Stage world(
      R"({"entities": [{"name": "Guard", "sight": {"of": "Thief", "range": 400}}, {"name": "Thief", "position": [1000, 0]}]})");
  world.add(kMina, kJun, 50);
  world.Teleport(kJun, {1000, 390});
  world.runTo(100);
  CHECK(world.get(kMina).position == Vec2{1000, 0});
  world.runTo(200);
  CHECK(world.events(R"({"source": "Guard", "target": "Thief", "step": {"min": 101}})", {"type"}).front() ==
        "Spotted");
  CHECK(world.events(R"({"type": "ChaseEnded"})", {"why"}) == Lines{"Arrived"});
}

TEST_CASE("A thief makes for the nearest exit that no guard can get to first") {
  const auto [guardSpeed, exit] =
      GENERATE(table<int, const char*>({{100, "Thief Flee Near"}, {250, "Thief Flee Far"}}));
  Stage world(
      concat(R"({"sites": [{"name": "Far", "position": [-2000, 0]}, {"name": "Near", "position": [900, 0]}],
    "entities": [{"name": "Thief"}, {"name": "Guard", "position": [900, 600], "speed": 10, "sprintSpeed": )",
             guardSpeed, "}]}"));
  sim::invoke(world, *sim::findCall("Flee"),
              *json(R"(["Thief", ["Guard*"], 500, ["Far", "Near"]])").as<Value::List>());
  world.runTo(300);
  CHECK(reachedIn(world) == Lines{exit});
  CHECK(world.get(kMina).action == Action::None);
}

TEST_CASE("Only what uses guards is written as format 3") {
  const auto [part, format] = GENERATE(table<const char*, int>({
      {R"("calls": [{"call": "Flee", "args": ["A", [1, 2], 5]}])", 2},
      {R"("calls": [{"call": "Flee", "args": ["A", "B*", 5]}])", 3},
      {R"("calls": [{"call": "Flee", "args": ["A", ["B"], 5]}])", 3},
      {R"("calls": [{"call": "Flee", "args": ["A", "B", 5, ["S"]]}])", 3},
      {R"("calls": [{"call": "WalkTo", "args": ["A", [1, 2]]}])", 1},
      {R"("calls": [{"call": "WalkTo", "args": ["A", "S"]}])", 3},
      {R"("calls": [{"call": "Spawn", "args": [{"name": "C", "sight": {}}]}])", 3},
      {R"("calls": [{"call": "CountEvents", "args": [{"why": "LostTrail"}]}])", 3},
      {R"("measures": {"m": {"count": {"type": "Reached"}}})", 3},
  }));
  const std::string text =
      concat(R"({"sites": [{"name": "S"}], "entities": [{"name": "A"}, {"name": "B"}], )", part, '}');
  CHECK(*toValue(scenario::parseScenario(text).valueOrThrow()).find("format") == Value(format));
}

TEST_CASE("A name that a patrol, a sight or a trigger gets wrong is reported") {
  CHECK_THAT(
      describeErrors(
          scenario::parseScenario(
              R"({"sites": [{"name": "Gate"}], "entities": [{"name": "G", "patrol": {"points": ["Gat"]}}]})")
              .problems),
      ContainsSubstring(R"(There is no site "Gat". Did you mean "Gate"?)"));
  analysis::MeteredRun run(
      scenario::parseScenario(
          R"({"entities": [{"name": "Thief"}, {"name": "G", "sight": {"of": "Theif", "reason": "Trespass"}}],
    "calls": [{"when": {"type": "Spotted", "target": "Thiev"}, "call": "PutDown", "args": ["G"]}]})")
          .valueOrThrow(),
      {});
  std::string found;
  for (const analysis::Finding& finding : run.findings().of(run.simulation())) found += finding.text;
  CHECK_THAT(found, ContainsSubstring("\"Theif\"") && ContainsSubstring("\"Trespass\"") &&
                        ContainsSubstring("\"Thiev\""));
}

TEST_CASE("Why? says whom a guard sees, and why not") {
  const auto [position, sentence] = GENERATE(table<const char*, const char*>({
      {"[200, 0]", "Guard sees Thief"},
      {"[0, 1200]", "Thief is 1200 cm away, and the range is 1000"},
      {"[-100, 100]", "Thief is behind, 135 degrees off the facing, and the angle is 60"},
      {"[590, 590]", "the wall at (295, 295) is between them"},
      {"[590, -591.5]", "the wall at (295, -296) is between them"},
      {"[600, 0]", "the door \"Vault\" is shut"},
  }));
  scenario::Simulation run = play(concat(R"({"steps": 1, "plan": {
    "walls": [{"points": [[300, 100], [300, 600]]}, {"points": [[300, -100], [300, -600]]}],
    "doors": [{"name": "Vault", "points": [[300, -100], [300, 100]], "state": "Closed"}]},
    "entities": [{"name": "Guard", "sight": {"of": "Thief"}}, {"name": "Thief", "position": )",
                                         position, "}]}"));
  std::string reasons;
  for (const std::string& reason : analysis::explain(run, kMina, {.lookAhead = 0}).reasons) reasons += reason;
  CHECK_THAT(reasons, ContainsSubstring(sentence));
}

TEST_CASE("Why? follows a search to its end") {
  scenario::Simulation run = start(
      R"({"entities": [{"name": "Guard", "sight": {"reason": "AttackedByOther"}}, {"name": "Thief", "position": [800, 0]}],
    "calls": [{"step": 10, "call": "Teleport", "args": ["Thief", [800, 5000]]}]})");
  run.seek(100);
  CHECK(analysis::explain(run, kMina, {.lookAhead = 0}).headline == "Guard is searching for Thief.");
  CHECK(analysis::explain(run, kMina, {.lookAhead = 0}).accounts.at(0).items.at(0).text ==
        "AttackedByOther from sight");
  run.seek(150);
  const analysis::Explanation after = analysis::explain(run, kMina, {.lookAhead = 0});
  REQUIRE(after.lastChase);
  CHECK(after.lastChase->cause == "LostTrail");
  for (const std::string& reason : after.reasons) CHECK_THAT(reason, !ContainsSubstring("host program"));
}

}  // namespace aggroscope::test::guards
