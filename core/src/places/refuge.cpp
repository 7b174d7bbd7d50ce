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

/// A triangle offers its middle, and then those of its corners that lie on a solid.
constexpr std::uint32_t kPlacesInTriangle = 4;

/// A place to flee to, or a triangle whose places are yet to be listed.
struct Candidate {
  enum class Stage : std::uint8_t {
    Triangle,
    Rough,  ///< Its bound goes by way of the triangle's middle, so a search would lower it.
    Tight,
  };

  double maxGap = 0;         ///< Its path to the nearest threat is no longer than this.
  std::uint32_t number = 0;  ///< The triangles' places in their order, and then the straight runs.
  Stage stage = Stage::Tight;
  Vec2 point{};

  friend bool operator<(const Candidate& a, const Candidate& b) { return a.maxGap < b.maxGap; }
};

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
  const Mesh& mesh = start.floor.mesh();
  const std::span<const TriangleIndex> around = start.floor.trianglesAround(start.spot, kTrianglesInView);
  const std::vector<TriangleIndex> triangles(around.begin(), around.end());
  const bool threatCanCome = canReach(from, threat, locked);
  const Spot threatSpot = parts_->spotFor(start.floor, threat).value_or(Spot());

  // A bound on a place's gap costs a tenth of its two paths, and leaves only a few places that need those.
  const auto maxGapOfMiddle = [&](TriangleIndex triangle, Search* search) {
    return kSlack + (search != nullptr ? static_cast<double>(search->costFromMiddleOf(triangle)) * kUnit
                                       : length(threat - mesh.middleOf(triangle)));
  };
  const auto threatSearch = [&] {
    return threatCanCome ? &parts_->searchTo(start.floor, threatSpot) : nullptr;
  };
  const auto maxGapOf = [&](Vec2 point, TriangleIndex triangle) {
    if (!threatCanCome) return length(threat - point);
    const Spot spot{snap(point), triangle};
    if (!mesh.contains(triangle, spot.point)) return distance;
    return static_cast<double>(threatSearch()->bestWayFrom(spot).first) * kUnit + kSlack;
  };

  // The best has the largest gap up to `distance`, then the shortest walk, then the lowest number.
  std::optional<Candidate> best;
  double bestGap = std::min(gap + kLeastGain, distance - kTouching);
  double bestWalk = 0;
  std::vector<Candidate> heap;
  heap.reserve(kTrianglesInView);
  const auto offer = [&](Candidate candidate) {
    if (candidate.maxGap < bestGap) return;
    candidate.maxGap = std::min(candidate.maxGap, distance);
    heap.push_back(candidate);
    std::push_heap(heap.begin(), heap.end());
  };
  const auto offerPlacesOf = [&](TriangleIndex triangle, std::uint32_t number) {
    const Vec2 middle = mesh.middleOf(triangle);
    const double middleGap = maxGapOfMiddle(triangle, threatSearch());
    offer({middleGap, number, Candidate::Stage::Tight, middle});
    for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      if (start.floor.across(edge) != kNothing || mesh.tail(edge) < Triangulation::kRimVertices) continue;
      // Just off the vertex, since it is not clear which side a point is on where two solids touch.
      const Vec2 corner = mesh.points[mesh.tail(edge)];
      const Vec2 point = corner + (middle - corner) * std::min(1.0, 0.1 / length(middle - corner));
      offer({middleGap + length(point - middle) + kSlack, ++number, Candidate::Stage::Rough, point});
    }
  };

  std::uint32_t number = 0;
  for (Search* const search = threatSearch(); const TriangleIndex triangle : triangles) {
    offer({maxGapOfMiddle(triangle, search) + mesh.radiusOf(triangle) + kSlack, number,
           Candidate::Stage::Triangle});
    number += kPlacesInTriangle;
  }
  // Open ground has few triangles, so eight straight runs are tried too.
  Vec2 way = away;
  for (int run = 0; run < 8; ++run, way = Vec2{way.x - way.y, way.x + way.y} / std::sqrt(2.0)) {
    const Vec2 end = walkStraight(from, snap(from + way * distance), locked);
    // The way back to the walker, and on from there, is one way to the threat.
    const double byWalker = gap + length(end - from) + length(from - start.spot.point) + kSlack;
    offer({threatCanCome ? byWalker : length(threat - end), number++, Candidate::Stage::Tight, end});
  }

  while (!heap.empty() && heap.front().maxGap >= bestGap) {
    std::pop_heap(heap.begin(), heap.end());
    Candidate place = heap.back();
    heap.pop_back();
    if (place.stage == Candidate::Stage::Triangle) {
      offerPlacesOf(triangles[place.number / kPlacesInTriangle], place.number);
      continue;
    }
    if (bestGap == distance && length(place.point - start.spot.point) > bestWalk + kSlack) continue;
    if (std::exchange(place.stage, Candidate::Stage::Tight) == Candidate::Stage::Rough) {
      place.maxGap =
          std::min(place.maxGap, maxGapOf(place.point, triangles[place.number / kPlacesInTriangle]));
      offer(place);
      continue;
    }
    if (!canReach(from, place.point, locked)) continue;  // The triangles at the rim reach beyond the world.
    const double useful = std::min(gapAt(place.point).first, distance);
    if (useful < bestGap) continue;
    const double walk = distanceBetween(place.point, from, locked);
    if (passesThreat(place.point, walk)) continue;
    if (useful == bestGap && (!best || std::pair(walk, place.number) > std::pair(bestWalk, best->number)))
      continue;
    best = place;
    bestGap = useful;
    bestWalk = walk;
  }
  return best ? std::optional(best->point) : std::nullopt;
}

}  // namespace aggroscope::places
