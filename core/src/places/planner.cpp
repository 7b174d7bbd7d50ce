#include "aggroscope/places/planner.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "planner_parts.hpp"

namespace aggroscope::places {

Floor& Planner::Parts::floorOf(Layer& layer, const DoorSet& blocked) {
  auto& floors = layer.floors;
  if (!floors.empty() && floors.front()->blocked() == blocked) return *floors.front();
  auto found =
      std::find_if(floors.begin(), floors.end(), [&](auto& floor) { return floor->blocked() == blocked; });
  if (found == floors.end()) {
    // A floor takes about 170 bytes for each vertex, so this keeps them all within some 100 MB.
    if (floors.size() >= std::clamp<std::size_t>(600'000 / layer.mesh.points.size(), 2, 32)) {
      floors.pop_back();
      for (Search& search : searches) search.forget();
      lastGoal = {};
    }
    floors.push_back(
        std::make_unique<Floor>(layer.mesh, blocked, floors.empty() ? nullptr : floors.front().get()));
    found = floors.end() - 1;
  }
  std::rotate(floors.begin(), found, found + 1);
  return *floors.front();
}

Search& Planner::Parts::searchTo(Floor& floor, const Spot& goal) {
  for (Search& search : searches) {
    if (search.leadsTo(floor, goal)) return search;
  }
  Search& search = searches[oldestSearch];
  oldestSearch = (oldestSearch + 1) % searches.size();
  search.restart(floor, goal);
  return search;
}

std::unique_ptr<Planner> Planner::create(Plan plan, std::string& problem) {
  problem = problemWith(plan);
  if (!problem.empty()) return nullptr;
  auto walking = triangulate(outlinesOf(plan, Purpose::Walking));
  auto seeing = walking ? triangulate(outlinesOf(plan, Purpose::Seeing)) : std::nullopt;
  if (!walking || !seeing) {
    problem = concat("The plan is too intricate. Its solids may have at most ", limits::kPlanCorners,
                     " corners and crossings.");
    return nullptr;
  }
  std::unique_ptr<Parts> parts(
      new Parts{std::move(plan), {Mesh(std::move(*walking))}, {Mesh(std::move(*seeing))}});
  return std::unique_ptr<Planner>(new Planner(std::move(parts)));
}

Planner::Planner(Plan plan) {
  std::string problem;
  const auto made = create(std::move(plan), problem);
  if (!made) throwError(problem);
  parts_ = std::move(made->parts_);
}

Planner::Planner(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Planner::Planner(Planner&&) noexcept = default;
Planner& Planner::operator=(Planner&&) noexcept = default;
Planner::~Planner() = default;

const Plan& Planner::plan() const { return parts_->plan; }

Path Planner::path(Vec2 from, Vec2 to, const DoorSet& locked) {
  findPath(from, to, locked, parts_->scratch);
  return parts_->scratch;
}

void Planner::findPath(Vec2 from, Vec2 to, const DoorSet& locked, Path& result) {
  Floor& floor = parts_->floorOf(parts_->walking, locked);
  const Spot start = floor.nearest(from);
  const std::uint32_t region = floor.regionOf(start.triangle);
  Parts::Goal& goal = parts_->lastGoal;
  if (goal.floor != &floor || goal.to != to || goal.region != region) {
    goal = {&floor, to, region, floor.nearest(to)};
    goal.reachable = isAt(goal.spot, to) && floor.regionOf(goal.spot.triangle) == region;
    if (!goal.reachable) goal.spot = floor.nearest(to, region);
  }

  std::vector<Vec2>& points = result.points;
  result.reachable = goal.reachable;
  points.clear();
  points.push_back(isAt(start, from) ? from : start.point);
  if (floor.obstacleOn(start, goal.spot.point))
    parts_->searchTo(floor, goal.spot).appendCorners(start, points);
  points.push_back(result.reachable ? to : goal.spot.point);
  result.length = 0;
  for (std::size_t i = 1; i < points.size(); ++i) result.length += length(points[i] - points[i - 1]);
}

bool Planner::canReach(Vec2 from, Vec2 to, const DoorSet& locked) {
  Floor& floor = parts_->floorOf(parts_->walking, locked);
  const std::uint32_t region = floor.regionOf(floor.nearest(from).triangle);
  const Spot goal = floor.nearest(to);
  return isAt(goal, to) && floor.regionOf(goal.triangle) == region;
}

double Planner::distanceBetween(Vec2 from, Vec2 to, const DoorSet& locked) {
  if (!canReach(from, to, locked)) return length(to - from);
  findPath(from, to, locked, parts_->scratch);
  return parts_->scratch.length;
}

Vec2 Planner::nearestFree(Vec2 point, const DoorSet& locked) {
  const Spot spot = parts_->floorOf(parts_->walking, locked).nearest(point);
  return isAt(spot, point) ? point : spot.point;
}

Vec2 Planner::walkStraight(Vec2 from, Vec2 to, const DoorSet& locked) {
  Floor& floor = parts_->floorOf(parts_->walking, locked);
  return floor.obstacleOn(floor.nearest(from), snap(to)).value_or(to);
}

// A breadth-first search over triangles, in rounds: each round goes everywhere that one more door opens up.
std::vector<std::size_t> Planner::doorsInTheWay(Vec2 from, Vec2 to, const DoorSet& locked) {
  if (canReach(from, to, locked) || !canReach(from, to)) return {};
  const Mesh& mesh = parts_->walking.mesh;
  const TriangleIndex goal = parts_->floorOf(parts_->walking, {}).nearest(to).triangle;
  const TriangleIndex start = parts_->floorOf(parts_->walking, locked).nearest(from).triangle;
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

bool Planner::hasLineOfSight(Vec2 from, Vec2 to, const DoorSet& shut) {
  Floor& floor = parts_->floorOf(parts_->seeing, shut);
  const Spot eye = floor.nearest(from);
  const Spot seen = floor.nearest(to);
  return isAt(eye, from) && isAt(seen, to) && !floor.obstacleOn(eye, seen.point);
}

std::vector<Vec2> Planner::fieldOfView(Vec2 from, double horizon, const DoorSet& shut) {
  Floor& floor = parts_->floorOf(parts_->seeing, shut);
  const Mesh& mesh = floor.mesh();
  const Spot eye = floor.nearest(from);
  std::vector<Vec2> points;
  if (!isAt(eye, from)) return points;
  floor.lookAround(
      eye, [](VertexIndex, bool) {},
      [&](EdgeIndex edge, Vec2 right, Vec2 left) {
        if (floor.across(edge) != kNothing) return;
        const Vec2 tail = mesh.points[mesh.tail(edge)];
        const Vec2 along = mesh.points[mesh.head(edge)] - tail;
        for (const Vec2 way : {right, left}) {
          const bool isOpen = mesh.edges[edge].twin == kNothing;
          points.push_back(eye.point + way * (isOpen ? horizon / length(way)
                                                     : turn(tail - eye.point, along) / turn(way, along)));
        }
      });
  return points;
}

std::vector<std::vector<Vec2>> Planner::outOfReach(Vec2 from, const DoorSet& locked) {
  Floor& floor = parts_->floorOf(parts_->walking, locked);
  const Mesh& mesh = floor.mesh();
  const std::uint32_t own = floor.regionOf(floor.nearest(from).triangle);
  std::vector<std::vector<Vec2>> outlines;
  std::vector<bool> drawn(mesh.edges.size());
  for (EdgeIndex first = 0; first < drawn.size(); ++first) {
    const std::uint32_t region = floor.regionOf(triangleOf(first));
    if (region == own || region == kNothing || floor.across(first) != kNothing || drawn[first]) continue;
    std::vector<Vec2>& outline = outlines.emplace_back();
    for (EdgeIndex edge = first; !drawn[edge];) {
      drawn[edge] = true;
      outline.push_back(mesh.points[mesh.tail(edge)]);
      edge = nextEdge(edge);
      while (floor.across(edge) != kNothing) edge = nextEdge(floor.across(edge));
    }
  }
  return outlines;
}

}  // namespace aggroscope::places
