#include "aggroscope/places/planner.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "planner_parts.hpp"

namespace aggroscope::places {

namespace {

/// One question uses up to three floors of a layer at once.
constexpr std::size_t kMinFloors = 3;
constexpr std::size_t kMaxFloors = 8;

/// Past this many areas from each end, a floor answers sooner.
constexpr std::size_t kMaxAreasTried = 32;

}  // namespace

Floor& Planner::Parts::floorOf(Purpose purpose, const DoorSet& blocked) {
  Layer& layer = layerFor(purpose);
  auto& floors = layer.floors;
  if (!floors.empty() && floors.front()->blocked() == blocked) return *floors.front();
  auto found =
      std::find_if(floors.begin(), floors.end(), [&](auto& floor) { return floor->blocked() == blocked; });
  if (found == floors.end()) {
    // A floor takes about 170 bytes for each vertex, so this keeps them all within some 100 MB. Once there
    // are that many, the oldest is changed to suit.
    if (floors.size() < std::clamp(600'000 / layer.mesh.points.size(), kMinFloors, kMaxFloors))
      floors.push_back(floors.empty() ? std::make_unique<Floor>(layer.mesh)
                                      : std::make_unique<Floor>(*floors.front()));
    found = floors.end() - 1;
    for (Search& search : searches) search.forget(**found);
    if (lastGoal.floor == found->get()) lastGoal.floor = nullptr;
    (*found)->block(blocked);
  }
  std::rotate(floors.begin(), found, found + 1);
  return *floors.front();
}

// The cache's policy is GreedyDual, so that many small searches do not push out a large one that a crowd
// shares.
Search& Planner::Parts::searchTo(Floor& floor, const Spot& goal) {
  const auto worthOf = [&](std::size_t i) { return searchUsedAt[i] + searches[i].work(); };
  std::size_t chosen = 0;
  for (std::size_t i = 0; i < searches.size() && !searches[chosen].leadsTo(floor, goal); ++i) {
    if (searches[i].leadsTo(floor, goal) || worthOf(i) < worthOf(chosen)) chosen = i;
  }
  if (!searches[chosen].leadsTo(floor, goal)) {
    searchClock = std::max(searchClock, worthOf(chosen));
    searches[chosen].restart(floor, goal);
  }
  searchUsedAt[chosen] = searchClock;
  return searches[chosen];
}

// It spreads over areas from both ends in turn, so whoever is locked in or out is found out soon.
std::optional<bool> Planner::Parts::canReachWithoutFloor(Vec2 from, Vec2 to, const DoorSet& locked) {
  const auto& [mesh, floors] = layerFor(Purpose::Walking);
  const auto fits = [&](const auto& floor) { return floor->blocked() == locked; };
  if (floors.size() < kMinFloors || std::any_of(floors.begin(), floors.end(), fits)) return std::nullopt;
  std::vector<std::uint8_t> sideOf(mesh.areas().size());
  std::array<std::vector<AreaIndex>, 2> reached;
  for (std::uint8_t side = 1; const Vec2 point : {from, to}) {
    const AreaIndex area = mesh.areaOf(mesh.locate(snap(point)));
    if (area == Mesh::kWallArea || !mesh.areas()[area].doors.empty() || !isAt({snap(point)}, point))
      return std::nullopt;
    if (std::exchange(sideOf[area], side) != 0) return true;
    reached[side++ - 1].push_back(area);
  }
  for (std::size_t next = 0; next < kMaxAreasTried; ++next) {
    for (std::vector<AreaIndex>& areas : reached) {
      if (next == areas.size()) return false;
      const std::uint8_t side = sideOf[areas.front()];
      for (const AreaIndex area : mesh.areas()[areas[next]].neighbours) {
        const std::vector<Owner>& doors = mesh.areas()[area].doors;
        if (sideOf[area] == side ||
            std::any_of(doors.begin(), doors.end(), [&](Owner door) { return locked.has(door); }))
          continue;
        if (std::exchange(sideOf[area], side) != 0) return true;
        areas.push_back(area);
      }
    }
  }
  return std::nullopt;
}

std::unique_ptr<Planner> Planner::create(Plan plan, std::string& problem) {
  problem = problemWith(plan);
  if (!problem.empty()) return nullptr;
  auto parts = std::make_unique<Parts>();
  const bool allBlockSight =
      std::all_of(plan.walls.begin(), plan.walls.end(), [](const Wall& wall) { return wall.blocksSight; });
  for (const Purpose purpose : {Purpose::Walking, Purpose::Seeing, Purpose::Touching}) {
    if (purpose == Purpose::Touching && allBlockSight) break;
    std::optional<Triangulation> triangles = triangulate(outlinesOf(plan, purpose));
    if (!triangles) {
      problem = concat("The plan is too intricate. Its solids may have at most ", limits::kPlanCorners,
                       " corners and crossings.");
      return nullptr;
    }
    parts->layers.push_back({Mesh(std::move(*triangles), plan.doors.size()), {}});
  }
  parts->plan = std::move(plan);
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
  const Parts::Start start = parts_->startAt(from, locked);
  const Parts::Goal& goal = parts_->goalFor(start, to);
  const auto walkTo = [&](const Spot& end, Path& path) {
    std::vector<Vec2>& points = path.points;
    path.reachable = goal.reachable;
    points.clear();
    points.push_back(isAt(start.spot, from) ? from : start.spot.point);
    if (start.floor.obstacleOn(start.spot, end.point))
      parts_->searchTo(start.floor, end).appendCorners(start.spot, points);
    points.push_back(goal.reachable && isAt(end, to) ? to : end.point);
    path.length = 0;
    for (std::size_t i = 1; i < points.size(); ++i) path.length += length(points[i] - points[i - 1]);
  };
  walkTo(goal.spots.front(), result);
  Path other;
  for (std::size_t i = 1; i < goal.spots.size(); ++i) {
    if (length(goal.spots[i].point - start.spot.point) >= result.length) continue;
    walkTo(goal.spots[i], other);
    if (other.length < result.length - kTouching) result = other;
  }
}

bool Planner::canReach(Vec2 from, Vec2 to, const DoorSet& locked) {
  if (const std::optional<bool> answer = parts_->canReachWithoutFloor(from, to, locked)) return *answer;
  const Parts::Start start = parts_->startAt(from, locked);
  const std::optional<Spot> goal = parts_->spotFor(start.floor, to);
  return goal && start.floor.regionOf(goal->triangle) == start.region();
}

double Planner::distanceBetween(Vec2 from, Vec2 to, const DoorSet& locked) {
  if (!canReach(from, to, locked)) return length(to - from);
  findPath(from, to, locked, parts_->scratch);
  return parts_->scratch.length;
}

// An earlier search whose goal sees `to` gives a way, though not the shortest. So while the goal moves, only
// those who are about `distance` away need a new search.
bool Planner::isNearerThan(Vec2 from, Vec2 to, double distance, const DoorSet& locked) {
  constexpr double kAllowance = 1;
  const Parts::Start start = parts_->startAt(from, locked);
  const double spare = distance - kAllowance - length(to - from);
  for (Search& search : parts_->searches) {
    if (!search.isOn(start.floor) || start.floor.regionOf(search.goal().triangle) != start.region()) continue;
    const double drift = length(to - search.goal().point);
    if (drift > spare || drift * 4 > length(to - from) || !search.goalSees(to)) continue;
    const auto isShortEnough = [&](Search::Way way, double detour) {
      return static_cast<double>(way.first) * kUnit + detour + drift + kAllowance < distance;
    };
    const TriangleIndex triangle = start.spot.triangle;
    const double toMiddle = length(start.floor.mesh().middleOf(triangle) - start.spot.point);
    if (isShortEnough(search.knownWayFromMiddleOf(triangle), toMiddle) ||
        isShortEnough(search.knownWayFrom(start.spot), 0))
      return true;
  }
  return distanceBetween(from, to, locked) < distance;
}

Vec2 Planner::walkStraight(Vec2 from, Vec2 to, const DoorSet& locked) {
  const Parts::Start start = parts_->startAt(from, locked);
  return start.floor.obstacleOn(start.spot, snap(to)).value_or(Obstacle{to}).point;
}

bool Planner::hasLineOfSight(Vec2 from, Vec2 to, const DoorSet& shut) {
  if (parts_->recentWalls.block(from, to)) return false;
  Floor& floor = parts_->floorOf(Purpose::Seeing, shut);
  const Spot eye = floor.nearest(from);
  const Spot seen = floor.nearest(to);
  if (isAt(eye, from) && isAt(seen, to)) {
    const std::optional<Obstacle> obstacle = floor.obstacleOn(eye, seen.point);
    if (obstacle) parts_->recentWalls.remember(floor.mesh(), obstacle->edge);
    return !obstacle;
  }
  const DoorSet others = parts_->withoutDoorsAt(Purpose::Seeing, shut, {from, to});
  return others != shut && hasLineOfSight(from, to, others);
}

std::vector<Vec2> Planner::fieldOfView(Vec2 from, double horizon, const DoorSet& shut) {
  const bool isInSolid = !isAt(parts_->floorOf(Purpose::Seeing, shut).nearest(from), from);
  Floor& floor = parts_->floorOf(Purpose::Seeing,
                                 isInSolid ? parts_->withoutDoorsAt(Purpose::Seeing, shut, {from}) : shut);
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
  const Parts::Start start = parts_->startAt(from, locked);
  const Floor& floor = start.floor;
  const Mesh& mesh = floor.mesh();
  const std::uint32_t own = start.region();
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
