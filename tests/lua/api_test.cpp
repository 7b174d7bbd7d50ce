#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// Runs `code` as game code after Mina has taken aggro on Jun, and gives what it printed and any warnings.
std::string run(std::string_view code) {
  const Testbed bed({{kMain, concat(R"(
    local function id(number) local made = inzoi.FB1EntityId() made.Value = number return made end
    local aggro, pseudo = FB2AggroManager, FB2PseudoSimulationManager
    local entities = inzoi.getB2Manager('FB2EntityManager')
    local mina, jun = id(1), id(2)
    aggro:AddAggro(mina, jun, 50, 'AttackedByOther')
  )",
                                    code)}});
  return bed.printed() + bed.warnings();
}

TEST_CASE("L10: every way to a manager leads to the same one") {
  CHECK(run(R"(print(aggro == inzoi.getB2Manager('FB2AggroManager'), aggro == inzoi.FB2AggroManager.Get(),
                     aggro == require('Systems.B2AggroManager'), pseudo == require('Systems.B2PseudoSimulationManager'),
                     INZOI == inzoi, inzoi.FB2AggroManager.HasActiveAggro(aggro, mina)))") ==
        "true true true true true true");
  CHECK(run("require('Systems.B2SiteManager') require('Objects.B2Zoi') require('Components.B2Bio') "
            "print('ok')") == "ok");
}

TEST_CASE("L10: every function and property of the table of calls is there") {
  for (const sim::Call& call : sim::calls()) {
    const std::string_view owner = call.group == sim::CallGroup::World ? "sandbox" : sim::nameOf(call.group);
    CHECK(run(concat("print(type(", owner, '.', call.name, "))")) == "function");
  }
  CHECK(sim::properties().size() == 12);
  Testbed bed;
  bed.shove();
  bed.call("SetTickEnabled", R"("Hana", true)");
  bed.call("DisableB2TickForSLOD2Entities");
  bed.step(5);
  for (const sim::Property& property : sim::properties()) {
    INFO(property.name);
    CHECK(bed.lua(concat("return pcall(function() assert(", sim::nameOf(property.group), '.', property.name,
                         " ~= nil) end)")) == "true");
  }
  CHECK(bed.lua("return FB2PseudoSimulationManager.TickDisabledByCommand") == R"({"Hana":true})");
  CHECK(bed.lua("return FB2AggroManager.ActiveAggros") == bed.call("GetProperty", R"("ActiveAggros")"));
}

TEST_CASE("L11: ids compare by number, print as it, and are each a new object") {
  CHECK(run("print(inzoi.FB1EntityId(), aggro:GetTopTarget(mina) == jun, mina == jun, "
            "aggro:GetTopTarget(jun).Value, type(jun))") == "-1 true false -1 userdata");
  CHECK(run("local e = aggro:GetTopEntry(mina) print(({[e.TargetEntityId] = 1})[e.TargetEntityId])") ==
        "nil");
  CHECK(
      run("print(aggro:AddAggro(id(99), inzoi.FB1EntityId(), 1, 'ItemStolen'), aggro:GetTopEntry(id(99)))") ==
      "false nil");
}

