#include "aggroscope/lua/lint.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

/// A line for each problem, with its code and subject.
std::string lintOf(scenario::Files files) {
  scenario::Scenario scenario;
  scenario.files = std::move(files);
  std::string lines;
  for (const sim::Warning& warning : lua::lint(scenario).warnings)
    lines += concat(lines.empty() ? "" : "\n", warning.code, ':', warning.subject);
  return lines;
}

std::string lintOfUnreached(std::string_view code) {
  return lintOf({{kMain, concat("local function never(unknown, ...)\n", code, "\nend")}});
}

TEST_CASE("lint follows a value through variables, functions and pcall") {
  constexpr std::string_view kSlip = "no-such-name:FB2Character.GetEntityID";
  for (const char* code :
       {"local m = inzoi.getB2Manager('FB2EntityManager') m:FindCharacter(unknown):GetEntityID()",
        "local m local function set() m = INZOI.FB2EntityManager.Get() end "
        "m:FindCharacter(unknown):GetEntityID()",
        "local function m() return require('Systems.B2EntityManager') end "
        "m():FindCharacter(...):GetEntityID()",
        "local ok, m = pcall(inzoi.getB2Manager, 'FB2EntityManager') m:FindCharacter(unknown):GetEntityID()",
        "local zoi = unknown and FB2EntityManager:FindCharacter(unknown) or nil zoi:GetEntityID()",
        "---@param zoi FB2Character|nil\nlocal function f(zoi) return zoi:GetEntityID() end"}) {
    INFO(code);
    CHECK(lintOfUnreached(code) == kSlip);
  }
  CHECK(
      lintOfUnreached("for _, zoi in ipairs(FB2EntityManager:GetAllEntities(3)) do zoi.GetEntityId() end") ==
      "game-would-refuse:GetEntityId needs its object first");
  CHECK(lintOf({manifest("Zoi", "*"),
                {kBound, "return { on_end = function(_, zoi) zoi:GetEntityID() end }"}}) == kSlip);
}

TEST_CASE("lint reads a command that is put together, or passed through a wrapper") {
  constexpr std::string_view kSlip = "game-would-refuse:autonomy.set_enable has no argument \"enabel\"";
  for (const char* code :
       {"inzoi.cli.execute('autonomy.set_enable entity_id=' .. unknown .. ' enabel=1')",
        "inzoi.cli.execute(('autonomy.set_enable entity_id=%d enabel=%s'):format(...))",
        "local function run(line) return pcall(function() inzoi.cli.execute(line) end) end "
        "run('autonomy.set_enable enabel=1')"}) {
    INFO(code);
    CHECK(lintOfUnreached(code) == kSlip);
  }
}

TEST_CASE("lint says nothing of what it cannot know") {
  for (const char* code : {
           "local m = FB2AggroManager if unknown then m = unknown end m:Anything()",
           "local m = FB2AggroManager local function change() m = unknown end m:Anything()",
           "local m = FB2AggroManager for _ = 1, 2 do m:Anything() m = unknown end",
           "(unknown and FB2AggroManager or unknown.other):Anything()",
           "local inzoi = unknown inzoi.anything()",
           "local _ENV = unknown anything()",
           "if FB2AggroManager.Later then FB2AggroManager:Later() end",
           "if type(inzoi.json) == 'table' then inzoi.json.decode() end",
           "FB2AggroManager.Count = 1 print(FB2AggroManager.Count, FB2AggroManager.mine)",
           "FB2AggroManager:AddAggro(...) FB2AggroManager:RemoveAggro(unknown, nil)",
           "FB2AggroManager:AddAggro(table.unpack(unknown))",
           "pcall(FB2AggroManager.RemoveAggro, FB2AggroManager, unknown)",
           "FB2TimeManager.StaticGetCurrentTicks() FB2TimeManager:StaticGetCurrentTicks()",
           "inzoi.cli.execute('movement.' .. unknown) inzoi.cli.execute('movement.summon ' .. unknown)",
           "inzoi.cli.execute('autonomy.set_enable Entity_Id=1') inzoi.cli.execute('pose.clear any=1')",
           "Mine = 1 print(Mine, _G.optional, rawget(_G, 'json'))",
           "_G[unknown] = 1 print(MadeAbove)",
           "pcall(require, 'Made.Later') inzoi.getB2Manager('FB2DiaryManager'):Write()",
       }) {
    INFO(code);
    CHECK(lintOfUnreached(code).empty());
  }
}

TEST_CASE("lint finds what the ModKit's own check rejects") {
  CHECK(lintOfUnreached("zoi.event.on()") == "game-would-refuse:the undefined global zoi");
  CHECK(lintOfUnreached("if sandbox then end") == "game-would-refuse:the undefined global sandbox");
  CHECK(lintOfUnreached("os.getenv('HOME')") == "game-would-refuse:a mod that uses os.getenv");
  CHECK(lintOf({{"lua/B1/Unused.lua", "x +="}}) == "lua-error:lua/B1/Unused.lua");
  // Each side has globals of its own.
  CHECK(lintOf({{kMain, "Shared = 1"}, {"lua/B1/Main.lua", "print(Shared)"}}) ==
        "game-would-refuse:the undefined global Shared");
}

TEST_CASE("lint names a global in a file with hundreds of constants") {
  std::string code = "local t = {";
  for (int number = 0; number < 300; ++number) code += concat("'text", number, "',");
  CHECK(lintOfUnreached(code + "} inzoi.cli.exec(missing)") ==
        "no-such-name:inzoi.cli.exec\ngame-would-refuse:the undefined global missing");
}

TEST_CASE("a run checks names and calls, inside pcall too") {
  for (const auto& [code, warning] : {
           std::pair{"FB2AggroManager:Calm()", "no-such-name"},
           {"return inzoi.EB2EntityType.Zoi", "no-such-name"},
           {"inzoi.event.on('emotion.on', print)", "no-such-name"},
           {"FB2TimeManager:GetHour(1)", "game-would-refuse"},
           {"FB2AggroManager:RemoveAggro()", "game-would-refuse"},
           {"zoi:GetEntityId(1)", "game-would-refuse"},
           {"zoi.GetEntityId()", "game-would-refuse"},
           {"inzoi.cli.execute('entity.get_possessed', {})", "game-would-refuse"},
           {"inzoi.cli.execute('movement.summon')", "game-would-refuse"},
           {"if FB2AggroManager.Calm or type(inzoi.json) == 'table' or inzoi.EB2EntityType[type(1)] then end",
            ""},
           {"zoi:GetEntityId(nil) FB2TimeManager:GetTimeScaleValue(true)", ""},
       }) {
    INFO(code);
    const Testbed bed({{kMain, concat("local zoi = FB2EntityManager:GetAllEntities(3)[1]\n",
                                      "pcall(function() ", code, " end)")}});
    CHECK(bed.codes() == warning);
  }
}

TEST_CASE("a stand-in cannot hide a name that the game lacks") {
  const Testbed bed({{"sandbox/a.lua",
                      "sandbox.provide('movement.go_hoem', print)\n"
                      "sandbox.provide('EB1GenderType', { Mael = 1 })"}});
  CHECK(bed.codes() == "no-such-name no-such-name");
}

TEST_CASE("a Zoi's state is a mask") {
  Testbed bed;
  CHECK(bed.lua("local all = FB2EntityManager:GetAllEntities(3) return { all[1]:GetEntityState(), "
                "all[1]:HasEntityState(inzoi.EB2EntityState.GameSpawned), all[5]:GetEntityState() }") ==
        "[3,true,8]");
}

}  // namespace
}  // namespace aggroscope::test
