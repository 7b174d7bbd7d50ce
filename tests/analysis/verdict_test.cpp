#include "aggroscope/analysis/verdict.hpp"

#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

analysis::Verdict verdictOn(const scenario::Scenario& scenario) {
  analysis::MeteredRun run(scenario, {.scripts = lua::makeHost});
  while (!run.isOver()) run.step();
  return analysis::judge(run.simulation(), run.measure());
}

/// The text of the only failure.
std::string onlyFailureOf(const scenario::Scenario& scenario) {
  const analysis::Verdict verdict = verdictOn(scenario);
  REQUIRE(verdict.failures.size() == 1);
  return verdict.failures.front().text;
}

TEST_CASE("a check, a measure or an expect on a filter that no event could match fails") {
  for (const char* filter :
       {R"({"type": "ArrivalFired", "reason": "AttackedByOthr"})",
        R"({"type": "ChaseEnded", "why": "Decay"})", R"({"type": "Spawned", "target": "Jun"})",
        R"({"howling": "Cry"})", R"({"step": {"min": 1}})"}) {
    INFO(filter);
    const std::string measures = concat(R"("measures": {"m": {"count": )", filter, "}}");
    CHECK_THAT(onlyFailureOf(trio(measures)), ContainsSubstring("can never match"));
    for (const char* kind : {"always", "sometimes"}) {
      CHECK_THAT(onlyFailureOf(trio(concat(measures, R"(, "checks": [{"name": "c", ")", kind,
                                           R"(": {"measure": "m", "max": 0}}])"))),
                 ContainsSubstring(R"(The check "c" fails)") && ContainsSubstring("can never match"));
    }
    CHECK_THAT(onlyFailureOf(trio(
                   concat(R"("calls": [{"call": "CountEvents", "args": [)", filter, R"(], "expect": 0}])"))),
               ContainsSubstring("could not have failed"));
  }
  CHECK(verdictOn(
            trio(R"("calls": [{"call": "CountEvents", "args": [{"reason": "ItemStolen"}], "expect": 0}])"))
            .passes());
}

TEST_CASE("a check in Lua fails on such a filter too") {
  const auto checking = [](std::string_view reason) {
    return trio(concat(R"("checks": [{"name": "c", "always": {"lua": "return sandbox.CountEvents{reason = ')",
                       reason, R"('} == 0"}}])"));
  };
  CHECK_THAT(onlyFailureOf(checking("ItemStoln")), ContainsSubstring(R"(Did you mean "ItemStolen"?)"));
  CHECK(verdictOn(checking("ItemStolen")).passes());
}

TEST_CASE("a name with a star that nobody in the run ever had is a warning") {
  const auto warningsWith = [](std::string_view calls) {
    return verdictOn(read(concat(R"({"entities": [{"name": "Guest", "count": 3}], "calls": [)", calls, "]}")))
        .warnings;
  };
  const auto misspelt = warningsWith(R"({"call": "Destroy", "args": ["Gest*"]})");
  REQUIRE(misspelt.size() == 1);
  CHECK(misspelt[0].code == "matches-nobody");
  CHECK_THAT(misspelt[0].text, ContainsSubstring(R"(Did you mean "Guest*"?)"));
  CHECK(warningsWith(R"({"call": "DestroyAllEntities"}, {"call": "Destroy", "args": ["Guest*"]})").empty());
  CHECK(
      warningsWith(
          R"({"call": "Destroy", "args": ["Late*"]}, {"step": 2, "call": "Spawn", "args": [{"name": "Late1"}]})")
          .empty());
}

TEST_CASE("a warning fails a run if it is a failure in Lua or the run is strict, unless it is allowed") {
  const auto fails = [](const char* code, std::string_view keys) {
    return analysis::judge({code, "Main.lua:3: No Weather."}, trio(keys)).fails;
  };
  CHECK(fails("lua-error", R"("strict": false)"));
  CHECK(fails("lua-limit", R"("strict": false)"));
  CHECK_FALSE(fails("not-simulated", R"("strict": false)"));
  CHECK(fails("not-simulated", R"("strict": true, "allowWarnings": ["not-simulated:Rain"])"));
  CHECK_FALSE(fails("not-simulated", R"("strict": true, "allowWarnings": ["Not-Simulated: main.lua:3"])"));
  CHECK_FALSE(fails("lua-error", R"("allowWarnings": ["lua-error"])"));
}

TEST_CASE("a sometimes that did not hold fails no run, but is told") {
  const analysis::Verdict verdict =
      verdictOn(trio(R"("checks": [{"name": "x", "sometimes": {"lua": "return false"}}])"));
  CHECK(verdict.passes());
  REQUIRE(verdict.notes.size() == 1);
  CHECK_THAT(verdict.notes[0], ContainsSubstring("Only a sweep judges it"));
}

TEST_CASE("a random world refuses none of its calls") {
  for (int seed = 1; seed <= 12; ++seed) {
    scenario::Simulation run(randomWorld(seed));
    run.finish();
    INFO(seed);
    CHECK(failuresOf(run).empty());
  }
}

}  // namespace
}  // namespace aggroscope::test
