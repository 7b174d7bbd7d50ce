#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <utility>
#include <vector>

#include "planner_parts.hpp"

namespace aggroscope::places {
namespace {

/// How many triangles round a walker offer places to flee to. It looks again from the place that it reaches.
constexpr std::size_t kTrianglesInView = 96;

/// A place must be this much further from the threat, in centimetres, to be worth the walk.
constexpr double kLeastGain = 1;

/// Covers the rounding of costs and lengths, in centimetres.
constexpr double kSlack = 0.01;

struct Place {
  Vec2 point;
  TriangleIndex triangle = kNothing;  ///< One that it is in, if that is known.
  std::size_t middle = 0;             ///< The index of the place in that triangle's middle.
  double maxGap = 0;                  ///< Its path to the nearest threat is no longer than this.
  bool isRough = false;               ///< That bound goes by way of the middle, so a search would lower it.
};

/// The middles and corners of the nearest triangles that the spot is connected to.
std::vector<Place> placesAround(Floor& floor, const Spot& spot) {
  const Mesh& mesh = floor.mesh();
  std::vector<Place> places;
  places.reserve(4 * kTrianglesInView);
  for (const TriangleIndex triangle : floor.trianglesAround(spot, kTrianglesInView)) {
    const Vec2 middle = mesh.middleOf(triangle);
    const std::size_t index = places.size();
    places.push_back({middle, triangle, index});
    for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (floor.across(edge) != kNothing || mesh.tail(edge) < Triangulation::kRimVertices) continue;
      // Just off the vertex, since it is not clear which side a point is on where two solids touch.
      const Vec2 corner = mesh.points[mesh.tail(edge)];
      places.push_back(
          {corner + (middle - corner) * std::min(1.0, 0.1 / length(middle - corner)), triangle, index});
    }
  }
  return places;
}

}  // namespace

std::optional<Vec2> Planner::refuge(Vec2 from, Vec2 threat, double distance, const DoorSet& locked) {
  return refuge(from, std::span(&threat, 1), distance, locked);
}

std::optional<Vec2> Planner::refuge(Vec2 from, std::span<const Vec2> threats, double distance,
                                    const DoorSet& locked) {
  AGGROSCOPE_ASSERT(!threats.empty(), "There must be something to flee from");
  // The distance to the nearest threat, and which that is.
  const auto gapAt = [&](Vec2 point) {
    std::pair nearest(std::numeric_limits<double>::infinity(), std::size_t{0});
    for (std::size_t i = 0; i < threats.size(); ++i) {
      if (length(threats[i] - point) < nearest.first)
        nearest = std::min(nearest, {distanceBetween(point, threats[i], locked), i});
    }
    return nearest;
  };
  const auto [gap, nearest] = gapAt(from);
  const Vec2 threat = threats[nearest];
  // If the walker is nearer to a place than a threat is, so it is to every point on the way. The path then
  // never comes nearer to that threat than half of the present gap.
  const auto passesThreat = [&](Vec2 place, double walk) {
    return std::any_of(threats.begin(), threats.end(), [&](Vec2 one) {
      return walk > length(one - place) && canReach(from, one, locked) &&
             walk > distanceBetween(place, one, locked) + kTouching;
    });
  };

  const Vec2 away = from != threat ? (from - threat) / length(from - threat) : Vec2{1, 0};
  const Vec2 straight = snap(from + away * std::max(distance - gap, kLeastGain));
  if (walkStraight(from, straight, locked) == straight && gapAt(straight).first >= distance - kTouching &&
      !passesThreat(straight, length(straight - from)))
    return straight;

  const Parts::Start start = parts_->startAt(from, locked);
  std::vector<Place> places = placesAround(start.floor, start.spot);
  // Open ground has few triangles, so eight straight runs are tried too.
  Vec2 way = away;
  for (int run = 0; run < 8; ++run, way = Vec2{way.x - way.y, way.x + way.y} / std::sqrt(2.0))
    places.push_back({walkStraight(from, snap(from + way * distance), locked), kNothing, places.size()});
  const bool threatCanCome = canReach(from, threat, locked);
  const Spot threatSpot = parts_->spotFor(start.floor, threat).value_or(Spot());

  // A bound on a place's gap costs a tenth of its two paths, and leaves only a few places that need those.
  const auto maxGapOf = [&](const Place& place) {
    if (!threatCanCome) return length(threat - place.point);
    const Spot spot{snap(place.point), place.triangle};
    const bool isMiddle = &place == &places[place.middle];
    if (spot.triangle == kNothing || !(isMiddle || start.floor.mesh().contains(spot.triangle, spot.point)))
      return distance;
    Search& search = parts_->searchTo(start.floor, threatSpot);
    const Cost cost = isMiddle ? search.costFromMiddleOf(spot.triangle) : search.bestWayFrom(spot).first;
    return static_cast<double>(cost) * kUnit + kSlack;
  };
  std::vector<std::pair<double, std::size_t>> promising;  // A heap of bounds, with the places' indexes.
  for (std::size_t i = 0; i < places.size(); ++i) {
    Place& place = places[i];
    const Place& middle = places[place.middle];
    place.isRough = place.middle != i;
    place.maxGap =
        place.isRough ? middle.maxGap + length(place.point - middle.point) + kSlack : maxGapOf(place);
    promising.emplace_back(std::min(place.maxGap, distance), i);
  }
  std::make_heap(promising.begin(), promising.end());

  // The best has the largest gap up to `distance`, then the shortest walk, then the lowest index.
  std::optional<std::size_t> best;
  double bestGap = std::min(gap + kLeastGain, distance - kTouching);
  double bestWalk = 0;
  while (!promising.empty() && promising.front().first >= bestGap) {
    std::pop_heap(promising.begin(), promising.end());
    const std::size_t index = promising.back().second;
    promising.pop_back();
    Place& place = places[index];
    if (bestGap == distance && length(place.point - start.spot.point) > bestWalk + kSlack) continue;
    if (std::exchange(place.isRough, false)) {
      promising.emplace_back(std::min({maxGapOf(place), place.maxGap, distance}), index);
      std::push_heap(promising.begin(), promising.end());
      continue;
    }
    if (!canReach(from, place.point, locked)) continue;  // The triangles at the rim reach beyond the world.
    const double useful = std::min(gapAt(place.point).first, distance);
    if (useful < bestGap) continue;
    const double walk = distanceBetween(place.point, from, locked);
    if (passesThreat(place.point, walk)) continue;
    if (useful == bestGap && (!best || std::pair(walk, index) > std::pair(bestWalk, *best))) continue;
    best = index;
    bestGap = useful;
    bestWalk = walk;
  }
  return best ? std::optional(places[*best].point) : std::nullopt;
}

}  // namespace aggroscope::places
