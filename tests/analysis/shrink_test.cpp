#include "aggroscope/analysis/shrink.hpp"

#include "aggroscope/analysis/findings.hpp"
#include "aggroscope/scenario/json.hpp"
#include "fixtures.hpp"

using namespace aggroscope;
using namespace aggroscope::test;
using analysis::Shrunk;

namespace {

Shrunk shrunk(const scenario::Scenario& scenario, std::string keep = {}) {
  return analysis::shrink(scenario, {.scripts = lua::makeHost, .keep = std::move(keep)});
}

/// From its text, as a user would.
scenario::Simulation replayed(const Shrunk& result) {
  return play(scenario::toReadableJson(result.scenario));
}

}  // namespace

TEST_CASE("A planted fault comes down to the calls that make it, and still fails alike") {
  for (int seed = 1; seed <= 4; ++seed) {
    CAPTURE(seed);
    const Shrunk result = shrunk(withPlantedFault(randomScenario(seed, 20, 60, 200)));
    CHECK(result.before.calls == 63);
    CHECK(result.after.calls == 2);
    CHECK(result.after.entities == 2);
    CHECK(result.after.rows == 0);
    CHECK(failuresOf(replayed(result)) ==
          "calls[1], GetTopTarget at step 200: expected \"P7\", got \"P5\"\n");
  }
}

TEST_CASE("The wrong part of a result must stay the same, and the rest may change") {
  const Shrunk result = shrunk(trio(R"("calls": [
    {"call": "AddAggro", "args": ["Sora", "Jun", 30, "ItemStolen"], "expect": true},
    {"call": "AddAggro", "args": ["Sora", "Jun", 20, "ItemStolen"]},
    {"call": "Teleport", "args": ["Jun", [5, 5]]},
    {"call": "GetTopEntry", "args": ["Sora"], "expect": {"Total": 40}},
    {"step": 500, "call": "HasActiveAggro", "args": ["Mina"], "expect": true}])"));
  CHECK_THAT(result.kept, ContainsSubstring("Total is 50, not 40"));
  CHECK(result.after.calls == 3);
  CHECK(result.after.entities == 2);
  CHECK(result.after.steps == 0);
}

TEST_CASE("A warning keeps the file that gives it") {
  scenario::Scenario scenario = withLua(randomScenario(1, 6, 30, 100),
                                        "FB2AggroManager.Override_AddAggro = function() error('boom') end");
  scenario.files.push_back({"lua/B2/Idle.lua", "return {}"});
  const Shrunk result = shrunk(scenario);
  CHECK(warningsOf(replayed(result)) == std::vector<std::string>{"lua-error"});
  CHECK(replayed(result).scenario().files.size() == 1);
  CHECK(result.after.calls == 1);
}

TEST_CASE("A finding still shows, and the run ends there") {
  const Shrunk result = shrunk(example("frozen-after-load"), "Frozen-After-Load");
  CHECK(result.after.entities == 1);
  CHECK(result.after.calls == 3);
  analysis::Findings findings;
  scenario::Simulation run(scenario::readScenario(result.scenario).valueOrThrow(),
                           findings.watching({.scripts = lua::makeHost}));
  run.finish();
  CHECK(findings.of(run).at(0).step == result.after.steps);
}

TEST_CASE("A search that is stopped gives the smallest so far") {
  const Shrunk result =
      analysis::shrink(withPlantedFault(randomScenario(1, 20, 60, 200)),
                       {.onProgress = [](const auto& progress) { return progress.size.calls > 40; }});
  CHECK(result.after.calls <= 40);
  CHECK(result.after.calls > 2);
  CHECK_THAT(failuresOf(replayed(result)), ContainsSubstring(R"(got "P5")"));
}

TEST_CASE("With nothing to keep, the error says what there is") {
  CHECK_THROWS_WITH(shrunk(example("target-switch")), ContainsSubstring("nothing to shrink for"));
  CHECK_THROWS_WITH(shrunk(example("target-flipping"), "lua-error"), ContainsSubstring(": target-flipping."));
}
