// A floor's visibility graph: which corners a path can turn at next.
#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "floor.hpp"

namespace aggroscope::places {
namespace {

/// Added to every link. It outweighs the rounding of costs, so the straight line is always a strict lower
/// bound, and of two equal paths the one with fewer corners wins.
constexpr Cost kCornerCost = 3;

/// Past this, which is about 40 MB, a floor does without its lists of sightlines.
constexpr std::size_t kMaxSightlines = 500'000;

/// Past this, which is 8 MB, a floor forgets the links of its triangles' middles.
constexpr std::size_t kMaxMiddleLinks = 500'000;

/// Whether a direction is between two others, which are less than half a turn apart, or on one of them.
inline bool isBetween(Vec2 way, Vec2 right, Vec2 left) {
  return turn(right, way) >= 0 && turn(way, left) >= 0;
}

}  // namespace

/// A shortest path bends only round a corner, so its line must pass the solid there, not run into it.
inline bool Floor::canTurnAt(VertexIndex vertex, Vec2 from) const {
  const Corner& corner = corners_[vertex];
  if (corner.triangle == kNothing) return false;
  const Vec2 way = mesh_.points[vertex] - from;
  return turn(way, mesh_.points[corner.before] - from) * turn(way, mesh_.points[corner.after] - from) >= 0;
}

void Floor::findSightlines() {
  auto all = std::make_shared<Sightlines>(mesh_.triangleCount());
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
        std::vector<Sightline>& lines = (*all)[triangleOf(edge)];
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
    if (count > kMaxSightlines) return;
  }
  sightlines_ = std::move(all);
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
  if (sightlines_ != nullptr && isInOneTriangle(from)) {
    for (const Sightline& line : (*sightlines_)[from.triangle]) {
      const Vec2 way = from.point - line.corner;
      if (isBetween(way, line.right, line.left))
        links.push_back({line.vertex, 0, 0, costOf(way) + kCornerCost});
    }
    return;
  }
  lookAround(
      from,
      [&](VertexIndex vertex, bool isVisible) {
        if (isVisible && canTurnAt(vertex, from.point))
          links.push_back({vertex, 0, 0, costOf(mesh_.points[vertex] - from.point) + kCornerCost});
      },
      [](EdgeIndex, Vec2, Vec2) {});
}

void Floor::findLinksFromMiddleOf(TriangleIndex triangle) {
  if (middleLists_.empty() || middleLinks_.size() > kMaxMiddleLinks) {
    middleLists_.assign(mesh_.triangleCount(), {});
    middleLinks_.clear();
  }
  const auto first = static_cast<std::uint32_t>(middleLinks_.size());
  const Spot middle{snap(mesh_.middleOf(triangle)), triangle};
  if (mesh_.contains(triangle, middle.point)) findLinks(middle, middleLinks_);
  middleLists_[triangle] = {.first = first, .end = static_cast<std::uint32_t>(middleLinks_.size())};
}

Bearing Floor::bearingAt(VertexIndex corner, Vec2 towards) const {
  const Vec2 side = mesh_.points[corners_[corner].after] - mesh_.points[corner];
  const Vec2 way = towards - mesh_.points[corner];
  AGGROSCOPE_ASSERT(way != Vec2(), "A corner has no bearing towards itself");
  const double aside = turn(side, way);
  const double cosine = dot(side, way) / (std::abs(dot(side, way)) + std::abs(aside));
  const bool isFirstWedge = aside > 0 || (aside == 0 && cosine > 0);
  return static_cast<Bearing>((isFirstWedge ? cosine - 2 : cosine + 2) * kRightAngle);
}

void Floor::findLinksOf(VertexIndex corner) {
  const Vec2 from = mesh_.points[corner];
  const auto noteDoorsAt = [&](VertexIndex vertex) {
    for (const Owner door : mesh_.doorsAt(vertex)) {
      if (viewers_[door].empty() || viewers_[door].back() != corner) viewers_[door].push_back(corner);
    }
  };
  const auto first = static_cast<std::uint32_t>(links_.size());
  noteDoorsAt(corner);
  lookAround(
      {from, corners_[corner].triangle},
      [&](VertexIndex vertex, bool isVisible) {
        noteDoorsAt(vertex);
        const Vec2 to = mesh_.points[vertex];
        if (isVisible && canTurnAt(vertex, from) && canTurnAt(corner, to))
          links_.push_back(
              {vertex, bearingAt(corner, to), bearingAt(vertex, from), costOf(to - from) + kCornerCost});
      },
      [](EdgeIndex, Vec2, Vec2) {});
  const auto begin = links_.begin() + first;
  // A corner has few links, and `std::sort` would take four times the code.
  const auto isBefore = [](const Link& a, const Link& b) {
    return std::tie(a.out, a.corner) > std::tie(b.out, b.corner);
  };
  std::make_heap(begin, links_.end(), isBefore);
  std::sort_heap(begin, links_.end(), isBefore);
  const auto negative = std::find_if(begin, links_.end(), [](const Link& link) { return link.out < 0; });
  linkLists_[corner] = {first, static_cast<std::uint32_t>(negative - links_.begin()),
                        static_cast<std::uint32_t>(links_.size())};
}

void Floor::forgetLinksInViewOf(std::size_t door) {
  for (const VertexIndex corner : viewers_[door]) {
    if (std::exchange(linkLists_[corner].first, kNothing) != kNothing) ++listsForgotten_;
  }
  viewers_[door].clear();
  if (listsForgotten_ < 2 * cornerCount_) return;
  // Most of what is stored is out of use by now.
  listsForgotten_ = 0;
  links_.clear();
  std::fill(linkLists_.begin(), linkLists_.end(), LinkList());
  for (std::vector<VertexIndex>& corners : viewers_) corners.clear();
}

}  // namespace aggroscope::places
