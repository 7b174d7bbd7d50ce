// Stand-ins that do more than answer a call, and the parts of the game that mods reach them through.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* kSetup = "sandbox/setup.lua";

scenario::File manifestWith(std::string_view binding) {
  return {"lua/lua_manifest.json", concat(R"({"bindings": {"B2": [)", binding, "]}}")};
}

TEST_CASE("L1: a module's name may have B2. in front, in a binding and in require") {
  const Testbed bed(
      {manifestWith(R"({"type": "Zoi", "key": "ServiceNpc", "script": "B2.Bound"},
                                     {"type": "Manager", "key": "Aggro", "script": "B2.B2.Inner"})"),
       {kBound, "return {on_begin = function() print(require('B2.Data') == require('Data')) end}"},
       {"lua/B2/B2/Inner.lua", "return {on_begin = function() print('inner') end}"},
       {"lua/B2/Data.lua", "return {}"}});
  CHECK(bed.printed() + bed.warnings() == "true|inner");

  const Testbed foreign({manifestWith(R"({"type": "Household", "key": "*", "script": "B2.Bound"})"),
                         {kBound, "local M = {}\nfunction M.on_begin() end\nprint('ran') return M"}});
  CHECK(foreign.printed() + ' ' + foreign.codes() == "ran not-simulated");
}

