// Walls and doors in the world. The planner itself is tested in tests/places/.
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/sim/detail/navigation.hpp"
#include "stage.hpp"
#include "support/plain_paths.hpp"
#include "support/random_plan.hpp"

namespace aggroscope::test {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;
using places::DoorState;

/// Mina stands outside a hut with one door, at x = 800, and Jun inside it. `rules` are more keys of the plan.
std::string hut(std::string_view rules = "", std::string_view more = "") {
  return concat(R"({"settings": {"DecayPerMinute": 0}, "plan": {)", rules, R"(
    "walls": [{"points": [[800, 100], [800, 300], [1300, 300], [1300, -300], [800, -300], [800, -100]]}],
    "doors": [{"name": "Front", "points": [[800, -100], [800, 100]], "state": "Locked", "allow": ["Jun"]}]},
    "entities": [{"name": "Mina"}, {"name": "Jun", "position": [1000, 0]})",
                more, "]}");
}

sim::WorldSetup awkwardWorld(Dice& dice) {
  sim::WorldSetup setup{.seed = dice.between(1, 1000)};
  setup.plan =
      sim::FloorPlan{awkwardPlan(dice), dice.pick({sim::Unreachable::Stand, sim::Unreachable::Approach}), 10};
  for (int i = 0; i < 6; ++i) {
    setup.entities.push_back({.name = concat('P', i),
                              .position = dice.pointWithin(500),
                              .speed = dice.pick({300.0, 3000.0, 1e6}),
                              .wander = dice.pick({0.0, 300.0})});
  }
  return setup;
}

void meddle(Stage& world, Dice& dice) {
  const EntityId self{dice.between(1, 6)};
  const EntityId other{(toNumber(self) + dice.between(0, 4)) % 6 + 1};
  const std::vector<places::Door>& doors = world.navigation().plan()->doors;
  switch (dice.between(0, 7)) {
    case 0:
      return world.WalkTo(self, dice.pointWithin(600));
    case 1:
      return world.Teleport(self, dice.pointWithin(600));
    case 2:
      return world.SetChase(self, other);
    case 3:
      return world.Flee(self, other, 500);
    case 4:
    case 5:
      if (!doors.empty())
        world.SetDoor(dice.pick(doors).name, dice.pick({DoorState::Open, DoorState::Locked}));
      return;
    default:
      world.add(self, other, 20);
  }
}

}  // namespace

TEST_CASE("N3: no walker is ever inside a solid or passes through one, at any speed") {
  for (int seed = 0; seed < 25; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Stage world(awkwardWorld(dice));
    const sim::Navigation& navigation = world.navigation();
    while (world.currentStep() < 60) {
      meddle(world, dice);
      const motion::Bodies before = world.entities().bodies;
      world.step();
      const PlainPaths plain =
          PlainPaths::forWalking(*navigation.plan(), navigation.lockedTo(EntityId::Invalid));
      for (sim::EntityIndex index = 0; index < 6; ++index) {
        const Vec2 position = world.entities().bodies.position(index);
        REQUIRE(plain.isFree(position, -places::kTouching));
        REQUIRE(navigation.pathLength(before.position(index), position).value_or(1e9) <=
                before.steering[index].speed / 30 + 0.01);
      }
    }
    navigation.planner().validate();
  }
}

TEST_CASE("W14, W15: a save and a keyframe of a world with walls go on as the world itself does") {
  for (int seed = 0; seed < 15; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Stage world(awkwardWorld(dice));
    for (; world.currentStep() < 30; world.step()) meddle(world, dice);
    world.Save("half");
    const sim::Keyframe half = world.keyframe();
    const auto playOn = [&] {
      world.runTo(world.currentStep() + 30);
      return world.GetStateHash();
    };
    const std::string hash = playOn();
    world.restore(half);
    CHECK(playOn() == hash);
    world.Load("half");
    CHECK(playOn() == hash);
  }
}

TEST_CASE("N4: whoever stands in a door as it locks steps out by the shortest way, unless it has a key") {
  Stage world(hut());
  world.SetDoor("front", DoorState::Open);
  world.Teleport(kMina, {790, 20});
  world.Teleport(kJun, {790, 20});
  const std::string open = world.GetStateHash();
  world.SetDoor("Front", DoorState::Closed);
  CHECK(world.GetStateHash() != open);
  world.SetDoor("Front", DoorState::Locked);
  CHECK(world.get(kMina).position == Vec2{765, 20});
  CHECK(world.get(kJun).position == Vec2{790, 20});
  CHECK(world.events(R"({"type": "DoorChanged"})", {"door", "state"}) ==
        Lines{"Front Open", "Front Closed", "Front Locked"});
  CHECK(world.CountEvents(json(R"({"door": "Front", "state": "Locked"})")) == 1);
  CHECK_THROWS_WITH(world.SetDoor("Frnt", DoorState::Open),
                    R"(No door is named "Frnt". Did you mean "Front"?)");
}

