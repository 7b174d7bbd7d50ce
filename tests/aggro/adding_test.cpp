#include <catch2/catch_test_macros.hpp>
#include <limits>

#include "mock_game.hpp"

namespace aggroscope::test {

TEST_CASE_METHOD(Scene, "A1: a refusal names the first thing wrong and changes nothing") {
  CHECK_FALSE(add(kNobody, 0, "Unknown"));
  CHECK_FALSE(add(kJun, -5));
  CHECK_FALSE(add(kNobody, 5, "Unknown"));
  CHECK_FALSE(add(kJun, 5, ""));
  CHECK_FALSE(add(kNobody, 5));
  CHECK_FALSE(add(kMina, 5));
  CHECK_FALSE(manager.AddAggro(EntityId::Invalid, kJun, 5, kAttacked));
  CHECK(told() == Lines{"refuse Value", "refuse Value", "refuse Reason", "refuse Reason", "refuse Entity",
                        "refuse Entity", "refuse Entity"});
  CHECK(manager.ActiveAggros().empty());
}

TEST_CASE_METHOD(Scene, "A1: at the most targets, the newcomer is refused however large") {
  set(&aggro::Settings::maxTargetsPerSource, 1);
  CHECK(add(kJun, 1));
  CHECK_FALSE(add(kSora, 300));
  CHECK(add(kJun, 1, "ItemStolen"));
  CHECK(told("refuse") == Lines{"refuse TooManyTargets"});
  CHECK(manager.holdersOf(kSora).empty());
}

TEST_CASE_METHOD(Scene, "A2: a bucket that is added to becomes the newest and keeps its origin") {
  mina().position = {1, 2, 3};
  add(kJun, 10);
  add(kJun, 20, "ItemStolen");
  pass(5);
  mina().position = {9, 9, 9};
  add(kJun, 5, "attackedBYother");
  CHECK(buckets() == Lines{"ItemStolen 20", "AttackedByOther 15"});
  CHECK(entry().reasons[1].originLocation == Vec3{1, 2, 3});
  CHECK(entry().reasons[1].lastUpdateGameTimeTicks == 5 * kTicksPerSecond);
  CHECK(entry().lastDecayGameTimeTicks == 0);
}

TEST_CASE_METHOD(Scene, "A2: values saturate at 32 bits") {
  constexpr int kMax = std::numeric_limits<int>::max();
  set(&aggro::Settings::maxAggro, kMax);
  add(kJun, kMax, "ItemStolen");
  add(kJun, kMax);
  add(kJun, kMax);
  CHECK(buckets() == Lines{"AttackedByOther 2147483647"});
}

TEST_CASE_METHOD(Scene, "A3: the cap trims the oldest buckets first") {
  add(kJun, 20, "CallToEat");
  add(kJun, 100, "ItemStolen");
  add(kJun, 230);
  CHECK(buckets() == Lines{"ItemStolen 70", "AttackedByOther 230"});
  CHECK(told("reduce") == Lines{"reduce 1 2 CallToEat 20 Cap", "reduce 1 2 ItemStolen 30 Cap"});
}

TEST_CASE_METHOD(Scene, "A4: an add arms its own entry again, and no other") {
  for (const EntityId target : {kJun, kSora}) {
    add(target, 10);
    manager.NotifyChaseArrived(kMina, target);
  }
  manager.NotifyChaseAbortedByUser(kMina);
  add(kSora, 1);
  CHECK((entry(0).arrivalFired && entry(0).userAborted));
  CHECK_FALSE((entry(1).arrivalFired || entry(1).userAborted));
}

TEST_CASE_METHOD(Scene, "A5: an instant reason fires at each add, with no chase") {
  add(kJun, 10, "Threatened");
  add(kJun, 10, "Threatened");
  pass();
  CHECK(told() == Lines{"add 1 2 Threatened 10", "fire 1 2 Threatened", "add 1 2 Threatened 10",
                        "fire 1 2 Threatened", "top 1 2"});
  CHECK(entry().arrivalFired);
}

TEST_CASE_METHOD(Scene, "A6: the top reason gives the emotion, and nothing takes it off") {
  add(kJun, 20, "ItemStolen");
  add(kJun, 10);
  CHECK(mina().emotion.empty());
  add(kJun, 20);
  manager.RemoveAggro(kMina);
  CHECK(mina().emotion == "Angry");
}

TEST_CASE_METHOD(Scene, "A7: decreases remove empty buckets, then entries, then the source") {
  add(kJun, 10);
  add(kJun, 30, "ItemStolen");
  add(kSora, 15);
  manager.DecreaseAggroByReason(kMina, kAttacked, -5);
  manager.DecreaseAggroByTargetReason(kMina, kJun, kAttacked, 4);
  CHECK(buckets(0) == Lines{"AttackedByOther 6", "ItemStolen 30"});
  CHECK(buckets(1) == Lines{"AttackedByOther 15"});
  manager.DecreaseAggroByReason(kMina, kAttacked, 15);
  CHECK(buckets(0) == Lines{"ItemStolen 30"});
  CHECK_FALSE(manager.IsAggroTargetOf(kMina, kSora));
  manager.DecreaseAggroByTargetReason(kMina, kJun, "ItemStolen", 1000);
  CHECK(manager.ActiveAggros().empty());
}

TEST_CASE_METHOD(Scene, "A8: what is not there is no error") {
  for (const EntityId absent : {kMina, kNobody, EntityId::Invalid}) {
    manager.RemoveAggro(absent);
    manager.RemoveAggroForTarget(absent, kJun);
    manager.DecreaseAggroByReason(absent, "Unknown", 5);
    manager.ClearAggroTargetingMe(absent);
    manager.OnEntityRemoved(absent);
    manager.NotifyChaseArrived(absent, kJun);
    manager.NotifyChaseFinished(absent);
    manager.NotifyChaseAbortedByUser(absent);
    CHECK(manager.GetEntries(absent).empty());
    CHECK_FALSE(manager.GetTopEntry(absent).has_value());
    CHECK(manager.GetTopTarget(absent) == EntityId::Invalid);
    CHECK(orNone(manager.GetTopReason(absent)) == "None");
    CHECK_FALSE((manager.HasActiveAggro(absent) || manager.HasHostileAggroTarget(absent, kJun)));
  }
  CHECK(told().empty());
}

TEST_CASE_METHOD(Scene, "A9: the largest total is on top, and in a tie the entry made first") {
  add(kSora, 10);
  add(kJun, 20);
  CHECK(manager.ActiveAggros().at(0).second.topEntryIndexCache == 1);
  add(kSora, 10, "ItemStolen");
  CHECK(manager.GetTopTarget(kMina) == kSora);
}

TEST_CASE_METHOD(Scene, "A10: the largest bucket is the top reason, and in a tie the newest") {
  add(kJun, 10);
  add(kJun, 11, "ItemStolen");
  add(kJun, 5, "CallToEat");
  CHECK(manager.GetTopReason(kMina) == "ItemStolen");
  add(kJun, 1);
  CHECK(manager.GetTopReason(kMina) == kAttacked);
}

TEST_CASE_METHOD(Scene, "A11: any entry topped by a chase reason blocks autonomy, even arrived or aborted") {
  add(kSora, 100, "Threatened");
  CHECK_FALSE(mina().blocked);
  add(kJun, 10);
  manager.NotifyChaseArrived(kMina, kJun);
  manager.NotifyChaseAbortedByUser(kMina);
  CHECK(mina().blocked);
  add(kJun, 11, "Threatened");
  CHECK_FALSE(mina().blocked);
  manager.DecreaseAggroByReason(kMina, "Threatened", 2);
  CHECK(mina().blocked);
}

TEST_CASE_METHOD(Scene, "HasHostileAggroTarget: one hostile bucket is enough, on top or not") {
  add(kJun, 100, "CallToEat");
  add(kJun, 50, "Compelled");
  CHECK_FALSE(manager.HasHostileAggroTarget(kMina, kJun));
  add(kJun, 1);
  CHECK(manager.HasHostileAggroTarget(kMina, kJun));
  CHECK_FALSE(manager.HasHostileAggroTarget(kJun, kMina));
}

TEST_CASE_METHOD(Scene, "A20: a removed entity's entries go in both directions") {
  add(kJun, 10);
  add(kSora, 5);
  manager.AddAggro(kJun, kSora, 10, kAttacked);
  pass();
  actors.erase(kJun);
  manager.OnEntityRemoved(kJun);
  CHECK(told("end") == Lines{"end 1 2 Lost"});
  CHECK(manager.GetEntries(kMina).size() == 1);
  CHECK(manager.holdersOf(kSora) == std::vector{kMina});
}

TEST_CASE_METHOD(Scene, "A20: entries left behind go in the next update") {
  add(kJun, 10);
  manager.AddAggro(kJun, kSora, 10, kAttacked);
  pass();
  actors.erase(kJun);
  manager.wake(kJun);
  pass();
  CHECK(told("dangling") == Lines{"dangling 2"});
  CHECK(manager.ActiveAggros().empty());
  CHECK_FALSE(mina().blocked);
}

TEST_CASE_METHOD(Scene, "A21: clearing by reason takes that bucket from every holder") {
  add(kJun, 10);
  manager.AddAggro(kSora, kJun, 10, kAttacked);
  manager.AddAggro(kSora, kJun, 5, "CallToEat");
  pass();
  manager.ClearAggroTargetingMe(kJun, "Unknown");
  CHECK(manager.holdersOf(kJun).size() == 2);
  manager.ClearAggroTargetingMe(kJun, kAttacked);
  CHECK(told("end") == Lines{"end 1 2 Cleared"});
  CHECK(manager.GetTopReason(kSora) == "CallToEat");
  manager.ClearAggroTargetingMe(kJun, "None");
  CHECK(manager.ActiveAggros().empty());
}

}  // namespace aggroscope::test
