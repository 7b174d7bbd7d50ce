#include <catch2/catch_test_macros.hpp>
#include <set>

#include "aggroscope/scenario/json.hpp"
#include "mock_town.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {

static_assert(static_cast<int>(Level::SLOD2) == 3 && static_cast<int>(TaskType::MobileMessage) == 2 &&
                  static_cast<int>(pseudo::EntityState::TimelineSimulateOnly) == 8,
              "P1, P8: the numbers are the game's");

TEST_CASE("P2: any id has exactly one turn in SpreadOutMax seconds") {
  for (const std::int64_t id : {INT64_MIN, std::int64_t{-7}, std::int64_t{0}, INT64_MAX}) {
    int turns = 0;
    for (int second = 100; second < 160; ++second) {
      turns += pseudo::hasStaggeredTurn(EntityId{id}, second * kTicksPerSecond, {}) ? 1 : 0;
    }
    CHECK(turns == 1);
  }
  CHECK(pseudo::hasStaggeredTurn(EntityId{7}, 53 * kTicksPerSecond, {}));
  CHECK(pseudo::hasStaggeredTurn(EntityId{-7}, 7 * kTicksPerSecond, {}));
}

TEST_CASE("P3: out only past the margin, in only short of the distance") {
  CHECK(pseudo::levelAt(3300, Level::SLOD0, {}) == Level::SLOD0);
  CHECK(pseudo::levelAt(3301, Level::SLOD0, {}) == Level::SLOD1);
  CHECK(pseudo::levelAt(8800, Level::SLOD0, {}) == Level::SLOD1);
  CHECK(pseudo::levelAt(8801, Level::SLOD0, {}) == Level::SLOD2);
  CHECK(pseudo::levelAt(8000, Level::SLOD2, {}) == Level::SLOD2);
  CHECK(pseudo::levelAt(3000, Level::SLOD2, {}) == Level::SLOD1);
  CHECK(pseudo::levelAt(2999, Level::SLOD2, {}) == Level::SLOD0);
}

TEST_CASE_METHOD(MockTown, "P8: the cursor looks at TasksPerStep keys, wraps round and takes none twice") {
  for (const int id : {3, 1, 2}) schedule(id);
  manager.setSettings({.tasksPerStep = 2});
  pass(2);
  CHECK(ran == Ids{3, 1, 2, 3});
  CHECK(manager.NextUpdateIndex() == 1);
  manager.setSettings({.tasksPerStep = 64});
  pass();
  CHECK(ran == Ids{3, 1, 2, 3, 1, 2, 3});
}

TEST_CASE_METHOD(MockTown, "P8: a task runs when due, and is then due again or dropped") {
  task = [&](const pseudo::TaskKey&) { return ran.size() == 1 ? 10 * kTicksPerSecond : kNever; };
  schedule(1, 5 * kTicksPerSecond);
  pass(4);
  CHECK(ran.empty());
  pass();
  CHECK(manager.TaskListMap().at(0).triggerTicks == 10 * kTicksPerSecond);
  pass(5);
  CHECK(ran == Ids{1, 1});
  CHECK(manager.TaskKeyLookupList().empty());
}

TEST_CASE_METHOD(MockTown, "P8: no removal makes the cursor pass over a task") {
  manager.setSettings({.tasksPerStep = 1});
  for (int seed = 1; seed <= 50; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    std::set<std::int64_t> waiting;
    for (std::int64_t id = 1; id <= 12; ++id) {
      people[EntityId{id}] = {};
      schedule(id);
      waiting.insert(id);
    }
    // From the start of a round, each turn must go to one that has not had its own.
    while (manager.NextUpdateIndex() != 0) pass();
    while (!waiting.empty()) {
      pass();
      REQUIRE(waiting.erase(ran.back()) == 1);
      const int leaver = dice.between(1, 24);
      manager.StaticUnregisterTimelineSimulateOnlyTask(EntityId{leaver});
      waiting.erase(leaver);
    }
  }
}

