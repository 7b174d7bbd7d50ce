#include <catch2/catch_test_macros.hpp>

#include "aggroscope/base/detail/random.hpp"
#include "stage.hpp"

namespace aggroscope::test {
namespace {

/// Mina faces east. Jun is 3 m ahead of her, Sora 4 m behind, and Corner at (4 m, 4 m). The howling "Cry" has
/// the given fields, and its effect "Alarm" gives each receiver aggro on the emitter.
std::string withCry(std::string_view fields, std::string_view effect = R"("Cooltime": 0)",
                    std::string_view rest = "") {
  return concat(R"({"entities": [{"name": "Mina"}, {"name": "Jun", "position": [300, 0], "speed": 0},
                                 {"name": "Sora", "position": [-400, 0], "speed": 0, "group": "ShopNpc"},
                                 {"name": "Corner", "position": [400, 400], "speed": 0}], )",
                rest, R"("tables": {
    "Aggro": [{"Id": "Shout", "bAutoChase": false, "OnArrivedHowlingId": "Cry"}],
    "Howling": [{"Id": "Cry", "EffectsInfo": {"HowlingEffectId": "Alarm"}, )",
                fields, R"(}],
    "HowlingEffect": [{"Id": "Alarm", )",
                effect,
                effect.find("Effects") == std::string_view::npos
                    ? R"(, "Effects": [{"ScriptEffect": {"StartScriptId": "Join"}}])"
                    : "",
                R"(}],
    "Condition": [{"Id": "Staff", "OrConditionsList": [{"Conditions": [{"Command": "IsPlayerCharacter"}]},
                                                      {"Conditions": [{"Command": "CharacterGroupType", "S1": "ShopNpc"}]}]}],
    "Script": [{"Id": "Join", "Scripts": [{"Executes": [{"Command": "AddAggro", "S1": "Threatened", "F1": 1}]}]},
               {"Id": "Echo", "Scripts": [{"Executes": [{"Command": "AddHowling", "S1": "Cry"}]}]},
               {"Id": "Whisper", "Scripts": [{"Executes": [{"Command": "AddHowling", "S1": "Cry", "F1": 1}]}]},
               {"Id": "Hush", "Scripts": [{"Executes": [{"Command": "RemoveHowling", "S1": "Cry"}]}]}]}})");
}

constexpr std::string_view kWide = R"("FiltersInfo": {"FilterCircle": {"Radius": 1000}})";

Lines hearersIn(const Stage& world) { return world.events(R"({"type": "HowlingHeard"})", {"target"}); }
Lines missesIn(const Stage& world) { return world.events(R"({"type": "HowlingMissed"})", {"target", "why"}); }
Lines soundsIn(const Stage& world) { return world.events(R"({"type": "HowlingSent"})", {"step"}); }

Lines hearersWith(std::string_view filters) {
  Stage world(withCry(concat(R"("bImmediate": true, "FiltersInfo": {)", filters, '}')));
  world.AddHowling(kMina, "Cry");
  return hearersIn(world);
}

}  // namespace

TEST_CASE("G17: each area picks its own receivers, the nearest first") {
  CHECK(hearersWith(R"("FilterCircle": {"Radius": 400})") == Lines{"Jun", "Sora"});
  CHECK(hearersWith(R"("FilterCylinder": {"Radius": 600, "InnerRadius": 301, "Height": 5})") ==
        Lines{"Sora", "Corner"});
  CHECK(hearersWith(R"("FilterBox": {"WidthAndDepth": 800})") == Lines{"Jun", "Sora", "Corner"});
  CHECK(hearersWith(R"("FilterBox": {"WidthAndDepth": 799})") == Lines{"Jun"});
  CHECK(hearersWith(R"("FilterFacing": {"Length": 600, "Angle": 45})") == Lines{"Jun", "Corner"});
  CHECK(hearersWith(R"("FilterFacing": {"Length": 600, "Angle": 44})") == Lines{"Jun"});
  CHECK(hearersWith("").empty());

  const std::string both = R"("FilterCircle": {"Radius": 400}, "FilterFacing": {"Length": 600, "Angle": 50})";
  CHECK(hearersWith(both) == Lines{"Jun"});
  CHECK(hearersWith(both + R"(, "bUseUnionFilter": true)") == Lines{"Jun", "Sora", "Corner"});
}

