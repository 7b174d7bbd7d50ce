// What explain, the findings, compare and shrink make of a plan.
#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/analysis/explain.hpp"
#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/analysis/shrink.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

/// Mina is after Jun, who is in a hut with a locked door. Another wall and another door are out of the way.
scenario::Scenario besieged(std::int32_t giveUpSteps, std::int32_t steps) {
  return trio(concat(R"("steps": )", steps, R"(, "plan": {"giveUpSteps": )", giveUpSteps, R"(,
    "walls": [{"points": [[0, 900], [500, 900]]},
              {"points": [[800, 100], [800, 300], [1300, 300], [1300, -300], [800, -300], [800, -100]]}],
    "doors": [{"name": "Gate", "points": [[500, 900], [700, 900]], "state": "Locked"},
              {"name": "Front", "points": [[800, -100], [800, 100]], "state": "Locked"}]},
    "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 200, "AttackedByOther"]}])"));
}

analysis::Explanation whyMinaIsKeptOut(scenario::Scenario scenario) {
  scenario::Simulation run(std::move(scenario), {});
  run.finish();
  return analysis::explain(run, run.world().roster().find("Mina"), {.lookAhead = 0});
}

std::vector<analysis::Finding> findingsOf(scenario::Scenario scenario) {
  analysis::Findings findings;
  scenario::Simulation run(std::move(scenario), findings.watching({}));
  run.finish();
  return findings.of(run);
}

std::vector<std::string_view> findingCodesOf(scenario::Scenario scenario) {
  std::vector<std::string_view> codes;
  for (const analysis::Finding& finding : findingsOf(std::move(scenario))) codes.push_back(finding.code);
  return codes;
}

}  // namespace

TEST_CASE("Explain names the locked door, or says that walls close the way") {
  CHECK(whyMinaIsKeptOut(besieged(60, 10)).reasons.at(0) ==
        R"(The door "Front" is locked, so Mina has no path (N9).)");
  const analysis::Explanation afterwards = whyMinaIsKeptOut(besieged(60, 100));
  CHECK(afterwards.state == "NoPath");
  CHECK_THAT(afterwards.reasons.at(0), ContainsSubstring(R"(The door "Front" is locked)"));

  scenario::Scenario walledIn = besieged(60, 10);
  walledIn.setup.plan->walls[1].closed = true;
  CHECK(whyMinaIsKeptOut(walledIn).reasons.at(0) == "Walls close the way, so Mina has no path (N9).");
}

TEST_CASE("Explain tells of a door that locks in this very step, and of a walk that was given up") {
  scenario::Scenario late = besieged(60, 10);
  late.setup.plan->doors[1].state = places::DoorState::Open;
  late.calls.push_back({10, "SetDoor", {"Front", "Locked"}});
  CHECK(whyMinaIsKeptOut(late).reasons.at(0) == R"(The door "Front" is locked, so Mina has no path (N9).)");

  scenario::Scenario ordered = besieged(60, 100);
  ordered.calls = {{0, "WalkTo", {"Mina", Value::List{900, 0}}}, {80, "SetDoor", {"Front", "Open"}}};
  CHECK(whyMinaIsKeptOut(ordered).reasons.at(0) ==
        R"(The door "Front" was locked, so at step 60 Mina gave up the walk to (900, 0) (N9).)");
}

TEST_CASE("Explain tells of a flight that was cornered") {
  scenario::Scenario trapped = besieged(60, 100);
  trapped.setup.entities[0].position = {1000, 0};
  trapped.calls = {{0, "Flee", {"Mina", Value::List{850, 0}, 5000}}};
  CHECK_THAT(whyMinaIsKeptOut(trapped).reasons.at(0), ContainsSubstring("Mina was cornered at step"));
}

TEST_CASE("Explain says what has stopped a follower, and since when") {
  scenario::Scenario pet = besieged(60, 200);
  pet.calls = {{0, "SetChase", {"Mina", "Jun"}}};
  CHECK_THAT(whyMinaIsKeptOut(pet).reasons.at(0),
             ContainsSubstring(R"(The locked door "Front" has stopped Mina since step 77)"));
  pet.setup.entities[0].position.y = pet.setup.entities[1].position.y = 250;
  CHECK_THAT(whyMinaIsKeptOut(pet).reasons.at(0), ContainsSubstring("A wall has stopped Mina since step 77"));
}

