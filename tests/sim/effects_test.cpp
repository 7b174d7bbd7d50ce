#include <catch2/catch_test_macros.hpp>

#include "stage.hpp"

namespace aggroscope::test {
namespace {

/// Mina, Jun and Sora on one spot. The script "It" has those blocks, and the instant reason "Spark" runs it.
std::string withScript(std::string_view blocks) {
  return concat(R"({"entities": [{"name": "Mina"}, {"name": "Jun"}, {"name": "Sora"}], "tables": {
    "Aggro": [{"Id": "Spark", "bAutoChase": false, "OnArrivedScriptIdList": ["Unknown", "It"]}],
    "Script": [{"Id": "It", "Scripts": [)",
                blocks, "]}]}}");
}

/// What is left of Mina's aggro on Jun and Sora, and of theirs on her, after an execute.
Lines leftAfter(std::string_view execute) {
  Stage world(withScript(concat(R"({"Executes": [)", execute, "]}")));
  for (const EntityId other : {kJun, kSora}) {
    world.add(kMina, other, 10);
    world.add(kMina, other, 20, "ItemStolen");
    world.add(other, kMina, 5);
  }
  world.RunScript("It", kMina, kJun);
  Lines left;
  for (const auto& [source, record] : world.aggro().ActiveAggros()) {
    for (const auto& entry : record.entries) {
      left.push_back(concat(toNumber(source), '>', toNumber(entry.targetEntityId), ' ', entry.total));
    }
  }
  return left;
}

/// Mina holds aggro on Jun, and more on Sora.
bool holds(std::string_view condition) {
  Stage world(
      withScript(concat(R"({"Conditions": [)", condition, R"(], "Executes": [{"Command": "ClearAggro"}]})")));
  world.add(kMina, kJun, 10);
  world.add(kMina, kSora, 20);
  world.RunScript("It", kMina, kJun);
  return !world.aggro().HasActiveAggro(kMina);
}

}  // namespace

TEST_CASE("A19: each execute does what the table of commands says") {
  CHECK(leftAfter(R"({"BaseObject": "Target", "Command": "AddAggro", "S1": "CallToEat", "F1": 2.9})") ==
        Lines{"1>2 30", "1>3 30", "2>1 7", "3>1 5"});
  CHECK(leftAfter(R"({"Command": "ClearAggro"})") == Lines{"2>1 5", "3>1 5"});
  CHECK(leftAfter(R"({"Command": "ClearAggro", "S1": "Target"})") == Lines{"1>3 30", "2>1 5", "3>1 5"});
  CHECK(leftAfter(R"({"Command": "ClearAggro", "S1": "ItemStolen", "F1": 3})") ==
        Lines{"1>2 27", "1>3 27", "2>1 5", "3>1 5"});
  CHECK(leftAfter(R"({"Command": "ClearAggro", "S1": "ItemStolen"})") ==
        Lines{"1>2 10", "1>3 10", "2>1 5", "3>1 5"});
  CHECK(leftAfter(R"({"Command": "ClearAggroTargetingMe"})") == Lines{"1>2 30", "1>3 30"});
  CHECK(leftAfter(R"({"Command": "ClearAggro", "Prob": 0}, {"Command": "PlayAnimation"})").size() == 4);
}

TEST_CASE("A19: each condition asks what the table of commands says") {
  CHECK(holds(R"({"Command": "HasAggro"}, {"Command": "IsAggroTarget"})"));
  CHECK(holds(R"({"Command": "HasAggro", "BaseObject": "Target", "CompareType": "NotEqual"})"));
  CHECK_FALSE(holds(R"({"Command": "HasAggro"}, {"Command": "HasAggro", "S1": "ItemStolen"})"));
  CHECK_FALSE(holds(R"({"Command": "IsAggroTarget", "S1": "Top"})"));
  CHECK_FALSE(holds(R"({"Command": "IsRaining", "CompareType": "NotEqual"})"));
}

TEST_CASE("A19: effects wait until the outermost call is over, first in, first out") {
  Stage world(withScript(R"({"Executes": [{"Command": "ClearAggro"}]})"));
  world.asOneCall([&] {
    world.add(kSora, kJun, 1, "Spark");
    world.add(kMina, kJun, 1, "Spark");
    CHECK(world.aggro().holdersOf(kJun).size() == 2);
  });
  CHECK(world.events(R"({"type": "EntryRemoved"})", {"source"}) == Lines{"Sora", "Mina"});
}

TEST_CASE("A19: the 17th firing in a chain goes out, but its effects are dropped") {
  Stage world(withScript(
      R"({"Executes": [{"BaseObject": "Target", "Command": "AddAggro", "S1": "Spark", "F1": 1}]})"));
  world.add(kMina, kJun, 1, "Spark");
  CHECK(world.events(R"({"type": "ArrivalFired"})", {}).size() == 17);
  CHECK(world.events(R"({"type": "Warning"})", {"code"}) == Lines{"runaway-arrivals"});
}

TEST_CASE("A19: a step may run 100,000 scripts, each hearer counting as one") {
  Stage world(R"({"entities": [{"name": "Guest", "count": 1002}], "tables": {
    "Aggro": [{"Id": "Shout", "bAutoChase": false, "OnArrivedHowlingId": "Noise"}],
    "Howling": [{"Id": "Noise", "Radius": 1, "ScriptId": "Shrug"}], "Script": [{"Id": "Shrug"}]}})");
  for (const int shouts : {100, 101}) {
    world.step();
    for (int i = 0; i < shouts; ++i) world.add(kMina, kJun, 1, "Shout");
  }
  CHECK(world.events(R"({"type": "Warning"})", {"step", "code"}) == Lines{"2 runaway-arrivals"});
}

TEST_CASE("A19: a howling reaches all in its radius but the source, the target and the parked") {
  Stage world(R"({"tables": {
      "Aggro": [{"Id": "Shout", "bAutoChase": false, "OnArrivedHowlingId": "Noise"}],
      "Howling": [{"Id": "Noise", "Radius": 512, "ScriptId": "Look"}],
      "Script": [{"Id": "Look", "Scripts": [{"Executes": [{"Command": "AddAggro", "S1": "ItemStolen", "F1": 1}]}]}]},
    "entities": [{"name": "Mina"}, {"name": "Jun"}, {"name": "Edge", "position": [0, 512]},
                 {"name": "Beyond", "position": [-513, 0]}, {"name": "Parked", "state": "TimelineSimulateOnly"},
                 {"name": "Off", "position": [-512, 0], "tickEnabled": false}]})");
  world.add(kMina, kJun, 1, "Shout");
  world.WalkTo(EntityId{4}, {-505, 0});
  world.step();
  world.add(kMina, kJun, 1, "Shout");
  CHECK(world.events(R"({"type": "AggroAdded", "target": "Mina"})", {"step", "source"}) ==
        Lines{"0 Edge", "0 Off", "1 Edge", "1 Beyond", "1 Off"});
}

}  // namespace aggroscope::test
