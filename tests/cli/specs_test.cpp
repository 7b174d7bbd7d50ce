// Tests in Lua, through the command line.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "memory_platform.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

constexpr const char* kSpec = "tests/a_spec.lua";

/// A project whose mod counts attacks in a global and in a module. `spec` comes after a line of helpers.
MemoryPlatform projectWith(const std::string& spec) {
  MemoryPlatform project;
  project.files = {
      {"mod/lua/lua_manifest.json", R"({"bindings": {"B2": []}})"},
      {"mod/lua/B2/Count.lua", "return {attacks = 0}"},
      {"mod/lua/B2/Systems/B2AggroManager.lua",
       R"(Attacks, SawLuassert = 0, type(assert) ~= 'function' or _G.describe
local count = require('Count')
return {Override_AddAggro = function(manager, source, target, value, reason)
  Attacks, count.attacks = Attacks + 1, count.attacks + 1
  if value > 1000 then
    error('too much')
  end
  return manager:AddAggro(source, target, value, reason)
end})"},
      {"tests/town.json", R"({"entities": [{"name": "Mina"}, {"name": "Jun", "position": [1000, 0]}]})"},
      {"tests/helpers.lua", R"(return function(value)
        assert.is_true(FB2AggroManager:AddAggro('Mina', 'Jun', value or 50, 'AttackedByOther')) end)"},
      {kSpec,
       "local attack, town = require('tests.helpers'), function() sandbox.start('tests/town.json') end\n" +
           spec}};
  return project;
}

int runSpec(MemoryPlatform& project, std::vector<std::string> more = {}) {
  more.insert(more.begin(), {"run", kSpec, "--mod", "mod"});
  return project(more);
}

TEST_CASE("each test has a fresh world and fresh Lua, and sees the mod as it is after a load") {
  MemoryPlatform project = projectWith(R"(
    local count = require('Count')
    describe('a mod', function()
      before_each(town)
      for turn = 1, 2 do it('starts afresh', function()
        attack()
        sandbox.step(3)
        assert.are.same({1, 1, 1}, {Attacks, count.attacks, sandbox.CountEvents({type = 'AggroAdded'})})
        assert.is_falsy(SawLuassert)
      end) end
      it('forgets', function()
        attack()
        sandbox.Save('s')
        sandbox.Load('s')
        assert.are.same({0, 0}, {Attacks, count.attacks})
        assert.has_error(function() sandbox.Load('none') end)
        assert.are.equal(90, sandbox.stepUntil(function() return sandbox.CountEvents({type = 'ArrivalFired'}) > 0 end))
      end)
      it('has stubs that outlive a load', function()
        stub(os, 'time', 7)
        sandbox.Save('s')
        sandbox.Load('s')
        assert.are.equal(7, os.time())
        assert.stub(os.time).was.called(1)
        assert:snapshot():revert()
      end)
      pending('later')
    end))");
  CHECK(runSpec(project, {"--strict", "--junit", "out.xml"}) == 0);
  CHECK_THAT(project.out, says("a mod starts afresh (2)") && says("5 tests: 4 passed, 1 pending"));
  CHECK_THAT(project.files["out.xml"],
             says(R"(tests="5")") && says(R"(name="a mod forgets")") && says("<skipped"));
  runSpec(project, {"--json"});
  CHECK(std::count(project.out.begin(), project.out.end(), '\n') == 5);
}

TEST_CASE("hooks run from the outside in and back, also after a failure") {
  MemoryPlatform project = projectWith(R"(
    local function says(text) return function() Order = (Order or '') .. text end end
    teardown(function() print(Order) end) after_each(says('f')) before_each(says('b'))
    describe('inner', function()
      before_each(says('c')) setup(says('a')) after_each(says('e'))
      it('fails', function() finally(says('d')) error('no') end)
    end))");
  CHECK(runSpec(project) == 1);
  CHECK_THAT(project.out, says(": abcdef"));
}

TEST_CASE("a failure has the spec's line, the step and the last events, and loses no other test") {
  MemoryPlatform project = projectWith(R"(it('compares', function() town() attack() sandbox.step(12)
      assert.are.equal(1, 2) end)
    it('waits', function() town() sandbox.stepUntil(function() return false end, 40) end)
    it('loops', function() town() while true do end end)
    it('loops on steps', function() town() sandbox.step(1e6) end)
    it('breaks the mod', function() town() attack(2000) end)
    it('has no world', function() sandbox.step() end)
    it('names no scenario', function() sandbox.start('tests/twon.json') end)
    it('yields', function() town() coroutine.yield() end)
    describe('broken', function() it('passes', town) error('at load') end))");
  CHECK(runSpec(project) == 2);
  CHECK_THAT(project.out,
             says("failed at step 12: tests/a_spec.lua:3: Expected objects to be equal") &&
                 says("step 1: Mina") && says("failed at step 40: tests/a_spec.lua:4: sandbox.stepUntil") &&
                 says("a_spec.lua:5: the test ran past") && says("limit of 200000 steps") &&
                 says("B2AggroManager.lua:6") && says("Call sandbox.start first") &&
                 says("no scenario \"tests/twon.json\"") && says("coroutine.yield") &&
                 says("broken (loading)") && says("10 tests: 1 passed, 8 failed, 1 could not be used"));
}

