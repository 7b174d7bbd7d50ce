#include "aggroscope/analysis/shrink.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

/// Mina is 900 cm from arriving and covers 10 a step. She sets off in step 1, so she arrives in step 90.
constexpr std::string_view kShove = R"({"call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"]})";

Measured shoveWith(std::string_view laterCalls, std::string_view rest = R"("title": "")") {
  return Measured(trio(concat(R"("steps": 200, "calls": [)", kShove, laterCalls, "], ", rest)));
}

TEST_CASE("measures count events, find the first, and time spans", "[S2]") {
  const Measured run =
      shoveWith(R"(, {"step": 20, "call": "AddAggro", "args": ["Sora", "Jun", 9, "AttackedByOther"]},
                                      {"step": 50, "call": "RemoveAggro", "args": ["Sora"]})",
                R"("measures": {
      "added": {"count": {"type": "AggroAdded"}}, "large": {"count": {"type": "AggroAdded", "value": {"min": 10}}},
      "caughtAt": {"first": {"type": "ArrivalFired", "source": "Mina"}}, "never": {"first": {"type": "Destroyed"}},
      "longest": {"longest": {"from": {"type": "AutonomyBlocked"}, "to": {"type": "AutonomyRestored"}}},
      "total": {"total": {"from": {"type": "AutonomyBlocked"}, "to": {"type": "AutonomyRestored"}}},
      "left": {"lua": "return FB2AggroManager.ActiveAggros:Find(sandbox.entity('Mina')) ~= nil"}, "chases": {"lua": "return 7"}})");
  CHECK(
      run.byName ==
      json(R"({"added": 2, "large": 1, "caughtAt": 90, "never": null, "longest": 200, "total": 230, "left": 1,
      "chases": 7, "arrivals": 1, "switches": 0, "longestPursuit": 89, "stepsWithoutAutonomy": 230})"));
}

TEST_CASE("the log's limit does not bind a measure", "[S2]") {
  const Measured run(trio(R"("measures": {"lines": {"count": {"type": "Log"}}},
      "calls": [{"call": "RunLua", "args": ["for i = 1, 250100 do print() end"]}])"));
  CHECK(run["lines"] == 250'100);
}

TEST_CASE("a pursuit goes on across a pause, and ends when it is given up", "[S3]") {
  const std::string stun = R"(, {"step": 10, "call": "PlayHitReaction", "args": ["Mina", 30]})";
  const Measured paused = shoveWith(stun);
  CHECK(paused["chases"] == 2);
  CHECK(paused["longestPursuit"] == 89 + 30);
  CHECK(shoveWith(stun + R"(, {"step": 21, "call": "RemoveAggro", "args": ["Mina"]})")["longestPursuit"] ==
        20);
  CHECK(shoveWith(R"(, {"step": 21, "call": "Destroy", "args": ["Mina"]})")["stepsWithoutAutonomy"] == 21);

  const Measured loaded(trio(concat(R"("steps": 200, "calls": [{"call": "Save", "args": ["a"]}, )", kShove,
                                    R"(, {"step": 21, "call": "Load", "args": ["a"]}])")));
  CHECK(loaded["longestPursuit"] == 20);
  CHECK(loaded["stepsWithoutAutonomy"] == 21);
}

TEST_CASE("checks judge measures, findings and Lua, and never change the hash", "[S4]") {
  const Measured run = shoveWith("", R"j("measures": {"never": {"first": {"type": "Destroyed"}}}, "checks": [
      {"name": "a", "always": {"measure": "arrivals", "min": 1, "max": 1}},
      {"name": "b", "always": {"measure": "longestPursuit", "max": 88}},
      {"name": "c", "sometimes": {"measure": "never", "min": -1}},
      {"name": "d", "always": {"finding": "endless-chase", "max": 0}},
      {"name": "e", "always": {"lua": "sandbox.Destroy('Sora') return sandbox.GetEntity('Mina').position.X < 95"}},
      {"name": "f", "sometimes": {"lua": "return sandbox.CountEvents({type = 'ArrivalFired'}) > 0"}},
      {"name": "g", "sometimes": {"lua": "error('oops')"}}])j");
  const std::vector<analysis::CheckResult>& checks = run.result.checks;
  CHECK((checks[0].held && checks[3].held));
  CHECK(checks[1].text == "longestPursuit is 89, above its max of 88.");
  CHECK((!checks[2].held && !checks[2].failsRun()));
  CHECK((checks[4].failsRun() && checks[4].step == 10));
  CHECK((checks[5].held && checks[5].step == 90));
  CHECK(checks[6].failsRun());
  CHECK_THAT(checks[6].text, says("oops"));
  CHECK(run.hash == shoveWith("").hash);
}

TEST_CASE("a measure or a check that could never fail is refused", "[S4]") {
  CHECK_THAT(refusalOf(R"({"measures": {"a": {"count": {"type": "Arrival"}}}})"),
             says("measures.a.count: Expected one of"));
  CHECK_THAT(refusalOf(R"({"measures": {"a": {"count": {}, "lua": "x"}}})"), says("exactly one of"));
  CHECK_THAT(refusalOf(R"({"measures": {"seed": {"count": {}}}})"), says("cannot be called"));
  CHECK_THAT(refusalOf(R"({"checks": [{"name": "a", "always": {"measure": "arivals", "max": 1}}]})"),
             says(R"(Did you mean "arrivals"?)"));
  CHECK_THAT(refusalOf(R"({"checks": [{"name": "a", "always": {"measure": "arrivals", "mx": 1}}]})"),
             says(R"("mx" is not known)"));
  CHECK_THAT(refusalOf(R"({"checks": [{"name": "a", "always": {"measure": "arrivals"}}]})"),
             says(R"(a "min", a "max" or both)"));
  CHECK_THROWS_WITH(
      shoveWith("", R"("checks": [{"name": "a", "always": {"finding": "endless-chas", "max": 0}}])"),
      says("does not exist"));
  CHECK_THROWS_WITH(shoveWith("", R"("measures": {"a": {"count": {"source": "Mena"}}})"),
                    says(R"(Did you mean "Mina"?)"));
  CHECK_THAT(shoveWith("", R"("measures": {"a": {"lua": "return 'many'"}})").result.error,
             says("Expected a number"));
}

TEST_CASE("shrinking keeps a failed check, with its measure and without random values", "[S4]") {
  const analysis::Shrunk shrunk = analysis::shrink(
      trio(concat(R"("steps": 200, "settings": {"MaxAggro": {"between": [100, 200]}}, "calls": [)", kShove,
                  R"(, {"call": "SetPossessed", "args": ["Sora", true]}],
      "measures": {"other": {"count": {}}, "fired": {"count": {"type": "ArrivalFired"}}},
      "checks": [{"name": "fine", "always": {"measure": "other", "min": 0}}, {"name": "peace", "always": {"measure": "fired", "max": 0}}])")));
  CHECK_THAT(shrunk.kept, says(R"(the failed check "peace")"));
  CHECK((shrunk.after.calls == 1 && shrunk.after.entities == 2));
  CHECK_THAT(scenario::toJson(shrunk.scenario), says("fired") && !says("other") && !says("between"));
}

}  // namespace
}  // namespace aggroscope::test
