// Questions about one door or another: which are in the way, which are useless, and which matter to a path.
#include <algorithm>
#include <utility>

#include "planner_parts.hpp"

namespace aggroscope::places {
namespace {

/// Whether a segment between lattice points touches a triangle. If not, a side of one of them parts the two.
bool touches(const Mesh& mesh, TriangleIndex triangle, Vec2 from, Vec2 to) {
  int left = 0;
  int right = 0;
  for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    if (mesh.sideOfEdge(edge, from) < 0 && mesh.sideOfEdge(edge, to) < 0) return false;
    const double side = sideOf(from, to, mesh.points[mesh.tail(edge)]);
    left += side > 0 ? 1 : 0;
    right += side < 0 ? 1 : 0;
  }
  return left < 3 && right < 3;
}

double distanceToBox(Vec2 point, const Mesh::Doorway& box) {
  return length(point -
                Vec2{std::clamp(point.x, box.low.x, box.high.x), std::clamp(point.y, box.low.y, box.high.y)});
}

/// No way between two points that passes through the box is shorter than this.
double leastLengthThrough(const Mesh::Doorway& box, Vec2 from, Vec2 to) {
  return distanceToBox(from, box) + distanceToBox(to, box);
}

/// The same, but it goes round walls. All who ask about one door share one search from it.
double leastWalkThrough(Planner& planner, const Mesh& mesh, const Mesh::Doorway& doorway, Vec2 from, Vec2 to,
                        const DoorSet& locked) {
  if (doorway.triangles.empty()) return 0;
  const Vec2 centre = mesh.middleOf(doorway.triangles.front());
  double reach = 0;  // No point of the doorway is further from its centre on foot.
  for (const TriangleIndex triangle : doorway.triangles) {
    const Vec2 middle = mesh.middleOf(triangle);
    if (!planner.canReach(middle, centre, locked)) return 0;
    reach = std::max(reach, planner.distanceBetween(middle, centre, locked) + mesh.radiusOf(triangle));
  }
  return planner.distanceBetween(from, centre, locked) + planner.distanceBetween(to, centre, locked) -
         2 * reach;
}

}  // namespace

// A breadth-first search over triangles, in rounds: each round goes everywhere that one more door opens up.
std::vector<std::size_t> Planner::doorsInTheWay(Vec2 from, Vec2 to, const DoorSet& locked) {
  if (canReach(from, to, locked) || !canReach(from, to)) return {};
  const Mesh& mesh = parts_->layerFor(Purpose::Walking).mesh;
  const Parts::Start walker = parts_->startAt(from, locked);
  const TriangleIndex start = walker.spot.triangle;
  std::optional<Spot> end = parts_->spotFor(walker.floor, to);
  if (!end) end = parts_->spotFor(parts_->floorOf(Purpose::Walking, {}), to);
  if (!end) return {};
  const TriangleIndex goal = end->triangle;
  const auto doorsBetween = [&](TriangleIndex before, TriangleIndex after, auto use) {
    const std::vector<Owner>& old = mesh.doorsOver(before);
    for (const Owner door : mesh.doorsOver(after)) {
      if (locked.has(door) && !std::binary_search(old.begin(), old.end(), door)) use(door);
    }
  };

  std::vector<TriangleIndex> cameFrom(mesh.triangleCount(), kNothing);
  std::vector<std::pair<TriangleIndex, TriangleIndex>> round{{start, start}};
  std::vector<std::pair<TriangleIndex, TriangleIndex>> nextRound;
  while (cameFrom[goal] == kNothing) {
    if (round.empty()) round.swap(nextRound);
    if (round.empty()) return {};
    const TriangleIndex triangle = round.back().first;
    const TriangleIndex before = round.back().second;
    round.pop_back();
    if (cameFrom[triangle] != kNothing) continue;
    cameFrom[triangle] = before;
    for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const EdgeIndex twin = mesh.edges[edge].twin;
      if (twin == kNothing || mesh.isWall(triangleOf(twin))) continue;
      bool needsKey = false;
      doorsBetween(triangle, triangleOf(twin), [&](Owner) { needsKey = true; });
      (needsKey ? nextRound : round).emplace_back(triangleOf(twin), triangle);
    }
  }
  std::vector<std::size_t> doors;
  for (TriangleIndex triangle = goal; triangle != start; triangle = cameFrom[triangle]) {
    doorsBetween(cameFrom[triangle], triangle, [&](Owner door) {
      if (std::find(doors.begin(), doors.end(), door) == doors.end()) doors.insert(doors.begin(), door);
    });
  }
  return doors;
}

bool Planner::liesOnWall(std::size_t door) const {
  AGGROSCOPE_ASSERT(door < plan().doors.size(), "The plan has no such door");
  const Mesh& mesh = parts_->layerFor(Purpose::Touching).mesh;
  const std::vector<Vec2>& points = plan().doors[door].points;
  for (const TriangleIndex triangle : mesh.doorways()[door].triangles) {
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (touches(mesh, triangle, snap(points[i - 1]), snap(points[i]))) return false;
    }
  }
  return true;
}

bool Planner::staysShortest(std::span<const Vec2> points, std::size_t door, const DoorSet& locked) {
  AGGROSCOPE_ASSERT(points.size() >= 2 && door < plan().doors.size(),
                    "It takes a path and a door of the plan");
  constexpr double kSlack = 1;
  const Mesh& mesh = parts_->layerFor(Purpose::Walking).mesh;
  const Mesh::Doorway& doorway = mesh.doorways()[door];
  // Locking a door matters only to a path that touches it, and unlocking only if a way through it could be as
  // short.
  double total = 0;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const double leg = length(points[i] - points[i - 1]);
    if (leastLengthThrough(doorway, points[i - 1], points[i]) <= leg + kSlack) return false;
    total += leg;
  }
  if (!locked.has(door) && leastLengthThrough(doorway, points.front(), points.back()) <= total + kSlack &&
      leastWalkThrough(*this, mesh, doorway, points.front(), points.back(), locked) <= total + kSlack)
    return false;

  // Rounding has moved the walker off its first leg by a hair, which can decide whether it grazes a corner.
  const Parts::Start start = parts_->startAt(points[0], locked);
  if (start.floor.obstacleOn(start.spot, snap(points[1]))) return false;
  if (points.size() == 2) return true;
  const double detour =
      length(points[1] - points[0]) + length(points[2] - points[1]) - length(points[2] - points[0]);
  return detour > kSlack || start.floor.obstacleOn(start.spot, snap(points[2]));
}

}  // namespace aggroscope::places