TEST_CASE("a spec without a test is an error, and so is a filter that matches nothing") {
  MemoryPlatform project = projectWith("it('passes', town)");
  project.files["tests/empty_spec.lua"] = "";
  project.files["tests/endless_spec.lua"] = "while true do end";
  project.files["tests/wrong_spec.lua"] = "it('a', function(";
  CHECK(project({"run", "tests", "--mod", "mod"}) == 2);
  CHECK_THAT(project.out, says("Found no test") && says("endless_spec.lua:1") && says("wrong_spec.lua:1") &&
                              says("5 tests: 2 passed, 1 failed, 2 could not be used"));
  CHECK(runSpec(project, {"--filter", "nothing"}) == 2);
  CHECK_THAT(project.errors, says("No test or file has \"nothing\""));
}

TEST_CASE("coverage is over all tests, and can fail the command") {
  MemoryPlatform project = projectWith("it('loads', town) it('attacks', function() town() attack() end)");
  CHECK(runSpec(project, {"--min-coverage", "80"}) == 0);
  CHECK_THAT(project.out, says("Coverage: 88%, 8 of 9 lines") && says("B2AggroManager.lua  never ran: 6\n"));
  CHECK(runSpec(project, {"--min-coverage", "89"}) == 1);
  CHECK_THAT(project.errors, says("Only 88%"));
}

TEST_CASE("a test is a run like any other") {
  MemoryPlatform project = projectWith(R"(it('passes', function() town() attack() sandbox.step(100) end)
    it('passes not', function() town() attack() sandbox.step(70) sandbox.Save('s') sandbox.step(70) sandbox.Load('s')
      sandbox.step(10) assert.are.equal(1, Attacks) end))");
  const auto with = [&](const char* command, const char* filter, std::vector<std::string> more = {}) {
    more.insert(more.begin(), {command, "tests", "--mod", "mod", "--filter", filter});
    return project(more);
  };
  CHECK(with("link", "pass") == 2);
  CHECK_THAT(project.errors, says("Found 2 tests"));
  CHECK(with("explain", "passes", {"--entity", "Mina", "--step", "20"}) == 0);
  CHECK_THAT(project.out, says("Jun"));
  CHECK(with("sweep", "passes", {"--seeds", "2"}) == 0);
  CHECK(with("sweep", "not", {"--seeds", "2"}) == 1);

  REQUIRE(with("link", "not") == 0);
  const std::string address = project.out;
  CHECK(project({"run", address}) == 1);
  CHECK_THAT(project.out, says("failed at step 150: tests/a_spec.lua:4"));

  const scenario::Link link = scenario::decodeLink(address);
  CHECK(scenario::toJson(link.view) == R"({"step":150})");
  scenario::Simulation run(scenario::readScenario(link.scenario).valueOrThrow(),
                           {.scripts = lua::makeHost, .keyframeBudget = scenario::kKeyframeBudget});
  run.finish();
  const std::string hash = run.world().GetStateHash();
  for (const int step : {0, 69, 141, 149}) {
    run.seek(step);
    CHECK(run.world().warnings().empty());
    run.finish();
    CHECK(run.world().warnings().size() == 1);
    CHECK(run.world().GetStateHash() == hash);
  }

  // A call from the inspector comes before the test goes on, now as in a replay.
  run.call("RunLua", {"Attacks = 1"});
  CHECK(run.world().warnings().empty());
}

TEST_CASE("--config writes the store as files, and only inside its folder") {
  MemoryPlatform project = projectWith(R"(it('stores', function() sandbox.SetConfig('M', 's', 'k', 'v') end)
    it('strays', function() sandbox.SetConfig('..', '..', 'k', 'v') end))");
  CHECK(runSpec(project, {"--config", "out", "--filter", "stores"}) == 0);
  CHECK(project.files["out/M/s/k.cfg"] == "v");
  const std::size_t files = project.files.size();
  CHECK(runSpec(project, {"--config", "out", "--filter", "strays"}) == 2);
  CHECK(project.files.size() == files);
}

TEST_CASE("the manual's specs pass") {
  for (const char* page : {"docs/specs.md", "docs/index.md"}) {
    MemoryPlatform project;
    const std::string manual = textOf(page);
    const std::size_t from = manual.find("-- tests/");
    project.files[kSpec] = manual.substr(from, manual.find("```", from) - from);
    CHECK(project({"run", "tests", "--strict"}) == 0);
  }
}

}  // namespace
}  // namespace aggroscope::test
