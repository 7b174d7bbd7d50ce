#include "floor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "aggroscope/places/planner.hpp"

namespace aggroscope::places {
namespace {

/// Added to every link. It outweighs the rounding of costs, so the straight line is always a strict lower
/// bound, and of two equal paths the one with fewer corners wins.
constexpr Cost kCornerCost = 3;

/// Past this, which is about 40 MB, a floor does without its lists of sightlines.
constexpr std::size_t kMaxSightlines = 500'000;

/// Whether a direction is between two others, which are less than half a turn apart, or on one of them.
inline bool isBetween(Vec2 way, Vec2 right, Vec2 left) {
  return turn(right, way) >= 0 && turn(way, left) >= 0;
}

Vec2 nearestOnSegment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 way = b - a;
  const double along = dot(point - a, way) / lengthSquared(way);
  return along <= 0 ? a : along >= 1 ? b : a + way * along;
}

}  // namespace

Floor::Floor(const Mesh& mesh, DoorSet blocked, const Floor* similar)
    : mesh_(mesh),
      blocked_(std::move(blocked)),
      regions_(mesh.triangleCount(), kNothing),
      portals_(mesh.edges.size()),
      corners_(mesh.points.size()),
      linkLists_(mesh.points.size()),
      visits_(mesh.triangleCount()) {
  findRegions();
  findCorners();
  if (similar != nullptr) takeLinksFrom(*similar);
}

void Floor::findRegions() {
  const auto isFree = [&](TriangleIndex triangle) {
    if (mesh_.isWall(triangle)) return false;
    const std::vector<Owner>& doors = mesh_.doorsOver(triangle);
    return std::none_of(doors.begin(), doors.end(), [&](Owner door) { return blocked_.has(door); });
  };
  for (TriangleIndex seed = 0; seed < regions_.size(); ++seed) {
    if (regions_[seed] != kNothing || !isFree(seed)) continue;
    regions_[seed] = seed;
    for (waiting_ = {seed}; !waiting_.empty();) {
      const TriangleIndex triangle = waiting_.back();
      waiting_.pop_back();
      for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const EdgeIndex twin = mesh_.edges[edge].twin;
        if (twin == kNothing || !isFree(triangleOf(twin))) continue;
        portals_[edge] = {twin, mesh_.apex(twin), nextEdge(twin), previousEdge(twin)};
        if (std::exchange(regions_[triangleOf(twin)], seed) == kNothing) waiting_.push_back(triangleOf(twin));
      }
    }
  }
}

void Floor::findCorners() {
  for (EdgeIndex first = 0; first < portals_.size(); ++first) {
    if (across(first) != kNothing || regionOf(triangleOf(first)) == kNothing) continue;
    // The edge runs along a solid. Turn anticlockwise round its tail, over the floor, until the solid is met
    // again.
    EdgeIndex last = first;
    while (across(previousEdge(last)) != kNothing) last = across(previousEdge(last));
    Corner& corner = corners_[mesh_.tail(first)];
    ++corner.fans;
    if (mesh_.sideOfEdge(first, mesh_.points[mesh_.apex(last)]) >= 0) continue;
    corner = {triangleOf(first), mesh_.apex(last), mesh_.head(first), corner.fans};
    ++cornerCount_;
  }
}

void Floor::takeLinksFrom(const Floor& similar) {
  std::uint64_t changed = 0;
  for (std::size_t door = 0; door < limits::kPlanDoors; ++door) {
    if (blocked_.has(door) != similar.blocked_.has(door)) changed |= Mesh::doorBit(door);
  }
  for (VertexIndex vertex = 0; vertex < linkLists_.size(); ++vertex) {
    const LinkList& list = similar.linkLists_[vertex];
    if (list.first == kNothing || (list.doors & changed) != 0) continue;
    linkLists_[vertex] = {static_cast<std::uint32_t>(links_.size()), list.count, list.doors};
    const Link* first = similar.links_.data() + list.first;
    links_.insert(links_.end(), first, first + list.count);
  }
}

/// A shortest path bends only round a corner, so its line must pass the solid there, not run into it.
inline bool Floor::canTurnAt(VertexIndex vertex, Vec2 from) const {
  const Corner& corner = corners_[vertex];
  if (corner.triangle == kNothing) return false;
  const Vec2 way = mesh_.points[vertex] - from;
  return turn(way, mesh_.points[corner.before] - from) * turn(way, mesh_.points[corner.after] - from) >= 0;
}

