// What real mods use beside the two managers: callbacks, messages, commands, stand-ins and the chase action.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

const sim::ScriptHost& hostOf(const Testbed& bed) { return *bed.simulation.world().scripts(); }

std::string findingsOf(const Testbed& bed) {
  std::string text;
  for (const sim::Warning& finding : hostOf(bed).findings())
    text += concat(finding.code, ": ", finding.text, '\n');
  return text;
}

constexpr const char* kTellsAll = R"(local M = {}
  for _, name in ipairs{'on_possessed', 'on_unpossessed', 'on_emotion_changed', 'on_lua_message', 'on_end'} do
    M[name] = function(self, ...) print(name, ...) end
  end
  return M)";

TEST_CASE("G1: the game's enums have the game's numbers") {
  Testbed bed;
  CHECK(
      bed.lua(R"(return {inzoi.EB2EntityType.Inventory, inzoi.EB2ManagerType.Aggro, inzoi.EB2ManagerType.Max,
                           inzoi.EB2ComponentType.Buff, inzoi.EB2ComponentType.CharacterStat, inzoi.EB2EntityState.Active,
                           inzoi.EB2EntityState.Ghost, inzoi.EB1AutonomyOptionType.FollowSchedule})") ==
      "[12,46,50,9,66,17,2,10]");
}

TEST_CASE("G2: a binding to a group that the game lacks works, with a warning") {
  Testbed bed({{kBound, "return {on_begin = function() print('bound') end}"}, manifest("Zoi", "Guard")});
  CHECK_THAT(findingsOf(bed), ContainsSubstring(R"(no entity has had the group "Guard")"));
  bed.call("Spawn", R"({"name": "Bora", "group": "Guard"})");
  CHECK(bed.printed() + bed.codes() + findingsOf(bed) == "boundgame-would-refuse");
}

TEST_CASE("G2: a local of a blocked name, and the allowed part of os, are not rejected") {
  const Testbed bed({{kMain, R"(
    local debug, io = {on = true}, os
    io = {}
    print(debug.on, io.x, os.clock(), ('os.exit'):len()))"},
                     {"sandbox/a.lua", "if false then io.open() end"}});
  CHECK(bed.printed() + bed.warnings() == "true nil 0.0 7");
}

TEST_CASE("G5: a Zoi's script hears of its emotion, and Main ends when the scripts do") {
  Testbed bed({{kBound, kTellsAll}, manifest("Zoi", "ServiceNpc"), {kMain, kTellsAll}});
  CHECK(hostOf(bed).idleCallbacks().size() == 9);
  bed.shove();
  for (int times = 0; times < 2; ++times) bed.call("AddAggro", R"("Sora", "Jun", 5, "AttackedByOther")");
  bed.lua("sandbox.endScripts() sandbox.endScripts() sandbox.SetPossessed('Sora', true)");
  CHECK(bed.printed() + bed.warnings() == "on_emotion_changed FB2Entity 3|on_end FB2Entity 3|on_end");
  CHECK(hostOf(bed).idleCallbacks().size() == 7);
  CHECK(Testbed({{kMain, "return {on_member_enter = print}"}}).codes() == "not-simulated");
}

TEST_CASE("G6: a message arrives whole once the call is over, unless it is for the client") {
  Testbed bed({{kBound, "return {on_lua_message = function(_, zoi, kind, text) print(zoi, kind, #text) end}"},
               manifest("Zoi", "*"),
               {kMain, kTellsAll}});
  bed.lua(R"(inzoi.message.send_to_sim(sandbox.entity('Jun'), 'long', ('x'):rep(50000))
             inzoi.message.send_to_client(2, 'shown', 'a')
             inzoi.message.send(3, 'both', 12)
             print('first'))");
  bed.call("SendLuaMessage", R"(null, "all", "b")");
  CHECK(bed.printed() + bed.warnings() ==
        "first|FB2Entity 2 long 50000|FB2Entity 3 both 2|on_lua_message all b");
  CHECK(bed.call("GetEvents", R"({"type": "LuaMessage", "to": "client"})") ==
        R"([{"step":0,"type":"LuaMessage","target":"Jun","kind":"shown","content":"a","to":"client"}])");
}