TEST_CASE("G9: a script that is bound to a component runs for every Zoi once the component has a stand-in") {
  const scenario::File script{kBound, R"(local M = {}
    function M.on_begin(self, stat) stat:Add() Count = (Count or 0) + 1 end
    function M.on_tick(self, stat, dt) self.seconds = (self.seconds or 0) + dt end
    function M.on_possessed() print('possessed') end
    function M.on_end(self, stat) print('end', stat:GetOwnerEntityId()) end
    function M.on_lua_message(self, stat, kind)
      local zoi = FB2EntityManager:FindCharacter(stat:GetOwnerEntityId())
      print(kind, stat:Add(), stat == zoi:GetComponent(inzoi.EB2ComponentType.Stat), math.floor(self.seconds * 30 + 0.5))
    end
    return M)"};
  const scenario::File bindings = manifestWith(R"({"type": "Component", "key": "Stat", "script": "Bound"},
                                                  {"type": "Zoi", "key": "ServiceNpc", "script": "Other"})");
  const scenario::File other{"lua/B2/Other.lua", "return {}"};
  Testbed bed({script, bindings, other, {kSetup, R"(
    sandbox.provide('FB2StatComponent', {Add = function(self) self.n = (self.n or 0) + 1 return self.n end}))"}});
  bed.step(3);
  bed.call("SendLuaMessage", R"("Sora", "hello", "")");
  bed.call("SetPossessed", R"("Sora", true)");
  bed.call("Destroy", R"("Jun")");
  CHECK(bed.printed() + bed.warnings() == "hello 2 true 3|end 2");
  CHECK(bed.lua("return Count") == "5");

  Testbed without({script, bindings, other});
  CHECK(without.lua("return Count") + ' ' + without.codes() == "null not-simulated");
  CHECK_THAT(without.warnings(), ContainsSubstring(R"(sandbox.provide("FB2StatComponent")"));
}

TEST_CASE("G9: each Zoi has its own value of a property that has a stand-in") {
  const Testbed bed(
      {{kSetup, "sandbox.provide('FB2Character', {Option = {Toggle = {bOn = true}}, Age = 20})"}, {kMain, R"(
    local function zoi(index) return FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)[index] end
    local option = zoi(1).Option
    option.Toggle.bOn = false
    zoi(1).Option, zoi(2).Age = option, 30
    print(zoi(1).Option.Toggle.bOn, zoi(2).Option.Toggle.bOn, zoi(1).Age, zoi(2).Age))"}});
  CHECK(bed.printed() + bed.warnings() == "false true 20 30");
}

TEST_CASE("G8: changing a Zoi's property is not simulated, and giving it a field of one's own is an error") {
  const auto codesOf = [](std::string_view field) {
    return Testbed({{kMain, concat("FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)[1].",
                                   field, " = 1")}})
        .codes();
  };
  CHECK(codesOf("AutonomyOption") == "not-simulated");
  CHECK(codesOf("bHidden") == "not-simulated");
  CHECK(codesOf("bonus") == "lua-error");
  CHECK(codesOf("GetLocation") == "lua-error");
}

TEST_CASE("G9: a later stand-in keeps the members that it lacks of the earlier ones") {
  const Testbed bed({{kSetup, R"(
    for _, name in ipairs{'FB2Entity', 'FB2BioComponent', 'FB2SiteManager', 'EB1GenderType'} do
      sandbox.provide(name, {A = 1, B = 1})
      sandbox.provide(name, {B = 2})
      sandbox.provide(name, {C = 3})
    end)"},
                     {kMain, R"(
    local zoi = FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)[1]
    for _, part in ipairs{zoi, zoi:GetComponent(inzoi.EB2ComponentType.Bio), inzoi.FB2SiteManager, inzoi.EB1GenderType} do
      print(part.A .. part.B .. part.C)
    end)"}});
  CHECK(bed.printed() + bed.warnings() == "123|123|123|123");
}

TEST_CASE("G9: pcall does not hide a method that a component's stand-in lacks") {
  const Testbed bed(
      {{kSetup, "sandbox.provide('FB2BioComponent', {IsOld = function(self) return self.Age end})"},
       {kMain, R"(
    local bio = FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)[1]:GetComponent(inzoi.EB2ComponentType.Bio)
    print(bio:IsOld(), bio.mine, (pcall(function() return bio:GetAge() end))))"}});
  CHECK(bed.printed() + ' ' + bed.codes() == "nil nil false not-simulated");
  CHECK_THAT(bed.warnings(), ContainsSubstring(R"(sandbox.provide("FB2BioComponent", { GetAge = ... }))"));
}

TEST_CASE("G9: the stand-in for anything answers for a member that another stand-in lacks") {
  const Testbed bed({{kSetup, R"(
    sandbox.provide('*', function(name, member) return name .. '/' .. member end)
    sandbox.provide('FB2SiteManager', {})
    sandbox.provide('FB2TimeManager', {}))"},
                     {kMain, "print(inzoi.FB2SiteManager.Sites, FB2TimeManager:GetHour())"}});
  CHECK(bed.printed() + bed.warnings() == "FB2SiteManager/Sites 8");
}

TEST_CASE("G7: a stand-in does not hide that a command is a cheat, or the client's") {
  const auto warningsOf = [](std::string_view id) {
    return Testbed({{kSetup, concat("sandbox.provide('", id, "', function() return true end)")},
                    {kMain, concat("assert(inzoi.cli.execute('", id, "'))")}})
        .warnings();
  };
  CHECK_THAT(warningsOf("buff.add"), ContainsSubstring("buff.add is a cheat"));
  CHECK_THAT(warningsOf("toast.show"), ContainsSubstring("toast.show is a command of the client"));
  CHECK(warningsOf("household.get_members") + warningsOf("weather.list") == std::string());
  CHECK_THAT(Testbed({{kMain, "assert(inzoi.cli.execute('environment.get_time'))"}}).warnings(),
             ContainsSubstring("Write environment.get_state."));
}

TEST_CASE("G7: inzoi.entity tells who is there and who is possessed") {
  Testbed bed;
  bed.call("SetPossessed", R"("Jun", true)");
  bed.call("Destroy", R"("Sora")");
  CHECK(bed.lua(R"(local entity = inzoi.entity
    return {entity.exists(1), entity.exists(3), entity.is_character(99), entity.is_possessed(1),
            entity.is_possessed(sandbox.entity('Jun')), entity.is_possessed(-1)})") +
            bed.warnings() ==
        "[true,false,false,false,true,false]");
  bed.lua("return inzoi.entity.is_food");
  CHECK(bed.codes() == "not-simulated");
}

}  // namespace
}  // namespace aggroscope::test