void Floor::findSightlines() {
  sightlines_.resize(regions_.size());
  std::size_t count = 0;
  for (VertexIndex vertex = 0; vertex < corners_.size(); ++vertex) {
    if (corners_[vertex].triangle == kNothing) continue;
    const Vec2 corner = mesh_.points[vertex];
    const Vec2 before = mesh_.points[corners_[vertex].before] - corner;
    const Vec2 after = mesh_.points[corners_[vertex].after] - corner;
    // Paths can turn at the corner from two wedges of directions, each of which has a side of the solid as
    // one bound.
    const std::pair<Vec2, Vec2> wedges[] = {{after, Vec2{} - before}, {Vec2{} - after, before}};
    const auto seeEdge = [&](EdgeIndex edge, Vec2 right, Vec2 left) {
      for (const auto& [first, last] : wedges) {
        const Sightline line{corner, isBetween(right, first, last) ? right : first,
                             isBetween(left, first, last) ? left : last, vertex};
        if (!isBetween(line.right, right, left) || !isBetween(line.left, right, left)) continue;
        std::vector<Sightline>& lines = sightlines_[triangleOf(edge)];
        // A beam that is split in a triangle leaves it by two edges. Its halves are joined again.
        if (!lines.empty() && lines.back().vertex == vertex && lines.back().left == line.right) {
          lines.back().left = line.left;
        } else {
          lines.push_back(line);
          ++count;
        }
      }
    };
    lookAround(
        {corner, corners_[vertex].triangle}, [](VertexIndex, bool) {}, seeEdge);
    if (count > kMaxSightlines) {
      sightlines_ = {};
      return;
    }
  }
}

/// A spot on an edge between two free triangles, or on a vertex, is seen by way of either.
bool Floor::isInOneTriangle(const Spot& spot) const {
  int touched = 0;
  for (EdgeIndex edge = 3 * spot.triangle; edge < 3 * spot.triangle + 3; ++edge) {
    if (mesh_.sideOfEdge(edge, spot.point) == 0) touched += across(edge) == kNothing ? 1 : 2;
  }
  return touched < 2;
}

void Floor::findLinks(const Spot& from, std::vector<Link>& links) {
  if (++linksAskedFor_ == 4 * cornerCount_) findSightlines();
  if (!sightlines_.empty() && isInOneTriangle(from)) {
    for (const Sightline& line : sightlines_[from.triangle]) {
      const Vec2 way = from.point - line.corner;
      if (isBetween(way, line.right, line.left)) links.push_back({line.vertex, costOf(way) + kCornerCost});
    }
    return;
  }
  lookAround(
      from,
      [&](VertexIndex vertex, bool isVisible) {
        if (isVisible && canTurnAt(vertex, from.point))
          links.push_back({vertex, costOf(mesh_.points[vertex] - from.point) + kCornerCost});
      },
      [](EdgeIndex, Vec2, Vec2) {});
}

const Floor::LinkList& Floor::findLinksOf(VertexIndex corner) {
  const Vec2 from = mesh_.points[corner];
  LinkList& list = linkLists_[corner];
  list = {static_cast<std::uint32_t>(links_.size()), 0, mesh_.doorsAt(corner)};
  lookAround(
      {from, corners_[corner].triangle},
      [&](VertexIndex vertex, bool isVisible) {
        list.doors |= mesh_.doorsAt(vertex);
        if (isVisible && canTurnAt(vertex, from) && canTurnAt(corner, mesh_.points[vertex]))
          links_.push_back({vertex, costOf(mesh_.points[vertex] - from) + kCornerCost});
      },
      [](EdgeIndex, Vec2, Vec2) {});
  list.count = static_cast<std::uint32_t>(links_.size()) - list.first;
  return list;
}

void Floor::forgetVisits() {
  if (++traversal_ != 0) return;
  std::fill(visits_.begin(), visits_.end(), 0);
  traversal_ = 1;
}

inline bool Floor::visit(TriangleIndex triangle) {
  return std::exchange(visits_[triangle], traversal_) != traversal_;
}

