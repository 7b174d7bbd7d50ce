#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Point {
  std::string_view name;
  std::string_view parameters;  ///< As the override declares them.
  std::string_view arguments;   ///< In JSON.
  std::string_view seen;        ///< As the override prints them.
  std::string_view result = "null";
};

const std::vector<Point> kAggroPoints{
    {"AddAggro", "a, b, c, d", R"("Sora", "Jun", 5, "ItemStolen")", "3 2 5 ItemStolen", "true"},
    {"DecreaseAggroByReason", "a, b, c", R"("Mina", "AttackedByOther", 5)", "1 AttackedByOther 5"},
    {"DecreaseAggroByTargetReason", "a, b, c, d", R"("Mina", "Jun", "AttackedByOther", 5)",
     "1 2 AttackedByOther 5"},
    {"HasActiveAggro", "a", R"("Mina")", "1", "true"},
    {"HasActiveChaseAggro", "a", R"("Jun")", "2", "false"},
    {"NotifyChaseAbortedByUser", "a", R"("Mina")", "1"},
    {"NotifyChaseArrived", "a, b", R"("Mina", "Jun")", "1 2"},
    {"NotifyChaseFinished", "a", R"("Mina")", "1"},
    {"OnEntityRemoved", "a", R"("Jun")", "2"},
    {"RemoveAggro", "a", R"("Mina")", "1"},
    {"RemoveAggroForTarget", "a, b", R"("Mina", "Jun")", "1 2"}};

const std::vector<Point> kPseudoPoints{{"ClearTickDisableStateOnAllEntitiesDestroy", "", "", ""},
                                       {"DisableB2TickForSLOD2Entities", "", "", "", "0"},
                                       {"OnEntitySimulationLevelChanged_ForTickDisable", "a, b, c",
                                        R"("Mina", "SLOD0", "SLOD2")", "FB2Entity 1 1 3"},
                                       {"ReapplyB2TickForTrackedAfterSave", "", "", ""},
                                       {"StaticUnregisterTimelineSimulateOnlyTask", "a", R"("Yuna")", "5"},
                                       {"TemporarilyRestoreB2TickForSave", "", "", ""}};

std::string listOf(std::string_view first, std::string_view rest) {
  return concat(first, first.empty() || rest.empty() ? "" : ", ", rest);
}

/// A file that shows what an override is handed and passes it on, with `prefix` before the listed parameters.
std::string forwarding(const Point& point, std::string_view manager, std::string_view table,
                       std::string_view prefix) {
  return concat("local M = {}\n", table, ".Override_", point.name, " = function(",
                listOf(prefix, point.parameters), ")\n",
                prefix.ends_with("manager") ? concat("assert(manager == ", manager, ")\n") : "",
                prefix == "self" ? concat("assert(self == ", manager, ")\n") : "",
                prefix == "self, manager" ? "assert(type(self) == 'table' and self ~= M)\n" : "", "print(",
                listOf("'got'", point.parameters), ")\n", "return ", manager, ':', point.name, '(',
                point.parameters, ")\nend\nreturn M");
}

std::string hashAfter(Testbed& bed, const Point& point) {
  bed.shove();
  bed.call("DisableB2TickForSLOD2Entities");
  bed.step();
  CHECK(bed.call(point.name, point.arguments) == point.result);
  return bed.call("GetStateHash");
}

void checkEachForm(const Point& point, std::string_view manager, const char* chunk, std::string_view key) {
  Testbed plain;
  const std::string expected = hashAfter(plain, point);
  const std::vector<scenario::Files> forms{
      {{kMain, forwarding(point, manager, manager, "")}},
      {{kMain, forwarding(point, manager, manager, "self")}},
      {{kMain, forwarding(point, manager, manager, "manager")}},
      {{chunk, forwarding(point, manager, "M", point.name.starts_with("Static") ? "" : "manager")}},
      {{kBound, forwarding(point, manager, "M", "self, manager")}, manifest("Manager", key)}};
  for (const scenario::Files& files : forms) {
    Testbed bed(files);
    INFO(files[0].text);
    CHECK(hashAfter(bed, point) == expected);
    CHECK_THAT(bed.printed(), Catch::Matchers::EndsWith(std::string(trim(concat("got ", point.seen)))));
    CHECK(bed.warnings().empty());
  }
}

TEST_CASE("each of the 17 points takes each form, and forwarding changes nothing") {
  CHECK(kAggroPoints.size() + kPseudoPoints.size() == 17);
  for (const Point& point : kAggroPoints) checkEachForm(point, "FB2AggroManager", kAggroChunk, "Aggro");
  for (const Point& point : kPseudoPoints) {
    checkEachForm(point, "FB2PseudoSimulationManager", kPseudoChunk, "PseudoSimulation");
  }
}

