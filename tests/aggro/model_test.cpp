// The same random calls go to the manager and to the plain model, each in a mock game of its own.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>

#include "mock_game.hpp"
#include "support/dice.hpp"
#include "support/plain_aggro.hpp"

namespace aggroscope::test {
namespace {

constexpr std::array kIds{EntityId{INT64_MIN}, EntityId{-7},        EntityId{0},
                          EntityId{3},         EntityId{1LL << 32}, EntityId{INT64_MAX}};

aggro::Settings randomSettings(Dice& dice) {
  return {.maxAggro = dice.pick({40, 300}),
          .maxTargetsPerSource = dice.pick({2, 8}),
          .decayPerMinute = dice.pick({0.0, 0.4, 2.0, 7.5}),
          .farDistance = dice.pick({500.0, 3000.0}),
          .originLeashDistance = dice.pick({0.0, 1500.0}),
          .originLeashDecayMultiplier = dice.pick({0.5, 3.0}),
          .offsetDistance = dice.pick({60.0, 100.0}),
          .chaseInteractionBagId = dice.oneIn(8) ? "" : "Aggro_Chase",
          .targetSwitchRatio = dice.pick({0.0, 0.0, 1.0, 1.5})};
}

/// The dice come by value, so that both sides get the same throws.
template <class Rules>
void makeRandomCall(Dice dice, MockGame& game, Rules& rules, bool mayUpdate = true) {
  const EntityId source = dice.pick(kIds);
  const EntityId target = dice.pick(kIds);
  const int value = dice.pick({-1, 1, 5, 10, 10, 20, 20, 45, 280});
  const std::string_view reason = dice.pick({"AttackedByOther", "AttackedByOther", "itemstolen", "ItemStolen",
                                             "CallToEat", "Compelled", "Threatened", "Startled", "Unknown"});
  const int kind = dice.between(0, 39);
  if (!game.actors.contains(source) && kind < 10) game.actors[source] = {};
  if (!game.actors.contains(source)) return;
  MockGame::Actor& actor = game.actors.at(source);

  switch (kind) {
    case 0:
      return rules.DecreaseAggroByReason(source, reason, value);
    case 1:
      return rules.DecreaseAggroByTargetReason(source, target, reason, value);
    case 2:
      return dice.oneIn(3) ? rules.RemoveAggro(source) : rules.RemoveAggroForTarget(source, target);
    case 3:
      return rules.ClearAggroTargetingMe(source, dice.oneIn(3) ? "" : reason);
    case 4:
      return rules.NotifyChaseArrived(source, target);
    case 5:
      return rules.NotifyChaseArrived(source, actor.chasing);
    case 6:
      return dice.oneIn(2) ? rules.NotifyChaseFinished(source) : rules.NotifyChaseAbortedByUser(source);
    case 7:
      return dice.oneIn(3) ? rules.setSettings(randomSettings(dice)) : rules.forgetWalkBack(source);
    case 8:
      if (!dice.oneIn(4)) return;
      game.actors.erase(source);
      return rules.OnEntityRemoved(source);
    case 9:
    case 10:
      actor.condition = {dice.oneIn(5), dice.oneIn(3), dice.oneIn(6)};
      return rules.wake(source);
    case 11:
      actor.condition.stunned = false;
      return;
    case 12:
    case 13:
      actor.position = {dice.pointWithin(2000).x, dice.pointWithin(2000).y, dice.pointWithin(500).x};
      return;
    default:
      break;
  }
  if (kind < 28 || !mayUpdate) {
    rules.AddAggro(source, target, value, reason);
  } else {
    const Ticks longest = dice.pick({Ticks{0}, kTicksPerSecond, 20 * kTicksPerSecond, kTicksPerMinute});
    const bool skips = dice.oneIn(25);
    game.clock += skips ? dice.between(1, 9) * kTicksPerMinute : longest / dice.pick({1, 1, 7});
    rules.Update(game.clock);
  }
}

std::string describe(const Vec3& point) { return concat(point.x, ',', point.y, ',', point.z); }

template <class Rules>
std::string describe(EntityId id, const MockGame::Actor& actor, const Rules& rules) {
  std::string text = concat(toNumber(id), " top ", toNumber(rules.GetTopTarget(id)), " chasing ",
                            toNumber(actor.chasing), " blocked ", +actor.blocked, " feels ", actor.emotion);
  if (actor.walkingBackTo) text += " back to " + describe(*actor.walkingBackTo);
  for (const aggro::EntryRecord& entry : rules.GetEntries(id)) {
    text += concat("\n  on ", toNumber(entry.targetEntityId), ' ', entry.topReason, ' ', entry.total,
                   " since ", entry.lastDecayGameTimeTicks, " flags ", +entry.arrivalFired,
                   +entry.arrivalDeferred, +entry.chasingActionRunning, +entry.userAborted);
    for (const aggro::BucketRecord& bucket : entry.reasons) {
      text += concat(" [", bucket.reason, ' ', bucket.value, " at ", bucket.lastUpdateGameTimeTicks, " from ",
                     static_cast<int>(bucket.originLocation.x), ']');
    }
  }
  return text;
}

/// The first invariant that does not hold of the source, or nothing.
std::string_view brokenInvariant(aggro::Manager& manager, const MockGame& game, EntityId source) {
  const MockGame::Actor& actor = game.actors.at(source);
  int chases = 0;
  for (const aggro::Entry& entry : manager.entriesOf(source)) {
    if (entry.total() < 1 || entry.total() > 300) return "totals are within the cap";
    if (!game.actors.contains(entry.target)) return "targets exist";
    if (entry.chaseRunning != (entry.target == actor.chasing)) return "the flag is the action";
    chases += entry.chaseRunning ? 1 : 0;
  }
  if (chases != (actor.chasing == EntityId::Invalid ? 0 : 1)) return "there is one chase at most";
  if (actor.blocked != manager.HasActiveChaseAggro(source)) return "autonomy is blocked only by chase aggro";
  std::vector<EntityId> holders;
  std::copy_if(kIds.begin(), kIds.end(), std::back_inserter(holders),
               [&](EntityId holder) { return manager.IsAggroTargetOf(holder, source); });
  return manager.holdersOf(source) == holders ? "" : "both indexes agree";
}

void requireInvariants(aggro::Manager& manager, const MockGame& game) {
  manager.validate();
  for (const auto& entry : game.actors) {
    const std::string_view broken = brokenInvariant(manager, game, entry.first);
    if (!broken.empty()) FAIL("Of " << toNumber(entry.first) << " it should hold that " << broken);
  }
}

}  // namespace

TEST_CASE("The manager does and says what the plain model does, call for call") {
  for (int seed = 1; seed <= 12; ++seed) {
    MockGame game;
    MockGame modelGame;
    aggro::Manager manager(game, {}, testReasons());
    PlainAggro model(modelGame, {}, testReasons());
    for (int call = 0; call < 500; ++call) {
      CAPTURE(seed, call);
      const Dice dice(seed * 1'000'000 + call);
      const Ticks before = game.clock;
      makeRandomCall(dice, game, manager);
      makeRandomCall(dice, modelGame, model);

      Lines told = game.told();
      Lines expected = modelGame.told();
      if (game.clock - before > kTicksPerMinute) {  // Decay across a skip may be merged.
        for (Lines* lines : {&told, &expected}) {
          std::erase_if(*lines, [](const std::string& line) { return line.starts_with("reduce"); });
        }
      }
      REQUIRE(told == expected);
      requireInvariants(manager, game);
      for (const auto& entry : game.actors) {
        const EntityId id = entry.first;
        const MockGame::Actor& modelActor = modelGame.actors.at(id);
        REQUIRE(describe(id, entry.second, manager) == describe(id, modelActor, model));
        if (game.clock > before && modelActor.chasing != EntityId::Invalid) {
          REQUIRE(entry.second.arrivalDistance == modelActor.arrivalDistance);
        }
      }

      // Taking the state out and putting it back, in either form, must not show.
      if (call % 97 == 0) manager.load(aggro::Settings(manager.GetSetting()), manager.save());
      if (call % 89 == 0) manager.setState(aggro::Manager::State(manager.state()));
    }
  }
}

TEST_CASE("L9: the invariants hold when overrides and firings make random calls of their own") {
  for (int seed = 1; seed <= 12; ++seed) {
    Scene scene;
    scene.actors.clear();
    aggro::Manager& manager = scene.manager;
    int throws = seed * 1'000'000;
    int meddlingsLeft = 0;
    const auto meddle = [&] {
      if (meddlingsLeft-- > 0) makeRandomCall(Dice(++throws), scene, manager, false);
    };
    scene.onFire = meddle;
    manager.overrides().NotifyChaseFinished = [&](EntityId source) {
      meddle();
      manager.NotifyChaseFinished(source);
      meddle();
    };
    manager.overrides().HasActiveChaseAggro = [&](EntityId source) {
      meddle();
      return manager.HasActiveChaseAggro(source);
    };
    for (int call = 0; call < 500; ++call) {
      CAPTURE(seed, call);
      meddlingsLeft = 4;
      makeRandomCall(Dice(++throws), scene, manager);
      meddlingsLeft = 0;
      requireInvariants(manager, scene);
    }
  }
}

}  // namespace aggroscope::test
