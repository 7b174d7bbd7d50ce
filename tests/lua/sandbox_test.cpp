#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "lua/testbed.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// The WebAssembly build is given the same ones.
std::vector<std::string> runaways(std::string_view kind) {
  const Value all = scenario::parseJson(textOf("tests/lua/runaways.json")).valueOrThrow();
  std::vector<std::string> scripts;
  for (const Value& script : *all.find(kind)->as<Value::List>()) scripts.push_back(*script.as<std::string>());
  return scripts;
}

/// `body` is an override that would never end. It must be stopped and switched off, and leave the world and
/// Lua whole.
void checkStopped(std::string_view body, const std::string& limit) {
  Testbed bed({{kMain, concat("local function forever() while true do end "
                              "end\nFB2AggroManager.Override_AddAggro = function()\n",
                              body, "\nreturn false end")}});
  INFO(body);
  CHECK(bed.shove() == "true");
  CHECK(bed.shove() == "true");
  CHECK(bed.call("CountEvents", R"({"type": "OverrideCalled"})") == "1");
  CHECK(bed.lua(
            "local n = 0 for i = 1, 1000 do n = n + i end return n + FB2AggroManager:GetTopEntry(1).Total") ==
        "500600");
  CHECK(bed.codes() == "lua-limit");
  CHECK_THAT(bed.warnings(), Catch::Matchers::StartsWith("lua/B2/Main.lua:") && ContainsSubstring(limit));
}

TEST_CASE("L17: every hang is stopped") {
  for (const std::string& body : runaways("instructions")) checkStopped(body, "10 million instructions");
}

TEST_CASE("L17: a script that eats memory is stopped, whatever it catches") {
  for (const std::string& body : runaways("memory")) checkStopped(body, "64 MiB");
}