TEST_CASE("G17: facing, conditions and chance thin the receivers out") {
  const std::string wide = R"("FilterCircle": {"Radius": 1000}, )";
  CHECK(hearersWith(wide + R"("FilterFacingOrigin": {"bRequireFacingOrigin": true})") == Lines{"Sora"});
  CHECK(hearersWith(
            wide + R"("Conditions": [{"Command": "TargetDistance", "CompareType": "Greater", "F1": 350}])") ==
        Lines{"Sora", "Corner"});
  CHECK(hearersWith(wide + R"("ConditionId": "Staff")") == Lines{"Sora"});
  CHECK(hearersWith(wide + R"("Prob": 0)").empty());
}

TEST_CASE("G17: a wall or a shut door stops a howling that needs sight, and the log says so") {
  Stage world(withCry(
      concat(kWide, R"(, "bImmediate": true, "bCheckLineTrace": true)"), R"("Cooltime": 0)",
      R"("plan": {"doors": [{"name": "Back", "points": [[-200, -100], [-200, 100]], "state": "Closed"}]}, )"));
  world.AddHowling(kMina, "Cry");
  CHECK(hearersIn(world) == Lines{"Jun", "Corner"});
  CHECK(missesIn(world) == Lines{"Sora Sight"});
}

TEST_CASE("G17: bFilterSameSite reaches those whose nearest site is the emitter's") {
  Stage world(withCry(
      R"("bImmediate": true, "bFilterSameSite": true)", R"("Cooltime": 0)",
      R"("sites": [{"name": "Cafe", "position": [100, 0]}, {"name": "Shop", "position": [-500, 0]}], )"));
  world.AddHowling(kMina, "Cry");
  CHECK(hearersIn(world) == Lines{"Jun", "Corner"});
}

