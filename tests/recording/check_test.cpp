#include <catch2/catch_test_macros.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "support/recordings.hpp"

namespace aggroscope::test {
namespace {

using Lines = std::vector<std::string>;

/// Mina (1) has Jun (2) 1,000 cm away, where an entry loses 3 a minute, and Ara (3) 300 cm away, where it
/// loses 2. The given lines are numbered from 5.
Checked checkTown(const Lines& lines, const std::string& header = "", recording::ReadOptions options = {}) {
  return check(joinLines({concat(R"({"recording": 1)", header, "}"),
                          R"({"t": 0, "entity": 1, "name": "Mina", "position": [0, 0]})",
                          R"({"t": 0, "entity": 2, "name": "Jun", "position": [1000, 0]})",
                          R"({"t": 0, "entity": 3, "name": "Ara", "position": [0, 300]})"}) +
                   joinLines(lines),
               std::move(options));
}

std::string call(double t, const std::string& name, const std::string& arguments,
                 const std::string& result = "") {
  return concat(R"({"t": )", t, R"(, "call": ")", name, R"(", "args": [)", arguments, "]",
                result.empty() ? "" : R"(, "result": )", result, "}");
}

std::string add(double t, int target, int value, const std::string& reason = "AttackedByOther") {
  return call(t, "AddAggro", concat("1, ", target, ", ", value, ", ", quoteJson(reason)), "true");
}

std::string on(int target, int total, const std::string& more = "") {
  return concat(R"({"TargetEntityId": )", target, R"(, "Total": )", total, more, "}");
}

std::string holds(double t, const std::string& entries) {
  return concat(R"({"t": )", t, R"(, "aggro": 1, "entries": [)", entries, "]}");
}

std::string entity(double t, int id, const std::string& change) {
  return concat(R"({"t": )", t, R"(, "entity": )", id, ", ", change, "}");
}

constexpr const char* kChasing = R"(, "bChasingActionRunning": true)";
constexpr const char* kNotChasing = R"(, "bChasingActionRunning": false)";

TEST_CASE("R6: a recording that follows the rules has no differences") {
  const Checked checked = checkTown(
      {add(1, 2, 50), holds(1, on(2, 50, kNotChasing)), holds(60, on(2, 50, kChasing)), holds(61, on(2, 47)),
       call(62, "GetTopTarget", "1", "2"), call(62, "GetEntries", "1", "[" + on(2, 47) + "]"),
       call(62, "HasActiveAggro", "2", "false"), call(70, "NotifyChaseArrived", "1, 2"),
       call(70, "NotifyChaseFinished", "1"), holds(601, on(2, 20, R"(, "bArrivalFired": true)")),
       entity(610, 2, R"("gone": true)"), holds(610, "")});
  CHECK(checked.complaints() == "");
  CHECK(checked.report.checked == 9);
}

TEST_CASE("R6: a difference has its line, its time, its source, its rule and both sides") {
  const Checked checked = checkTown({add(1, 2, 50), holds(61.5, on(2, 45, kChasing))});
  REQUIRE(checked.rules() == "A12@6");
  const recording::Difference& difference = checked.report.differences[0];
  CHECK(difference.t == 61.5);
  CHECK(difference.step == 62);
  CHECK(difference.source == Value(1));
  CHECK(scenario::toJson(difference.expected) ==
        R"([{"TargetEntityId":2,"Total":47,"bChasingActionRunning":true}])");
  CHECK(scenario::toJson(difference.recorded) ==
        R"([{"TargetEntityId":2,"Total":45,"bChasingActionRunning":true}])");
}

TEST_CASE("R6: each kind of fault names its rule, once") {
  const std::string farAway = entity(2, 1, R"("position": [-3000, 0])");
  const std::vector<std::pair<std::string, Lines>> cases{
      {"A1@5", {call(1, "AddAggro", R"(1, 2, 5, "AttackedByOther")", "false"), holds(2, "")}},
      {"A1@5", {add(1, 2, 5, "NotInTheTable"), add(2, 2, 5, "NotInTheTable"), holds(2, on(2, 10))}},
      {"A2@6", {add(1, 2, 50), holds(1, on(2, 40)), holds(61, on(2, 37))}},
      {"A2@5", {holds(1, on(3, 40)), add(2, 2, 5)}},
      {"A3@6", {add(1, 2, 400), holds(1, on(2, 400)), holds(61, on(2, 397))}},
      {"A3@8", {add(1, 2, 150), holds(1, on(2, 150)), add(2, 2, 100), holds(2, on(2, 200))}},
      {"A4@8",
       {add(1, 2, 9), call(5, "NotifyChaseArrived", "1, 2"), add(6, 2, 9),
        holds(6, on(2, 18, R"(, "bArrivalFired": true)"))}},
      {"A7@7",
       {add(1, 2, 50), call(2, "DecreaseAggroByReason", R"(1, "AttackedByOther", 10)"), holds(2, on(2, 50))}},
      {"A9@7", {add(1, 2, 50), add(1, 3, 60), call(2, "GetTopTarget", "1", "2")}},
      {"A10@7",
       {add(1, 2, 50), add(1, 2, 5, "CallToEat"), holds(2, on(2, 55, R"(, "TopReason": "CallToEat")"))}},
      {"A12@6", {add(1, 2, 50), holds(61, on(2, 50)), holds(121, on(2, 47))}},
      {"A12@6", {add(1, 2, 50), holds(61, on(2, 47, R"(, "LastDecayGameTimeTicks": 300000000)"))}},
      {"A13@8", {add(1, 2, 50, "ItemStolen"), farAway, holds(3, on(2, 50)), holds(61, on(2, 42))}},
      {"A13@6", {add(1, 2, 50, "ItemStolen"), holds(61, on(2, 41))}},
      {"A12@6", {add(1, 2, 50, "ItemStolen"), holds(61, on(2, 45))}},
      {"A15@7",
       {add(1, 2, 50), entity(5, 1, R"("stunned": true)"), holds(6, on(2, 50, kChasing)),
        holds(9, on(2, 50, kChasing))}},
      {"A16@6", {add(1, 2, 50), holds(5, on(2, 50, kNotChasing)), holds(9, on(2, 50, kNotChasing))}},
      {"A17@7",
       {add(1, 2, 50), call(5, "NotifyChaseAbortedByUser", "1"),
        holds(5, on(2, 50, R"(, "bUserAborted": false)"))}},
      {"A18@7",
       {add(1, 2, 50), call(5, "NotifyChaseArrived", "1, 2"),
        holds(5, on(2, 50, R"(, "bArrivalFired": false)"))}},
      {"A20@7", {add(1, 2, 50), entity(5, 2, R"("gone": true)"), holds(9, on(2, 50))}},
      {"A21@7", {add(1, 2, 50), call(5, "ClearAggroTargetingMe", "2"), holds(5, on(2, 50))}},
  };
  for (const auto& [rules, lines] : cases) {
    INFO(joinLines(lines));
    CHECK(checkTown(lines).rules() == rules);
  }
}

TEST_CASE(
    "R6: only the recorded NotifyChase calls are made, and one that the manager made itself counts once") {
  CHECK(checkTown({entity(0, 2, R"("position": [10, 0])"), add(1, 2, 50), holds(61, on(2, 48, kChasing)),
                   holds(121, on(2, 46, kChasing))})
            .complaints() == "");
  CHECK(checkTown({add(1, 2, 50), add(5, 3, 60), call(6, "NotifyChaseFinished", "1"),
                   holds(6, on(2, 50, kNotChasing) + "," + on(3, 60, kChasing))})
            .complaints() == "");
}

TEST_CASE("R6: without calls, caps, ranking and decay are still checked") {
  const std::vector<std::pair<std::string, Lines>> cases{
      {"",
       {holds(0, on(2, 50)), holds(60, on(2, 47)), holds(90, on(2, 120)), holds(100, on(3, 5)),
        holds(130, on(3, 3))}},
      {"", {holds(0, on(2, 50)), holds(90, on(2, 44)), holds(180, on(2, 41))}},
      {"A1@5", {holds(0, on(2, 5) + "," + on(3, 5) + "," + on(4, 5))}},
      {"A3@5", {holds(0, on(2, 301)), holds(60, on(2, 298))}},
      {"A12@6", {holds(0, on(2, 50)), holds(120, on(2, 30)), holds(180, on(2, 27))}},
      {"A12@6", {holds(0, on(2, 50)), holds(120, on(2, 50))}},
      {"", {holds(0, on(2, 50)), holds(60, on(2, 47)), holds(60.5, on(2, 20))}},
      {"",
       {holds(1, on(2, 50, kChasing)), holds(10, on(2, 50, kChasing) + "," + on(3, 80, kNotChasing)),
        holds(11, on(2, 50, kNotChasing) + "," + on(3, 80, kChasing))}},
      {"A16@6",
       {holds(0, on(2, 5, kChasing) + "," + on(3, 9)), holds(2, on(2, 5, kChasing) + "," + on(3, 9))}},
  };
  for (const auto& [rules, lines] : cases) {
    INFO(joinLines(lines));
    const Checked checked = checkTown(lines, R"(, "settings": {"MaxTargetsPerSource": 2})");
    CHECK(checked.rules() == rules);
    CHECK_FALSE(checked.report.hasCalls);
  }
}

TEST_CASE("R6: a decay between two places may have happened at any distance between them, and at no other") {
  const auto lostOnTheWay = [](int loss) {
    return checkTown({add(1, 2, 50), entity(90, 2, R"("position": [2000, 0])"), holds(90, on(2, 50 - loss))})
        .rules();
  };
  CHECK(lostOnTheWay(2) == "A12@7");
  CHECK(lostOnTheWay(3) == "");
  CHECK(lostOnTheWay(6) == "");
  CHECK(lostOnTheWay(7) == "A12@7");
}

TEST_CASE("R6: a mod's patches and overrides are part of the rules") {
  const Lines lines{add(1, 2, 50, "Jealous"), holds(1, on(2, 100))};
  const scenario::File manifest{"lua/lua_manifest.json", R"({"bindings": {"B2": []}})"};
  const scenario::Files mod{
      manifest,
      {"Aggro_patch.json",
       R"({"Struct": "Aggro", "PatchList": [{"Method": "Append", "Query": "Aggro", "Enabled": true,
                               "Value": {"Id": "Jealous", "OnArrivedInteractionId": "Sulk"}}]})"},
      {"lua/B2/Main.lua", R"(FB2AggroManager.Override_AddAggro = function(source, target, value, reason)
         local far = FB2EntityManager:FindCharacter(target):GetLocation().X > 500
         return FB2AggroManager:AddAggro(source, target, far and value * 2 or value, reason) end)"}};
  CHECK(checkTown(lines).rules() == "A1@5 A2@6");
  CHECK(checkTown(lines, "", {.mods = {{"jealousy", mod}}}).complaints() == "");
  CHECK(checkTown(lines, "", {.mods = {{"broken", {manifest, {"lua/B2/Main.lua", "error('oops')"}}}}})
            .report.scriptErrors.size() == 1);
}

TEST_CASE("R8: what is laid under a recording counts where its header is silent") {
  const Lines lines{add(1, 2, 50), holds(61, on(2, 24))};
  const Value under = *scenario::parseJson(R"({"settings": {"MaxAggro": 40, "DecayPerMinute": 1}})").value;
  CHECK(checkTown(lines, R"(, "settings": {"DecayPerMinute": 10})").rules() == "A12@6");
  CHECK(checkTown(lines, R"(, "settings": {"DecayPerMinute": 10})", {.underlay = under}).complaints() == "");
}

}  // namespace
}  // namespace aggroscope::test
