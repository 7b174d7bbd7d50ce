#include <catch2/catch_test_macros.hpp>

#include "aggroscope/base/error.hpp"
#include "stage.hpp"
#include "support/quiet_steps.hpp"

namespace aggroscope::test {
namespace {

constexpr std::string_view kThree = R"({"settings": {"DecayPerMinute": 0}, "entities": [
  {"name": "Mina"}, {"name": "Jun", "position": [1000, 0]}, {"name": "Sora", "position": [0, 1000]}]})";

}  // namespace

TEST_CASE("W1, W2: a step is a game second, and a minute is 600,000,000 ticks") {
  Stage world(R"({"start": "00:01"})");
  world.runTo(60);
  CHECK(world.now() == 1'200'000'000);
  world.SkipTime(0.5);
  CHECK(world.now() == 1'500'000'000);
  CHECK_THROWS_AS(world.SkipTime(7 * 24 * 60 + 1), Error);
}

TEST_CASE("W3: the phases run in order, and a system of one's own joins any of them") {
  Stage world(R"({"start": "07:59", "simulation": {"Focus": "Mina"},
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe"}]}]},
    "sites": [{"name": "Cafe", "position": [0, 0]}],
    "entities": [{"name": "Parked", "timeline": "Day", "state": "TimelineSimulateOnly"}, {"name": "Jun"},
                 {"name": "Sora", "timeline": "Day"}, {"name": "Mina"}]})");
  world.runTo(59);
  world.add(kJun, kSora, 10);
  world.Teleport(world.focus(), {5000, 0});
  world.loop().add(sim::Phase::Main, [&] { world.print("mine"); });
  world.step();
  CHECK(world.events(R"({"step": 60})", {"type", "source"}) ==
        Lines{"LevelChanged Jun", "LevelChanged Sora", "TopTargetChanged Jun", "ChaseStarted Jun",
              "ScheduleStarted Sora", "ChaseEnded Jun", "ArrivalFired Jun", "Log", "ScheduleStarted Parked"});
}

TEST_CASE("W4: ids are never reused, even after a load") {
  Stage world(kThree);
  world.Save("early");
  CHECK(world.Spawn({.name = "Hana"}) == EntityId{4});
  world.Load("early");
  CHECK_FALSE(world.exists(EntityId{4}));
  CHECK(world.Spawn({.name = "Hana"}) == EntityId{5});
}

TEST_CASE("W6: nothing new can refer to an entity that is leaving, and its hooks run in order") {
  Stage world(kThree);
  Lines calls;
  world.pseudo().overrides().ClearTickDisableStateOnAllEntitiesDestroy = [&] { calls.emplace_back("clear"); };
  world.pseudo().overrides().StaticUnregisterTimelineSimulateOnlyTask = [&](EntityId) {
    calls.emplace_back("unregister");
  };
  world.aggro().overrides().OnEntityRemoved = [&](EntityId entity) {
    calls.emplace_back(world.add(kSora, entity, 10) ? "accepted" : "removed");
  };
  world.Destroy(kMina);
  world.DestroyAllEntities();
  CHECK(calls == Lines{"removed", "unregister", "clear", "removed", "unregister", "removed", "unregister"});
}

TEST_CASE("W7: a hit reaction of N steps lasts through step S+N, and is never shortened") {
  Stage world(kThree);
  world.WalkTo(kMina, {1000, 0});
  world.runTo(5);
  world.PlayHitReaction(kMina, 10);
  world.PlayHitReaction(kMina, 2);
  world.runTo(15);
  CHECK(world.get(kMina).position.x == 50);
  CHECK(world.get(kMina).action == Action::WalkTo);
  world.step();
  CHECK(world.get(kMina).position.x == 60);
}

TEST_CASE("W7, A21, A22: each action gives way to the next when it is over") {
  Stage world(R"({"sites": [{"name": "Cafe", "position": [0, 300]}],
    "tables": {"Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 800, "EndTime": 900, "Site": "Cafe"}]}]},
    "entities": [{"name": "Mina", "timeline": "Day", "wander": 50}, {"name": "Jun", "position": [500, 0]}]})");
  const auto actionAt = [&](int step) {
    world.runTo(step);
    return world.get(kMina).action;
  };
  world.SetChase(kMina, kJun);
  world.add(kMina, kJun, 100);
  CHECK(actionAt(10) == Action::Chase);
  world.aggro().ClearAggroTargetingMe(kJun);
  CHECK(actionAt(49) == Action::WalkOut);
  CHECK(actionAt(50) == Action::WalkBack);
  world.SetPossessed(kMina, true);
  CHECK(actionAt(50) == Action::Follow);
  world.SetPossessed(kMina, false);
  CHECK(actionAt(100) == Action::Follow);
  world.Destroy(kJun);
  CHECK(actionAt(129) == Action::Schedule);
  CHECK(actionAt(130) == Action::Wander);
  while (actionAt(world.currentStep() + 1) == Action::Wander && world.currentStep() < 300) {
    REQUIRE(length(world.get(kMina).position - Vec2{0, 300}) <= 50);
  }
  CHECK(world.currentStep() == 300);
  world.SetAutonomy(kMina, false);
  CHECK(actionAt(300) == Action::None);
}

TEST_CASE("W8, A17: which notifications each end of a chase makes") {
  Stage world(kThree);
  Lines calls;
  aggro::Overrides& overrides = world.aggro().overrides();
  overrides.NotifyChaseAbortedByUser = [&](EntityId) { calls.emplace_back("aborted"); };
  overrides.NotifyChaseArrived = [&](EntityId, EntityId) { calls.emplace_back("arrived"); };
  overrides.NotifyChaseFinished = [&](EntityId) { calls.emplace_back("finished"); };
  world.add(kMina, kJun, 10);
  world.runTo(89);
  SECTION("an order") {
    world.WalkTo(kMina, {});
    CHECK(calls == Lines{"aborted", "finished"});
  }
  SECTION("an arrival") {
    world.step();
    CHECK(calls == Lines{"arrived", "finished"});
  }
  SECTION("its entry goes") {
    world.aggro().RemoveAggro(kMina);
    CHECK(calls == Lines{"finished"});
  }
}

TEST_CASE("W8: a chase replaces an order, and a teleport clears the walk-back point") {
  Stage world(kThree);
  world.WalkTo(kMina, {-1000, 0});
  world.add(kMina, kJun, 10);
  world.runTo(10);
  world.Teleport(kMina, {5, 5});
  world.aggro().RemoveAggro(kMina);
  CHECK(world.get(kMina).action == Action::None);
}

TEST_CASE("W12: a new path interval acts at once on a chase that is running") {
  Stage world(kThree);
  world.add(kMina, kJun, 10);
  world.runTo(5);
  world.Teleport(kJun, {1000, 500});
  world.SetSetting("PathRefreshIntervalGameMinutes", 0.1);
  world.step();
  CHECK(world.get(kMina).chase.value().aim == Vec2{1000, 500});
}

TEST_CASE("A11: the block never changes the entity's own switch") {
  Stage world(kThree);
  world.SetAutonomy(kJun, false);
  for (const EntityId source : {kMina, kJun}) {
    world.add(source, kSora, 10);
    CHECK_FALSE(world.get(source).autonomy);
    world.aggro().RemoveAggro(source);
  }
  CHECK(world.get(kMina).autonomy);
  CHECK_FALSE(world.get(kJun).autonomy);
}

TEST_CASE("A20: what an override leaves behind goes in the next step, with a warning") {
  Stage world(kThree);
  world.aggro().overrides().OnEntityRemoved = [](EntityId) {};
  world.add(kMina, kJun, 10);
  world.runTo(5);
  world.Destroy(kJun);
  world.step();
  CHECK(world.events(R"({"type": "Warning"})", {"step", "code"}) == Lines{"6 dangling-entry"});
  CHECK(world.get(kMina).action == Action::WalkBack);
}

TEST_CASE("W13: saving changes nothing in the running world, and gives no event") {
  Stage world(
      R"({"entities": [{"name": "Far", "count": 3, "level": "SLOD2", "messages": [{"time": 801, "to": "Far1"}]}]})");
  world.pseudo().DisableB2TickForSLOD2Entities();
  world.runTo(70);
  const std::string hash = world.GetStateHash();
  const sim::EventId events = world.log().endId();
  world.Save("slot");
  CHECK(world.GetStateHash() == hash);
  CHECK(world.log().endId() == events);
}

TEST_CASE("W14: a load that fails leaves the world as it was") {
  sim::SavedWorld damaged = Stage(kThree).capture();
  damaged.entities[2].timeline = "Unknown";
  Stage world(setupOf(kThree), {.saves = {{"damaged", std::make_shared<sim::SavedWorld>(damaged)}}});
  world.add(kMina, kJun, 10);
  world.runTo(5);
  const std::string hash = world.GetStateHash();
  CHECK_THROWS_AS(world.Load("damaged"), Error);
  CHECK_THROWS_AS(world.Load("empty"), Error);
  CHECK(world.GetStateHash() == hash);
}

TEST_CASE("A step in which nothing changes allocates nothing") { CHECK(allocationsInQuietSteps(20) == 0); }

}  // namespace aggroscope::test
