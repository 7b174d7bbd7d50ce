// Adds in a batch and positions in bulk are only ways to save time: the host must be told exactly the same.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <span>

#include "mock_game.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {
namespace {

constexpr int kCrowd = 70;  // Several blocks of reading ahead.

/// A crowd in which each firing, and each override if there are any, moves or destroys somebody.
struct RestlessCrowd : MockGame {
  RestlessCrowd(int seed, bool bulk) : dice(seed), offersBulk(bulk) {
    for (int id = 0; id < kCrowd; ++id) actors[EntityId{id}].position = toVec3(dice.pointWithin(3000));
    onFire = [this] { meddle(); };
    if (seed % 2 == 0) return;
    manager.overrides().NotifyChaseFinished = [this](EntityId source) {
      meddle();
      manager.NotifyChaseFinished(source);
    };
  }

  bool locateAll(std::span<const EntityId> entities,
                 std::span<std::optional<Vec3>> positions) const override {
    if (!offersBulk) return false;
    for (std::size_t i = 0; i < entities.size(); ++i) positions[i] = locate(entities[i]);
    handedOver += entities.size();
    return true;
  }

  void meddle() {
    for (auto& entry : actors) entry.second.position.x += dice.between(-400, 400);
    const EntityId victim{dice.between(0, kCrowd * 8)};
    if (actors.erase(victim) > 0) manager.OnEntityRemoved(victim);
  }

  /// Where the buckets were made, which no report to the host shows.
  [[nodiscard]] std::vector<double> origins() const {
    std::vector<double> all;
    for (const auto& entry : actors) {
      for (const aggro::Entry& held : manager.entriesOf(entry.first)) {
        for (const aggro::Bucket& bucket : held.buckets) all.push_back(bucket.origin.x);
      }
    }
    return all;
  }

  Dice dice;
  bool offersBulk;
  mutable std::size_t handedOver = 0;
  aggro::Manager manager{*this, {}, testReasons()};
};

std::vector<aggro::Addition> randomAdditions(Dice& dice) {
  std::vector<aggro::Addition> additions(static_cast<std::size_t>(dice.between(0, 90)));
  for (aggro::Addition& addition : additions) {
    addition = {
        EntityId{dice.between(-1, kCrowd)}, EntityId{dice.between(-1, kCrowd)},
        dice.pick({0, 3, 20, 45, 280}),
        dice.oneIn(12) ? dice.pick({"Threatened", "Unknown"}) : dice.pick({"itemstolen", "CallToEat"})};
  }
  return additions;
}

}  // namespace

TEST_CASE("A batch of adds, with positions in bulk, does what the same adds do one by one") {
  for (int seed = 1; seed <= 4; ++seed) {
    RestlessCrowd batched(seed, true);
    RestlessCrowd plain(seed, false);
    Dice dice(seed);
    for (int round = 0; round < 8; ++round) {
      CAPTURE(seed, round);
      const std::vector<aggro::Addition> additions = randomAdditions(dice);
      std::size_t accepted = 0;
      for (const auto& [source, target, value, reason] : additions) {
        accepted += plain.manager.AddAggro(source, target, value, reason) ? 1 : 0;
      }
      REQUIRE(batched.manager.AddAggroBatch(additions) == accepted);
      for (RestlessCrowd* crowd : {&batched, &plain})
        crowd->manager.Update(crowd->clock += 40 * kTicksPerSecond);
      REQUIRE(batched.told() == plain.told());
      REQUIRE(batched.origins() == plain.origins());
    }
    CHECK(batched.handedOver > 0);
  }
}

TEST_CASE("Each add of a batch goes through the override") {
  RestlessCrowd crowd(2, true);
  crowd.manager.overrides().AddAggro = [&](EntityId source, EntityId target, int value,
                                           std::string_view why) {
    return value > 10 && crowd.manager.AddAggro(source, target, value * 2, why);
  };
  const std::vector<aggro::Addition> additions{{EntityId{1}, EntityId{2}, 5, "CallToEat"},
                                               {EntityId{1}, EntityId{2}, 20, "CallToEat"}};
  CHECK(crowd.manager.AddAggroBatch(additions) == 1);
  CHECK(crowd.manager.GetTopEntry(EntityId{1})->total == 40);
}

TEST_CASE("Buckets keep their order, total and top reason, however many there are") {
  Dice dice(7);
  aggro::Buckets buckets;
  std::vector<aggro::Bucket> expected;
  std::size_t most = 0;
  for (int turn = 0; turn < 600; ++turn) {
    const auto reason = static_cast<aggro::ReasonId>(dice.between(0, 79));
    if (turn % 200 < 190) {
      aggro::Bucket bucket{dice.between(1, 3), reason};
      buckets.add(bucket);
      for (const aggro::Bucket& known : expected) bucket.value += known.reason == reason ? known.value : 0;
      std::erase_if(expected, [&](const aggro::Bucket& known) { return known.reason == reason; });
      expected.push_back(bucket);
    } else {
      buckets.reduce([](const aggro::Bucket& bucket) { return std::min(bucket.value, 2); });
      for (aggro::Bucket& bucket : expected) bucket.value -= 2;
      std::erase_if(expected, [](const aggro::Bucket& bucket) { return bucket.value <= 0; });
    }
    buckets = aggro::Buckets(buckets);
    most = std::max(most, expected.size());

    aggro::Bucket top;
    std::uint32_t total = 0;
    REQUIRE(buckets.size() == expected.size());
    for (const aggro::Bucket& bucket : expected) {
      if (buckets.find(bucket.reason) != &buckets[static_cast<std::uint32_t>(&bucket - expected.data())]) {
        FAIL("A bucket is out of place in turn " << turn);
      }
      total += static_cast<std::uint32_t>(bucket.value);
      if (bucket.value >= top.value) top = bucket;
    }
    REQUIRE(buckets.total() == total);
    REQUIRE(buckets.topReason() == top.reason);
  }
  CHECK(most > 40);
}

}  // namespace aggroscope::test
