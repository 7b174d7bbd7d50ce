#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "aggroscope/base/error.hpp"
#include "stage.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {
namespace {

std::string withSchedules(std::string_view schedules, std::string_view mina = "") {
  return concat(R"({"sites": [{"name": "Cafe", "position": [600, 0]}], "tables": {"Timeline": [{"Id": "Day",
    "Schedules": [)",
                schedules, R"(]}]}, "entities": [{"name": "Mina", "timeline": "Day")", mina, "}]}");
}

constexpr std::string_view kAt801 = R"({"StartTime": 801, "EndTime": 802, "Site": "Cafe"})";

/// Up to four schedules that do not overlap. Some touch, and the last may cross midnight.
std::vector<sim::Schedule> randomSchedules(Dice& dice) {
  std::vector<sim::Schedule> schedules;
  int minute = dice.between(470, 485);
  for (int i = dice.between(1, 4); i > 0; --i) {
    const int start = minute + dice.pick({0, 0, 1, 30});
    minute = start + (i == 1 && dice.oneIn(2) ? 1000 : dice.pick({1, 2, 90}));
    schedules.push_back({{start}, {minute % 1440}, dice.pick({"Cafe", "Park"}), {}});
    for (int day = 0; day < 7; ++day) {
      if (dice.oneIn(3)) schedules.back().days.push_back(static_cast<sim::Weekday>(day));
    }
  }
  return schedules;
}

/// The events that the schedules should give between two times, worked out day by day.
Lines eventsByHand(const std::vector<sim::Schedule>& schedules, Ticks spawn, Ticks end) {
  Lines lines;
  for (Ticks day = -1; day * kTicksPerDay <= end; ++day) {
    for (const sim::Schedule& one : schedules) {
      const auto weekday = static_cast<sim::Weekday>((day + 7) % 7);
      if (!one.days.empty() && std::count(one.days.begin(), one.days.end(), weekday) == 0) continue;
      const Ticks from = day * kTicksPerDay + one.start.ticks();
      const Ticks to = from + (one.end.minutes - one.start.minutes + 1440) % 1440 * kTicksPerMinute;
      if (to <= spawn || from > end) continue;
      lines.push_back(concat("ScheduleStarted ", one.site, ' ', std::max(from, spawn)));
      if (to <= end) lines.push_back(concat("ScheduleFinished ", one.site, ' ', to));
    }
  }
  return lines;
}

}  // namespace

TEST_CASE("P2: an SLOD2 entity covers its enabled steps in one tick, and forgets them when off") {
  Stage world(R"({"entities": [{"name": "Mina", "level": "SLOD2"}]})");
  const auto xAt = [&](int step) {
    world.runTo(step);
    return world.get(kMina).position.x;
  };
  world.WalkTo(kMina, {5000, 0});
  CHECK(xAt(58) == 0);
  CHECK(xAt(59) == 590);
  world.runTo(70);
  world.SetTickEnabled(kMina, false);
  world.runTo(80);
  world.SetTickEnabled(kMina, true);
  CHECK(xAt(89) == 590);
  world.SetSimulationLevel(kMina, Level::SLOD1);
  CHECK(xAt(90) == 690);
}

TEST_CASE("P3: a pin holds a level until it is lifted, and the parked keep theirs") {
  Stage world(R"({"simulation": {"Focus": "Mina"}, "entities": [{"name": "Mina"},
    {"name": "Jun", "level": "SLOD2"}, {"name": "Sora", "level": "SLOD2", "state": "TimelineSimulateOnly"}]})");
  world.step();
  world.SetSimulationLevel(kJun, Level::SLOD1);
  world.runTo(5);
  world.SetSimulationLevel(kJun, Level::Invalid);
  world.step();
  CHECK(world.events(R"({"type": "LevelChanged"})", {"step", "source", "level"}) ==
        Lines{"1 Jun SLOD0", "1 Jun SLOD1", "6 Jun SLOD0"});
}

TEST_CASE("P4: schedules may touch but not overlap, even across the end of the week") {
  const auto after = [](std::string_view start) {
    return withSchedules(concat(R"({"StartTime": 2300, "EndTime": 100, "Site": "Cafe", "Days": ["Sunday"]},
      {"StartTime": )",
                                start, R"(, "EndTime": 200, "Site": "Cafe", "Days": ["Monday"]})"));
  };
  CHECK_NOTHROW(setupOf(after("100")));
  CHECK_THROWS_AS(setupOf(after("59")), Error);
}

