#include <catch2/catch_test_macros.hpp>

#include "mock_game.hpp"

namespace aggroscope::test {

using aggro::ChaseObstacle;

TEST_CASE_METHOD(Scene, "A15: sources are visited in ascending id, however large or negative") {
  for (const std::int64_t id : {INT64_MAX, std::int64_t{0}, INT64_MIN, std::int64_t{-2}}) {
    actors[EntityId{id}] = {};
    manager.AddAggro(EntityId{id}, kJun, 10, kAttacked);
  }
  pass();
  CHECK(told("chase") ==
        Lines{"chase -9223372036854775808 2", "chase -2 2", "chase 0 2", "chase 9223372036854775807 2"});
}

TEST_CASE_METHOD(Scene, "A15: a new top entry takes over in one update") {
  add(kJun, 10);
  pass();
  add(kSora, 11);
  CHECK(mina().chasing == kJun);
  told();
  pass();
  CHECK(told() == Lines{"top 1 3", "end 1 2 Switched", "chase 1 3"});
}

TEST_CASE_METHOD(Scene, "A15: a chase ends when an instant reason comes on top of its entry") {
  add(kJun, 10);
  pass();
  add(kJun, 20, "Threatened");
  pass();
  CHECK(told("end") == Lines{"end 1 2 Switched"});
  CHECK(manager.chaseObstacle(kMina) == ChaseObstacle::InstantReason);
}

TEST_CASE_METHOD(Scene, "A15: a pause is no arrival, and the chase starts again after it") {
  add(kJun, 10);
  pass();
  told();
  setCondition({.stunned = true});
  pass(3);
  mina().condition.stunned = false;
  pass();
  setCondition({.disabled = true});
  pass(3);
  setCondition({});
  pass();
  CHECK(told() == Lines{"end 1 2 Paused", "chase 1 2", "end 1 2 Paused", "chase 1 2"});
}

TEST_CASE_METHOD(Scene, "A16: each condition alone keeps a chase from starting, on any entry") {
  add(kJun, 50);
  add(kSora, 10, "Compelled");
  const auto isHeldBy = [&](ChaseObstacle obstacle) {
    pass(2);
    return mina().chasing == EntityId::Invalid && manager.chaseObstacle(kMina) == obstacle;
  };
  SECTION("an instant reason") {
    add(kJun, 60, "Threatened");
    CHECK(isHeldBy(ChaseObstacle::InstantReason));
  }
  SECTION("an arrival") {
    manager.NotifyChaseArrived(kMina, kJun);
    CHECK(isHeldBy(ChaseObstacle::ArrivalFired));
  }
  SECTION("an abort") {
    manager.NotifyChaseAbortedByUser(kMina);
    add(kSora, 1, "Compelled");
    CHECK(isHeldBy(ChaseObstacle::UserAborted));
  }
  SECTION("no chase interaction") {
    set(&aggro::Settings::chaseInteractionBagId, "");
    CHECK(isHeldBy(ChaseObstacle::NoChaseInteraction));
    set(&aggro::Settings::chaseInteractionBagId, "Any");
    pass();
    CHECK(mina().chasing == kJun);
  }
  SECTION("possession, under that row alone") {
    setCondition({.possessed = true});
    CHECK(isHeldBy(ChaseObstacle::Possessed));
    add(kSora, 100, "Compelled");
    pass();
    CHECK(mina().chasing == kSora);
  }
}

TEST_CASE_METHOD(Scene, "A17: the arrival distance follows the top reason and the settings") {
  add(kJun, 10);
  pass();
  CHECK(mina().arrivalDistance == 100);
  set(&aggro::Settings::offsetDistance, 40);
  pass();
  CHECK(mina().arrivalDistance == 40);
  add(kJun, 20, "Compelled");
  pass();
  CHECK(mina().arrivalDistance == 250);
  CHECK(told("chase").size() == 1);
}

TEST_CASE_METHOD(Scene, "A17: what each notification from outside does to the chase") {
  add(kJun, 50);
  add(kSora, 10);
  pass();
  told();
  manager.NotifyChaseArrived(kMina, kSora);
  manager.NotifyChaseFinished(kMina);
  pass();
  manager.NotifyChaseArrived(kMina, kJun);
  CHECK(told() == Lines{"fire 1 3 AttackedByOther", "end 1 2 Finished", "chase 1 2", "end 1 2 Arrived",
                        "fire 1 2 AttackedByOther"});
  CHECK_FALSE(entry().chasingActionRunning);
}

TEST_CASE_METHOD(Scene, "A18: an arrival fires the top reason, once") {
  add(kJun, 20, "ItemStolen");
  add(kJun, 10);
  manager.NotifyChaseArrived(kMina, kJun);
  manager.NotifyChaseArrived(kMina, kJun);
  CHECK(told("fire") == Lines{"fire 1 2 ItemStolen"});
}

TEST_CASE_METHOD(Scene, "A18: a stunned source fires the row last deferred, when it is over") {
  setCondition({.stunned = true});
  add(kJun, 20, "Threatened");
  add(kJun, 10, "Startled");
  pass(5);
  CHECK((entry().arrivalDeferred && !entry().arrivalFired));
  mina().condition.stunned = false;
  pass(2);
  CHECK(told("fire") == Lines{"fire 1 2 Startled"});
  CHECK((entry().arrivalFired && !entry().arrivalDeferred));
}

TEST_CASE_METHOD(Scene, "A18: possession fires nothing, marks nothing and drops a deferral") {
  setCondition({.stunned = true});
  add(kJun, 20, "Threatened");
  setCondition({.possessed = true});
  pass();
  CHECK(told("fire").empty());
  CHECK_FALSE((entry().arrivalFired || entry().arrivalDeferred));
}

TEST_CASE_METHOD(Scene, "A18: an instant row does not use up the arrival of a chase") {
  add(kJun, 50);
  add(kJun, 10, "Threatened");
  pass();
  CHECK(told("fire") == Lines{"fire 1 2 Threatened"});
  CHECK(mina().chasing == kJun);
}

TEST_CASE_METHOD(Scene, "A22: the walk-back point is where the first chase began, until it is reached") {
  const auto chaseFrom = [&](Vec3 position) {
    mina().position = position;
    add(kJun, 10);
    pass();
    CHECK_FALSE(mina().walkingBackTo.has_value());
    manager.RemoveAggro(kMina);
    return mina().walkingBackTo;
  };
  CHECK(chaseFrom({1, 2, 3}) == Vec3{1, 2, 3});
  CHECK(chaseFrom({7, 0, 0}) == Vec3{1, 2, 3});
  manager.forgetWalkBack(kMina);
  CHECK(chaseFrom({8, 0, 0}) == Vec3{8, 0, 0});
}

TEST_CASE_METHOD(Scene, "TargetSwitchRatio: a running chase holds until a rival passes the multiple") {
  set(&aggro::Settings::targetSwitchRatio, 1.25);
  add(kJun, 100);
  pass();
  add(kSora, 125);
  pass();
  CHECK(manager.GetTopTarget(kMina) == kSora);
  CHECK(mina().chasing == kJun);
  SECTION("one point more") { add(kSora, 1); }
  SECTION("the chase ends by itself") { manager.NotifyChaseFinished(kMina); }
  SECTION("the setting goes off") { set(&aggro::Settings::targetSwitchRatio, 0); }
  pass();
  CHECK(mina().chasing == kSora);
}

}  // namespace aggroscope::test
