// Patrols, sight and trails in random worlds, against plain models that share no code with them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <cmath>
#include <map>
#include <numbers>
#include <set>

#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/guards.hpp"
#include "stage.hpp"
#include "support/dice.hpp"
#include "support/plain_paths.hpp"
#include "support/play.hpp"
#include "support/random_guards.hpp"
#include "support/random_scenario.hpp"

namespace aggroscope::test::guards {

using scenario::Simulation;
using sim::EventType;

/// Follows `Spotted` and `LostSight`, and checks them against a look at every pair.
struct PlainSight {
  std::map<EntityId, std::set<EntityId>> told;
  int sightings = 0;

  void hear(const sim::Event& event) {
    if (event.type == EventType::Spotted) REQUIRE(told[event.source].insert(event.target).second);
    if (event.type == EventType::LostSight) REQUIRE(told[event.source].erase(event.target) == 1);
  }

  static bool isCalled(std::string_view of, std::string_view name) {
    return of == "*" || of == name || (of == "P*" && name.starts_with('P')) ||
           (of == "*2" && name.ends_with('2'));
  }

  void judge(const sim::World& world, const sim::WorldSetup& setup) {
    const PlainPaths walls = PlainPaths::forSeeing(*setup.plan, world.navigation().shutDoors());
    for (const sim::EntitySpec& spec : setup.entities) {
      const sim::Sight* sight = spec.components.find<sim::Sight>();
      const EntityId watcher = world.roster().find(spec.name);
      if (sight == nullptr || world.entities().status[sim::indexOf(watcher)].outstandingSteps > 0 ||
          !world.entities().status[sim::indexOf(watcher)].enabled())
        continue;
      const sim::EntityRecord eye = *world.GetEntity(watcher);
      for (const EntityId id : world.entities().living()) {
        const sim::EntityRecord other = *world.GetEntity(id);
        const Vec2 gap = other.position - eye.position;
        const double off = gap == Vec2()
                               ? 0
                               : std::abs(std::remainder(
                                     std::atan2(gap.y, gap.x) * 180 / std::numbers::pi - eye.facing, 360));
        // Either answer will do at the very edge.
        const auto sees = [&](double margin) {
          return id != watcher && isCalled(sight->of, other.name) && other.state == EntityState::Simulate &&
                 length(gap) <= sight->range - margin && off <= sight->angle - margin &&
                 walls.isClear(eye.position, other.position, margin);
        };
        if (!walls.isFree(eye.position, 0.01) || !walls.isFree(other.position, 0.01))
          continue;  // In a doorway (N10).
        const bool isTold = told[watcher].contains(id);
        if (isTold != sees(isTold ? -0.01 : 0.01))
          FAIL(spec.name << " and " << other.name << " at step " << world.currentStep());
        sightings += isTold ? 1 : 0;
      }
    }
  }
};

TEST_CASE("Guards see just whom a look at every pair finds") {
  int sightings = 0;
  for (int seed = 1; seed <= 8; ++seed) {
    CAPTURE(seed);
    // The last crowd is so large that those whose name ends in 2 get a grid of their own.
    const bool isLarge = seed == 8;
    scenario::Scenario world =
        withGuards(randomWorld(seed, {.saves = false}, isLarge ? 200 : 5, 30, isLarge ? 25 : 100), seed);
    if (isLarge) world.setup.entities.back().components.edit<sim::Sight>() = {.of = "*2", .range = 2000};
    PlainSight plain;
    Simulation run(world,
                   {.onEvent = [&](const sim::World& now, sim::EventId id) { plain.hear(now.log()[id]); },
                    .extend =
                        [&](sim::World& now) {
                          now.addSystem(sim::Phase::Main, [&] { plain.judge(now, world.setup); });
                        }});
    run.finish();
    sightings += plain.sightings;
  }
  CHECK(sightings > 500);
}

TEST_CASE("A patrol on open ground is where a plain walk round its points would be") {
  Dice dice(GENERATE(range(1, 9)));
  sim::EntitySpec spec{.name = "Guard", .speed = static_cast<double>(dice.between(100, 2000))};
  sim::Patrol& patrol = spec.components.edit<sim::Patrol>();
  patrol.pauseSteps = dice.between(0, 6);
  for (int left = dice.between(2, 5); left > 0; --left) patrol.points.emplace_back(dice.pointWithin(300));
  Stage world(sim::WorldSetup{.entities = {spec}});

  Vec2 at;
  std::size_t reached = 0;
  int waiting = 0;
  while (world.currentStep() < 150) {
    world.step();
    const Vec2 way = patrol.points[reached % patrol.points.size()].point - at;
    if (waiting > 0) {
      --waiting;
    } else if (length(way) > spec.speed / 30) {
      at = at + way * (spec.speed / 30 / length(way));
    } else {
      at = at + way;
      ++reached;
      waiting = patrol.pauseSteps;
    }
    REQUIRE(length(world.get(kMina).position - at) < 1e-6);
  }
  CHECK(world.events(R"({"type": "Reached", "action": "Patrol"})", {}).size() == reached);
}

TEST_CASE("Where a hidden target is changes nothing about its chaser") {
  const int seed = GENERATE(range(1, 9));
  const auto play = [&](Vec2 hideout) {
    Dice dice(seed);
    Stage world(
        R"({"plan": {"walls": [{"points": [[5000, -9000], [5000, 9000]]}]}, "settings": {"PathRefreshIntervalGameMinutes": 0},
      "entities": [{"name": "Guard", "speed": 900, "sight": {"of": "Thief", "range": 9000, "reason": "AttackedByOther", "searchSteps": 20}}, {"name": "Thief"}]})");
    world.Teleport(kJun, Vec2{1500, 0} + dice.pointWithin(600));
    world.runTo(dice.between(1, 15));
    world.Teleport(kJun, hideout);
    if (dice.oneIn(2)) world.PlayHitReaction(kMina, 3);
    std::vector<double> track;
    for (; world.currentStep() < 130; world.step())
      track.insert(track.end(),
                   {world.get(kMina).position.x, world.get(kMina).position.y, world.get(kMina).facing});
    CHECK(world.events(R"({"why": "LostTrail"})", {"target"}) == Lines{"Thief"});
    return track;
  };
  CHECK(play({5500, 3000}) == play({8000, -4000}));
}

TEST_CASE("Guards and triggers go through seeks, links and saves unchanged") {
  const int seed = GENERATE(range(1, 7));
  CAPTURE(seed);
  const scenario::Scenario world =
      withGuards(randomWorld(seed, {.levels = false, .saves = seed % 2 == 0}, 5, 24, 120), seed);
  Simulation straight(
      scenario::readScenario(scenario::decodeLink(scenario::encodeLink({toValue(world)})).scenario)
          .valueOrThrow());
  straight.finish();
  CHECK(failuresOf(straight).empty());

  Simulation run(world, {.keyframeBudget = scenario::kKeyframeBudget});
  run.seek(90);
  run.seek(37);
  run.call("Save", {"mine"});
  const Value file = scenario::toValue(*run.world().state().slots->find("mine")->save);
  CHECK(*file.find("saveFormat") == Value(3));
  run.finish();
  CHECK(run.world().GetStateHash() == straight.world().GetStateHash());

  scenario::Scenario reloaded = world;
  reloaded.saves = {{"mine", scenario::readSave(file).valueOrThrow()}};
  Simulation again(reloaded);
  again.seek(37);
  again.call("Load", {"mine"});
  again.finish();
  CHECK(again.world().GetStateHash() == straight.world().GetStateHash());
}

}  // namespace aggroscope::test::guards