TEST_CASE("P5, P9: parking registers a task that puts it on the site, and unparking drops it") {
  Stage world(withSchedules(kAt801));
  world.SetEntityState(kMina, EntityState::TimelineSimulateOnly);
  world.runTo(60);
  CHECK(world.get(kMina).position == Vec2{600, 0});
  CHECK(world.pseudo().TaskListMap().at(0).triggerTicks == 482 * kTicksPerMinute);
  world.SkipTime(5);
  world.SetEntityState(kMina, EntityState::Simulate);
  CHECK(world.events(R"({"type": "ScheduleFinished"})", {"step", "due"}) == Lines{"60 289200000000"});
  CHECK(world.pseudo().TaskListMap().empty());
}

TEST_CASE("P6: a daily message is withheld while its sender is hostile to the receiver") {
  Stage world(R"({"settings": {"DecayPerMinute": 0}, "entities": [
    {"name": "Mina", "state": "TimelineSimulateOnly", "messages": [{"time": 801, "to": "Jun"}]}, {"name": "Jun"}]})");
  world.add(kMina, kJun, 10);
  world.runTo(60);
  world.aggro().RemoveAggro(kMina);
  world.SkipTime(2 * 24 * 60);
  world.step();
  CHECK(world.events(R"({"due": {"min": 0}})", {"type", "due"}) ==
        Lines{"MessageWithheld 288600000000", "MessageSent 1152600000000", "MessageSent 2016600000000"});
}

TEST_CASE("P10: one whose tick is off is enabled for a real second when a boundary is due") {
  Stage world(withSchedules(kAt801, R"(, "tickEnabled": false)"));
  world.runTo(119);
  CHECK(world.events(R"({"type": "ScheduleStarted"})", {"step"}) == Lines{"61"});
  CHECK(world.get(kMina).position == Vec2{300, 0});
  CHECK(world.events(R"({"type": "TickChanged"})", {}).empty());
}

TEST_CASE("P7: schedule events are the same at any level, state or tick flag, and across skips and loads") {
  for (int seed = 1; seed <= 25; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    sim::WorldSetup setup;
    setup.start = {dice.pick({0, 478, 480})};
    setup.simulation.tasksPerStep = setup.simulation.tickDisabledTasksPerUpdate = dice.between(1, 3);
    setup.sites = {{"Cafe", {300, 0}}, {"Park", {0, 300}}};
    setup.tables.timeline = {{"Day", "", randomSchedules(dice)}};
    setup.entities = {{.name = "Guest", .timeline = "Day", .count = 4}};
    Stage world(setup);
    const Ticks spawn = world.now();
    for (int i = 0; i < 40; ++i) {
      const EntityId guest{dice.between(1, 4)};
      if (dice.oneIn(2)) world.SetSimulationLevel(guest, dice.pick({Level::SLOD0, Level::SLOD2}));
      if (dice.oneIn(3))
        world.SetEntityState(guest, dice.pick({EntityState::Simulate, EntityState::TimelineSimulateOnly}));
      if (dice.oneIn(3)) world.SetTickEnabled(guest, dice.oneIn(2));
      if (dice.oneIn(6)) world.SkipTime(dice.pick({0.5, 45.0, 478.0, 1440.0, 4000.0}));
      if (dice.oneIn(10)) world.pseudo().DisableB2TickForSLOD2Entities();
      if (dice.oneIn(10)) {
        world.Save("slot");
        world.Load("slot");
      }
      world.runTo(world.currentStep() + dice.between(0, 20));
    }

    // Everyone gets the time to catch up as they are, and later events are left out.
    const Ticks end = world.now();
    world.runTo(world.currentStep() + 200);
    const Lines expected = eventsByHand(setup.tables.timeline[0].schedules, spawn, end);
    for (int guest = 1; guest <= 4; ++guest) {
      const std::string filter = concat(R"({"source": "Guest)", guest, R"(", "due": {"max": )", end, "}}");
      REQUIRE(world.events(filter, {"type", "site", "due"}) == expected);
    }
  }
}

}  // namespace aggroscope::test
