#include "aggroscope/lua/debugger.hpp"

#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/plain.hpp"
#include "fixtures.hpp"

namespace aggroscope::test {
namespace {

scenario::Scenario doubler() {
  return withLua(
      trio(R"("steps": 9, "calls": [{"step": 3, "call": "AddAggro", "args": ["Mina", "Jun", 5, "ItemStolen"]},
      {"step": 7, "call": "AddAggro", "args": ["Sora", "Jun", 6, "ItemStolen"]}, {"call": "AddAggro", "args": ["Sora", "Mina", 7, "ItemStolen"]}])"),
      R"(local seen = {1.0, kind = "x"}
local function double(value)
  local twice = value * 2
  return twice
end
FB2AggroManager.Override_AddAggro = function(source, target, value, reason)
  if value > 100 then
    return false
  end
  local added = FB2AggroManager:AddAggro(source, target, double(value), reason)
  seen.self = seen
  print("added", source, seen, FB2AggroManager:GetTopEntry(source))
  return added
end)");
}

TEST_CASE("coverage counts the lines that have code, and changes no hash", "[S10]") {
  const lua::Trace trace = lua::trace(doubler());
  REQUIRE(trace.coverage.size() == 1);
  CHECK_THAT(toLcov(trace.coverage[0]), says("SF:lua/B2/Main.lua\nDA:1,1\n") && says("DA:3,3\nDA:4,3\n") &&
                                            says("DA:7,3\nDA:8,0\nDA:10,3\n") &&
                                            says("LF:12\nLH:11\nend_of_record\n"));

  lua::Coverage coverage;
  scenario::Simulation traced(doubler(),
                              {.scripts = lua::tracedBy({coverage.listener(), [](const lua::Print&) {}})});
  traced.finish();
  CHECK(traced.world().GetStateHash() == Measured(doubler()).hash);
}

TEST_CASE("a print is stamped, and spells out tables, ids and entries", "[S13]") {
  const lua::Print print = lua::trace(doubler()).prints.at(0);
  CHECK((print.step == 3 && print.file == "lua/B2/Main.lua" && print.line == 12));
  CHECK_THAT(print.text,
             says("added\tMina#1\t{1.0, kind = \"x\", self = {...}}\t{TargetEntityId = Jun#2, ") &&
                 says("Reason = \"ItemStolen\", Value = 10"));
}

TEST_CASE("a line's history names the pass that failed, and gives any of its visits", "[S11]") {
  const scenario::Scenario looping =
      withLua(trio(R"("calls": [{"step": 2, "call": "AddAggro", "args": ["Mina", "Jun", 5, "ItemStolen"]}])"),
              R"(local function check(n) assert(n ~= 10 and n ~= 280) end
FB2AggroManager.Override_AddAggro = function()
  pcall(check, 10)
  for n = 11, 300 do
    check(n)
  end
end)");
  const lua::LineHistory history = lua::historyOf(looping, "lua/B2/Main.lua", 5, 2, 269);
  CHECK(sim::matches(json(R"([{"step": 2, "index": 269}])"), sim::encode(history.failures)));
  REQUIRE(history.visits.size() == 1);
  CHECK(history.visits[0].stack.at(0).locals.at(0).value == "280");
  CHECK(lua::historyOf(looping, "lua/B2/Main.lua", 3).failures.empty());
}

TEST_CASE("a line's history has its steps, and the stack and variables of each visit", "[S11]") {
  const lua::LineHistory history = lua::historyOf(doubler(), "lua/B2/Main.lua", 4, 7);
  CHECK((history.count == 3 && history.countAtStep == 2 && history.steps == std::vector{3, 7}));
  const Value stack = sim::encode(history.visits.at(1).stack);
  CHECK(sim::matches(
      json(
          R"([{"function": "double", "line": 4, "locals": [{"name": "value", "value": "7"}, {"name": "twice", "value": "14"}]},
      {"line": 10, "locals": [{"value": "Sora#3"}, {"value": "Mina#1"}, {"value": "7"}, {"value": "\"ItemStolen\""}], "upvalues": [{"name": "double"}, {"name": "seen"}]}])"),
      stack));
  CHECK_THROWS_WITH(lua::historyOf(doubler(), "lua/B2/Man.lua", 4), says("Did you mean"));
}

TEST_CASE("a watch gives a value at each step, and changes nothing", "[S12]") {
  const auto values = lua::watchOverRun(doubler(), "FB2AggroManager.ActiveAggros:Num()", 100);
  REQUIRE(values.size() == 10);
  CHECK((values[2].number == 0 && values[3].number == 1 && values[9].text == "2"));

  scenario::Simulation run(doubler(), {.scripts = lua::makeHost});
  for (int i = 0; i < 2; ++i)
    CHECK(lua::watch(run, "N = (N or 0) + 1 sandbox.Destroy('Jun') return N").text == "1");
  const lua::WatchValue broken = lua::watch(run, "nothing.here");
  CHECK((broken.failed && broken.text.starts_with("attempt to index a nil value")));
  run.finish();
  CHECK((run.world().warnings().empty() && run.world().GetStateHash() == Measured(doubler()).hash));
}

}  // namespace
}  // namespace aggroscope::test