TEST_CASE("Explain names dropUnreachable, a first target who was destroyed, and when") {
  scenario::Scenario dropped = besieged(60, 100);
  dropped.setup.plan->dropUnreachable = true;
  CHECK(whyMinaIsKeptOut(dropped).reasons.at(1) ==
        "The aggro on Jun ended at step 60, when the plan's dropUnreachable removed the aggro (N9).");

  scenario::Scenario bereft = besieged(60, 30);
  bereft.calls.push_back({0, "AddAggro", {"Mina", "Sora", 20, "AttackedByOther"}});
  bereft.calls.push_back({20, "Destroy", {"Jun"}});
  CHECK(whyMinaIsKeptOut(bereft).reasons.at(2) ==
        "The aggro on Jun ended at step 20, when a call of Destroy destroyed Jun.");
  bereft.calls.push_back({25, "Destroy", {"Mina"}});
  CHECK(whyMinaIsKeptOut(bereft).headline ==
        "Mina no longer exists: at step 25, a call of Destroy destroyed Mina.");
}

TEST_CASE("A finding about walls names the cause, and its cure fits the case") {
  const auto locked = findingsOf(besieged(60, 100)).at(0);
  CHECK(locked.text == R"(Mina has no path to Jun, because of the locked door "Front".)");
  CHECK_THAT(locked.cure, ContainsSubstring("allow list") && ContainsSubstring("dropUnreachable"));

  const auto pulled = findingsOf(read(textOf("tests/analysis/walls/pulled-from-a-perch.json")));
  REQUIRE(pulled.size() == 2);
  CHECK_THAT(pulled[0].cure,
             ContainsSubstring("gap") && !ContainsSubstring("door") && !ContainsSubstring("dropUnreachable"));
  CHECK(pulled[1].code == "target-flipping");
  CHECK_THAT(pulled[1].cure, !ContainsSubstring("TargetSwitchRatio"));

  const auto juggled = findingsOf(read(textOf("tests/analysis/walls/door-juggling.json"))).at(0);
  CHECK(juggled.code == "endless-chase");
  CHECK_THAT(juggled.cure, ContainsSubstring(R"(doors "North" and "South")"));
}

TEST_CASE("A target is found unreachable when its chaser gives up, or after ten minutes, and that is all") {
  using Codes = std::vector<std::string_view>;
  CHECK(findingCodesOf(besieged(60, 59)).empty());
  CHECK(findingCodesOf(besieged(60, 900)) == Codes{"unreachable-target"});
  CHECK(findingCodesOf(besieged(0, 599)).empty());
  CHECK(findingCodesOf(besieged(0, 900)) == Codes{"unreachable-target"});
}

TEST_CASE("Shrinking keeps only the wall and the door that make the fault") {
  const analysis::Shrunk result = analysis::shrink(besieged(60, 100), {.keep = "unreachable-target"});
  const sim::FloorPlan plan = scenario::readScenario(result.scenario).valueOrThrow().setup.plan.value();
  CHECK(plan.walls.size() == 1);
  REQUIRE(plan.doors.size() == 1);
  CHECK(plan.doors[0].name == "Front");
}

TEST_CASE("A wall parts two runs only if it is in someone's way") {
  const auto partsAt = [](std::string_view wall) {
    const char* chase =
        R"("steps": 50, "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]}])";
    return analysis::compare(trio(chase),
                             trio(concat(chase, R"(, "plan": {"walls": [{"points": )", wall, "}]}")), {})
        .partsAt;
  };
  CHECK(!partsAt("[[500, 200], [500, 400]]"));
  CHECK(partsAt("[[500, -200], [500, 400]]") == 1);
}

TEST_CASE("Lua's sandbox has the calls about doors, paths and sight") {
  scenario::Scenario scenario = besieged(60, 1);
  scenario.files = {{"sandbox/setup.lua", R"(
    local mina, jun = sandbox.entity("Mina"), sandbox.entity("Jun")
    assert(not sandbox.HasLineOfSight(mina, jun) and not sandbox.GetPath(mina, { 1000, 0 }).reachable)
    sandbox.SetDoor("Front", "Open")
    assert(sandbox.HasLineOfSight(mina, jun) and sandbox.GetPath(mina, jun).length == 1000)
    sandbox.Flee(jun, mina, 1100))"}};
  const scenario::Simulation run(std::move(scenario), {.scripts = lua::makeHost});
  CHECK(warningsOf(run).empty());
  CHECK(run.world().actionOf(1) == sim::Action::Flee);
}

}  // namespace aggroscope::test
