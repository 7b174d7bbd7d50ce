// The planner against brute force, on plans that are made to be awkward.
#include <catch2/catch_test_macros.hpp>
#include <cmath>

#include "aggroscope/places/planner.hpp"
#include "support/plain_paths.hpp"
#include "support/random_plan.hpp"

namespace aggroscope::places {
namespace {

using test::Dice;
using test::PlainPaths;

constexpr int kPlans = 120;

/// Half of the points line up with walls and corners, which is where geometry goes wrong.
Vec2 somePoint(Dice& dice) {
  return dice.oneIn(2) ? dice.pointWithin(650)
                       : Vec2{dice.between(-20, 20) * 25.0, dice.between(-20, 20) * 25.0};
}

Vec2 someFreePoint(Dice& dice, const PlainPaths& plain) {
  for (;;) {
    if (const Vec2 point = somePoint(dice); plain.isFree(point, 0.01)) return point;
  }
}

DoorSet someDoors(Dice& dice, const Plan& plan) {
  DoorSet doors;
  for (std::size_t door = 0; door < plan.doors.size(); ++door) {
    if (dice.oneIn(2)) doors.add(door);
  }
  return doors;
}

bool staysOutOfSolids(const Path& path, const PlainPaths& plain) {
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    if (!plain.isClear(path.points[i - 1], path.points[i], -1e-5)) return false;
  }
  return true;
}

/// Calls `check(dice, planner, doors)` twice for each plan, so that the second set of doors meets warm
/// caches.
template <class Check>
void forAwkwardPlans(Check check) {
  for (int seed = 0; seed < kPlans; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Planner planner(test::awkwardPlan(dice));
    for (int round = 0; round < 2; ++round) check(dice, planner, someDoors(dice, planner.plan()));
  }
}

TEST_CASE("A path is as short as brute force finds, and stays out of every solid (N3, N6)") {
  int bent = 0;
  int blocked = 0;
  forAwkwardPlans([&](Dice& dice, Planner& planner, const DoorSet& locked) {
    PlainPaths plain = PlainPaths::forWalking(planner.plan(), locked);
    for (int i = 0; i < 6; ++i) {
      const Vec2 from = someFreePoint(dice, plain);
      const Vec2 to = someFreePoint(dice, plain);
      CAPTURE(from.x, from.y, to.x, to.y);
      const Path path = planner.path(from, to, locked);
      const auto shortest = plain.shortest(from, to);
      REQUIRE(path.reachable == shortest.has_value());
      REQUIRE(planner.canReach(from, to, locked) == path.reachable);
      REQUIRE(staysOutOfSolids(path, plain));
      if (shortest) REQUIRE(std::abs(path.length - *shortest) <= *shortest * 1e-5);
      bent += path.points.size() > 2 ? 1 : 0;
      blocked += shortest ? 0 : 1;
    }
  });
  CHECK(bent > kPlans);
  CHECK(blocked > kPlans / 4);
}

TEST_CASE("The rest of a path is the path from any point on it, corners included (N6)") {
  forAwkwardPlans([](Dice& dice, Planner& planner, const DoorSet& locked) {
    const Vec2 to = somePoint(dice);
    const Path path = planner.path(somePoint(dice), to, locked);
    double left = path.length;
    for (std::size_t i = 1; i < path.points.size(); ++i) {
      const Vec2 leg = path.points[i] - path.points[i - 1];
      for (const double part : {0.0, 0.37}) {
        const Path rest = planner.path(path.points[i - 1] + leg * part, to, locked);
        REQUIRE(rest.reachable == path.reachable);
        REQUIRE(std::abs(rest.length - (left - length(leg) * part)) < 0.01);
      }
      left -= length(leg);
    }
    REQUIRE(planner.canReach(path.points.back(), path.points.front(), locked));
  });
}

TEST_CASE("A path does not depend on what was asked before (N6)") {
  forAwkwardPlans([](Dice& dice, Planner& planner, const DoorSet& locked) {
    const Vec2 to = somePoint(dice);
    std::vector<Path> first;
    for (int i = 0; i < 12; ++i) {
      // Every other path starts part of the way along the one before, so often on a corner or along a wall.
      const std::vector<Vec2> before = i % 2 == 0 ? std::vector<Vec2>() : first.back().points;
      const Vec2 from =
          before.size() > 2 ? before[1] + (before[2] - before[1]) * dice.pick({0.0, 0.5}) : somePoint(dice);
      first.push_back(planner.path(from, to, locked));
    }
    // A crowd's worth of questions fills every cache.
    for (int i = 0; i < 250; ++i) static_cast<void>(planner.path(somePoint(dice), to, locked));
    for (const Path& path : first)
      REQUIRE(planner.path(path.points.front(), to, locked).points == path.points);
    REQUIRE(Planner(planner.plan()).path(first.back().points.front(), to, locked).points ==
            first.back().points);
  });
}

TEST_CASE("With no path, no reachable point is nearer than where the path ends (N5, N6)") {
  forAwkwardPlans([](Dice& dice, Planner& planner, const DoorSet& locked) {
    const PlainPaths plain = PlainPaths::forWalking(planner.plan(), locked);
    const Vec2 from = someFreePoint(dice, plain);
    const Vec2 to = somePoint(dice);
    const double miss = length(planner.path(from, to, locked).points.back() - to);
    const Vec2 free = planner.nearestFree(to, locked);
    REQUIRE(plain.isFree(free, -kTouching));
    for (int i = 0; i < 40 && miss > 0.01; ++i) {
      REQUIRE(!planner.canReach(from, to + dice.pointWithin(miss - 0.01), locked));
      if (free != to) REQUIRE(!plain.isFree(to + dice.pointWithin(length(free - to) * 0.999), 2e-4));
    }
  });
}

TEST_CASE("A straight walk stops at the first solid, however long it is (N7)") {
  forAwkwardPlans([](Dice& dice, Planner& planner, const DoorSet& locked) {
    const PlainPaths plain = PlainPaths::forWalking(planner.plan(), locked);
    const Vec2 start = someFreePoint(dice, plain);
    Vec2 at = start;
    for (int i = 0; i < 10; ++i) {
      const Vec2 to = somePoint(dice);
      const Vec2 stop = planner.walkStraight(at, to, locked);
      REQUIRE(plain.isClear(at, stop, -1e-5));
      if (stop != to) REQUIRE(!plain.isClear(stop, stop + (to - at) / length(to - at) * 0.01, 2e-4));
      REQUIRE(planner.canReach(stop, start, locked));
      at = stop;
    }
  });
}

TEST_CASE("Sight agrees with brute force, and with the field of view (N10)") {
  forAwkwardPlans([](Dice& dice, Planner& planner, const DoorSet& shut) {
    const PlainPaths plain = PlainPaths::forSeeing(planner.plan(), shut);
    const Vec2 eye = someFreePoint(dice, plain);
    const std::vector<Vec2> view = planner.fieldOfView(eye, 1e5, shut);
    for (int i = 0; i < 10; ++i) {
      const Vec2 point = dice.pointWithin(650);
      const bool sees = planner.hasLineOfSight(eye, point, shut);
      REQUIRE(plain.isClear(eye, point, sees ? -1e-5 : 2e-4) == sees);
      REQUIRE(planner.hasLineOfSight(point, eye, shut) == sees);
      bool inView = false;
      for (std::size_t at = 0; at < view.size(); at += 2) {
        inView = inView ||
                 (cross(view[at] - eye, point - eye) >= 0 && cross(view[at + 1] - eye, point - eye) <= 0 &&
                  cross(view[at + 1] - view[at], point - view[at]) >= 0);
      }
      REQUIRE(inView == sees);
    }
  });
}

TEST_CASE("A refuge can be reached, is further from the threat, and is not past it (N11)") {
  int found = 0;
  forAwkwardPlans([&](Dice& dice, Planner& planner, const DoorSet& locked) {
    const PlainPaths plain = PlainPaths::forWalking(planner.plan(), locked);
    const Vec2 from = someFreePoint(dice, plain);
    const Vec2 threat = someFreePoint(dice, plain);
    const double gap = planner.distanceBetween(from, threat, locked);
    const std::optional<Vec2> refuge = planner.refuge(from, threat, gap + 900, locked);
    if (!refuge) return;
    ++found;
    const Path path = planner.path(from, *refuge, locked);
    REQUIRE(path.reachable);
    REQUIRE(planner.distanceBetween(*refuge, threat, locked) > gap);
    if (!planner.canReach(from, threat, locked)) return;
    for (const Vec2 point : path.points)
      REQUIRE(planner.distanceBetween(point, threat, locked) >= gap / 2 - 0.01);
  });
  CHECK(found > kPlans);
}

TEST_CASE("Unlocking the doors that are in the way opens a path (N9)") {
  forAwkwardPlans([](Dice& dice, Planner& planner, const DoorSet& locked) {
    const Vec2 from = someFreePoint(dice, PlainPaths::forWalking(planner.plan(), locked));
    const Vec2 to = somePoint(dice);
    DoorSet opened;
    for (const std::size_t door : planner.doorsInTheWay(from, to, locked)) opened.add(door);
    DoorSet rest;
    for (std::size_t door = 0; door < planner.plan().doors.size(); ++door) {
      if (locked.has(door) && !opened.has(door)) rest.add(door);
    }
    REQUIRE(planner.canReach(from, to, rest) == planner.canReach(from, to));
  });
}

}  // namespace
}  // namespace aggroscope::places
