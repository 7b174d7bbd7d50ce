#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/analysis/shrink.hpp"
#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::test::triggers {

using Catch::Matchers::ContainsSubstring;
using scenario::Simulation;
using Outcome = scenario::CallResult::Outcome;

std::string textWith(std::string_view calls) {
  return concat(
      R"({"steps": 60, "entities": [{"name": "A"}, {"name": "B", "position": [9000, 0]}, {"name": "C"}], "calls": [)",
      calls, "]}");
}

scenario::Scenario with(std::string_view calls) {
  return scenario::parseScenario(textWith(calls)).valueOrThrow();
}

/// The step and the source of each event of the type.
std::string whoAndWhen(const Simulation& run, const char* type) {
  std::string all;
  for (const Value& event : run.world().GetEvents(Value::Object{{"type", type}})) {
    const Value plain = sim::toPlain(event, &run.world().roster());
    all += concat(all.empty() ? "" : " ", *plain.find("source")->as<std::string>(),
                  *plain.find("step")->number());
  }
  return all;
}

constexpr std::string_view kTwoInsults = R"(
  {"step": 10, "call": "AddAggro", "args": ["A", "B", 5, "AttackedByOther"]},
  {"step": 20, "call": "AddAggro", "args": ["C", "B", 5, "AttackedByOther"]},)";

TEST_CASE("A trigger runs for its first event, or for each, after its wait") {
  const auto [keys, destroyed] =
      GENERATE(table<const char*, const char*>({{"", "A10"},
                                                {R"("after": 3,)", "A13"},
                                                {R"("repeat": true,)", "A10 C20"},
                                                {R"("repeat": true, "after": 15,)", "A25 C35"}}));
  Simulation run(with(concat(kTwoInsults, R"({"when": {"type": "AggroAdded"}, )", keys,
                             R"("call": "Destroy", "args": ["$source"]})")));
  run.finish();
  CHECK(whoAndWhen(run, "Destroyed") == destroyed);
  CHECK(scenario::toValue(run.scenario()).find("format")->number() == 3);
}

