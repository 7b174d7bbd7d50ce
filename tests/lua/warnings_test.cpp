#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Mistake {
  std::string_view code;
  std::string_view warning;
  std::string_view says;
};

/// Each is made twice on line 3 of `Main`, and must give its one warning, at that line.
void check(std::initializer_list<Mistake> mistakes) {
  for (const Mistake& mistake : mistakes) {
    const Testbed bed(
        {{kMain, concat("local aggro, id, jun = FB2AggroManager, inzoi.FB1EntityId(), inzoi.FB1EntityId()\n",
                        "id.Value, jun.Value = 1, 2 aggro:AddAggro(id, jun, 5, 'ItemStolen') ",
                        "local entry, zoi = aggro:GetTopEntry(id), FB2EntityManager:FindCharacter(id)\n",
                        "for _ = 1, 2 do ", mistake.code, " end")}});
    INFO(mistake.code);
    CHECK(bed.codes() == mistake.warning);
    CHECK_THAT(bed.warnings(), Catch::Matchers::StartsWith("lua/B2/Main.lua:3: ") &&
                                   ContainsSubstring(std::string(mistake.says)));
  }
}

TEST_CASE("what only the sandbox takes is said to be so") {
  constexpr std::string_view kCode = "game-would-refuse";
  check({{"assert(aggro.HasActiveAggro(id))", kCode, "x:HasActiveAggro(...)"},
         {"assert(aggro:HasActiveAggro(_) == (_ == 1))", kCode, "id.Value = number"},
         {"assert(aggro:HasActiveAggro('Mina'))", kCode, "must be an FB1EntityId, not a string"},
         {"assert(aggro:HasActiveAggro(zoi))", kCode, "entity:GetEntityId()"},
         {"assert(inzoi.FB1EntityId(2) == jun)", kCode, "takes no argument"},
         {"assert(inzoi.EntityState.Simulate == 1)", kCode, "inzoi.EB2EntityState"},
         {"assert(inzoi.TaskType.MobileMessage == 2)", kCode, "inzoi.EB2TimelineOnlySimulateType"},
         {"assert(inzoi.cli.execute('environment.time_skip minutes=1'))", kCode, "is a cheat"},
         {"local name = 'time' assert(os[name])", kCode, "os[...]"},
         {"if false then os:time() end", kCode, "os:time"},
         {"if false then os.remove('x') end", kCode, "os.remove"},
         {"if false then io.open('x') end", kCode, "io.open"},
         {"local _ = function() return debug.traceback() end", kCode, "debug.traceback"},
         {"local _ = loadstring or load", kCode, "loadstring"},
         {"if false then require('socket') end", kCode, R"(require("socket"))"},
         {"assert('#' .. id == '#1')", kCode, "tostring(id)"},
         {"assert(#entry.Reasons == 1)", kCode, ":Num()"},
         {"assert(aggro.ActiveAggros[id])", kCode, "map:Find(key)"},
         {"assert(entry.Total == 5)", kCode, "Add up the Value"},
         {"assert(entry.TopReason == 'ItemStolen')", kCode, "GetTopReason"},
         {"for _ in pairs(entry) do end", kCode, "fields by name"},
         {"assert(sandbox.name(id) == 'Mina')", kCode, "under sandbox/"},
         {"zoi:SetSimulationLevel('SLOD1')", kCode, "inzoi.EB1SimulationLevel.SLOD1"},
         {"FB2PseudoSimulationManager.StaticRegisterTimelineSimulateOnlyTask{EntityId = id, Type = 1, "
          "TriggerTicks = 0}",
          kCode, "inzoi.FB2TimelineSimulateOnlyRequestContext()"}});
}

