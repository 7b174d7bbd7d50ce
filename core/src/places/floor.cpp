#include "floor.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "aggroscope/base/detail/bit_cast.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/places/planner.hpp"

namespace aggroscope::places {
namespace {

Vec2 nearestOnSegment(Vec2 point, Vec2 a, Vec2 b) {
  const Vec2 way = b - a;
  const double along = dot(point - a, way) / lengthSquared(way);
  return along <= 0 ? a : along >= 1 ? b : a + way * along;
}

}  // namespace

Floor::Floor(const Mesh& mesh)
    : mesh_(mesh),
      blockers_(mesh.areas().size()),
      portals_(mesh.edges.size()),
      corners_(mesh.points.size()),
      linkLists_(mesh.points.size()),
      viewers_(mesh.doorways().size()),
      visits_(mesh.triangleCount()) {
  findRegions();
  for (EdgeIndex edge = 0; edge < portals_.size(); ++edge) findPortal(edge);
  for (EdgeIndex edge = 0; edge < portals_.size(); ++edge) findCornerAt(edge);
}

void Floor::block(const DoorSet& doors) {
  std::vector<EdgeIndex> edges;
  for (const std::size_t door : doors.differenceFrom(blocked_)) {
    if (door >= mesh_.doorways().size()) break;
    const Mesh::Doorway& doorway = mesh_.doorways()[door];
    for (const AreaIndex area : doorway.areas) blockers_[area] += doors.has(door) ? 1 : -1;
    for (const TriangleIndex triangle : doorway.triangles)
      edges.insert(edges.end(), {3 * triangle, 3 * triangle + 1, 3 * triangle + 2});
    forgetLinksInViewOf(door);
  }
  blocked_ = doors;
  ++doorChanges_;
  middleLists_.clear();
  sightlines_ = nullptr;
  linksAskedFor_ = 0;
  findRegions();

  // No door reaches the rim, so each of these edges has a twin, and a full fan round its tail.
  for (const EdgeIndex edge : edges) {
    findPortal(edge);
    findPortal(mesh_.edges[edge].twin);
  }
  for (const EdgeIndex first : edges) {
    if (std::exchange(corners_[mesh_.tail(first)], {}).triangle != kNothing) --cornerCount_;
    EdgeIndex edge = first;
    do {
      findCornerAt(edge);
      edge = mesh_.edges[previousEdge(edge)].twin;
    } while (edge != first);
  }
}

void Floor::findRegions() {
  regions_.assign(mesh_.areas().size(), kNothing);
  for (AreaIndex seed = 0; seed < regions_.size(); ++seed) {
    if (regions_[seed] != kNothing || !isFree(seed)) continue;
    regions_[seed] = seed;
    for (waiting_.assign(1, seed); !waiting_.empty();) {
      const AreaIndex area = waiting_.back();
      waiting_.pop_back();
      for (const AreaIndex next : mesh_.areas()[area].neighbours) {
        if (isFree(next) && std::exchange(regions_[next], seed) == kNothing) waiting_.push_back(next);
      }
    }
  }
}

void Floor::findPortal(EdgeIndex edge) {
  const EdgeIndex twin = mesh_.edges[edge].twin;
  const bool isOpen =
      twin != kNothing && regionOf(triangleOf(edge)) != kNothing && regionOf(triangleOf(twin)) != kNothing;
  portals_[edge] = isOpen ? Portal{twin, mesh_.apex(twin), nextEdge(twin), previousEdge(twin)} : Portal();
}

/// If the edge runs along a solid, this turns anticlockwise round its tail, over the floor, until the solid
/// is met again.
void Floor::findCornerAt(EdgeIndex edge) {
  if (across(edge) != kNothing || regionOf(triangleOf(edge)) == kNothing) return;
  EdgeIndex last = edge;
  while (across(previousEdge(last)) != kNothing) last = across(previousEdge(last));
  Corner& corner = corners_[mesh_.tail(edge)];
  ++corner.fans;
  if (mesh_.sideOfEdge(edge, mesh_.points[mesh_.apex(last)]) >= 0) return;
  corner = {triangleOf(edge), mesh_.apex(last), mesh_.head(edge), corner.fans};
  ++cornerCount_;
}

void Floor::forgetVisits() {
  if (++traversal_ != 0) return;
  std::fill(visits_.begin(), visits_.end(), 0);
  traversal_ = 1;
}

inline bool Floor::visit(TriangleIndex triangle) {
  return std::exchange(visits_[triangle], traversal_) != traversal_;
}

Spot Floor::nearest(Vec2 point) {
  const std::uint64_t hash = mix(bitCast<std::uint64_t>(point.x) + 3 * bitCast<std::uint64_t>(point.y));
  Located& known = located_[hash & (located_.size() - 1)];
  if (known.point != point || known.doorChanges != doorChanges_)
    known = {point, findNearest(point), doorChanges_};
  return known.spot;
}

Spot Floor::findNearest(Vec2 point) {
  point = snap(point);
  Spot spot{point, mesh_.locate(point)};
  if (regionOf(spot.triangle) != kNothing) return spot;
  spreadFrom(Spot(spot), [&](TriangleIndex triangle, Vec2 nearest) {
    if (regionOf(triangle) == kNothing) return Spread::Cross;
    spot = spotNear(nearest, triangle);
    return Spread::Stop;
  });
  return spot;
}

// Spreading from the point finds a region that is close by. For one that is far off, such as a locked room
// across the house, it is cheaper to go through the region's outline.
std::vector<Spot> Floor::allNearest(Vec2 point, std::uint32_t region) {
  AGGROSCOPE_ASSERT(region < regions_.size() && regions_[region] == region, "The floor has no such region");
  constexpr double kRounding = 8 * kUnit;
  constexpr std::size_t kEdgesForOneCrossing = 16;
  point = snap(point);
  const Spot origin{point, mesh_.locate(point)};
  if (regionOf(origin.triangle) == region) return {origin};

  std::vector<Spot> spots;
  double least = 0;
  const auto offer = [&](TriangleIndex triangle, Vec2 nearest) {
    if (spots.empty()) least = length(nearest - point);
    if (length(nearest - point) > least + kRounding) return Spread::Stop;
    if (regionOf(triangle) != region) return Spread::Cross;
    const auto isSame = [&](const Spot& spot) { return length(spot.point - nearest) <= kTouching; };
    if (std::none_of(spots.begin(), spots.end(), isSame)) spots.push_back(spotNear(nearest, triangle));
    return Spread::Skip;
  };
  std::vector<const std::vector<EdgeIndex>*> outlines;
  std::size_t budget = 0;
  for (AreaIndex area = region; area < regions_.size(); ++area) {
    if (regions_[area] == region) budget += outlines.emplace_back(&mesh_.areas()[area].outline)->size();
  }
  spreadFrom(origin, [&](TriangleIndex triangle, Vec2 nearest) {
    budget -= std::min(budget, kEdgesForOneCrossing);
    return budget == 0 && spots.empty() ? Spread::Stop : offer(triangle, nearest);
  });
  if (!spots.empty()) return spots;

  const auto nearestOn = [&](EdgeIndex edge) {
    return nearestOnSegment(point, mesh_.points[mesh_.tail(edge)], mesh_.points[mesh_.head(edge)]);
  };
  frontier_.clear();
  for (const std::vector<EdgeIndex>* outline : outlines) {
    for (const EdgeIndex edge : *outline) {
      // An edge that faces away from the point is never nearer than those that it meets.
      if (across(edge) == kNothing && mesh_.sideOfEdge(edge, point) <= 0)
        frontier_.emplace_back(costOf(nearestOn(edge) - point), edge);
    }
  }
  std::make_heap(frontier_.begin(), frontier_.end(), std::greater());
  for (; !frontier_.empty(); frontier_.pop_back()) {
    std::pop_heap(frontier_.begin(), frontier_.end(), std::greater());
    const EdgeIndex edge = frontier_.back().second;
    if (offer(triangleOf(edge), nearestOn(edge)) == Spread::Stop) break;
  }
  AGGROSCOPE_ASSERT(!spots.empty(), "A point outside a region faces some of its outline");
  return spots;
}

void Floor::spreadFrom(const Spot& first, const std::function<Spread(TriangleIndex, Vec2)>& enter) {
  const auto nearestOn = [&](EdgeIndex edge) {
    return nearestOnSegment(first.point, mesh_.points[mesh_.tail(edge)], mesh_.points[mesh_.head(edge)]);
  };
  const auto cross = [&](TriangleIndex triangle) {
    if (!visit(triangle)) return;
    for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      const EdgeIndex twin = mesh_.edges[edge].twin;
      if (twin == kNothing || visits_[triangleOf(twin)] == traversal_) continue;
      frontier_.emplace_back(costOf(nearestOn(twin) - first.point), twin);
      std::push_heap(frontier_.begin(), frontier_.end(), std::greater());
    }
  };
  forgetVisits();
  frontier_.clear();
  for (cross(first.triangle); !frontier_.empty();) {
    std::pop_heap(frontier_.begin(), frontier_.end(), std::greater());
    const EdgeIndex edge = frontier_.back().second;
    frontier_.pop_back();
    const Spread next = enter(triangleOf(edge), nearestOn(edge));
    if (next == Spread::Stop) return;
    if (next == Spread::Cross) cross(triangleOf(edge));
  }
}