TEST_CASE("G6: messages that answer each other without end are stopped") {
  Testbed bed({{kBound, "return {on_lua_message = function() inzoi.message.send(1, 'a', '') end}"},
               manifest("Zoi", "*")});
  bed.call("SendLuaMessage", R"("Mina", "a", "")");
  CHECK(bed.codes() == "runaway-arrivals");
}

TEST_CASE("G6: a test can raise any of the game's events") {
  Testbed bed({{"sandbox/a.lua", "sandbox.provide('zoi.died', {entity_id = 4})"},
               {kMain, "inzoi.event.on('zoi.died', function(event) print(event.entity_id) end)"}});
  bed.lua("sandbox.emit('zoi.died') sandbox.emit('zoi.died', {entity_id = 2}) sandbox.emit('zoi.born')");
  CHECK(bed.printed() + bed.warnings() == "4|2");
  bed.lua("sandbox.emit('zoi.dies')");
  CHECK_THAT(bed.warnings(), ContainsSubstring(R"(Did you mean "zoi.died"?)"));
}

TEST_CASE("G7: commands about what we simulate") {
  Testbed bed;
  const auto run = [&](std::string_view line) {
    return bed.lua(
        concat("local ok, why, data = inzoi.cli.execute([[", line, "]]) return ok and (data or '') or why"));
  };
  const auto field = [&](std::string_view name, std::string_view key) {
    return bed.lua(concat("return sandbox.GetEntity('", name, "').", key));
  };
  CHECK(run("entity.get_possessed") == R"("entity.get_possessed: no character is possessed")");
  run("character.possess character_id=1");
  run("character.possess character_id=2");
  CHECK(run("entity.get_possessed") == R"("{\"entity_id\":2}")");
  CHECK(run("autonomy.set_enable enable=false") == R"("{\"entity_id\":2,\"enabled\":false}")");
  CHECK_THAT(run("autonomy.set_enable entity_id=1"), ContainsSubstring("true"));
  CHECK_THAT(run("autonomy.set_enable entity_id=9"), ContainsSubstring("there is no entity 9"));
  CHECK_THAT(run("entity.get_simulate_state entity_ids=5,9"),
             ContainsSubstring(R"(true,\"simulated\":false},{\"entity_id\":9,\"exists\":false)"));

  run("movement.teleport destination=Cafe");
  run("movement.summon entity_id=3");
  run("movement.teleport entity_id=1 destination=\"X=5 Y=-6 Z=0\"");
  CHECK(field("Jun", "position") + field("Sora", "position") + field("Mina", "position") ==
        "[0,900][100,900][5,-6]");
  CHECK_THAT(run("movement.teleport x=1e30 y=0"), ContainsSubstring("movement.teleport: "));

  bed.call("AddAggro", R"("Sora", "Mina", 5, "AttackedByOther")");
  CHECK(bed.lua(R"lua(return select(3, inzoi.cli.execute('emotion.get_current entity_id=3'))
                         :match('"emotion_type":"(%a+)"'))lua") == field("Sora", "emotion"));

  run("environment.set_time hour=7 minute=30");
  run("environment.time_skip hours=1");
  CHECK(run("environment.get_time") == R"("{\"day\":1,\"day_of_week\":1,\"hour\":8,\"minute\":30}")");
  CHECK(bed.warnings().empty());
}

TEST_CASE("G7: an entity's type and group, and the time manager") {
  Testbed bed({{kBound, "return {on_begin = function(_, time) print(time:GetTimeForTimeline()) end}"},
               manifest("Manager", "Time")});
  CHECK(bed.lua(R"(local sora, time = FB2EntityManager:FindCharacter(3), inzoi.FB2TimeManager
    return {sora:GetType(), inzoi.FB2Character.GetCharacterGroupType(sora), sora:IsSpawned(),
            FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Vehicle):Num(), time:GetDayOfWeek(),
            time.StaticGetCurrentTicks() == time:GetCurrentTime().Ticks, time.StaticGetRealElapsedTime(600000000)})") ==
        "[3,6,true,0,0,true,2]");
  CHECK(bed.printed() + bed.warnings() == "800");
}

TEST_CASE("G8: a file for a class that we lack loads, with one warning that guesses at nothing") {
  const std::string text =
      "print('ran') local M = {}\nfunction M.Override_X() end\nFB2CareerManager.Get()\nreturn M";
  std::vector<scenario::Files> mods;
  for (const char* name :
       {"Systems/B2TimelineManager", "Systems/FB2ControllerSystem", "Scripts/B2Script_Career",
        "Actions/B2Action_WalkTo", "Objects/B2Character", "Components/B2BioComponent"}) {
    mods.push_back({{concat("lua/B2/", name, ".lua"), text}});
  }
  for (const scenario::File& file :
       {manifest("Manager", "Weather"), manifest("Component", "Bio"), manifest("Household", "*")})
    mods.push_back({file, {kBound, text}});
  for (const scenario::Files& mod : mods) {
    const Testbed bed(mod);
    CHECK(bed.printed() + ' ' + bed.codes() == "ran not-simulated");
    CHECK_THAT(bed.warnings(), !ContainsSubstring("Did you mean"));
  }
}

TEST_CASE("G8: a real name is never taken for a misspelling of one of ours") {
  Testbed bed;
  bed.lua(R"(local zoi = FB2EntityManager:FindCharacter(1)
    local _ = {zoi.SetLocation, zoi.GetRotation, zoi.IsB1Spawned, zoi.RemoveEntityState, FB2TimeManager.SetTimeScale,
               FB2EntityManager.FindGameObject, inzoi.getB2Manager('FB2TimelineManager'), inzoi.FB2TimeTaskManager,
               inzoi.EB2EntitySigState, inzoi.EB2ObjectState, inzoi.FB1TimeTaskId, inzoi.event.on('emotion.changed', print)}
    for _, id in ipairs{'entity.possess', 'movement.summon_batch', 'emotion.set'} do inzoi.cli.execute(id) end)");
  CHECK(bed.simulation.world().warnings().size() == 15);
  CHECK_THAT(bed.warnings(), !ContainsSubstring("Did you mean"));
}

TEST_CASE("G9: a test can stand in for anything, and what was used is listed") {
  const Testbed bed({{"sandbox/a.lua", R"(
    sandbox.provide('FB2Character', {GetAge = function(zoi) return 20 + zoi:GetEntityId().Value end})
    sandbox.provide('FB2StatComponent', {n = 0, Add = function(self) self.n = self.n + 1 return self.n end})
    sandbox.provide('FB2TimeManager', {hour = 0, GetHour = function(self) self.hour = self.hour + 1 return self.hour end})
    sandbox.provide('EB1GenderType', {Female = 2})
    sandbox.provide('UE', {FRotator = function() return 'turn' end})
    sandbox.provide('money.add', function(args) return true, args.to, {total = args.n + 1} end)
    sandbox.provide('FB2SiteManager', {}))"},
                     {kMain, R"(
    local zois, kind = FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character), inzoi.EB2ComponentType.Stat
    zois[1]:GetComponent(kind):Add()
    print(zois[2]:GetAge(), zois[1]:GetComponent(kind):Add(), inzoi.FB2StatComponent.Add(zois[2]:GetComponent(kind)))
    print(FB2TimeManager:GetHour(), FB2TimeManager:GetHour(), FB2TimeManager:GetMinute())
    print(inzoi.EB1GenderType.Female, UE.FRotator(), inzoi.cli.execute('money.add n=4 to="a b"')))"}});
  CHECK(bed.printed() + bed.warnings() == R"(22 2 1|1 2 0|2 turn true a b {"total":5})");
  std::string used;
  for (const std::string& standIn : hostOf(bed).standInsUsed()) used += standIn + '\n';
  CHECK_THAT(used, ContainsSubstring("FB2Character.GetAge") &&
                       ContainsSubstring("money.add, whose name is unchecked\n") &&
                       ContainsSubstring("FB2StatComponent\n") && !ContainsSubstring("FB2SiteManager"));
}

TEST_CASE("G12: only an override that can call the old one is a chain") {
  const auto codesOf = [](std::string_view second) {
    return Testbed({{kMain, concat("FB2AggroManager.Override_RemoveAggro = function(e) end\n", second)}})
        .codes();
  };
  const std::string assign = "\nFB2AggroManager.Override_RemoveAggro = function(e) ";
  CHECK(codesOf("Old = {f = FB2AggroManager.Override_RemoveAggro}" + assign + "Old.f(e) end").empty());
  CHECK(codesOf("local old = FB2AggroManager.Override_RemoveAggro" + assign + "print(e) end") ==
        "override-shadowed");
}

TEST_CASE("G13: each way for a chase to end has its hook, and a switch has none") {
  Testbed bed({{"lua/B2/Actions/B2Action_WalkToAggroChase.lua", R"(local M = {}
    function M.Override_OnTick(action, seconds, now, minutes)
      action:OnTick(seconds, now, minutes)
      action.ticks = (action.ticks or 0) + 1
      assert(seconds * 30 == 1 and minutes * 60 == 1 and action.LastPathRefreshTicks <= now.Ticks)
    end
    for _, name in ipairs{'OnFinish', 'OnPaused', 'OnCanceled'} do
      M['Override_' .. name] = function(action)
        action[name](action)
        print(name, action.SelfEntityId, action.TargetEntityId, action.LastTargetLocation.Y, action.ticks)
      end
    end
    return M)"}});
  bed.shove();
  bed.step(5);
  bed.call("AddAggro", R"("Mina", "Sora", 90, "AttackedByOther")");
  bed.step(5);
  bed.call("PlayHitReaction", R"("Mina", 3)");
  bed.step(6);
  bed.call("WalkTo", R"("Mina", [0, 0])");
  bed.call("AddAggro", R"("Mina", "Sora", 1, "AttackedByOther")");
  bed.step(2);
  bed.call("NotifyChaseArrived", R"("Mina", "Sora")");
  CHECK(bed.printed() + bed.warnings() ==
        "OnPaused 1 3 400.0 10|OnCanceled 1 3 400.0 3|OnFinish 1 3 400.0 2");
  CHECK(hostOf(bed).overrides().front().timesCalled == 15);
}

TEST_CASE("two mods that assign one global, and a reason that no row has, are findings") {
  Testbed bed({{kMain, "Own = 1 Own = 2\nlocal function later() Shared = 1 end"},
               {"mods/b/lua/lua_manifest.json", "{}"},
               {"mods/b/lua/B2/Main.lua", "local Own = 3 print(Shared)\n_G.Shared = 2"}});
  bed.lua(
      "FB2AggroManager:DecreaseAggroByReason('Mina', 'ItemStolen', 1) FB2AggroManager:AddAggro(1, 2, 3, "
      "'ItemStolne')");
  CHECK(
      findingsOf(bed) ==
      "global-clash: mods/b/lua/B2/Main.lua:2: this assigns the global Shared, which another mod assigns at "
      "lua/B2/Main.lua:2.\ndangling-id: RunLua:1: AddAggro is given the reason \"ItemStolne\", which no row "
      "of "
      "Aggro has. Did you mean \"ItemStolen\"?\n");
  CHECK(bed.warnings().empty());
}

}  // namespace
}  // namespace aggroscope::test