TEST_CASE("L11: a request context registers a task, which the map finds by its key") {
  CHECK(run(R"(
    local request = inzoi.FB2TimelineSimulateOnlyRequestContext()
    request.EntityId.Value, request.Type, request.TriggerTicks = 5, 2, 77
    inzoi.FB2PseudoSimulationManager.StaticRegisterTimelineSimulateOnlyTask(request)
    local tasks = pseudo.TaskListMap
    for key, task in pairs(tasks) do print(key.EntityId, key.Type, task.TriggerTicks == tasks:Find(key).TriggerTicks) end
    print(tasks:Find(pseudo.TaskKeyLookupList[2]).TriggerTicks, tasks:Find(inzoi.FB2TimelineSimulateOnlyTaskKey()))
  )") == "5 1 true|5 2 true|77 nil");
}

TEST_CASE("L12: arrays") {
  CHECK(run(R"(
    aggro:AddAggro(mina, id(3), 5.9, 'itemstolen')
    local list = aggro:GetEntries(mina)
    print(type(list), list:Num(), list:Length(), list:Get(2).TargetEntityId, list[1].TargetEntityId, list[0], list[3], #list:ToTable())
    for i, entry in ipairs(list) do print(i, entry.Reasons[1].Reason, entry.Reasons[1].Value) end
    for i, entry in pairs(list) do print(i, entry.bArrivalFired) end
  )") == "userdata 2 2 3 2 nil nil 2|1 AttackedByOther 50|2 ItemStolen 5|1 false|2 false");
}

TEST_CASE("L12: maps") {
  CHECK(run(R"(
    aggro:AddAggro(id(3), jun, 5, 'ItemStolen')
    local map = aggro.ActiveAggros
    print(map:Num(), map:Find(id(3)).Entries:Num(), map:Find(jun), map:Keys()[2], map:Values():Num(), type(map:ToTable()))
    for source, state in pairs(map) do print(source, state.TopEntryIndexCache) end
  )") == "2 1 nil 3 2 table|1 0|3 0");
}

TEST_CASE("L12: enums, names, out-parameters, settings and vectors") {
  CHECK(run("print(inzoi.EB1SimulationLevel.SLOD2, inzoi.EB1AggroDisposition.Friendly, "
            "aggro:GetTopReason(jun))") == "3 2 None");
  CHECK(run("pseudo:DisableB2TickForSLOD2Entities() print(pseudo:RestoreB2TickForDisabledEntities())") ==
        "1 0 0");
  CHECK(run("print(aggro:GetSetting().MaxAggro, select('#', aggro:RemoveAggro(jun)))") == "300 0");
  CHECK(run("local v = UE.FVector(1, 2, 3) v.Z = 0 print(v.X, v.Y, v.Z, v == UE.FVector(1, 2, 0))") ==
        "1.0 2.0 0.0 true");
}

TEST_CASE("L12: a copy outlives what it was taken from") {
  CHECK(run("local entry = aggro:GetTopEntry(mina) aggro:RemoveAggro(mina) collectgarbage() "
            "print(entry.Reasons[1].Value)") == "50");
}

TEST_CASE("L13: entities and time") {
  CHECK(run(R"(
    local zoi = entities:FindCharacter(jun)
    zoi:SetSimulationLevel(inzoi.EB1SimulationLevel.SLOD1)
    zoi:SetTickEnabled(false)
    print(zoi:GetEntityId(), zoi:GetLocation().X, zoi:GetSimulationLOD(), zoi:IsTickEnabledRaw(), zoi == entities:GetAllEntities(inzoi.EB2EntityType.Character)[2])
    local parked = entities:FindCharacter(id(5))
    print(parked:IsTickEnabled(), parked:IsTickEnabledRaw(), entities:FindCharacter(id(6)), entities:GetAllEntities(inzoi.EB2EntityType.Character):Num())
  )") == "2 1000.0 2 false true|false true nil 5");

  Testbed bed;
  bed.call("SkipTime", "1505");
  CHECK(bed.lua("local t = inzoi.getB2Manager('FB2TimeManager') return {t:GetDay(), t:GetHour(), "
                "t:GetMinute(), t:GetCurrentTicks()}") == "[1,9,5,1191000000000]");
  CHECK(
      bed.lua(
          "local zoi = FB2EntityManager:FindCharacter(2) sandbox.Destroy('Jun') return zoi:GetLocation()") ==
      "null");
  CHECK_THAT(bed.warnings(), ContainsSubstring(R"(the entity "Jun" has been destroyed)"));
}

TEST_CASE("L14: the game's events") {
  Testbed bed({{kMain, R"(
    local once
    once = inzoi.event.on('time.hour_changed', function(e) print('hour', e.hour, inzoi.event.off('time.hour_changed', once)) end)
    inzoi.event.on('time.day_changed', function(e) print('day', e.day_of_week) end)
    inzoi.event.on('interaction.started', function(e) print(e.entity_id + 0, e.target_entity_id, e.interaction_bag_id) end))"}});
  bed.shove();
  bed.step(120);
  bed.call("SkipTime", "57");
  bed.step(59);
  CHECK(bed.printed() == "1 2 Attack");
  bed.step();
  bed.call("SkipTime", "1440");
  bed.step();
  CHECK(bed.printed() == "1 2 Attack|hour 9 true|day 1");
  CHECK(bed.warnings().empty());
}

TEST_CASE("L15: sandbox has the world's calls, names, events and stand-ins") {
  Testbed bed(
      {{"sandbox/setup.lua", R"(
    sandbox.provide('FB2SiteManager', {Count = function() return 7 end})
    sandbox.on('AggroAdded', function(e) print(e.type, sandbox.name(e.source), e.value) end)
    local bora = sandbox.Spawn{name = 'Bora', position = {5, 6}}
    sandbox.Teleport(bora, UE.FVector(7, 8, 0))
    local record = sandbox.GetEntity('Bora')
    print(bora == sandbox.entity('bora'), record.position.X, record.level, record.action,
          sandbox.CountEvents{type = 'Spawned', source = bora}, #sandbox.GetEvents{} > 0))"},
       {kMain,
        R"(print(inzoi.getB2Manager('FB2SiteManager'):Count(), inzoi.FB2SiteManager.Get():Count()))"}});
  bed.lua(
      "FB2AggroManager.AddAggro('Mina', 2, 9, 'ItemStolen') print('first', #FB2AggroManager:GetEntries(1))");
  CHECK(bed.printed() == "true 7.0 1 None 1 true|7 7|first 1|AggroAdded Mina 9");
  CHECK(bed.warnings().empty());
}

TEST_CASE("RunLua gives its first result as JSON would have it") {
  Testbed bed;
  CHECK(bed.lua("return {1, 2.5, 'x', {b = true, a = {}}, sandbox.entity('Jun'), UE.FVector(1, 2, 0)}, 2") ==
        R"([1,2.5,"x",{"a":[],"b":true},"Jun",[1,2]])");
  CHECK(bed.lua("return {[1] = 'a', [3] = 'c'}") == R"({"1":"a","3":"c"})");
  CHECK(bed.lua("kept = 4") == "null");
  CHECK(bed.lua("return kept") == "4");
  CHECK(bed.warnings().empty());
  CHECK(bed.lua("local t = {} t[1] = t return t") == "null");
  CHECK(bed.lua("sandbox.Save('a') sandbox.Load('a')") == "null");
  CHECK(bed.lua("return 1 +") == "null");
  CHECK(bed.lua("return 1 +") == "null");
  CHECK(bed.codes() == "lua-error lua-error lua-error lua-error");
}

}  // namespace
}  // namespace aggroscope::test
