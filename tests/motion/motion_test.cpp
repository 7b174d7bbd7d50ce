#include <catch2/catch_test_macros.hpp>
#include <cmath>
#include <numbers>

#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/motion/movement_system.hpp"
#include "aggroscope/motion/steering.hpp"

namespace aggroscope::motion {
namespace {

/// Two bodies at the origin, facing +x, that cover 10 cm a step.
struct Pair {
  Bodies bodies;
  Frame frame;

  Pair() {
    bodies.resize(2);
    bodies.present = {1, 1};
    frame.repathThreshold = 200;
  }

  Vec2& at(BodyIndex body) { return bodies.translation[body].position; }

  void step(int times = 1) {
    for (int i = 0; i < times; ++i) {
      frame.arrivedPursuers.clear();
      frame.arrivedWalkers.clear();
      ChaseSystem(bodies, frame).update();
      MovementSystem(bodies, frame).update();
    }
  }

  void pursue(BodyIndex body, std::int32_t steps = 1) {
    startPursuit(bodies, body, 1 - body, 60, 100);
    frame.pursuers.push_back({body, steps});
  }

  void follow(std::int32_t cooldown) {
    bodies.follow[0] = {1, cooldown};
    frame.followers.push_back({0});
  }
};

bool isNear(Vec2 a, Vec2 b) { return length(a - b) < 1e-9; }

double facingAfterTurn(double from, double to, std::int32_t steps) {
  SteeringComponent steering{directionOf(from), directionOf(to), 900};
  turn(steering, steps);
  return degreesOf(steering.facing);
}

}  // namespace

TEST_CASE("W5: facing is degrees in (-180, 180], with 90 along +y") {
  for (int tenths = -1799; tenths <= 1800; tenths += 59) {
    const double radians = tenths * std::numbers::pi / 1800;
    REQUIRE(isNear(directionOf(tenths / 10.0), {std::cos(radians), std::sin(radians)}));
    REQUIRE(degreesOf({std::cos(radians), std::sin(radians)}) == tenths / 10.0);
  }
  CHECK(degreesOf(directionOf(-180)) == 180);
  CHECK(degreesOf(directionOf(990)) == -90);
}

TEST_CASE("W11: facing turns the short way round, at the turn rate, and stops at the intent") {
  CHECK(facingAfterTurn(0, 100, 1) == 30);
  CHECK(facingAfterTurn(0, -100, 3) == -90);
  CHECK(facingAfterTurn(170, -100, 1) == -160);
  CHECK(facingAfterTurn(0, 100, 4) == 100);
  CHECK(facingAfterTurn(0, 170, 13) == 170);
  CHECK(std::abs(facingAfterTurn(0, 180, 1)) == 30);
}

TEST_CASE_METHOD(Pair, "W7: a walk never overshoots, ends as it gets there, and turns without slowing") {
  frame.walkers.push_back({0, 1, {-30, 0}});
  step(2);
  CHECK(isNear(at(0), {-20, 0}));
  CHECK(frame.arrivedWalkers.empty());
  step();
  CHECK(at(0) == Vec2{-30, 0});
  CHECK(frame.arrivedWalkers.size() == 1);
  CHECK(std::abs(degreesOf(bodies.steering[0].facing)) == 56);
}

TEST_CASE_METHOD(Pair, "W7: a follower goes along its facing, no further than its target was") {
  bodies.steering[0].turnRate = 0;
  at(1) = {0, 4};
  follow(0);
  step();
  CHECK(isNear(at(0), {4, 0}));
}

TEST_CASE_METHOD(Pair, "W9: the intent changes in the step in which the timer reaches the cooldown") {
  bodies.steering[0].speed = 0;
  at(1) = {300, 400};
  follow(5);
  step(4);
  CHECK(bodies.steering[0].intent == Vec2{1, 0});
  step();
  CHECK(isNear(bodies.steering[0].intent, {0.6, 0.8}));
  CHECK(bodies.follow[0].timer == 0);
}

TEST_CASE_METHOD(Pair, "W10: the intent stays with a target on the same spot, or none") {
  follow(5);
  step(7);
  CHECK(bodies.follow[0].timer == 2);
  at(1) = {0, 500};
  bodies.present[1] = 0;
  step(7);
  CHECK(bodies.follow[0].timer == 2);
  CHECK(bodies.steering[0].intent == Vec2{1, 0});
}

TEST_CASE_METHOD(Pair, "W12: a pursuer aims again at its cooldown, if the target has strayed far enough") {
  at(1) = {5000, 0};
  pursue(0);
  at(1).y = 199;
  step(60);
  at(1).y = 200;
  step(59);
  CHECK(bodies.pursuit[0].aim == Vec2{5000, 0});
  step();
  CHECK(bodies.pursuit[0].aim == Vec2{5000, 200});
}

TEST_CASE_METHOD(Pair, "W12: a pursuer that stands on its aim point aims again at once") {
  at(1) = {200, 0};
  pursue(0);
  at(1).y = 150;
  step(21);
  CHECK(isNear(at(0), {200, 10}));
  CHECK(bodies.pursuit[0].chase.timer == 0);
}

TEST_CASE_METHOD(Pair, "A17: arriving takes the distance plus 0.001, and one already there does not move") {
  at(1) = {110.002, 0};
  pursue(0);
  step();
  CHECK(frame.arrivedPursuers.empty());
  at(1).x = 110.0009;
  step();
  CHECK(frame.arrivedPursuers.size() == 1);
  CHECK(isNear(at(0), {10, 0}));
}

TEST_CASE_METHOD(Pair, "A17: two fast chasers cannot pass through each other") {
  at(1) = {700, 0};
  pursue(0, 60);
  pursue(1, 60);
  step();
  CHECK(isNear(at(0) - at(1), {500, 0}));
  CHECK(frame.arrivedPursuers == std::vector<BodyIndex>{0, 1});
}

TEST_CASE_METHOD(Pair, "A17: a target that dashes past counts only if it comes near enough on the way") {
  bodies.steering[0].speed = 0;
  pursue(0);
  const auto arrivalsPassingAt = [&](double y) {
    at(1) = {-300, y};
    frame.walkers = {{1, 60, {300, y}}};
    step();
    return frame.arrivedPursuers.size();
  };
  CHECK(arrivalsPassingAt(101) == 0);
  CHECK(arrivalsPassingAt(99) == 1);
}

}  // namespace aggroscope::motion