Spot Floor::nearest(Vec2 point, std::uint32_t region) {
  const auto isWanted = [&](TriangleIndex triangle) {
    return region == kNothing ? regionOf(triangle) != kNothing : regionOf(triangle) == region;
  };
  point = snap(point);
  TriangleIndex triangle = mesh_.locate(point);
  if (isWanted(triangle)) return {point, triangle};

  // Spread through solids and floor alike, always over the nearest edge.
  const auto nearestOn = [&](EdgeIndex edge) {
    return nearestOnSegment(point, mesh_.points[mesh_.tail(edge)], mesh_.points[mesh_.head(edge)]);
  };
  forgetVisits();
  frontier_.clear();
  for (;;) {
    if (visit(triangle)) {
      for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const EdgeIndex twin = mesh_.edges[edge].twin;
        if (twin == kNothing || visits_[triangleOf(twin)] == traversal_) continue;
        frontier_.emplace_back(costOf(nearestOn(twin) - point), twin);
        std::push_heap(frontier_.begin(), frontier_.end(), std::greater());
      }
    }
    std::pop_heap(frontier_.begin(), frontier_.end(), std::greater());
    const EdgeIndex edge = frontier_.back().second;
    frontier_.pop_back();
    triangle = triangleOf(edge);
    if (isWanted(triangle)) return spotNear(nearestOn(edge), triangle);
  }
}

/// Whether two solids just touch at the point. A walker there could leave on either side.
bool Floor::isPinch(Vec2 point, TriangleIndex triangle) const {
  for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
    if (mesh_.points[mesh_.tail(edge)] == point) return corners_[mesh_.tail(edge)].fans > 1;
  }
  return false;
}

/// A point on a slanted edge may round to a lattice point inside the solid, so this tries those round it too.
Spot Floor::spotNear(Vec2 point, TriangleIndex triangle) const {
  point = snap(point);
  if (mesh_.contains(triangle, point) && !isPinch(point, triangle)) return {point, triangle};
  for (int units = 2; units <= 512; units *= 4) {
    for (const Vec2 way : {Vec2{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}) {
      const Vec2 other = point + way * (units * kUnit);
      const TriangleIndex found = mesh_.walkTo(other, triangle);
      if (regionOf(found) == regionOf(triangle)) return {other, found};
    }
  }
  Vec2 best = mesh_.points[mesh_.tail(3 * triangle)];
  for (const VertexIndex vertex : {mesh_.head(3 * triangle), mesh_.apex(3 * triangle)}) {
    if (lengthSquared(mesh_.points[vertex] - point) < lengthSquared(best - point))
      best = mesh_.points[vertex];
  }
  return {best, triangle};
}

// It spreads over every edge that the line touches. So a line may graze a corner, but it cannot pass between
// two solids that meet in a point, because no edge leads through there.
std::optional<Vec2> Floor::obstacleOn(const Spot& from, Vec2 to) {
  const Vec2 way = to - from.point;
  double furthest = 0;
  TriangleIndex last = from.triangle;
  forgetVisits();
  visit(from.triangle);
  for (waiting_ = {from.triangle}; !waiting_.empty();) {
    const TriangleIndex triangle = waiting_.back();
    waiting_.pop_back();
    Vec2 corners[3];
    double aside[3];
    for (EdgeIndex i = 0; i < 3; ++i) {
      corners[i] = mesh_.points[mesh_.tail(3 * triangle + i)];
      aside[i] = turn(way, corners[i] - from.point);
    }
    bool shouldContinue = false;
    for (EdgeIndex i = 0; i < 3; ++i) {
      const EdgeIndex j = nextEdge(i);
      if (haveSameSign(aside[i], aside[j])) continue;
      const double end = sideOf(corners[i], corners[j], to);
      // The line came in this way. But from a start on a corner, the way out may be the long way round it.
      if (end > 0 && corners[i] != from.point && corners[j] != from.point) continue;
      shouldContinue = shouldContinue || end < 0;
      if (const EdgeIndex twin = across(3 * triangle + i); twin != kNothing) {
        if (visit(triangleOf(twin))) waiting_.push_back(triangleOf(twin));
      } else if (const double start = sideOf(corners[i], corners[j], from.point);
                 end < 0 && start > furthest * (start - end)) {
        furthest = start / (start - end);
        last = triangle;
      }
    }
    if (!shouldContinue) return std::nullopt;
  }
  const Vec2 stop = from.point + way * furthest;
  if (!isPinch(snap(stop), last)) return stop;
  return from.point + way * std::max(0.0, furthest - kTouching / length(way));
}

}  // namespace aggroscope::places
