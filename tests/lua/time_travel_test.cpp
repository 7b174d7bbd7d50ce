#include <catch2/catch_test_macros.hpp>
#include <random>

#include "lua/testbed.hpp"

namespace aggroscope::test {
namespace {

/// State of every kind: upvalues, a suspended coroutine, a weak table, random numbers, and registrations that
/// come and go.
constexpr const char* kBusy = R"(
  local aggro = FB2AggroManager
  local counter = coroutine.wrap(function() for i = 1, math.huge do coroutine.yield(i) end end)
  local weak, kept, handle = setmetatable({}, {__mode = 'v'}), {}, nil
  local function double(source, target, value, reason) return aggro:AddAggro(source, target, value * 2, reason) end
  return {on_tick = function(self)
    local n = counter()
    weak[n], kept[n % 20] = {}, ('x'):rep(math.random(3000))
    if n % 50 == 10 then
      aggro.Override_AddAggro = double
      handle = inzoi.event.on('interaction.started', function(e) print('met', e.entity_id) end)
    elseif n % 50 == 40 then
      aggro.Override_AddAggro = nil
      inzoi.event.off('interaction.started', handle)
    end
    if n % 9 == 0 then
      local zois = FB2EntityManager:GetAllEntities(inzoi.EB2EntityType.Character)
      aggro:AddAggro(zois[math.random(3)]:GetEntityId(), zois[math.random(3)]:GetEntityId(), #kept[n % 20] % 30, 'Threatened')
      print(n, tostring({}), collectgarbage('count'))
    end
  end}
)";

std::string pictureOf(Testbed& bed) { return bed.call("GetStateHash") + bed.printed() + bed.warnings(); }

void checkSeeks(Testbed& bed, const std::vector<std::string>& straight) {
  std::mt19937 random(3);
  for (int seek = 0; seek < 40; ++seek) {
    const std::size_t step = random() % straight.size();
    bed.simulation.seek(static_cast<std::int32_t>(step));
    INFO("step " << step);
    REQUIRE(pictureOf(bed) == straight[step]);
  }
}

TEST_CASE("W15: seeking in any order restores Lua") {
  Testbed bed({{kMain, kBusy}}, scenario::kKeyframeBudget);
  std::vector<std::string> straight;
  for (; straight.size() < 400; bed.step()) straight.push_back(pictureOf(bed));
  REQUIRE(bed.warnings().empty());
  REQUIRE(bed.printed().find("met") != std::string::npos);
  checkSeeks(bed, straight);
}

TEST_CASE("Lua starts only when there is some, and a seek may cross that moment both ways") {
  Testbed bed({}, scenario::kKeyframeBudget);
  std::vector<std::string> straight;
  for (; straight.size() < 400; bed.step()) {
    if (straight.size() == 199) CHECK(bed.simulation.world().scripts()->snapshot() == nullptr);
    if (straight.size() >= 200 && straight.size() % 50 == 0)
      bed.lua("n = (n or 0) + 1 print(n, math.random(1000))");
    straight.push_back(pictureOf(bed));
  }
  CHECK(bed.simulation.world().scripts()->snapshot()->bytes() < 100'000);
  checkSeeks(bed, straight);
}

TEST_CASE("W15: a seek may cross the moment at which Lua outgrows its first arena") {
  Testbed bed({{kMain, R"(
    local kept = {}
    return {on_tick = function()
      kept[#kept + 1] = ('x'):rep(20000) .. #kept
      print(#kept, kept[#kept // 2 + 1]:sub(-3))
    end})"}},
              scenario::kKeyframeBudget);
  std::vector<std::string> straight;
  for (; straight.size() < 200; bed.step()) straight.push_back(pictureOf(bed));
  REQUIRE(bed.warnings().empty());
  checkSeeks(bed, straight);
}

TEST_CASE("W15: a callback that was switched off is on again before that") {
  Testbed bed({{kMain, "n = 0 return {on_tick = function() n = n + 1 while n == 150 do end end}"}},
              scenario::kKeyframeBudget);
  bed.step(300);
  CHECK(bed.lua("return n") == "150");
  bed.simulation.seek(140);
  CHECK(bed.lua("n = 200") == "null");
  bed.simulation.seek(300);
  CHECK(bed.lua("return n") == "360");
  CHECK(bed.warnings().empty());
}

}  // namespace
}  // namespace aggroscope::test