TEST_CASE("A trigger runs for the events that its filter counts, however the filter names them") {
  const auto [names, count] = GENERATE(table<const char*, int>({{R"("source": "A")", 1},
                                                                {R"("Source": " a ")", 1},
                                                                {R"("source": 1)", 1},
                                                                {R"("source": "B")", 0},
                                                                {R"("target": "b")", 2},
                                                                {R"("target": "B", "source": "C")", 1},
                                                                {R"("source": "*", "target": "B")", 2}}));
  // Aggro on oneself is refused, so each run leaves one such event.
  Simulation run(with(concat(kTwoInsults, R"({"when": {"type": "AggroAdded", )", names, R"(}, "repeat": true,
    "call": "AddAggro", "args": ["$source", "$source", 1, "AttackedByOther"]})")));
  run.finish();
  CAPTURE(names);
  CHECK(run.world().CountEvents(run.scenario().calls.at(2).when) == count);
  CHECK(run.world().CountEvents(Value::Object{{"type", "AggroRefused"}}) == count);
}

TEST_CASE("Triggers that one event sets off run in the scenario's order, whichever name each waits for") {
  Simulation run(with(concat(kTwoInsults, R"(
    {"when": {"type": "AggroAdded", "target": "B"}, "call": "Destroy", "args": ["C"]},
    {"when": {"type": "AggroAdded"}, "call": "Destroy", "args": ["A"]},
    {"when": {"type": "AggroAdded", "source": "A"}, "call": "Destroy", "args": ["B"]})")));
  run.seek(15);
  CHECK(whoAndWhen(run, "Destroyed") == "C10 A10 B10");
}

TEST_CASE("A trigger's expect fails if any run misses it, or if it never runs") {
  Simulation run(with(concat(kTwoInsults, R"(
    {"when": {"type": "AggroAdded"}, "repeat": true, "call": "GetEntity", "args": ["$source"], "expect": {"name": "A"}},
    {"when": {"type": "AggroAdded"}, "call": "GetEntity", "args": ["$target"], "expect": {"name": "B"}},
    {"when": {"type": "Destroyed"}, "call": "GetStateHash", "expect": "x"},
    {"when": {"type": "Destroyed"}, "call": "GetStateHash"})")));
  run.seek(15);
  CHECK(run.resultOf(2)->outcome == Outcome::Passed);
  CHECK(run.resultOf(4) == nullptr);
  run.finish();
  REQUIRE(run.results().size() == 6);
  CHECK(run.results()[2].outcome == Outcome::Failed);
  CHECK(run.scenario().calls[2].step == 20);
  CHECK(run.results()[3].outcome == Outcome::Passed);
  CHECK(run.results()[5].outcome == Outcome::Done);
  const analysis::Verdict verdict = analysis::judge(run);
  REQUIRE(verdict.failures.size() == 2);
  CHECK_THAT(verdict.failures[1].text, ContainsSubstring("never ran"));
}

TEST_CASE("Triggers give the same run after seeks, live calls and edits as when played straight") {
  const std::size_t budget = GENERATE(std::size_t{0}, scenario::kKeyframeBudget);
  Simulation run(with(concat(kTwoInsults, R"(
    {"when": {"type": "AggroAdded", "target": "B"}, "repeat": true, "after": 9, "call": "AddAggro", "args": ["B", "$source", 7, "AttackedByOther"], "expect": true},
    {"when": {"type": "Destroyed"}, "call": "Teleport", "args": ["B", [0, 5000]]},
    {"when": {"type": "ChaseStarted", "source": "B"}, "call": "PlayHitReaction", "args": ["B", 4]})")),
                 {.keyframeBudget = budget});
  const auto checkAgainstStraightRun = [&] {
    Simulation straight(scenario::readScenario(toValue(run.scenario())).valueOrThrow());
    straight.seek(run.currentStep());
    CHECK(run.world().GetStateHash() == straight.world().GetStateHash());
    run.finish();
    straight.finish();
    CHECK(run.world().GetStateHash() == straight.world().GetStateHash());
    REQUIRE(run.results().size() == straight.results().size());
    for (std::size_t i = 0; i < run.results().size(); ++i) {
      CHECK(run.results()[i].outcome == straight.results()[i].outcome);
      CHECK(run.scenario().calls[i].step == straight.scenario().calls[i].step);
    }
  };
  run.finish();
  run.seek(17);
  checkAgainstStraightRun();
  run.seek(19);
  run.call("Destroy", {"A"});
  checkAgainstStraightRun();
  scenario::Scenario edited = run.scenario();
  edited.calls.erase(edited.calls.begin());
  run.replace(edited);
  checkAgainstStraightRun();
}

TEST_CASE("A load goes back to before a trigger ran, and keeps one that waits") {
  Simulation run(with(concat(kTwoInsults, R"(
    {"step": 5, "call": "Save", "args": ["before"]},
    {"step": 12, "call": "Save", "args": ["waiting"]},
    {"step": 18, "call": "Load", "args": ["before"]},
    {"step": 40, "call": "Load", "args": ["waiting"]},
    {"when": {"type": "AggroAdded"}, "after": 5, "call": "Destroy", "args": ["$source"]})")));
  run.finish();
  CHECK(whoAndWhen(run, "Destroyed") == "A15 C25 A43");
}

TEST_CASE("Triggers that set each other off are stopped") {
  Simulation run(with(R"({"call": "AddAggro", "args": ["A", "B", 1, "AttackedByOther"]},
    {"when": {"type": "AggroAdded"}, "repeat": true, "call": "AddAggro", "args": ["A", "B", 1, "AttackedByOther"]})"));
  CHECK(run.world().CountEvents(Value::Object{{"type", "AggroAdded"}}) == 17);
  REQUIRE(run.world().warnings().size() == 1);
  CHECK(run.world().warnings()[0].code == "runaway-arrivals");
}

TEST_CASE("A trigger that is written wrongly is refused") {
  const auto [call, complaint] = GENERATE(table<const char*, const char*>({
      {R"({"step": 1, "when": {}, "call": "GetStateHash"})", "but found both"},
      {R"({"after": 1, "call": "GetStateHash"})", R"(need a "when")"},
      {R"({"when": {"type": "Reachd"}, "call": "GetStateHash"})", R"(Did you mean "Reached")"},
      {R"({"when": "Reached", "call": "GetStateHash"})", "Expected an object"},
  }));
  CHECK_THAT(scenario::describeErrors(scenario::parseScenario(textWith(call)).problems),
             ContainsSubstring(complaint));
}

TEST_CASE("Shrinking keeps the trigger that a failure needs, and no other") {
  const analysis::Shrunk small = analysis::shrink(with(concat(kTwoInsults, R"(
    {"when": {"type": "AggroAdded", "source": "A"}, "call": "SetAutonomy", "args": ["B", false]},
    {"when": {"type": "AggroAdded", "source": "C"}, "call": "Destroy", "args": ["B"]},
    {"step": 30, "call": "CountEvents", "args": [{"type": "Destroyed"}], "expect": 0})")),
                                                  {});
  const std::string text = scenario::toJson(small.scenario);
  CHECK_THAT(text, ContainsSubstring(R"("call":"Destroy")") && !ContainsSubstring("SetAutonomy"));
}

}  // namespace aggroscope::test::triggers
