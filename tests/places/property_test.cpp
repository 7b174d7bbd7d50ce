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

/// Every solid at its own size.
PlainPaths bareSolidsOf(Plan plan, const DoorSet& locked) {
  plan.radius = 0;
  return PlainPaths::forWalking(plan, locked);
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
    if (seed % 8 == 0) planner.validate();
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
    for (const Path& path : first) {
      const Vec2 moved = to + dice.pointWithin(40);
      const double limit = path.length + dice.between(-40, 40);
      const bool isNearer = planner.isNearerThan(path.points.front(), moved, limit, locked);
      REQUIRE(isNearer == (planner.distanceBetween(path.points.front(), moved, locked) < limit));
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
    const Path path = planner.path(from, to, locked);
    const double miss = length(path.points.back() - to);
    const Vec2 free = planner.nearestFree(to);
    const PlainPaths walls = PlainPaths::forWalking(planner.plan());
    REQUIRE(walls.isFree(free, -kTouching));
    // A point on open floor may have to pass over a nearer one that lies behind a wall.
    const bool isInWall = !bareSolidsOf(planner.plan(), {}).isFree(to, -0.01);
    for (int i = 0; i < 40 && miss > 0.01 && !path.reachable; ++i) {
      const Vec2 nearer = to + dice.pointWithin(miss - 0.01);
      REQUIRE(!(plain.isFree(nearer, 0) && planner.canReach(from, nearer, locked)));
      if (isInWall) REQUIRE(!walls.isFree(to + dice.pointWithin(length(free - to) * 0.999), 2e-4));
    }
  });
}

TEST_CASE("A goal on open floor is reached from its own side of every solid (N6)") {
  int beside = 0;
  forAwkwardPlans([&](Dice& dice, Planner& planner, const DoorSet& locked) {
    const PlainPaths plain = PlainPaths::forWalking(planner.plan(), locked);
    const PlainPaths bare = bareSolidsOf(planner.plan(), locked);
    for (int i = 0; i < 8; ++i) {
      const Vec2 goal = dice.pointWithin(500);
      if (plain.isFree(goal, -0.01)) continue;
      const std::optional<Vec2> stand = planner.standingPointFor(goal, locked);
      if (stand) {
        ++beside;
        REQUIRE(plain.isFree(*stand, -kTouching));
        REQUIRE(bare.isClear(goal, *stand, -kTouching));
        REQUIRE(planner.path(*stand, goal, locked).length < kTouching);
      }
      for (int probe = 0; probe < 10; ++probe) {
        const Vec2 near =
            goal + dice.pointWithin(stand ? length(*stand - goal) * 0.999 : planner.plan().radius);
        REQUIRE(!(plain.isFree(near, 2e-4) && bare.isClear(goal, near, 2e-4)));
      }
    }
  });
  CHECK(beside > kPlans / 2);
}

TEST_CASE("Whoever steps out of a door that locks could have walked there (N4)") {
  int moved = 0;
  forAwkwardPlans([&](Dice& dice, Planner& planner, const DoorSet& before) {
    for (std::size_t door = 0; door < planner.plan().doors.size(); ++door) {
      const std::vector<Vec2>& ends = planner.plan().doors[door].points;
      const Vec2 from = planner.nearestFree((ends[0] + ends[1]) / 2 + dice.pointWithin(40), before);
      DoorSet locked = before;
      locked.add(door);
      const Vec2 to = planner.nearestFree(from, locked);
      REQUIRE(planner.canReach(from, to, before));
      moved += to != from ? 1 : 0;
    }
  });
  CHECK(moved > kPlans / 4);
}

TEST_CASE("A planner whose doors keep changing answers as a new one does") {
  int kept = 0;
  for (int seed = 0; seed < 3; ++seed) {
    CAPTURE(seed);
    Dice dice(seed);
    Plan plan = test::houseWith(60, dice);
    const double size = test::sizeOf(plan);
    const auto indoors = [&] { return Vec2{size, size} / 2 + dice.pointWithin(size / 2); };
    for (int i = 0; i < 6; ++i) {
      const Vec2 end = indoors();
      plan.doors.push_back({std::string(1, static_cast<char>('a' + i)), {end, end + dice.pointWithin(300)}});
    }
    Planner planner(plan);
    DoorSet locked;
    const Vec2 to = indoors();
    for (int change = 0; change < 30; ++change) {
      std::vector<Path> before(4);
      for (Path& path : before) path = planner.path(indoors(), to, locked);
      const auto door = static_cast<std::size_t>(dice.between(0, static_cast<int>(plan.doors.size()) - 1));
      locked.has(door) ? locked.remove(door) : locked.add(door);
      for (const Path& path : before) {
        if (!path.reachable || path.points.back() != to || !planner.staysShortest(path.points, door, locked))
          continue;
        ++kept;
        REQUIRE(planner.path(path.points.front(), to, locked).points == path.points);
      }
      if (change % 10 != 9) continue;
      const Vec2 from = indoors();
      REQUIRE(planner.path(from, to, locked).points == Planner(plan).path(from, to, locked).points);
      planner.validate();
    }
  }
  CHECK(kept > 60);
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
    const PlainPaths walls = PlainPaths::forSeeing(planner.plan());
    const Vec2 eye = someFreePoint(dice, plain);
    const std::vector<Vec2> view = planner.fieldOfView(eye, 1e5, shut);
    for (int i = 0; i < 10; ++i) {
      const Vec2 point = dice.pointWithin(650);
      if (walls.isFree(point, 0) && !plain.isFree(point, 0)) continue;  // A door does not hide what is in it.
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