TEST_CASE("L14: a part of the game that we lack is named") {
  constexpr std::string_view kCode = "not-simulated";
  check({{"assert(inzoi.getB2Manager('FB2SiteManager') == nil)", kCode, "FB2SiteManager is not simulated"},
         {"assert(inzoi.getB2Manager('FB2AgroManager') == nil)", "no-such-name",
          R"(Did you mean "FB2AggroManager"?)"},
         {"assert(FB2CareerManager == nil)", kCode, "sandbox.provide"},
         {"local _ = inzoi.ui", "no-such-name", "inzoi.ui"},
         {"assert(zoi.GetAge == nil)", kCode, R"(sandbox.provide("FB2Entity", { GetAge = ... }))"},
         {"assert(zoi.GetLocaton == nil)", "no-such-name", R"(Did you mean "GetLocation"?)"},
         {"assert(zoi:GetComponent(inzoi.EB2ComponentType.Bio) == nil)", kCode, "FB2BioComponent"},
         {"assert(inzoi.event.on('zoi.born', print))", kCode, "only sandbox.emit raises it"},
         {"assert(inzoi.event.on('zoi.borne', print) == nil)", "no-such-name", R"(Did you mean "zoi.born"?)"},
         {"inzoi.cli.execute('entity.get_posessed')", "no-such-name",
          R"(Did you mean "entity.get_possessed"?)"},
         {"FB2TimeManager.Override_Reset = print", kCode, "never runs"},
         {"FB2Character.Override_Ascend = print", kCode, "never runs"},
         {"local ok, why = inzoi.cli.execute('money.add ' .. _) assert(ok == false and #why > 0)", kCode,
          "money.add"},
         {"setmetatable({}, {__gc = print})", kCode, "__gc is never run"}});
}

TEST_CASE("a misspelt member gets the nearest name") {
  constexpr std::string_view kCode = "no-such-name";
  check({{"local _ = entry.bArivalFired", kCode, R"("bArrivalFired")"},
         {"local _ = aggro.ActiveAggro", kCode, R"("ActiveAggros")"},
         {"local _ = id.value", kCode, R"("Value")"},
         {"local _ = zoi.Value", "unknown-key", "GetEntityId().Value"},
         {"local _ = zoi:GetLocation().x", kCode, R"("X")"},
         {"local _ = inzoi.EB1SimulationLevel.Slod2", kCode, R"("SLOD2")"},
         {"local _ = FB1EntityId", "unknown-key", "inzoi.FB1EntityId"},
         {"aggro.Override_AddAgro = print", "override-unknown", R"(Did you mean "Override_AddAggro"?)"},
         {"aggro.OverrideAddAggro = print", "override-unknown", R"(Did you mean "Override_AddAggro"?)"},
         {"aggro.Override_GetTopTarget = print", "override-unknown", "does not let GetTopTarget be replaced"},
         {"aggro.Override_DisableB2TickForSLOD2Entities = print", "override-unknown",
          "belongs to FB2PseudoSimulationManager"},
         {"for _ in pairs{[id] = 1, [jun] = 2} do end", "unstable-order", "id.Value"}});
}

TEST_CASE("an error says what to write instead") {
  constexpr std::string_view kCode = "lua-error";
  constexpr std::string_view kBoth = "game-would-refuse lua-error";  // A `pcall` would hide the second.
  check({{"entry.bArrivalFired = true", kCode, "read-only copy. Change aggro with"},
         {"entry.TargetEntityId.Value = 3", kCode, "Make an id of your own"},
         {"aggro:GetSetting().MaxAggro = 1", kCode, "sandbox.SetSetting"},
         {"aggro.ActiveAggros = {}", kCode, "is read-only"},
         {"entry.Reasons[1] = nil", kCode, "ToTable()"},
         {"aggro.AddAggro = print", kCode, "FB2AggroManager.Override_AddAggro = function"},
         {"aggro.Override_AddAggro = true", kCode, "must be a function, not true"},
         {"aggro:AddAggro(id, jun, 5)", kBoth, "InAggroReason must be a string, but got nothing"},
         {"aggro:AddAggro(id, jun, 'ItemStolen', 5)", kCode, "InAggroValue must be a number"},
         {"aggro:RemoveAggro(aggro)", kCode, "the parameter that takes the manager is missing"},
         {"aggro:RemoveAggro('Mena')", kCode, R"(Did you mean "Mina"?)"},
         {"entry.Reasons.Num()", kBoth, "with a colon"},
         {"local _ = id + 1", kCode, "id.Value"},
         {"if id != jun then end", kCode, "~="},
         {"load('io.open()')()", kCode, "Mods have no io"},
         {"FB2AggroManager:RemoveAggro(Inzoi.FB1EntityId())", kCode, R"(Did you mean "inzoi"?)"},
         {"require('Main')", kCode, "Main requires Main"},
         {"require('B2/Main.lua')", kCode, R"(Did you mean "Main"?)"},
         {"local self = {} self:helper()", kCode, "M.helper(self, ...)"},
         {"local self = {} self.count = self.count + 1", kCode, "Set self.count in on_begin"},
         {"print(aggro:GetTopEntry(jun).Reasons)", kCode, "holds no aggro"},
         {"print(entry.Reasons:Get(0).Value)", kCode, "counts from 1"},
         {"for _ in aggro.ActiveAggros do end", kCode, "pairs(x)"},
         {"inzoi:getB2Manager('FB2AggroManager')", kBoth, "with a dot"},
         {"error({})", kCode, "a table value"}});
}