TEST_CASE("G17: TargetBaseObject says whether the receiver or the emitter is Self") {
  const auto firstAggro = [](std::string_view base) {
    Stage world(withCry(concat(kWide, R"(, "bImmediate": true)"),
                        concat(R"("Effects": [{"WeightInfo": {"BaseWeight": 0}},
                                   {"ScriptEffect": {"StartScriptId": "Join", "TargetBaseObject": ")",
                               base, R"("}}])")));
    world.AddHowling(kMina, "Cry");
    return world.events(R"({"type": "AggroAdded"})", {"source", "target"}).at(0);
  };
  CHECK(firstAggro("Target") == "Jun Mina");
  CHECK(firstAggro("Self") == "Mina Jun");
}

TEST_CASE("G17: effects are drawn by their weights") {
  Stage world(withCry(
      concat(kWide, R"(, "FrequencyInfo": {"Type": "Pulse"})"),
      R"("Cooltime": 0, "Effects": [{"WeightInfo": {"BaseWeight": 3}}, {"ScriptEffect": {"StartScriptId": "Join"}}])"));
  world.AddHowling(kMina, "Cry");
  world.runTo(200);
  const std::int64_t joined = world.CountEvents(json(R"({"type": "AggroAdded"})"));  // A quarter of 600.
  CHECK((joined > 110 && joined < 190));
}

TEST_CASE("G17: a pulse repeats in the row's unit of time until its duration is over") {
  const auto soundsWith = [](std::string_view fields) {
    Stage world(withCry(
        concat(kWide, R"(, "FrequencyInfo": {"Type": "Pulse", "CooldownTime": 1, "Duration": 3})", fields)));
    world.AddHowling(kMina, "Cry");
    world.runTo(300);
    return soundsIn(world);
  };
  CHECK(soundsWith("") == Lines{"1", "61", "121"});
  CHECK(soundsWith(R"(, "TimeBasis": "TickSeconds", "bImmediate": true)") == Lines{"0", "30", "60"});
}

TEST_CASE("G17: an effect's Cooltime holds for each receiver") {
  Stage world(
      withCry(R"("FiltersInfo": {"FilterCircle": {"Radius": 350}}, "bImmediate": true)", R"("Cooltime": 2)"));
  world.AddHowling(kMina, "Cry");
  world.Teleport(kSora, {-100, 0});
  world.runTo(59);
  world.AddHowling(kMina, "Cry");
  world.step();
  world.AddHowling(kMina, "Cry");
  CHECK(hearersIn(world) == Lines{"Jun", "Sora", "Jun"});
  CHECK(missesIn(world) == Lines{"Jun Cooltime", "Sora Cooltime"});
}

TEST_CASE("G17: Enter reaches each newcomer once, or with bAllowMultiple each time that it comes") {
  for (const bool again : {false, true}) {
    Stage world(withCry(concat(R"("FiltersInfo": {"FilterCircle": {"Radius": 350}},
                                  "FrequencyInfo": {"Type": "Enter", "bAllowMultiple": )",
                               again ? "true}" : "false}")));
    world.AddHowling(kMina, "Cry");
    for (const double x : {-400, -300, -200, -400, -300}) {
      world.Teleport(kSora, {x, 0});
      world.step();
    }
    CHECK(hearersIn(world) == (again ? Lines{"Jun", "Sora", "Sora"} : Lines{"Jun", "Sora"}));
  }
}

TEST_CASE("G18: scripts add and remove howlings, and F1 limits the receivers") {
  Stage world(withCry(concat(kWide, R"(, "FrequencyInfo": {"Type": "Pulse"})")));
  world.RunScript("Whisper", kMina, kJun);
  world.step();
  world.RunScript("Hush", kMina, kJun);
  world.runTo(5);
  CHECK(hearersIn(world) == Lines{"Jun"});
  CHECK(missesIn(world) == Lines{"Sora Full", "Corner Full"});
  CHECK_THROWS_AS(world.AddHowling(kMina, "Cyr"), Error);
}

TEST_CASE("G17: an arrival's howling stays where the arrival was") {
  Stage world(withCry(R"("FiltersInfo": {"FilterCircle": {"Radius": 350}})"));
  world.add(kMina, kSora, 1, "Shout");
  world.Teleport(kMina, {-450, 0});
  world.step();
  CHECK(hearersIn(world) == Lines{"Jun"});
}

TEST_CASE("A19: howlings that set each other off stop, at once or over several steps") {
  for (const std::string immediate : {"true", "false"}) {
    Stage world(
        withCry(concat(R"("FiltersInfo": {"FilterCircle": {"Radius": 350}}, "bImmediate": )", immediate),
                R"("Cooltime": 0, "Effects": [{"ScriptEffect": {"StartScriptId": "Echo"}}])"));
    world.AddHowling(kMina, "Cry");
    world.runTo(40);
    CHECK(soundsIn(world).size() == 16);
    CHECK(world.events(R"({"type": "Warning"})", {"code"}) == Lines{"game-would-refuse", "runaway-arrivals"});
  }
}

TEST_CASE("G17: howlings and cooltimes go on after a save and a load as they would have") {
  Stage world(withCry(concat(kWide, R"(, "FrequencyInfo": {"Type": "Pulse", "CooldownTime": 0.5})"),
                      R"("Cooltime": 3)"));
  world.AddHowling(kMina, "Cry");
  world.runTo(10);
  world.Save("slot");
  world.runTo(210);
  const std::string straight = world.GetStateHash();
  world.Load("slot");
  world.runTo(410);
  CHECK(world.GetStateHash() == straight);
}

TEST_CASE("The search for neighbours stays exact while a crowd strolls away from where it was filed") {
  Stage world(R"({"entities": [{"name": "Guest", "count": 150, "spread": 4000, "wander": 1500},
                               {"name": "Far", "count": 50, "spread": 4000, "wander": 1500, "level": "SLOD2"}]})");
  Random random{7};
  for (int step = 0; step < 150; ++step) {
    world.step();
    const Vec2 centre = random.pointInUnitDisc() * 4000;
    std::vector<EntityId> expected = world.entities().living();
    std::erase_if(expected, [&](EntityId id) {
      return lengthSquared(world.entities().bodies.position(sim::indexOf(id)) - centre) > 500 * 500;
    });
    REQUIRE(const_cast<sim::Entities&>(world.entities()).within(centre, 500) == expected);
  }
}

}  // namespace aggroscope::test
