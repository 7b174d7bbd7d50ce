#include "aggroscope/places/planner.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <limits>

#include "aggroscope/base/error.hpp"

namespace aggroscope::places {
namespace {

using Catch::Approx;

DoorSet doors(std::initializer_list<std::size_t> indexes) {
  DoorSet set;
  for (const std::size_t door : indexes) set.add(door);
  return set;
}

/// Two rooms in a row along +x, with a door into the first at x = 800 and one between them at x = 1300.
Plan twoRooms() {
  return {.walls = {{{{800, 100}, {800, 300}, {1800, 300}, {1800, -300}, {800, -300}, {800, -100}}},
                    {{{1300, 300}, {1300, 100}}},
                    {{{1300, -300}, {1300, -100}}}},
          .doors = {{"Inner", {{1300, -100}, {1300, 100}}}, {"Front", {{800, -100}, {800, 100}}}}};
}

TEST_CASE("A path turns exactly at the corners of a grown wall (N1, N3, N6)") {
  Planner planner({.walls = {{{{500, -200}, {500, 300}}}}});
  const Path path = planner.path({0, 0}, {1000, 0});
  CHECK(path.reachable);
  CHECK(path.points == std::vector<Vec2>{{0, 0}, {465, -235}, {535, -235}, {1000, 0}});
  CHECK(path.length == Approx(1112.0173));
  CHECK(planner.path({465, -100}, {465, 100}).length == 200);
  CHECK(planner.path({-1e9, 0}, {1e9, 0}).points.size() == 4);
}

TEST_CASE("An empty plan is open ground") {
  Planner planner(Plan{});
  CHECK(planner.path({1, 2}, {4, 6}).length == 5);
  CHECK(planner.path({1, 2}, {1, 2}).points.size() == 2);
  CHECK(planner.hasLineOfSight({-1e9, -1e9}, {1e9, 1e9}));
}

TEST_CASE("Nobody slips between two cells that meet at a corner, even with a radius of 0 (N2, N3)") {
  Planner planner({.radius = 0, .grid = Grid{.rows = {".#.", "#.#", ".#."}}});
  const Vec2 middle{150, -150};
  const Path path = planner.path({50, -50}, middle);
  CHECK(!path.reachable);
  CHECK(length(path.points.back() - middle) == Approx(70.7107));
  CHECK(!planner.canReach(path.points.back(), middle));
  CHECK(!planner.canReach(planner.walkStraight({50, -50}, middle), middle));
  CHECK(!planner.hasLineOfSight({50, -50}, middle));
}

TEST_CASE("A line may graze corners on both sides (N10)") {
  Planner planner({.radius = 0, .grid = Grid{.rows = {".#..", "....", "....", "..#."}}});
  CHECK(planner.hasLineOfSight({0, 0}, {400, -400}));
  CHECK(planner.path({0, 0}, {400, -400}).points.size() == 2);
}

TEST_CASE("A wall that has hidden one point hides no more than it did before (N10)") {
  const auto seesAfterAMiss = [](Vec2 from, Vec2 to) {
    Planner planner({.walls = {{{{500, -200}, {500, 300}}}}});  // From (495, -205) to (505, 305).
    REQUIRE(!planner.hasLineOfSight({0, 0}, {1000, 0}));
    return planner.hasLineOfSight(from, to);
  };
  CHECK(seesAfterAMiss({0, 0}, {495, 0}));
  CHECK(seesAfterAMiss({0, 0}, {495 + kTouching / 2, 0}));
  CHECK(!seesAfterAMiss({0, 0}, {495.01, 0}));
  CHECK(seesAfterAMiss({0, 0}, {990, 610}));
  CHECK(!seesAfterAMiss({0, 0}, {990, 609}));
  CHECK(seesAfterAMiss({0, 0}, {990, -410}));
  CHECK(!seesAfterAMiss({0, 0}, {990, -409}));
  CHECK(seesAfterAMiss({505, 0}, {1000, 0}));

  Planner rooms(twoRooms());
  CHECK(!rooms.hasLineOfSight({0, 0}, {1000, 0}, doors({1})));
  CHECK(rooms.hasLineOfSight({0, 0}, {1000, 0}));
}

TEST_CASE("A locked door is a wall, and is named when it is in the way (N4)") {
  Planner planner(twoRooms());
  CHECK(planner.path({0, 0}, {1500, 0}).length == 1500);
  CHECK(planner.path({0, 0}, {1600, 0}, doors({1})).points.back() == Vec2{1835, 0});
  CHECK(planner.doorsInTheWay({0, 0}, {1500, 0}, doors({0, 1})) == std::vector<std::size_t>{1, 0});
  CHECK(planner.doorsInTheWay({0, 0}, {1000, 0}, doors({0, 1})) == std::vector<std::size_t>{1});
  CHECK(planner.doorsInTheWay({0, 0}, {1000, 300}, doors({0, 1})).empty());
  CHECK(planner.nearestFree({810, 0}, doors({1})) == Vec2{835, 0});
  CHECK(planner.outOfReach({0, 0}, doors({0, 1})).size() == 2);
  CHECK(planner.outOfReach({0, 0}).empty());
}

TEST_CASE("A goal beside a wall or a locked door is reached from its own side (N6)") {
  Planner planner(twoRooms());
  CHECK(planner.path({0, 200}, {780, 200}).points == std::vector<Vec2>{{0, 200}, {765, 200}});
  CHECK(planner.canReach({0, 0}, {790, 0}, doors({1})));
  CHECK(planner.doorsInTheWay({0, 0}, {810, 0}, doors({1})) == std::vector<std::size_t>{1});
  CHECK(planner.doorsInTheWay({0, 0}, {1290, 0}, doors({0, 1})) == std::vector<std::size_t>{1});
  CHECK(planner.standingPointFor({1790, 290}) == Vec2{1765, 265});
  CHECK(!planner.standingPointFor({1800, 0}));

  // The nearest free floor is just beyond the fence, for the gap is too narrow to enter.
  Planner gap({.walls = {{{{0, 0}, {1000, 0}}, 10, false, false}, {{{0, 60}, {1000, 60}}}}});
  CHECK(!gap.standingPointFor({500, 10}));
  CHECK(gap.standingPointFor({15, 10}) == Vec2{-35, 10});
}

TEST_CASE("Whoever cannot step out of a locked door stays where it is (N4)") {
  Planner closet({.walls = {{{{0, 0}, {200, 0}, {200, 100}, {0, 100}}, 10, true}},
                  .doors = {{"Along", {{50, 50}, {150, 50}}}}});
  CHECK(closet.nearestFree({100, 35}, doors({0})) == Vec2{100, 35});
  CHECK(!closet.canReach({100, 35}, {100, -200}, doors({0})));
}

TEST_CASE("A shut door hides nobody who stands in it, and blinds nobody (N10)") {
  Planner planner(twoRooms());
  CHECK(planner.hasLineOfSight({800, 0}, {1300, 0}, doors({0, 1})));
  CHECK(!planner.hasLineOfSight({800, 0}, {1400, 0}, doors({0, 1})));
  CHECK(!planner.hasLineOfSight({795, 0}, {900, 0}, doors({1})));
  CHECK(!planner.fieldOfView({800, 0}, 1e4, doors({1})).empty());
}

TEST_CASE("A door lies on a wall only if no part of it is over a gap (N1)") {
  const Planner planner(
      {.walls = {{{{0, 0}, {900, 300}}}},
       .doors = {{"Thick", {{300, 100}, {600, 200}}, 40}, {"Half", {{750, 250}, {1200, 400}}}}});
  CHECK(planner.liesOnWall(0));
  CHECK(!planner.liesOnWall(1));
}

TEST_CASE("A grid's text is split at every kind of line break (N2)") {
  CHECK(Grid{.rows = {"\n#.\r\n.#\r..\n", "##\r"}}.lines() ==
        std::vector<std::string_view>{"#.", ".#", "..", "##"});
}

TEST_CASE("A door's list of names takes stars, in any case (N4)") {
  const Door door{.allow = {"Mina", "Guard*", "*a*b"}};
  for (const char* name : {"mina", "Guard", "GUARD12", "ab", "xaxbxb"}) CHECK(door.allows(name));
  for (const char* name : {"Mina2", "Guar", "aba", ""}) CHECK(!door.allows(name));
}

TEST_CASE("A refuge is away from the threat, and never past it (N11)") {
  Planner planner(twoRooms());
  CHECK(planner.refuge({-100, 0}, {0, 0}, 500) == Vec2{-500, 0});
  const auto corner = planner.refuge({1500, 0}, {1300, 0}, 5000);
  REQUIRE(corner);
  CHECK(corner->x == Approx(1765).margin(1));
  CHECK(!planner.refuge(*corner, {1300, 0}, 5000));
  const std::vector<Vec2> pincer{{-2100, 0}, {-1700, 0}};
  const auto aside = planner.refuge({-2000, 0}, pincer, 500);
  REQUIRE(aside);
  for (const Vec2 threat : pincer)
    CHECK(length(*aside - threat) >= std::max(500.0, length(*aside - Vec2{-2000, 0})) - kTouching);
  // With its back to the wall, it goes round the house.
  const auto round = planner.refuge({1835, 0}, {1935, 0}, 1000);
  REQUIRE(round);
  CHECK(planner.distanceBetween(*round, {1935, 0}) >= 1000);
}

TEST_CASE("A bad plan is refused with a message that names the cause") {
  const auto refusal = [](const Plan& plan) {
    std::string problem;
    CHECK(Planner::create(plan, problem) == nullptr);
    CHECK_THROWS_AS(Planner(plan), Error);
    return problem;
  };
  const std::vector<Vec2> line{{0, 0}, {1, 0}};
  CHECK(refusal({.walls = {{{{5, 5}}}}}) == "walls[0]: A wall needs at least two different points.");
  CHECK(refusal({.walls = {{line}, {{{5, 5}, {5, 5}}}}}).starts_with("walls[1]"));
  CHECK(refusal({.walls = {{{{0, 0}, {std::numeric_limits<double>::quiet_NaN(), 0}}}}}) ==
        "walls[0]: A wall must lie within 10000000 cm of the origin.");
  CHECK(refusal({.radius = -1}) == "The radius must be from 0 to 10000 cm.");
  CHECK(refusal({.doors = {{"Front", line}, {"front", line}}}) == R"(Two doors are named "front".)");
  CHECK(refusal({.grid = Grid{.rows = {"###", "#é#\r", "##"}}}) ==
        "The rows of a grid must be equally long, but row 1 has 3 characters and row 3 has 2.");
  CHECK(refusal({.walls = std::vector<Wall>(limits::kPlanSegments + 1, {line})}) ==
        "The plan has 50001 segments, and the limit is 50000.");
  CHECK(refusal({.doors = std::vector<Door>(limits::kPlanDoors + 1)}) ==
        "The plan has 4097 doors, and the limit is 4096.");
  CHECK(refusal({.grid = Grid{.rows = std::vector<std::string>(1025, std::string(1024, '.'))}}) ==
        "The grid has 1024 by 1025 cells, and the limit is 1048576 in all.");
}

}  // namespace
}  // namespace aggroscope::places
