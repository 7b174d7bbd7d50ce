#include "aggroscope/analysis/findings.hpp"

#include <algorithm>

#include "fixtures.hpp"
#include "support/dice.hpp"

using namespace aggroscope;
using namespace aggroscope::test;

namespace {

std::string summaryOf(const std::vector<analysis::Finding>& findings) {
  std::string summary;
  for (const analysis::Finding& one : findings)
    summary += concat(one.code, " at ", one.step, ": ", one.count > 0 ? one.entities.front() : one.text,
                      " of ", one.count, ';');
  return summary;
}

std::string found(scenario::Scenario scenario) {
  analysis::Findings findings;
  scenario::Simulation run(std::move(scenario), findings.watching({.scripts = lua::makeHost}));
  run.finish();
  return summaryOf(findings.of(run));
}

/// Cuts the scenario short.
scenario::Scenario until(std::int32_t step, scenario::Scenario scenario) {
  std::erase_if(scenario.calls, [&](const scenario::Call& call) { return call.step > step; });
  scenario.steps = step;
  return scenario;
}

/// Sora is put now far from the focus and now near it, so many times and so many steps apart.
scenario::Scenario crossings(int times, std::int32_t gap) {
  scenario::Scenario scenario = trio(R"("simulation": {"Focus": "Mina"})");
  for (int i = 0; i < times; ++i)
    scenario.calls.push_back({i * gap, "Teleport", {"Sora", Value::List{i % 2 == 0 ? 4000 : 0, 0}}});
  scenario.steps = times * gap;
  return scenario;
}

}  // namespace

TEST_CASE("An example gives the finding that it is named after, and the others give none") {
  std::size_t faulty = 0;
  for (const ScenarioFile& file : scenariosIn("examples")) {
    CAPTURE(file.name);
    const auto& codes = analysis::kFindingCodes;
    const bool isFaulty = std::find(codes.begin(), codes.end(), file.name) != codes.end();
    const std::string summary = found(read(file.text));
    CHECK(summary.substr(0, summary.find(' ')) == (isFaulty ? file.name : ""));
    CHECK(std::count(summary.begin(), summary.end(), ';') <= 1);
    faulty += isFaulty ? 1 : 0;
  }
  CHECK(faulty == analysis::kRuntimeFindingCount);
}

TEST_CASE("A target flips at the fourth switch back and forth") {
  scenario::Scenario flipping = example("target-flipping");
  CHECK(found(flipping) == "target-flipping at 150: Mina of 1;");
  CHECK(found(until(149, flipping)).empty());
  flipping.setup.settings.targetSwitchRatio = 1.2;
  CHECK(found(flipping).empty());

  CHECK(
      found(
          read(
              R"({"steps": 60, "entities": [{"name": "Mina"}, {"name": "P", "count": 6, "position": [9000, 0]}], "calls": [
    {"step": 0, "call": "AddAggro", "args": ["Mina", "P1", 10, "ItemStolen"]}, {"step": 5, "call": "AddAggro", "args": ["Mina", "P2", 20, "ItemStolen"]},
    {"step": 10, "call": "AddAggro", "args": ["Mina", "P3", 30, "ItemStolen"]}, {"step": 15, "call": "AddAggro", "args": ["Mina", "P4", 40, "ItemStolen"]},
    {"step": 20, "call": "AddAggro", "args": ["Mina", "P5", 50, "ItemStolen"]}, {"step": 25, "call": "AddAggro", "args": ["Mina", "P6", 60, "ItemStolen"]}]})"))
          .empty());
}

TEST_CASE("A chase is endless only while it makes no headway") {
  scenario::Scenario chase = example("endless-chase");
  CHECK(found(chase) == "endless-chase at 630: Mina of 1;");
  chase.setup.entities[0].speed += 6;
  CHECK(found(chase).empty());
}

TEST_CASE("A chase is endless too if an override swallows its arrivals") {
  const scenario::Scenario chase =
      trio(R"("steps": 200, "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 50, "ItemStolen"]}])");
  CHECK(found(withLua(chase, "FB2AggroManager.Override_NotifyChaseArrived = function() end")) ==
        "endless-chase at 120: Mina of 1;");
  CHECK(
      found(
          withLua(
              chase,
              "FB2AggroManager.Override_NotifyChaseArrived = function(s) FB2AggroManager:RemoveAggro(s) end"))
          .empty());
}

TEST_CASE("A chase flag sticks unless the override passes the call on") {
  const scenario::Scenario stuck = example("stuck-chase-flag");
  CHECK(found(stuck) == "stuck-chase-flag at 90: Mina of 1;");
  CHECK(found(withLua(stuck,
                      "FB2AggroManager.Override_NotifyChaseFinished = function(s) "
                      "FB2AggroManager:NotifyChaseFinished(s) end"))
            .empty());
}

TEST_CASE("Standing blocked is a finding after ten minutes, unless the entity would stand anyway") {
  scenario::Scenario idle = example("idle-without-autonomy");
  CHECK(found(idle) == "idle-without-autonomy at 690: Mina of 1;");
  CHECK(found(until(689, idle)).empty());
  idle.setup.entities[0].autonomy = false;
  CHECK(found(idle).empty());
}

TEST_CASE("A level flickers at its sixth quick change") {
  CHECK(found(crossings(6, 20)) == "level-flickering at 101: Sora of 1;");
  CHECK(found(crossings(5, 20)).empty());
  CHECK(found(crossings(6, 181)).empty());
}

TEST_CASE("Only those whom the cheat left off count as frozen by a load") {
  scenario::Scenario frozen = example("frozen-after-load");
  CHECK(found(frozen) == "frozen-after-load at 211: Stranger1 of 5;");
  frozen.calls.insert(frozen.calls.begin(), {10, "SetTickEnabled", {"Stranger1", false}});
  CHECK(found(frozen) == "frozen-after-load at 211: Stranger2 of 4;");
  frozen.files.clear();
  CHECK(found(frozen).empty());
}

TEST_CASE("A leash loop is four rounds of losing a target to the leash and taking it up again") {
  scenario::Scenario loop = example("leash-loop");
  CHECK(found(loop) == "leash-loop at 601: Guard of 1;");
  CHECK(found(until(599, loop)).empty());
  loop.setup.settings = {.decayPerMinute = 20};
  CHECK(found(until(700, loop)).empty());
}

TEST_CASE("After any seeks and edits the findings are those of a straight run to the horizon") {
  int withFindings = 0;
  for (int seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    scenario::Scenario scenario = randomScenario(seed, 5, 40, 300);
    scenario.setup.settings.decayPerMinute = 0;
    analysis::Findings findings;
    // The budgets range from no keyframes, through ones that thin out, to plenty.
    scenario::Simulation run(
        scenario,
        findings.watching({.keyframeBudget = static_cast<std::size_t>((seed - 1) * (seed - 1)) * 40'000}));
    Dice dice(seed);
    for (int turn = 0; turn < 10; ++turn) {
      run.seek(dice.between(0, 1500));
      if (turn % 4 == 2) run.call("RemoveAggro", {concat('P', 1 + turn % 5)});
      if (turn % 4 == 3) run.replace(scenario);
      // The scenario keeps its length, since a setting is judged to be inert only at the end.
      analysis::Findings fresh;
      scenario::Simulation straightRun(run.scenario(), fresh.watching({}));
      straightRun.seek(run.furthest().step);
      const std::string straight = summaryOf(fresh.of(straightRun));
      CHECK(summaryOf(findings.of(run)) == straight);
      withFindings += straight.empty() ? 0 : 1;
    }
  }
  CHECK(withFindings > 20);
}
