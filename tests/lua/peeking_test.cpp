// Lua that only looks, as checks, measures and watches do.
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/scenario/json.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

TEST_CASE("a check's Lua gives what the console would, and leaves the run as it was") {
  for (const char* code :
       {"return FB2AggroManager.ActiveAggros:Num()", "return FB2AggroManager.ActiveAggros",
        "local all = FB2AggroManager.ActiveAggros return {all:Find(sandbox.entity('Mina')), "
        "all:Find(sandbox.entity('Jun')) == nil}",
        "local n = 0 for id in pairs(FB2AggroManager.ActiveAggros) do n = n + id.Value end return n",
        "local all = FB2AggroManager.ActiveAggros FB2AggroManager:RemoveAggro('Mina') return all:Num()",
        "return pcall(sandbox.Destroy, 'Jun') and FB2AggroManager.ActiveAggros:Num()",
        "inzoi.cli.execute('movement.teleport entity_id=1 x=5 y=5') return "
        "sandbox.GetEntity('Mina').position",
        "Seen = 9 print(1) inzoi.message.send(1, 'a') FB2AggroManager.Override_AddAggro = function() return "
        "false end return Seen",
        "inzoi.cli.execute('uimod.cfg_save mod_id=m section=s key=k value=v') return sandbox.GetConfig('m', "
        "'s', 'k')"}) {
    INFO(code);
    Testbed bed({{kMain, "Seen = 1"}});
    bed.shove();
    bed.call("AddAggro", R"("Sora", "Jun", 20, "Threatened")");
    bed.step(3);
    const auto picture = [&] {
      return bed.call("GetStateHash") + bed.call("GetEvents") + bed.call("GetConfig", R"("m", "s", "k")") +
             scenario::toJson(
                 analysis::askLua(bed.simulation, "return {Seen, FB2AggroManager.Override_AddAggro == nil}")
                     .value);
    };
    const std::string before = picture();
    const analysis::LuaAnswer answer = analysis::askLua(bed.simulation, code);
    CHECK(picture() == before);
    CHECK(bed.shove() == "true");

    Testbed console({{kMain, "Seen = 1"}});
    console.shove();
    console.call("AddAggro", R"("Sora", "Jun", 20, "Threatened")");
    console.step(3);
    CHECK(answer.error + scenario::toJson(answer.value) == console.lua(code));
  }
}

}  // namespace
}  // namespace aggroscope::test
