// A mod's life: loading a save (G22), and the client (G23).
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/analysis/verdict.hpp"
#include "lua/testbed.hpp"
#include "support/play.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* kClientMain = "lua/B1/Main.lua";
constexpr const char* kClientBound = "lua/B1/Bound.lua";
const scenario::File kBothBound{"lua/lua_manifest.json", R"({"bindings": {
  "B2": [{"type": "Zoi", "key": "ServiceNpc", "script": "Bound"}],
  "B1": [{"type": "Zoi", "key": "*", "script": "Bound"}]}})"};

void saveAndLoad(Testbed& bed) {
  bed.call("Save", R"("s")");
  bed.call("Load", R"("s")");
}

std::string reliedOnBy(const Testbed& bed) {
  std::string all;
  for (const std::string& text : analysis::reliesOn(bed.simulation)) all += text + '\n';
  return all;
}

TEST_CASE("G22: a mod has nowhere to hide its memory from a load") {
  for (const char* place :
       {"_G", "string", "math", "package.loaded", "inzoi", "inzoi.cli", "inzoi.EB2EntityType", "UE",
        "FB2AggroManager", "FB2Action_WalkToAggroChase", "FB2Entity", "require('Notes')",
        "require('Systems.B2TimeManager')", "getmetatable(_G)", "getmetatable('')"}) {
    INFO(place);
    const std::string remember =
        std::string("local p = ") + place +
        " local had = select(2, pcall(function() return p.kept end)) p.kept = true print(had)";
    Testbed bed({{kMain, remember}, {"lua/B2/Notes.lua", "return {}"}});
    saveAndLoad(bed);
    saveAndLoad(bed);
    CHECK(bed.printed() == "nil|nil|nil");
  }
}