TEST_CASE("L5: an override replaces the native body and gives the result") {
  Testbed bed({{kMain, "FB2AggroManager.Override_AddAggro = function(...) return false end"}});
  CHECK(bed.shove() == "false");
  CHECK(bed.call("HasActiveAggro", R"("Mina")") == "false");
  CHECK(bed.lua("return type(FB2AggroManager.Override_AddAggro)") == R"("function")");

  bed.lua("FB2AggroManager.Override_AddAggro = nil");
  CHECK(bed.shove() == "true");
  CHECK(bed.call("CountEvents", R"({"type": "OverrideCalled"})") == "1");
  CHECK(bed.simulation.world().scripts()->overrides().empty());
}

TEST_CASE("L6: calls from Lua and from the world go through the override") {
  Testbed bed({{kMain, R"(
    function FB2AggroManager:Override_RemoveAggro(source) print('remove', source) end
    function FB2AggroManager:Override_OnEntityRemoved(id) print('gone', FB2EntityManager:FindCharacter(id):GetEntityId()) self:OnEntityRemoved(id) end)"}});
  bed.lua("FB2AggroManager:RemoveAggro(sandbox.entity('Jun'))");
  bed.call("Destroy", R"("Sora")");
  CHECK(bed.printed() == "remove 2|gone 3");
}

TEST_CASE("L7: an error gives its line and a traceback, once, and the native body runs") {
  Testbed bed({{kMain, R"(local n = 0
    local function helper() n = n + 1; error('broken ' .. n) end
    FB2AggroManager.Override_AddAggro = function(...) helper() end)"}});
  CHECK(bed.shove() == "true");
  CHECK(bed.shove() == "true");
  CHECK(bed.lua("return FB2AggroManager:GetTopEntry('Mina').Total") == "100");
  CHECK(bed.warnings() ==
        "lua/B2/Main.lua:2: Override_AddAggro failed: broken 1\nstack traceback:\n"
        "  lua/B2/Main.lua:2: in function 'helper'\n  lua/B2/Main.lua:3: in the function at line 3\n");
  CHECK(bed.simulation.world().warnings()[0].file == kMain);
  CHECK(bed.simulation.world().warnings()[0].line == 2);
}

TEST_CASE("L7: without a good result it is the native body's, else false or 0") {
  Testbed bed({{kMain, R"(
    FB2AggroManager.Override_AddAggro = function(...) FB2AggroManager:AddAggro(...) end
    FB2AggroManager.Override_HasActiveAggro = function() return 1 end
    FB2PseudoSimulationManager.Override_DisableB2TickForSLOD2Entities = function() return 1.5 end)"}});
  CHECK(bed.shove() == "true");
  CHECK(bed.call("HasActiveAggro", R"("Mina")") == "false");
  CHECK(bed.call("DisableB2TickForSLOD2Entities") == "0");
  CHECK(bed.codes() == "override-result override-result override-result");
  CHECK_THAT(
      bed.warnings(),
      ContainsSubstring("Main.lua:2: Override_AddAggro must return true or false, but returned nothing"));
}

TEST_CASE("L8: the last override loaded wins") {
  const auto file = [](std::string_view table, std::string_view word) {
    return concat("local M = {}\nfunction ", table, ".Override_RemoveAggro(...) print('", word,
                  "') end\nreturn M");
  };
  Testbed bed({{kMain, file("FB2AggroManager", "global")},
               {kAggroChunk, file("M", "chunk")},
               {kBound, file("M", "binding")},
               manifest("Manager", "Aggro")});
  bed.call("RemoveAggro", R"("Mina")");
  CHECK(bed.printed() == "binding");
  CHECK(bed.codes() == "override-shadowed override-shadowed");
  CHECK_THAT(
      bed.warnings(),
      ContainsSubstring("Bound.lua:2: this Override_RemoveAggro replaces the one at lua/B2/Main.lua:2"));

  const auto inForce = bed.simulation.world().scripts()->overrides();
  REQUIRE(inForce.size() == 1);
  CHECK(concat(inForce[0].form, ' ', inForce[0].file, ':', inForce[0].line) == "binding lua/B2/Bound.lua:2");
}

TEST_CASE("an override may take itself off or put another in its place") {
  Testbed bed({{kMain, R"(
    local function second() print('second') FB2AggroManager.Override_RemoveAggro = nil collectgarbage() end
    FB2AggroManager.Override_RemoveAggro = function()
      FB2AggroManager.Override_RemoveAggro = nil
      FB2AggroManager.Override_RemoveAggro = second
      print('first')
    end)"}});
  for (int time = 0; time < 3; ++time) bed.call("RemoveAggro", R"("Mina")");
  CHECK(bed.printed() == "first|second");
  CHECK(bed.warnings().empty());
}

}  // namespace
}  // namespace aggroscope::test
