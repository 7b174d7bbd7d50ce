#include <catch2/catch_test_macros.hpp>
#include <set>

#include "aggroscope/scenario/save.hpp"
#include "stage.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {
namespace {

constexpr std::string_view kStreet = R"({
  "settings": {"DecayPerMinute": 6, "OriginLeashDistance": 300},
  "simulation": {"Focus": "Guest1", "SLOD1Distance": 300, "SLOD2Distance": 700, "SpreadOutMax": 7},
  "tables": {
    "Aggro": [{"Id": "Grudge", "OnArrivedInteractionId": "Shove", "OnArrivedHowlingId": "Scuffle"}],
    "Interaction": [{"Id": "Shove", "HitReactionSteps": 12}],
    "Howling": [{"Id": "Scuffle", "Radius": 400, "ScriptId": "Join"}],
    "Script": [{"Id": "Join", "Scripts": [{"Executes": [{"Command": "AddAggro", "S1": "ItemStolen", "F1": 9, "Prob": 0.5}]}]}],
    "Timeline": [{"Id": "Day", "Schedules": [{"StartTime": 802, "EndTime": 805, "Site": "Cafe"}]}]},
  "sites": [{"name": "Cafe", "position": [400, 0]}],
  "entities": [{"name": "Guest", "count": 5, "spread": 700, "wander": 200},
               {"name": "Regular", "count": 3, "spread": 700, "timeline": "Day", "messages": [{"time": 803, "to": "Guest1"}]}]})";

/// One step, with a call before it now and then. What it does depends only on the two numbers.
void stir(Stage& world, int seed, int step) {
  Dice dice(seed * 10'000 + step);
  const EntityId one{dice.between(1, 8)};
  const EntityId other{dice.between(1, 8)};
  const int kind = dice.between(0, 49);
  if (kind < 8) {
    const int value = dice.between(1, 30);
    world.add(one, other, value, dice.pick({"Grudge", "Grudge", "ItemStolen", "Threatened"}));
  }
  if (kind == 8) world.WalkTo(one, dice.pointWithin(900));
  if (kind == 9) world.SetChase(one, dice.oneIn(2) ? other : EntityId::Invalid, 0.5);
  if (kind == 10) world.SetPossessed(one, dice.oneIn(3));
  if (kind == 11) world.PlayHitReaction(one, 20);
  if (kind == 12) world.aggro().ClearAggroTargetingMe(one);
  if (kind == 13) world.SetSetting("TargetSwitchRatio", dice.pick({0.0, 1.5}));
  if (kind == 14 && dice.oneIn(8)) world.Destroy(one);
  world.step();
  if (step % 10 == 0) world.aggro().validate();
}

/// The events from that one on, but for their steps.
Lines eventsSince(const Stage& world, sim::EventId first) {
  Lines lines;
  for (sim::EventId id = first; id < world.log().endId(); ++id) {
    Value event = sim::toPlain(sim::describeEvent(world, id));
    *event.find("step") = 0;
    lines.push_back(scenario::toJson(event));
  }
  return lines;
}

}  // namespace

TEST_CASE("W14: a save, loaded from its text into a new world, goes on exactly as the unbroken run") {
  for (int seed = 1; seed <= 15; ++seed) {
    CAPTURE(seed);
    const int saveStep = Dice(seed).between(0, 300);
    Stage unbroken(kStreet);
    for (int step = 0; step < saveStep; ++step) stir(unbroken, seed, step);
    unbroken.Save("slot");
    const std::string text = scenario::toJson(scenario::toValue(*unbroken.state().slots->find("slot")->save));

    const auto save = std::make_shared<sim::SavedWorld>(scenario::parseSave(text).valueOrThrow());
    Stage loaded(setupOf(kStreet), {.saves = {{"slot", save}}});
    loaded.runTo(seed);
    loaded.Load("slot");
    const auto goOn = [&](Stage& world) {
      const sim::EventId first = world.log().endId();
      for (int step = saveStep; step < saveStep + 130; ++step) stir(world, seed, step);
      return eventsSince(world, first);
    };
    REQUIRE(goOn(loaded) == goOn(unbroken));
    REQUIRE(loaded.GetStateHash() == unbroken.GetStateHash());
  }
}

