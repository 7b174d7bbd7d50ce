#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "planner_parts.hpp"

namespace aggroscope::places {
namespace {

/// How many triangles round a walker offer places to flee to. It looks again from the place that it reaches.
constexpr std::size_t kTrianglesInView = 96;

/// A place must be this much further from the threat, in centimetres, to be worth the walk.
constexpr double kLeastGain = 1;

/// The middles and corners of the nearest triangles that the spot is connected to.
std::vector<Vec2> placesAround(const Floor& floor, const Spot& spot) {
  const Mesh& mesh = floor.mesh();
  std::vector<TriangleIndex> triangles{spot.triangle};
  std::vector<Vec2> places;
  for (std::size_t i = 0; i < triangles.size() && i < kTrianglesInView; ++i) {
    Vec2 middle;
    for (EdgeIndex edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; ++edge) {
      middle = middle + mesh.points[mesh.tail(edge)] / 3;
      const EdgeIndex twin = floor.across(edge);
      if (twin != kNothing &&
          std::find(triangles.begin(), triangles.end(), triangleOf(twin)) == triangles.end())
        triangles.push_back(triangleOf(twin));
    }
    places.push_back(middle);
    for (EdgeIndex edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; ++edge) {
      if (floor.across(edge) != kNothing || mesh.tail(edge) < Triangulation::kRimVertices) continue;
      // Just off the vertex, since it is not clear which side a point is on where two solids touch.
      const Vec2 corner = mesh.points[mesh.tail(edge)];
      places.push_back(corner + (middle - corner) * std::min(1.0, 0.1 / length(middle - corner)));
    }
  }
  return places;
}

}  // namespace

std::optional<Vec2> Planner::refuge(Vec2 from, Vec2 threat, double distance, const DoorSet& locked) {
  const double gap = distanceBetween(from, threat, locked);
  const Vec2 away = from != threat ? (from - threat) / length(from - threat) : Vec2{1, 0};
  const Vec2 straight = snap(from + away * std::max(distance - gap, kLeastGain));
  if (walkStraight(from, straight, locked) == straight &&
      distanceBetween(straight, threat, locked) >= distance - kTouching)
    return straight;

  Floor& floor = parts_->floorOf(parts_->walking, locked);
  std::vector<Vec2> places = placesAround(floor, floor.nearest(from));
  // Open ground has few triangles, so eight straight runs are tried too.
  Vec2 way = away;
  for (int run = 0; run < 8; ++run, way = Vec2{way.x - way.y, way.x + way.y} / std::sqrt(2.0))
    places.push_back(walkStraight(from, snap(from + way * distance), locked));
  const bool threatCanCome = canReach(from, threat, locked);

  std::optional<Vec2> best;
  double bestGap = std::min(gap + kLeastGain, distance - kTouching);
  double bestWalk = 0;
  for (const Vec2 place : places) {
    if (!canReach(from, place, locked)) continue;  // The triangles at the rim reach beyond the world.
    const double walk = distanceBetween(place, from, locked);
    const double newGap = distanceBetween(place, threat, locked);
    // If the walker is nearer to a place than the threat is, so it is to every point on the way. The path
    // then never comes nearer to the threat than half of the present gap.
    if (threatCanCome && walk > newGap + kTouching) continue;
    const double useful = std::min(newGap, distance);
    if (useful < bestGap || (useful == bestGap && walk >= bestWalk)) continue;
    best = place;
    bestGap = useful;
    bestWalk = walk;
  }
  return best;
}

}  // namespace aggroscope::places
