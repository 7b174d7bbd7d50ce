// The planner alone, beside Recast and Detour where those are installed.
#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/places/planner.hpp"
#include "bench.hpp"
#include "detour_peer.hpp"
#include "support/plain_paths.hpp"
#include "support/random_plan.hpp"

namespace aggroscope::bench {
namespace {

using places::Plan;
using places::Planner;
using Trip = std::pair<Vec2, Vec2>;

/// Trips from the lower left third of a square plan to its upper right third, each with a goal of its own.
std::vector<Trip> tripsAcross(const Plan& plan, double size, std::size_t count) {
  Planner planner(plan);
  const auto plain = test::PlainPaths::forWalking(plan);
  test::Dice dice(1);
  std::vector<Trip> trips;
  while (trips.size() < count) {
    const Vec2 from = Vec2{size, size} / 6 + dice.pointWithin(size / 6);
    const Vec2 to = Vec2{size, size} * 5 / 6 + dice.pointWithin(size / 6);
    if (planner.canReach(from, to) && plain.isFree(from, 1) && plain.isFree(to, 1))
      trips.emplace_back(from, to);
  }
  return trips;
}

Plan houseOf(int segments) {
  test::Dice dice(7);
  return test::houseWith(segments, dice);
}

/// Prepares the plan and crosses it once, since the first path fills in much of the visibility graph.
void openAndCross(const Plan& plan, const Trip& trip) {
  require(Planner(plan).path(trip.first, trip.second).reachable, "there is a path");
}

const Row exactPaths("places: path lengths against brute force", [] {
  test::Dice dice(3);
  const auto compare = [](std::string_view name, const Plan& plan, double size) {
    Planner planner(plan);
    auto plain = test::PlainPaths::forWalking(plan);
    double worst = 0;
    for (const auto& [from, to] : tripsAcross(plan, size, 100))
      worst =
          std::max(worst, std::abs(planner.path(from, to).length / plain.shortest(from, to).value_or(0) - 1));
    atMost(concat(name, ": the largest error of 100"), worst * 100, "%", 0.01);
  };
  compare("a house of 200 walls", houseOf(200), test::sizeOf(houseOf(200)));
  compare("a grid of 32 by 32", test::scatteredGrid(32, 5, dice), 3200);
});

#if AGGROSCOPE_HAS_DETOUR
const Row besideDetour("places: a house of 200 walls, beside Recast and Detour", [] {
  const Plan plan = houseOf(200);
  const double size = test::sizeOf(plan);
  Planner planner(plan);
  const DetourPeer peer(plan, size);
  std::vector<Trip> trips = tripsAcross(plan, size, 1000);
  std::erase_if(trips, [&](const Trip& trip) { return !peer.lengthOfPath(trip.first, trip.second); });
  require(trips.size() > 900, "Detour finds most of the paths");

  const auto preparing = race({[&] { openAndCross(plan, trips.front()); }, [&] { DetourPeer(plan, size); }});
  figure("preparing, and the first path", preparing[0] * 1e3, "ms");
  figure("Recast's preparing", preparing[1] * 1e3, "ms");
  atMost("preparing against Recast's", preparing[0] / preparing[1], "x", 0.2);

  places::Path path;
  double ours = 0;
  double theirs = 0;
  const auto asking = race({[&] {
                              for (const auto& [from, to] : trips) {
                                planner.findPath(from, to, {}, path);
                                ours += path.length;
                              }
                            },
                            [&] {
                              for (const auto& [from, to] : trips)
                                theirs += peer.lengthOfPath(from, to).value_or(0);
                            }});
  const auto count = static_cast<double>(trips.size());
  figure("a path across it", asking[0] * 1e6 / count, "us");
  figure("Detour's", asking[1] * 1e6 / count, "us");
  atMost("a path against Detour's", asking[0] / asking[1], "x", 0.5);
  figure("the length of Detour's paths against ours", theirs / ours, "x");
});
#endif

const Row largePlans("places: preparing a large plan, and crossing it once", [] {
  test::Dice dice(5);
  const std::vector<Plan> plans{houseOf(500), houseOf(5000), houseOf(30'000),
                                test::scatteredGrid(256, 5, dice)};
  std::vector<std::function<void()>> runners;
  for (const Plan& plan : plans) {
    const Trip trip = tripsAcross(plan, plan.grid ? 25'600 : test::sizeOf(plan), 1).front();
    runners.emplace_back([&plan, trip] { openAndCross(plan, trip); });
  }
  const auto seconds = race(runners, 3);
  alsoInWasm("5,000 segments", seconds[1] * 1e3, "ms", 3);
  atMost("5,000 segments against 500", seconds[1] / seconds[0], "x", 20);
  figure("30,000 segments", seconds[2] * 1e3, "ms");
  alsoInWasm("a grid of 256 by 256, one cell in five solid", seconds[3] * 1e3, "ms", 3);
});

const Row lockingDoors("places: locking a door in a house of 5,000 walls", [] {
  const Plan plan = houseOf(5000);
  const Trip trip = tripsAcross(plan, test::sizeOf(plan), 1).front();
  Planner planner(plan);
  std::size_t door = 0;
  const auto lockAnother = [&] {
    places::DoorSet locked;
    locked.add(door++);
    require(planner.path(trip.first, trip.second, locked).reachable, "there is still a path");
  };
  const auto seconds = race({lockAnother, [&] { openAndCross(plan, trip); }});
  figure("the first path across it afterwards", seconds[0] * 1e3, "ms");
  atMost("against preparing it anew", seconds[0] / seconds[1], "x", 0.2);
});

}  // namespace
}  // namespace aggroscope::bench
