#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/base/error.hpp"
#include "mock_game.hpp"

namespace aggroscope::test {

TEST_CASE_METHOD(Scene, "L5: inside an override, the same function runs the native body") {
  manager.overrides().AddAggro = [&](EntityId source, EntityId target, int value, std::string_view reason) {
    manager.overrides().AddAggro = nullptr;
    return manager.AddAggro(source, target, value * 2, reason) && manager.AddAggro(target, source, 1, reason);
  };
  CHECK(add(kJun, 10));
  CHECK(add(kJun, 10));
  CHECK(told("add") ==
        Lines{"add 1 2 AttackedByOther 20", "add 2 1 AttackedByOther 1", "add 1 2 AttackedByOther 10"});
}

TEST_CASE_METHOD(Scene, "L6: decay and trimming reach no override, but the end of their chase does") {
  Lines calls;
  aggro::Overrides& overrides = manager.overrides();
  overrides.RemoveAggro = [&](EntityId) { calls.emplace_back("RemoveAggro"); };
  overrides.RemoveAggroForTarget = [&](EntityId, EntityId) { calls.emplace_back("RemoveAggroForTarget"); };
  overrides.DecreaseAggroByReason = [&](EntityId, std::string_view, int) { calls.emplace_back("Decrease"); };
  overrides.NotifyChaseFinished = [&](EntityId) { calls.emplace_back("NotifyChaseFinished"); };
  add(kJun, 400);
  pass(150 * 60);
  CHECK(manager.GetEntries(kMina).empty());
  CHECK(calls == Lines{"NotifyChaseFinished"});
}

TEST_CASE_METHOD(Scene, "A11: the block follows an overridden HasActiveChaseAggro") {
  manager.overrides().HasActiveChaseAggro = [&](EntityId source) { return source == kSora; };
  add(kJun, 10);
  manager.refreshAutonomy(kSora);
  CHECK_FALSE(mina().blocked);
  CHECK(actors.at(kSora).blocked);
}

TEST_CASE_METHOD(Scene, "A16: an override can leave the flag up with no action behind it") {
  manager.overrides().NotifyChaseFinished = [](EntityId) {};
  add(kJun, 10);
  pass();
  add(kSora, 20);
  pass();
  CHECK(mina().chasing == kSora);  // A switch does not reach the override (G14).
  setCondition({.stunned = true});
  pass();
  setCondition({});
  pass(3);
  CHECK(mina().chasing == EntityId::Invalid);
  CHECK(manager.chaseObstacle(kMina) == aggro::ChaseObstacle::ChaseRunning);
}

TEST_CASE_METHOD(Scene, "A15: aggro made during an update is acted on in it only by later sources") {
  manager.overrides().NotifyChaseFinished = [&](EntityId source) {
    manager.NotifyChaseFinished(source);
    add(kJun, 10);
    manager.AddAggro(kSora, kJun, 10, kAttacked);
  };
  manager.AddAggro(kJun, kMina, 2, kAttacked);
  pass(59);
  told();
  pass();
  CHECK(told("chase") == Lines{"chase 3 2"});
  pass();
  CHECK(told("chase") == Lines{"chase 1 2"});
}

TEST_CASE_METHOD(Scene, "L9: an override may remove its source and fill the world in the middle of a call") {
  manager.overrides().HasActiveChaseAggro = [&](EntityId) {
    actors.erase(kMina);
    manager.OnEntityRemoved(kMina);
    for (std::int64_t id = 100; id < 300; ++id) {
      actors[EntityId{id}] = {};
      manager.AddAggro(EntityId{id}, kSora, 1, "Startled");
    }
    return false;
  };
  CHECK(add(kJun, 10));
  manager.overrides().HasActiveChaseAggro = nullptr;
  pass(60);
  CHECK(manager.ActiveAggros().empty());
  CHECK(manager.holdersOf(kJun).empty());
}

TEST_CASE_METHOD(Scene, "A6: a source that its own firing destroys takes on no emotion") {
  add(kJun, 50);
  onFire = [&] {
    actors.erase(kMina);
    manager.OnEntityRemoved(kMina);
  };
  CHECK_NOTHROW(add(kJun, 10, "Threatened"));
  CHECK(manager.ActiveAggros().empty());
}

TEST_CASE_METHOD(Scene, "Records that break a rule are refused, and nothing changes") {
  add(kJun, 10);
  add(kSora, 20);
  std::vector<aggro::SavedSource> save = manager.save();
  std::vector<aggro::EntryRecord>& entries = save.at(0).aggro.entries;
  SECTION("an unknown reason") { entries[1].reasons[0].reason = "Unknown"; }
  SECTION("an empty bucket") { entries[1].reasons[0].value = 0; }
  SECTION("an empty entry") { entries[1].reasons.clear(); }
  SECTION("one target twice") { entries[1].targetEntityId = kJun; }
  SECTION("itself as a target") { entries[1].targetEntityId = kMina; }
  SECTION("two chases") { entries[0].chasingActionRunning = entries[1].chasingActionRunning = true; }
  add(kJun, 1);
  CHECK_THROWS_AS(manager.load({}, save), Error);
  CHECK(entry().total == 11);
}

TEST_CASE_METHOD(Scene,
                 "A19: a chain of instant reasons stops at its 17th firing, and the next begins anew") {
  onFire = [&] { add(kJun, 1, "Threatened"); };
  for (const int total : {17, 34}) {
    add(kJun, 1, "Threatened");
    const Lines lines = told();
    CHECK(std::count(lines.begin(), lines.end(), "fire 1 2 Threatened") == 16);
    CHECK(std::count(lines.begin(), lines.end(), "runaway 1 2") == 1);
    CHECK(entry().total == total);
  }
  manager.validate();
}

}  // namespace aggroscope::test