TEST_CASE("probing for a member, and keeping one's own on a manager, is no mistake") {
  const Testbed bed({{kMain, R"(
    FB2AggroManager.count = (FB2AggroManager.count or 0) + 1
    print(FB2AggroManager.count, FB2AggroManager:GetSetting().ToTable, FB2AggroManager.Override_AddAggro, Undefined, next{[{}] = 1} ~= nil)
    return {on_click = function() end, on_tick = function() require('Later').on_tick() end})"},
                     {"lua/B2/Later.lua", "local M = {}\nfunction M.on_tick() end\nreturn M"}});
  CHECK(bed.printed() + bed.warnings() == "1 nil nil nil true");
}

TEST_CASE("code that would never run is pointed out") {
  const std::string member = "local M = {}\nfunction M.Override_RemoveAggro(manager, source) end\n";
  const auto said = [](scenario::Files files) {
    const Testbed bed(std::move(files));
    return bed.codes() + ": " + bed.warnings();
  };
  CHECK_THAT(said({{kAggroChunk, member}}),
             ContainsSubstring("B2AggroManager.lua:2: this never runs") && ContainsSubstring("return M"));
  CHECK_THAT(said({{kMain, member + "return M"}}),
             ContainsSubstring("the table that lua/B2/Systems/B2AggroManager.lua returns"));
  CHECK_THAT(said({{kMain, "function on_tick() end"}}), ContainsSubstring("Main.lua:1: this never runs"));
  CHECK_THAT(said({{kMain, "function Override_AddAggro() end"}}), ContainsSubstring("global functions"));
  CHECK_THAT(said({{kBound, member + "return M"}}), ContainsSubstring("nothing loads the file"));
  CHECK_THAT(said({{kMain, "return {on_Tick = print, on_begn = function() end}"}}),
             ContainsSubstring(R"(Did you mean "on_begin"?)"));
  CHECK_THAT(said({{kBound, "return {}"}, manifest("Manager", "FB2AggroManager")}),
             ContainsSubstring("no-such-name: lua/lua_manifest.json") && ContainsSubstring(R"(is "Aggro")"));
  CHECK_THAT(said({{"lua/B2/Guards/Bound.lua", "return {}"}, manifest("Zoi", "*")}),
             ContainsSubstring("lua-error: ") && ContainsSubstring(R"(Did you mean "Guards.Bound"?)"));
  CHECK_THAT(said({{"lua/B2/Systems/B2AgroManager.lua", member}}),
             ContainsSubstring(R"(Did you mean "FB2AggroManager"?)"));
  CHECK_THAT(said({{"lua/B2/Systems/B2SiteManager.lua", ""}}),
             Catch::Matchers::StartsWith("not-simulated: "));
  CHECK_THAT(
      said({{kAggroChunk, "local M = {}\nfunction M:Override_RemoveAggro(manager, source) end return M"}}),
      ContainsSubstring("override-arguments: ") &&
          ContainsSubstring("M.Override_RemoveAggro(manager, InSourceEntityId)"));
  CHECK(said({{kBound, member + "return M"}, manifest("Manager", "Aggro")}) ==
        "override-arguments: lua/B2/Bound.lua:2: Override_RemoveAggro declares 2 parameters, but in a bound "
        "script it is "
        "handed 3. Write: function M.Override_RemoveAggro(self, manager, InSourceEntityId)\n");
}

TEST_CASE("a flood of warnings is cut off, and hides no failure") {
  Testbed bed({{kMain, "for i = 1, 1500 do local _ = inzoi['Part' .. i] end error('last')"}});
  CHECK(bed.simulation.world().warnings().size() < 1500);
  CHECK(bed.simulation.world().warnings().back().code == "lua-error");
}

}  // namespace
}  // namespace aggroscope::test