TEST_CASE("W15: a keyframe brings back everything, the cheat and the tasks too") {
  Stage world(kStreet);
  for (int step = 0; step < 100; ++step) stir(world, 1, step);
  world.SetEntityState(EntityId{8}, EntityState::TimelineSimulateOnly);
  REQUIRE(world.pseudo().DisableB2TickForSLOD2Entities() > 0);
  const sim::Keyframe keyframe = world.keyframe();
  const auto goOn = [&] {
    for (int step = 100; step < 300; ++step) stir(world, 1, step);
    Lines outcome = eventsSince(world, 0);
    outcome.push_back(world.GetStateHash());
    return outcome;
  };
  const Lines first = goOn();
  world.DestroyAllEntities();
  world.restore(keyframe);
  CHECK(goOn() == first);
}

// Unlike every other expected value here, these come from the code: they pin today's runs, so that no
// tuning, compiler or platform changes a result unnoticed. Links made before a change of them replay
// differently.
TEST_CASE("Golden hashes") {
  Lines hashes;
  for (int seed = 1; seed <= 3; ++seed) {
    Stage world(kStreet);
    for (int step = 0; step < 600; ++step) stir(world, seed, step);
    hashes.push_back(world.GetStateHash());
  }
  CHECK(hashes == Lines{"cc845f17268e3780", "a3f77f0aa0583e03", "ea70593d03ce3e65"});
}

TEST_CASE("P11 to P15: after any mix, exactly those switched off by hand are off") {
  int seenOffByCheat = 0;
  for (int seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Stage world(kStreet);
    std::set<EntityId> byHand;
    std::set<EntityId> byHandInSave;
    world.Save("slot");
    for (int i = 0; i < 60; ++i) {
      const EntityId one{dice.between(1, static_cast<int>(world.entities().size()))};
      const int kind = dice.between(0, 15);
      if (kind < 3) world.SetSimulationLevel(one, dice.pick({Level::Invalid, Level::SLOD0, Level::SLOD2}));
      if (kind == 3 || kind == 4) world.pseudo().DisableB2TickForSLOD2Entities();
      if (kind == 5) world.pseudo().RestoreB2TickForDisabledEntities();
      if (kind == 6) world.Teleport(one, dice.pointWithin(1500));
      if (kind == 7) world.runTo(world.currentStep() + 10);
      if (kind == 8)
        world.SetEntityState(one, dice.pick({EntityState::Simulate, EntityState::TimelineSimulateOnly}));
      if (kind == 9) world.Spawn({.name = concat("Late", i), .level = Level::SLOD2});
      if (kind == 10) dice.oneIn(10) ? world.DestroyAllEntities() : world.Destroy(one);
      if (kind == 11) {
        world.Save("slot");
        byHandInSave = byHand;
      }
      if (kind == 12) {
        world.Load("slot");
        byHand = byHandInSave;
      }
      if (kind == 13 && world.exists(one) && world.get(one).tickEnabled) {
        world.SetTickEnabled(one, false);
        byHand.insert(one);
      }
      if (kind == 14 && byHand.erase(one) == 1) world.SetTickEnabled(one, true);

      world.pseudo().validate();
      const bool cheating = world.pseudo().IsDisableTickForSLOD2Active();
      int offByCheat = 0;
      for (const EntityId entity : world.entities().living()) {
        const sim::EntityRecord record = world.get(entity);
        if (byHand.contains(entity)) {
          REQUIRE_FALSE(record.tickEnabled);
        } else if (!record.tickEnabled) {
          REQUIRE((cheating && record.level == Level::SLOD2));
          ++offByCheat;
        }
      }
      REQUIRE(world.pseudo().GetTickDisabledTrackedCount() == offByCheat);
      seenOffByCheat += offByCheat;
    }
  }
  CHECK(seenOffByCheat > 0);
}

}  // namespace aggroscope::test