TEST_CASE("L17: other scripts go on after one has filled the memory for good") {
  Testbed bed({{kMain, R"(
    local filler = ('x'):rep(500)
    FB2AggroManager.Override_AddAggro = function() while true do Hoard = {Hoard, filler .. 1} end end
    return {on_tick = function() print(#filler:rep(100)) end})"}});
  CHECK(bed.shove() == "true");
  bed.step(2);
  CHECK(bed.printed() == "50000|50000");
  CHECK(bed.lua("Hoard = nil collectgarbage() return #('x'):rep(2e7)") == "20000000");
  CHECK(bed.codes() == "lua-limit");
}

TEST_CASE("L17: what only a switched-off override held is freed") {
  Testbed bed({{kMain, R"(
    local hoard, filler = {}, ('x'):rep(1e5)
    FB2AggroManager.Override_AddAggro = function() while true do hoard[#hoard + 1] = filler .. 1 end end)"}});
  bed.shove();
  CHECK(bed.lua("collectgarbage() return collectgarbage('count') < 1000") == "true");
}

TEST_CASE("L17: work within the limits is let be") {
  Testbed bed;
  CHECK(bed.lua("for _ = 1, 9.9e6 do end return 1") == "1");
  CHECK(bed.lua("local t, s = {}, ('x'):rep(1 << 20) for i = 1, 55 do t[i] = s .. i end return #t") == "55");
  CHECK(bed.lua("local t, s = {}, ('x'):rep(1 << 20) for i = 1, 300 do t[i % 40] = s .. i end return #t") ==
        "39");
  CHECK(bed.warnings().empty());
}

TEST_CASE("L17: recursion is an error, through Lua, coroutines or the world") {
  for (const std::string& code : runaways("recursion")) {
    Testbed bed;
    INFO(code);
    CHECK(bed.lua(code) == "null");
    CHECK(bed.codes() == "lua-error");
    CHECK(bed.lua("return 1") == "1");
  }
}

TEST_CASE("L17: a value that is huge only once it leaves Lua is stopped") {
  Testbed bed;
  CHECK(bed.lua("local t = {('x'):rep(1e4)} for _ = 1, 50 do t = {t, t} end return t") == "null");
  CHECK(bed.codes() == "lua-limit");
}

TEST_CASE("L17: the callback that used the budget is the one switched off") {
  const std::string call = "FB2AggroManager:RemoveAggro(inzoi.FB1EntityId())";
  Testbed inner({{kMain, concat("FB2AggroManager.Override_RemoveAggro = function() while true do end end\n",
                                "return {on_tick = function() ", call, " print('tick') end}")}});
  inner.step(3);
  CHECK(inner.printed() == "tick|tick");
  CHECK_THAT(inner.warnings(), ContainsSubstring("Main.lua:1: Override_RemoveAggro ran past"));

  Testbed outer(
      {{kMain, concat("FB2AggroManager.Override_RemoveAggro = function() for _ = 1, 1e5 do end end\n",
                      "return {on_tick = function() print('tick') while true do ", call, " end end}")}});
  outer.step(3);
  CHECK(outer.printed() == "tick");
  CHECK(outer.codes() == "lua-limit");
  CHECK(outer.simulation.world().scripts()->overrides().size() == 1);
}

TEST_CASE("L17: a handler is switched off alone, and __gc never runs") {
  Testbed bed({{"sandbox/a.lua", R"(
    sandbox.on('AggroAdded', function() print('bad') while true do end end)
    sandbox.on('AggroAdded', function() print('good') end)
    local meta = {__gc = function() print('finalized') end}
    assert(getmetatable(setmetatable({}, meta)).__gc)
    collectgarbage())"}});
  bed.shove();
  bed.shove();
  CHECK(bed.printed() == "bad|good|good");
  CHECK(bed.codes() == "not-simulated lua-limit");
}

TEST_CASE("L16: the globals are these and no others") {
  Testbed bed;
  const auto namesIn = [&](std::string_view table) {
    return bed.lua(concat("local t = {} for k in pairs(", table,
                          ") do t[#t + 1] = k end table.sort(t) return table.concat(t, ' ')"));
  };
  CHECK(
      namesIn("_G") ==
      R"("FB2Action_WalkToAggroChase FB2Actor FB2AggroManager FB2Character FB2Entity FB2EntityManager )"
      R"(FB2PseudoSimulationManager FB2TimeManager INZOI UE _G _VERSION assert )"
      "collectgarbage coroutine error getmetatable inzoi ipairs load math next os package pairs pcall print "
      "rawequal rawget "
      R"(rawlen rawset require sandbox select setmetatable string table tonumber tostring type utf8 warn xpcall")");
  CHECK(namesIn("os") == R"("clock date difftime time")");
  CHECK(namesIn("package") == R"("loaded")");
  CHECK(bed.lua("return load(string.dump(function() end), 'x', 'b') == nil") == "true");
  CHECK(bed.lua("return {load('return x', 'x', 'bt', {x = 3})(), load('return _VERSION')()}") ==
        R"([3,"Lua 5.4"])");
  CHECK(bed.lua("return type(getmetatable(inzoi.FB1EntityId()))") == R"("string")");
}

TEST_CASE("L16: the clocks are the simulation's") {
  Testbed bed;
  bed.step(75);
  CHECK(bed.lua("return {os.clock(), os.date(), os.date('!%F %I%p %j %%'), os.date('*t').wday}") ==
        R"([2.5,"Mon Jan  1 08:00:02 2024","2024-01-01 08AM 001 %",2])");
  CHECK(bed.lua("return os.difftime(os.time{year = 2023, month = 14, day = 30, hour = 8}, os.time())") ==
        "5183998");
  CHECK(
      bed.lua(
          "return {(pcall(os.date, '%')), (pcall(os.date, '%c', 1 << 60)), (pcall(os.time, {year = 1}))}") ==
      "[false,false,false]");
}

TEST_CASE("L16, L18: nothing depends on the time or on an address") {
  const std::string code = R"(
    local t = {}
    local first = math.random(1 << 40)
    math.randomseed()
    return {first, first == math.random(1 << 40), tostring(t), ('%s %p'):format(print, t), tostring(coroutine.create(print))})";
  Testbed one;
  Testbed other;
  const std::string result = one.lua(code);
  CHECK(result == other.lua(code));
  CHECK_THAT(result, ContainsSubstring(
                         R"(,true,"table: 0x00000001","function: 0x00000002 0x1","thread: 0x00000003"])"));

  Testbed reseeded;
  scenario::Scenario edited = reseeded.simulation.scenario();
  edited.setup.seed = 2;
  reseeded.simulation.replace(edited);
  CHECK(reseeded.lua(code) != result);
}

}  // namespace
}  // namespace aggroscope::test