TEST_CASE("G22: a load drops the mod's listeners, overrides and wrappers, and calls back in order") {
  Testbed bed(
      {kBothBound,
       {kMain, R"(
                 inzoi.event.on('time.hour_changed', function() print('hour') end)
                 local execute = inzoi.cli.execute
                 inzoi.cli.execute = function(line) print('wrapped') return execute(line) end)"},
       {kBound, R"(return {on_begin = function() print('begin') end, on_end = function() print('end') end,
                                   on_loadgame = function() print('loaded') end})"},
       {kClientBound, "return {}"},
       {kAggroChunk, R"(local n = 0
                 return {Override_AddAggro = function(m, ...) n = n + 1 print(n) return m:AddAggro(...) end})"}});
  bed.shove();
  saveAndLoad(bed);
  bed.shove();
  bed.call("SkipTime", "60");
  bed.step();
  bed.lua("inzoi.cli.execute('environment.get_state')");
  CHECK(bed.printed() + bed.warnings() == "begin|1|end|begin|loaded|1|hour|wrapped");
  CHECK(bed.simulation.world().scripts()->overrides().front().timesCalled == 2);
  CHECK_THAT(reliedOnBy(bed), ContainsSubstring("on_loadgame"));
}

TEST_CASE("G22: all that test code has made outlives a load, and it sees the mod's new modules") {
  Testbed bed(
      {{"sandbox/setup.lua", R"(
                 Heard = 0
                 os.time = function() return 7 end
                 local notes = require('Notes')
                 sandbox.on('AggroAdded', function() Heard = Heard + 1 print(Heard, #notes, os.time()) end)
                 sandbox.provide('household.get_members', function() return true, 'mine' end)
                 return {runs = 1})"},
       {"lua/B2/Notes.lua", "return {}"},
       {kMain,
        "table.insert(require('Notes'), 1) print((select(2, inzoi.cli.execute('household.get_members'))))"}});
  bed.lua("Before = 5 require('sandbox.setup').runs = 2 table.insert(require('Notes'), 2)");
  bed.shove();
  saveAndLoad(bed);
  bed.shove();
  CHECK(bed.printed() + bed.warnings() == "mine|1 2 7|mine|2 1 7");
  CHECK(bed.lua("return Before + require('sandbox.setup').runs") == "7");
}

TEST_CASE("G22: a load that is refused ends no script, and many loads use no more memory") {
  Testbed bed({manifest("Manager", "Aggro"), {kBound, R"(local big = ('x'):rep(1000000)
                 return {on_begin = function(self) self.big = big .. 'y' end, on_end = function() Ended = #big end,
                         Override_RemoveAggro = function(self, m, id) m:RemoveAggro(id) end})"}});
  CHECK_THROWS(bed.call("Load", R"("nothing")"));
  CHECK(bed.lua("return Ended") == "null");
  for (int load = 0; load < 5; ++load) saveAndLoad(bed);
  CHECK(bed.lua("collectgarbage() return collectgarbage('count') < 3000") + bed.warnings() == "true");
}

TEST_CASE("G22: what on_savegame returns is not known to be kept") {
  const auto codesWith = [](const std::string& result) {
    Testbed bed(
        {manifest("Zoi", "*"), {kBound, "return {on_savegame = function() return " + result + " end}"}});
    bed.call("Save", R"("s")");
    CHECK_THAT(reliedOnBy(bed), ContainsSubstring("on_savegame"));
    return bed.codes();
  };
  CHECK(codesWith("{grudge = 1}") == "game-would-refuse");
  CHECK(codesWith("{}").empty());
}

TEST_CASE("G22: rebinding finds a listener that is added again each time, and no other") {
  const auto codesOf = [](const std::string& script) {
    Testbed bed(
        {manifest("Zoi", "*"),
         {kBound,
          "local function listen() return inzoi.event.on('time.hour_changed', function() end) end return " +
              script}});
    for (const char* name : {R"("Mina")", R"("Jun")", R"("Mina")"}) {
      bed.call("RebindScripts", name);
      bed.step();
    }
    return bed.codes();
  };
  CHECK(codesOf("{on_begin = listen}") == "listener-leak");
  CHECK(codesOf("{on_tick = function(self) self.handle = self.handle or listen() end}") == "listener-leak");
  CHECK(codesOf("{on_begin = function() Handle = Handle or listen() end}").empty());
  CHECK(codesOf(R"({on_begin = function(self) self.handle = listen() end,
                    on_end = function(self) inzoi.event.off('time.hour_changed', self.handle) end})")
            .empty());
}

TEST_CASE("G22, G23: seeking restores both sides and the config store, across loads") {
  Testbed bed({{kClientMain, R"(local n = 0 return {on_tick = function() n = n + 1
                 inzoi.cli.execute('uimod.cfg_save mod_id=M section=s key=k value=' .. n) end})"},
               {kMain, "N = 0 return {on_tick = function() N = N + 1 print(N) end}"}},
              scenario::kKeyframeBudget);
  const auto picture = [&] { return bed.call("GetConfig", R"("M", "s", "k")") + bed.printed(); };
  std::vector<std::string> straight;
  for (; straight.size() < 200; bed.step()) {
    if (straight.size() % 70 == 69) saveAndLoad(bed);
    straight.push_back(picture());
  }
  CHECK(straight.back().starts_with(R"("60")"));
  for (const int step : {68, 150, 69, 3, 199, 70}) {
    bed.simulation.seek(step);
    CHECK(picture() == straight[static_cast<std::size_t>(step)]);
  }
}

TEST_CASE("G23: the two sides have globals and modules of their own") {
  const std::string main = R"(
    print(Side, inzoi.cli.mine, load('return Side')()) Side = require('Config').side inzoi.cli.mine = 1
    print(load('return Side')(), _G.Side, package.loaded.Config.side))";
  Testbed bed({{kMain, "rawset(inzoi.cli, 'mine', false)" + main},
               {kClientMain, "rawset(inzoi.cli, 'mine', rawget(inzoi.cli, 'mine') or false)" + main},
               {"sandbox/setup.lua", "require('Config')"},
               {"lua/B2/Config.lua", "return {side = 2}"},
               {"lua/B1/Config.lua", "return {side = 1}"}});
  CHECK(bed.printed() == "nil false nil|2 2 2|nil false nil|1 1 1");
  CHECK(bed.lua("return {Side, sandbox.script('B1.Config').side}") == "[2,1]");
}

TEST_CASE("G23: a message reaches the Zoi's scripts on its side, as text, and never the client's Main") {
  const auto hears = [](const std::string& who) {
    return "return {on_lua_message = function(self, owner, kind, content) print('" + who +
           "', content and owner:GetEntityId().Value, kind, type(content)) end}";
  };
  Testbed bed(
      {kBothBound, {kBound, hears("sim")}, {kClientBound, hears("client")}, {kClientMain, hears("main")}});
  bed.lua(R"(local m = inzoi.message
    m.send_to_client(3, 'a', 1) m.send_to_sim(3, 'b', 1) m.send(3, 'c', 1) m.send_to_client(inzoi.FB1EntityId(), 'd', 1))");
  CHECK(bed.printed() + bed.warnings() ==
        "client 3 a string|sim 3 b string|sim 3 c string|client 3 c string");
}

TEST_CASE("G23: what belongs to the other side fails, and says why") {
  const auto outcomeOf = [](const char* file, const std::string& code) {
    const Testbed bed({{file, "print((" + code + "))"}});
    return bed.printed() + ' ' + bed.codes();
  };
  const std::string toast = "inzoi.cli.execute('toast.show message=Hi')";
  CHECK(outcomeOf(kMain, toast) == "false game-would-refuse");
  CHECK(outcomeOf(kClientMain, toast) == "true ");
  CHECK(outcomeOf(kClientMain, "inzoi.cli.execute('autonomy.set_enable entity_id=1')") ==
        "false game-would-refuse");
  CHECK(outcomeOf(kClientMain, "inzoi.event.on('time.hour_changed', print)") == "nil game-would-refuse");
  CHECK(outcomeOf(kClientMain, "inzoi.getB2Manager") == "nil game-would-refuse");
  CHECK(outcomeOf(kClientMain, "FB2AggroManager") == "nil game-would-refuse");
  CHECK_THAT(Testbed({{kClientMain, "require('Notes')"}, {"lua/B2/Notes.lua", ""}}).warnings(),
             ContainsSubstring("belongs to the other side"));
}

TEST_CASE("G23: the store outlives a load, and takes a command of the simulation as that closes") {
  Testbed bed({{kMain, R"(return {on_end = function()
                 print(inzoi.cli.execute('uimod.cfg_save mod_id=M section=s key=k value="a b"')) end})"},
               {kClientMain, R"(print(inzoi.cli.execute('uimod.cfg_load mod_id=M section=s key=k'))
                                inzoi.cli.execute('toast.show message="Hello there"'))"}});
  saveAndLoad(bed);
  CHECK(bed.printed() + bed.warnings() ==
        R"(false uimod.cfg_load: Key not found nil|true OK nil|true OK {"value":"a b"})");
  CHECK(bed.call("CountEvents", R"({"type": "Toast", "text": "Hello there"})") == "2");
  CHECK_THAT(bed.lua("local big = ('x'):rep(9 << 20) sandbox.SetConfig('M', 's', 'k', big) "
                     "sandbox.SetConfig('M', 's', 'k', big) "
                     "return select(2, pcall(sandbox.SetConfig, 'M', 's', 'l', big))"),
             ContainsSubstring("limit of 16 MiB"));
}

TEST_CASE("G23: a scenario can leave the client out, and is then format 3") {
  const std::string rest = R"j("files": {"lua/B1/Main.lua": "error('ran')"}})j";
  CHECK(warningsOf(play("{" + rest)) == std::vector<std::string>{"lua-error"});
  const scenario::Simulation without = play(R"({"client": false, )" + rest);
  CHECK(warningsOf(without).empty());
  CHECK(*toValue(without.scenario()).find("format") == 3);
}

}  // namespace
}  // namespace aggroscope::test