TEST_CASE("N5: an entity is moved out of a wall, and a crowd stays in its room") {
  Stage world(hut("", R"(, {"name": "Sora", "position": [1290, 0]},
                         {"name": "Guest", "count": 30, "position": [1000, 0], "spread": 900, "wander": 900})"));
  CHECK(world.get(kSora).position == Vec2{1265, 0});
  CHECK(world.events(R"({"type": "Warning"})", {"code"}) == Lines{"inside-wall"});
  world.runTo(100);
  for (std::int64_t guest = 4; guest < 34; ++guest)
    CHECK(world.navigation().canReach(EntityId{guest}, kSora));
  CHECK(world.CountEvents(json(R"({"type": "PathFailed"})")) == 0);
}

TEST_CASE("N5: a save from another plan leaves nobody in a wall, or on a path through one") {
  Stage open(R"({"plan": {}, "entities": [{"name": "Mina"}, {"name": "Jun", "position": [1290, 0]}]})");
  open.WalkTo(kMina, {2000, 0});
  open.step();
  Stage world(setupOf(hut()), {.saves = {{"old", std::make_shared<sim::SavedWorld>(open.capture())}}});
  world.Load("old");
  CHECK(world.get(kJun).position == Vec2{1265, 0});
  world.runTo(100);
  CHECK(std::abs(world.get(kMina).position.y) == 335);

  Stage doorless(setupOf("{}"), {.saves = {{"hut", std::make_shared<sim::SavedWorld>(world.capture())}}});
  CHECK_THROWS_WITH(doorless.Load("hut"), ContainsSubstring(R"(No door is named "Front")"));
}

TEST_CASE("N7: a tick's distance carries on round corners, and a follower stops at a wall") {
  Stage world(hut());
  const double length = world.GetPath(kMina, Vec2{2000, 0}).length;
  world.WalkTo(kMina, {2000, 0});
  world.runTo(150);
  CHECK(world.GetPath(kMina, Vec2{2000, 0}).length == Approx(length - 1500));

  world.Teleport(kMina, {0, 0});
  world.WalkTo(kMina, {0, 0});
  world.SetChase(kMina, kJun);
  world.runTo(400);
  CHECK(world.get(kMina).position.x == Approx(765));
}

TEST_CASE("A17, N8: fast chasers who meet on the way round a wall arrive") {
  Stage world(R"({"plan": {"walls": [{"points": [[0, -5000], [0, 1000]]}]},
    "entities": [{"name": "Mina", "position": [-200, 0], "speed": 1e5}, {"name": "Jun", "position": [200, 0], "speed": 1e5}]})");
  world.add(kMina, kJun, 50);
  world.add(kJun, kMina, 50);
  world.step();
  CHECK(world.events(R"({"type": "ChaseEnded"})", {"why"}).at(0) == "Arrived");
}

TEST_CASE("N9: with Approach a walker gets as near as it can, and then drops its walk") {
  Stage world(hut(R"("unreachable": "Approach", "giveUpSteps": 100,)"));
  world.WalkTo(kMina, {900, 0});
  world.runTo(99);
  CHECK(world.get(kMina).position == Vec2{765, 0});
  CHECK(world.get(kMina).action == Action::WalkTo);
  world.step();
  CHECK(world.get(kMina).action == Action::None);
  CHECK(world.events(R"({"type": "PathFailed"})", {"step", "source", "target"}) == Lines{"1 Mina"});
}

TEST_CASE("N9: a chaser goes on as soon as its target comes out, whether or not it has given up") {
  for (const char* rules : {R"("giveUpSteps": 0,)", R"("giveUpSteps": 5,)"}) {
    Stage world(hut(rules));
    world.add(kMina, kJun, 50);
    world.runTo(10);
    world.add(kMina, kJun, 10);
    world.runTo(20);
    CHECK(world.events(R"({"type": "PathFailed"})", {"target"}) == Lines{"Jun"});
    world.Teleport(kJun, {0, 500});
    world.step();
    CHECK(world.get(kMina).position == Vec2{0, 10});
  }
}

TEST_CASE("N9: a walk back that was given up goes on when the door opens, also after a save") {
  Stage world(hut(R"("giveUpSteps": 5,)"));
  world.SetDoor("Front", DoorState::Open);
  world.add(kMina, kJun, 50);
  world.runTo(160);
  world.SetDoor("Front", DoorState::Locked);
  world.aggro().RemoveAggro(kMina);
  world.runTo(200);
  CHECK(world.get(kMina).action == Action::None);
  world.Save("waiting");
  const std::string hash = world.GetStateHash();
  world.Load("waiting");
  CHECK(world.GetStateHash() == hash);
  CHECK(world.get(kMina).action == Action::None);
  world.SetDoor("Front", DoorState::Open);
  world.runTo(320);
  CHECK(world.get(kMina).position == Vec2{0, 0});
}