std::span<const TriangleIndex> Floor::trianglesAround(const Spot& spot, std::size_t count) {
  forgetVisits();
  visit(spot.triangle);
  waiting_.resize(count + 3);
  waiting_[0] = spot.triangle;
  std::size_t found = 1;
  for (std::size_t i = 0; i < found && found < count; ++i) {
    for (EdgeIndex edge = 3 * waiting_[i]; edge < 3 * waiting_[i] + 3; ++edge) {
      // Behind a solid it finds the first triangle again. So it needs no branch, which would be hard to
      // predict.
      waiting_[found] = across(edge) == kNothing ? spot.triangle : triangleOf(across(edge));
      found += visit(waiting_[found]) ? 1 : 0;
    }
  }
  return {waiting_.data(), std::min(found, count)};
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
std::optional<Obstacle> Floor::obstacleOn(const Spot& from, Vec2 to) {
  AGGROSCOPE_ASSERT(regionOf(from.triangle) != kNothing && mesh_.contains(from.triangle, from.point),
                    "A line starts in a free triangle");
  const Vec2 way = to - from.point;
  double furthest = 0;
  EdgeIndex last = kNothing;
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
        last = 3 * triangle + i;
      }
    }
    if (!shouldContinue) return std::nullopt;
  }
  const Vec2 stop = from.point + way * furthest;
  if (!isPinch(snap(stop), last == kNothing ? from.triangle : triangleOf(last))) return Obstacle{stop, last};
  return Obstacle{from.point + way * std::max(0.0, furthest - kTouching / length(way)), last};
}

}  // namespace aggroscope::places
