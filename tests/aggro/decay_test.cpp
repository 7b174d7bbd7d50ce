#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <limits>

#include "mock_game.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {

TEST_CASE_METHOD(Scene, "A12: each entry decays on its own minute, oldest bucket first") {
  add(kJun, 1, "CallToEat");
  add(kJun, 50);
  pass(30);
  add(kSora, 50);
  pass(29);
  CHECK(told("reduce").empty());
  pass();
  CHECK(told("reduce") == Lines{"reduce 1 2 CallToEat 1 Decay", "reduce 1 2 AttackedByOther 1 Decay"});
  pass(30);
  CHECK(told("reduce") == Lines{"reduce 1 3 AttackedByOther 2 Decay"});
}

TEST_CASE_METHOD(Scene, "A12: the multiplier is linear in the 3D distance, and halves round up") {
  const auto decayAt = [&](Vec3 position) {
    actors.at(kJun).position = position;
    add(kJun, 300);
    pass(60);
    return 300 - entry().total;
  };
  CHECK(decayAt({500, 0, 0}) == 2);
  CHECK(decayAt({1124, 0, 0}) == 3);
  CHECK(decayAt({1125, 0, 0}) == 4);       // 2 x 1.75
  CHECK(decayAt({500, -750, 1500}) == 5);  // 1750 away: 2 x 2.5
  CHECK(decayAt({0, 0, 3000}) == 8);
  CHECK(decayAt({1e9, 0, 0}) == 8);
  set(&aggro::Settings::decayPerMinute, 0.49);
  CHECK(decayAt({}) == 0);
}

TEST_CASE("A12: the table of decays gives what the curve gives, whatever the settings") {
  for (int seed = 0; seed < 200; ++seed) {
    Dice dice(seed);
    // The far distance may be the nearer one, and the multiplier may fall.
    const aggro::Settings settings{.decayPerMinute = dice.pick({0.0, 0.3, 2.0, 7.5, 90.0, 3e4, 1e10}),
                                   .nearDistance = dice.pick({0.0, 8.0, 500.0, 512.0, 1234.5}),
                                   .nearDecayMultiplier = dice.between(0, 40) / 8.0,
                                   .farDistance = dice.pick({0.0, 500.0, 501.0, 3000.0, 4096.0, 1e6}),
                                   .farDecayMultiplier = dice.between(0, 50) / 10.0};
    aggro::DecayTable table;
    int wrong = 0;
    const auto ask = [&](double squaredGap) {
      wrong += table.amountAt(settings, squaredGap) != aggro::decayAt(settings, std::sqrt(squaredGap), false);
    };
    for (int i = 0; i < 4000; ++i)
      ask(lengthSquared(dice.pointWithin(dice.pick({20.0, 700.0, 5000.0, 1e6}))));
    for (const double edge : {settings.nearDistance, settings.farDistance}) {
      for (const double by : {0.999, 1 - 1e-15, 1.0, 1 + 1e-15, 1.001, 1.0, 0.999}) ask(edge * edge * by);
    }
    ask(std::numeric_limits<double>::infinity());
    ask(std::numeric_limits<double>::quiet_NaN());
    CAPTURE(seed);
    REQUIRE(wrong == 0);
  }
}

TEST_CASE_METHOD(Scene, "A12: decay follows new settings, however they come") {
  actors.at(kJun).position = {300, 0, 0};
  add(kJun, 300);
  const auto decayInAMinute = [&] {
    const int before = entry().total;
    pass(60);
    return before - entry().total;
  };
  const aggro::Manager::State state = manager.state();
  const Ticks stateTime = clock;
  CHECK(decayInAMinute() == 2);

  set(&aggro::Settings::decayPerMinute, 5);
  CHECK(decayInAMinute() == 5);
  const aggro::Settings saveSettings = manager.GetSetting();
  const std::vector<aggro::SavedSource> save = manager.save();
  const Ticks saveTime = clock;

  manager.setState(state);
  clock = stateTime;
  CHECK(decayInAMinute() == 2);

  manager.load(saveSettings, save);
  clock = saveTime;
  CHECK(decayInAMinute() == 5);
}

TEST_CASE_METHOD(Scene, "A12: frames of uneven length lose no minute and gain none") {
  clock = 123'456'789;
  const Ticks made = clock;
  add(kJun, 100);
  manager.Update(clock = made + kTicksPerMinute - 1);
  CHECK(entry().total == 100);
  manager.Update(++clock);
  manager.Update(clock);
  CHECK(entry().total == 98);
  manager.Update(clock = made + kTicksPerMinute * 21 / 2);
  CHECK(entry().total == 80);
  CHECK(entry().lastDecayGameTimeTicks == made + 10 * kTicksPerMinute);
  manager.Update(clock += kTicksPerWeek);
  CHECK_FALSE(manager.HasActiveAggro(kMina));
}

TEST_CASE_METHOD(Scene, "A13: from the leash distance on, the extra comes off leashed buckets alone") {
  add(kJun, 50);
  add(kJun, 5, "ItemStolen");
  mina().position = actors.at(kJun).position = {0, 0, 1999};
  pass(60);
  CHECK(buckets() == Lines{"AttackedByOther 48", "ItemStolen 5"});
  mina().position.z = 2000;
  pass(60);
  CHECK(buckets() == Lines{"AttackedByOther 46", "ItemStolen 1"});
  pass(60);
  CHECK(buckets() == Lines{"AttackedByOther 44"});
}

TEST_CASE_METHOD(Scene, "A13: a leash multiplier below 1 gives nothing back") {
  set(&aggro::Settings::originLeashDistance, 0);
  set(&aggro::Settings::originLeashDecayMultiplier, 0.1);
  add(kJun, 50, "ItemStolen");
  pass(60);
  CHECK(entry().total == 48);
}

TEST_CASE_METHOD(Scene, "A14: a source that does not tick decays like any other") {
  add(kJun, 50);
  setCondition({.disabled = true});
  pass(180);
  CHECK(entry().total == 44);
}

TEST_CASE_METHOD(Scene, "Within a minute of its last entry going, the manager keeps nothing of anyone") {
  add(kJun, 50);
  pass(20);
  add(kSora, 90);  // Wakes it in a second in which no decay of its own is due.
  pass(20);
  REQUIRE(manager.state().graph.all().size() == 3);
  manager.RemoveAggro(kMina);
  manager.forgetWalkBack(kMina);
  pass(60);
  CHECK(manager.state().graph.all().empty());
}

}  // namespace aggroscope::test