TEST_CASE("N9, P5: watched or not, a worker stays locked in, has no site, and gets there once let out") {
  Stage world(hut(R"("giveUpSteps": 5,)", R"(,
    {"name": "Seen", "position": [900, 0], "timeline": "Day"},
    {"name": "Far", "position": [900, 0], "timeline": "Day", "level": "SLOD2"},
    {"name": "Parked", "position": [900, 0], "timeline": "Day", "state": "TimelineSimulateOnly"}],
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Bench"}]}]},
    "sites": [{"name": "Bench", "position": [780, 200]})"));
  world.runTo(130);
  for (const EntityId worker : {EntityId{3}, EntityId{4}, EntityId{5}}) {
    CHECK(world.get(worker).position == Vec2{900, 0});
    CHECK(!world.get(worker).site);
  }
  CHECK(world.CountEvents(json(R"({"type": "PathFailed"})")) == 3);
  world.SetDoor("Front", DoorState::Open);
  world.runTo(260);
  for (const EntityId worker : {EntityId{3}, EntityId{4}, EntityId{5}}) {
    CHECK(world.get(worker).position == Vec2{765, 200});
    CHECK(world.get(worker).site == "Bench");
    CHECK(world.get(worker).action == Action::None);
  }
}

TEST_CASE("N9: hit reactions do not restart the count of steps without a path") {
  Stage world(hut());
  world.add(kMina, kJun, 50);
  for (; world.currentStep() < 100; world.runTo(world.currentStep() + 25)) world.PlayHitReaction(kMina, 2);
  CHECK(world.CountEvents(json(R"({"type": "ChaseEnded", "why": "NoPath"})")) == 1);
}

TEST_CASE("N11: an entity flees until it is far enough away, or cornered") {
  Stage open(R"({"entities": [{"name": "Mina"}, {"name": "Jun", "position": [100, 0]}]})");
  open.add(kMina, kJun, 50, "ItemStolen");
  open.Flee(kMina, kJun, 500);
  CHECK(open.get(kMina).action == Action::Flee);
  open.aggro().RemoveAggro(kMina);
  open.runTo(40);
  CHECK(open.get(kMina).position == Vec2{-400, 0});
  CHECK(open.get(kMina).action == Action::None);

  Stage world(hut());
  world.SetDoor("Front", DoorState::Open);
  world.Teleport(kMina, {850, 0});
  world.Flee(kJun, kMina, 5000);
  world.runTo(100);
  CHECK(world.get(kJun).position.x == Approx(1265).margin(1));
  CHECK(world.get(kJun).action == Action::None);
}

TEST_CASE(
    "G17: the short form of a howling minds walls if asked to, and takes no field that it would pass over") {
  const auto with = [](std::string_view row) {
    return hut("", concat(R"(], "tables": {"Howling": [{"Id": "Cry", )", row, R"(}], "Script": [{"Id": "Join",
      "Scripts": [{"Executes": [{"Command": "AddAggro", "S1": "Threatened", "F1": 9}]}]}]}, "sites": [)"));
  };
  for (const bool needsSight : {false, true}) {
    Stage world(with(
        concat(R"("Radius": 2000, "ScriptId": "Join", "bCheckLineTrace": )", needsSight ? "true" : "false")));
    world.AddHowling(kMina, "Cry");
    CHECK(world.aggro().HasActiveAggro(kJun) != needsSight);
  }
  const auto refusedKey = [&](std::string_view row) {
    return scenario::parseScenario(with(row)).problems.at(0).path;
  };
  CHECK(refusedKey(R"("ScriptId": "Join", "EffectsInfo": {"HowlingEffectId": "Alarm"})") ==
        "tables.Howling[0].EffectsInfo");
  CHECK(refusedKey(R"("ScriptId": "Join", "FrequencyInfo": {"Type": "Pulse"})") ==
        "tables.Howling[0].FrequencyInfo");
  CHECK(refusedKey(R"("Radius": 9, "EffectsInfo": {"HowlingEffectId": "Alarm"})") ==
        "tables.Howling[0].Radius");
}

TEST_CASE("A bad plan is refused with the place of each fault") {
  const auto faultsOf = [](std::string_view plan) {
    Lines lines;
    for (const auto& problem : scenario::parseScenario(concat(R"({"plan": )", plan, "}")).problems)
      lines.push_back(problem.path);
    return lines;
  };
  CHECK(faultsOf(R"({"walls": [{"points": [[0, 0]]}], "grid": {"rows": ["##", "#"]}})") ==
        Lines{"plan.walls[0]", "plan.grid"});
}

}  // namespace aggroscope::test
