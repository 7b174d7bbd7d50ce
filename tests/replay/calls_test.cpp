#include <catch2/catch_test_macros.hpp>

#include "aggroscope/scenario/json.hpp"
#include "support/play.hpp"

namespace aggroscope::scenario {
namespace {

using Outcome = CallResult::Outcome;

constexpr const char* kParty =
    R"({"entities": [{"name": "Guest", "count": 3}, {"name": "Host", "count": 2}]})";

std::string callsOf(const Simulation& run) {
  std::string text;
  for (const Call& call : run.scenario().calls) text += concat(call.step, ':', call.name, ' ');
  return text;
}

TEST_CASE("Past its budget a run lets long results go, unless a failure needs them") {
  Simulation run(parseScenario(R"({"entities": [{"name": "G", "count": 200}], "calls": [
    {"step": 1, "call": "GetTopTarget", "args": ["G*"]},
    {"step": 1, "call": "GetTopTarget", "args": ["G*"]},
    {"step": 1, "call": "GetTopTarget", "args": ["G*"], "expect": []},
    {"step": 1, "call": "GetEntity", "args": ["G1"]}]})")
                     .valueOrThrow(),
                 {.resultBudget = 300});
  const auto dropped = [&] {
    std::vector<bool> flags;
    for (const CallResult& result : run.results()) {
      if (result.dropped) CHECK(result.actual.isNull());
      flags.push_back(result.dropped);
    }
    return flags;
  };
  run.finish();
  CHECK(dropped() == std::vector{false, true, false, false});
  CHECK(run.call("GetTopTarget", {"G*"}).as<Value::List>()->size() == 200);

  // An edit in the past gives the budget back.
  run.seek(0);
  run.call("Destroy", {"G200"});
  run.finish();
  CHECK(dropped() == std::vector{false, false, true, false, false});
}

TEST_CASE("Calls run in order of step, then of the file, and each gets its outcome") {
  const Simulation run = test::play(R"({"entities": [{"name": "A"}, {"name": "B"}], "calls": [
    {"step": 5, "call": "GetTopTarget", "args": ["A"], "expect": "B"},
    {"step": 0, "call": "AddAggro", "args": ["A", "B", 10, "Threatened"]},
    {"step": 5, "call": "GetTopTarget", "args": ["A"], "expect": null},
    {"step": 5, "call": "GetTopTarget", "args": ["Nobody"]},
    {"step": 6, "call": "GetTopTarget", "args": ["B"], "expect": null}]})");
  std::vector<Outcome> outcomes;
  for (const CallResult& result : run.results()) outcomes.push_back(result.outcome);
  CHECK(outcomes ==
        std::vector{Outcome::Done, Outcome::Passed, Outcome::Failed, Outcome::Error, Outcome::Passed});
  CHECK(run.results()[2].actual == "B");
  CHECK(run.results()[3].error.find("Nobody") != std::string::npos);
  CHECK(run.currentStep() == 6);
}

TEST_CASE("Name* repeats a call for the living, and two pair up with the shorter wrapping round") {
  Simulation run = test::start(kParty);
  CHECK(toJson(run.call("AddAggro", {"guest*", "Host*", 5, "Threatened"})) == "[true,true,true]");
  CHECK(toJson(run.call("GetTopTarget", {"Guest*"})) == R"(["Host1","Host2","Host1"])");
  run.call("Destroy", {"Guest2"});
  CHECK(toJson(run.call("GetTopTarget", {"*"})) == R"(["Host1","Host1",null,null])");
  CHECK(toJson(run.call("IsAggroTargetOf", {"Guest*", "Nobody*"})) == "[]");
}

TEST_CASE("A star in an argument that is no entity is only text") {
  CHECK(test::start(kParty).call("RunLua", {"return 7 -- Guest*"}) == 7);
}

TEST_CASE("A live call joins the scenario after its step's calls, unless it only reads or is refused") {
  Simulation run = test::start(R"({"entities": [{"name": "A"}], "calls": [
    {"step": 3, "call": "SetAutonomy", "args": ["A", false]}, {"step": 9, "call": "Destroy", "args": ["A"]}]})");
  run.seek(20);
  run.seek(3);
  run.call("GetEntity", {"A"});
  CHECK_THROWS_AS(run.call("Destroy", {"B"}), Error);
  CHECK_THROWS_AS(run.call("Explode"), Error);
  CHECK(run.revision() == 0);
  CHECK(run.furthest().step == 20);

  run.call(" setpossessed", {"A", true});
  CHECK(callsOf(run) == "3:SetAutonomy 3:SetPossessed 9:Destroy ");
  CHECK(run.furthest().step == 3);
  CHECK(run.results().size() == 2);
}

TEST_CASE("A query that reaches an override is recorded, since Lua may do anything") {
  Simulation run = test::start(R"({"entities": [{"name": "A"}], "files": {"lua/B2/Main.lua":
    "FB2AggroManager.Override_HasActiveAggro = function(id) print('asked') return true end"}})");
  CHECK(run.call("HasActiveAggro", {"A"}) == true);
  CHECK(callsOf(run) == "0:HasActiveAggro ");
}

}  // namespace
}  // namespace aggroscope::scenario