TEST_CASE("The lists hold what plain sets do, after random calls from outside and from within tasks") {
  MockTown town;
  town.manager.setSettings(
      {.tasksPerStep = 2, .tickDisabledIntervalSeconds = 0.1, .temporaryEnableSeconds = 0.2});
  Dice dice(1);
  std::set<std::int64_t> scheduled;
  const auto stir = [&] {
    const int id = dice.between(1, 5);
    const int kind = dice.between(0, 9);
    if (kind < 3) town.schedule(*scheduled.insert(id).first);
    if (kind == 3 && scheduled.erase(id) == 1)
      town.manager.StaticUnregisterTimelineSimulateOnlyTask(EntityId{id});
    if (kind == 4 || kind == 5) town.manager.setTickDisabledTask(EntityId{id}, dice.oneIn(3) ? kNever : 0);
    if (kind == 6) town.moveTo(id, dice.pick({Level::SLOD0, Level::SLOD2}));
    if (kind == 7) town.manager.DisableB2TickForSLOD2Entities();
    if (kind == 8) town.manager.RestoreB2TickForDisabledEntities();
    if (kind == 9) town.manager.forgetEntity(EntityId{id});
  };
  town.task = [&](const pseudo::TaskKey&) { return stir(), Ticks{0}; };
  for (int frame = 0; frame < 1000; ++frame) {
    stir();
    town.pass();
    town.manager.validate();
    std::set<std::int64_t> listed;
    for (const pseudo::TaskKey& key : town.manager.TaskKeyLookupList()) listed.insert(toNumber(key.entityId));
    REQUIRE(listed == scheduled);
    REQUIRE(town.those(&MockTown::Person::temporarily).size() ==
            town.manager.TemporarilyEnabledTickDisabledEntityMap().size());
  }
}

TEST_CASE_METHOD(MockTown, "P8: a task that another one unregisters does not run") {
  task = [&](const pseudo::TaskKey& key) {
    manager.StaticUnregisterTimelineSimulateOnlyTask(key.entityId);
    manager.StaticUnregisterTimelineSimulateOnlyTask(EntityId{2});
    return Ticks{0};
  };
  for (const int id : {1, 2, 3}) schedule(id);
  pass(2);
  CHECK(ran == Ids{1, 3});
}

TEST_CASE_METHOD(MockTown, "P9: a key is replaced, a bad request ignored, and both types unregistered") {
  schedule(1, 100);
  schedule(1, 200, TaskType::MobileMessage);
  schedule(1, 300);
  schedule(99);
  schedule(2, 0, TaskType::Invalid);
  schedule(2, 0, static_cast<TaskType>(7));
  CHECK(badRequests == 3);
  REQUIRE(manager.TaskListMap().size() == 2);
  CHECK(manager.TaskListMap()[0].triggerTicks == 300);
  manager.StaticUnregisterTimelineSimulateOnlyTask(EntityId{1});
  CHECK(manager.TaskListMap().empty());
}

TEST_CASE_METHOD(MockTown, "P10: each interval, the next few that are due are enabled for a while") {
  manager.setSettings({.tickDisabledTasksPerUpdate = 2, .temporaryEnableSeconds = 0.5});
  for (const int id : {1, 2, 3}) {
    person(id).ticks = false;
    manager.setTickDisabledTask(EntityId{id}, id == 2 ? kTicksPerDay : 0);
  }
  pass(29);
  CHECK(those(&Person::temporarily).empty());
  pass();
  CHECK(those(&Person::temporarily) == Ids{1});
  CHECK(manager.TemporarilyEnabledTickDisabledEntityMap().at(0).second == 0.5);
  CHECK(manager.NextTickDisabledTaskUpdateIndex() == 2);
  manager.setTickDisabledTask(EntityId{1}, kTicksPerDay);
  pass(14);
  CHECK(those(&Person::temporarily) == Ids{1});
  pass();
  CHECK(those(&Person::temporarily).empty());
  manager.Update(clock, 0.5);  // One long frame.
  CHECK(those(&Person::temporarily) == Ids{3});
  CHECK(those(&Person::ticks) == Ids{4, 5});
}

TEST_CASE_METHOD(MockTown, "P11, P12: the cheat tracks whom it turns off, and never wakes anyone else") {
  person(1).level = person(2).level = Level::SLOD1;
  person(2).ticks = person(3).ticks = false;
  CHECK(manager.DisableB2TickForSLOD2Entities() == 2);
  moveTo(1, Level::SLOD2);
  moveTo(2, Level::SLOD2);
  CHECK(those(&Person::ticks).empty());
  CHECK(manager.GetTickDisabledTrackedCount() == 3);
  for (const int id : {1, 2, 3, 4}) moveTo(id, Level::SLOD0);
  CHECK(those(&Person::ticks) == Ids{1, 4});
  CHECK(manager.GetTickDisabledTrackedCount() == 1);
}

TEST_CASE_METHOD(MockTown, "P13: restoring counts and times only those that are still off") {
  person(1).level = Level::SLOD0;
  manager.DisableB2TickForSLOD2Entities();
  clock = 70;
  moveTo(1, Level::SLOD2);
  person(2).ticks = true;
  manager.forgetEntity(EntityId{3});
  people.erase(EntityId{3});
  clock = 100;
  const pseudo::RestoreResult result = manager.RestoreB2TickForDisabledEntities();
  CHECK(result.count == 3);
  CHECK(result.totalElapsedTicks == 230);
  CHECK(result.maxElapsedTicks == 100);
  moveTo(1, Level::SLOD0);
  moveTo(1, Level::SLOD2);
  CHECK(those(&Person::ticks) == Ids{1, 2, 4, 5});
}

TEST_CASE_METHOD(MockTown, "P14: after a save, just those that it woke and that are still tracked go off") {
  manager.DisableB2TickForSLOD2Entities();
  person(1).ticks = true;
  clock = 50;
  manager.TemporarilyRestoreB2TickForSave();
  CHECK(those(&Person::ticks).size() == 5);
  moveTo(2, Level::SLOD1);
  manager.ReapplyB2TickForTrackedAfterSave();
  CHECK(those(&Person::ticks) == Ids{1, 2});
  CHECK(manager.RestoreB2TickForDisabledEntities().totalElapsedTicks == 150);
}

TEST_CASE_METHOD(MockTown, "P15: clearing wakes the tracked and turns the cheat off") {
  person(5).ticks = false;
  manager.DisableB2TickForSLOD2Entities();
  manager.ClearTickDisableStateOnAllEntitiesDestroy();
  CHECK(those(&Person::ticks) == Ids{1, 2, 3, 4});
  CHECK(manager.TickDisabledByCommand().empty());
  CHECK_FALSE(manager.IsDisableTickForSLOD2Active());
}

TEST_CASE_METHOD(MockTown, "P16: the export is JSON of all 11 properties") {
  constexpr std::int64_t kId = -9007199254740993;  // No double holds it.
  people = {{EntityId{kId}, {}}};
  manager.DisableB2TickForSLOD2Entities();
  manager.setTickDisabledTask(EntityId{kId}, 7);
  schedule(kId, 9, TaskType::MobileMessage);
  CHECK(
      scenario::toJson(scenario::parseJson(manager.GetExportData()).valueOrThrow()) ==
      R"({"DisableTickForSLOD2Active":true,"NextTickDisabledTaskUpdateIndex":0,"NextUpdateIndex":0,)"
      R"("TaskKeyLookupList":[{"EntityId":"-9007199254740993","Type":"MobileMessage"}],)"
      R"("TaskListMap":[{"EntityId":"-9007199254740993","Type":"MobileMessage","TriggerTicks":9}],)"
      R"("TemporarilyEnabledTickDisabledEntityMap":{},"TickDisabledByCommand":{"-9007199254740993":true},)"
      R"("TickDisabledTaskAccumulatedRealSeconds":0,"TickDisabledTaskKeyLookupList":["-9007199254740993"],)"
      R"("TickDisabledTaskMap":{"-9007199254740993":{"TriggerTicks":7}},"bProcessingTickDisabledTask":false})");
}

}  // namespace aggroscope::test
