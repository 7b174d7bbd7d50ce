#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "aggroscope/base/assert.hpp"
#include "mesh.hpp"

namespace aggroscope::places {

/// A lattice point on the floor, with a free triangle that contains it.
struct Spot {
  Vec2 point;
  TriangleIndex triangle = kNothing;

  friend bool operator==(const Spot&, const Spot&) = default;
};

/// Where a solid stops a line.
struct Obstacle {
  Vec2 point;
  EdgeIndex edge = kNothing;  ///< The floor's edge along the solid there, unless the line could not start.
};

/// A length in whole lattice units. Sums of these are exact, so they do not depend on the order of a search.
using Cost = std::int64_t;
inline Cost costOf(Vec2 way) { return static_cast<Cost>(length(way) * kUnitsPerCm); }

/// The direction of a line that passes a corner. Such lines leave it through one of two opposite wedges. The
/// sign tells the wedge, and the size grows with the line's angle. So two bearings add up to 0 for a straight
/// line, and to more for a path that bends round the solid.
using Bearing = std::int16_t;

/// A straight way to a corner.
struct Link {
  VertexIndex corner = 0;
  Bearing out = 0;   ///< At the corner where it starts, if it starts at one.
  Bearing back = 0;  ///< At the corner where it ends, towards its start. `findLinks` leaves both out.
  Cost cost = 0;

  friend bool operator==(const Link&, const Link&) = default;
};

/// The part of a mesh that is free while certain doors count as walls.
class Floor {
 public:
  /// No door is blocked at first.
  explicit Floor(const Mesh& mesh);

  /// Makes these the doors that count as walls. It redoes only what the changed doors touch, or are seen
  /// from.
  void block(const DoorSet& doors);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const DoorSet& blocked() const { return blocked_; }
  [[nodiscard]] std::size_t cornerCount() const { return cornerCount_; }

  /// Triangles that can reach each other have the same region. A solid one has `kNothing`.
  [[nodiscard]] std::uint32_t regionOf(TriangleIndex triangle) const {
    return regions_[mesh_.areaOf(triangle)];
  }

  /// The edge's twin, or `kNothing` if one cannot step over the edge.
  [[nodiscard]] EdgeIndex across(EdgeIndex edge) const { return portals_[edge].twin; }

  /// The free spot nearest to a point.
  Spot nearest(Vec2 point);

  /// The spots of a region that are nearest to a point. There are several only if they are equally near.
  std::vector<Spot> allNearest(Vec2 point, std::uint32_t region);

  /// What a search outwards from a point does with a triangle that it has come to.
  enum class Spread : std::uint8_t { Cross, Skip, Stop };

  /// Spreads from the triangle `first`, always over the edge that is nearest to a lattice point in it. It
  /// calls `enter(triangle, nearest)` with the triangle beyond that edge, and the edge's nearest point.
  /// `enter` must not start another search of this floor.
  void spreadFrom(const Spot& first, const std::function<Spread(TriangleIndex, Vec2)>& enter);

  /// The first triangles that a breadth-first walk from the spot comes to. It is valid until the next search.
  std::span<const TriangleIndex> trianglesAround(const Spot& spot, std::size_t count);

  /// The spot for a point on the border of a free triangle.
  [[nodiscard]] Spot spotNear(Vec2 point, TriangleIndex triangle) const;

  /// Follows a straight line to a lattice point. It returns where a solid stops it, or nothing if none does.
  std::optional<Obstacle> obstacleOn(const Spot& from, Vec2 to);

  /// Appends the corners that a shortest path from the spot could turn at first, in no particular order.
  void findLinks(const Spot& from, std::vector<Link>& links);

  /// The same from a triangle's middle. They are remembered, since a crowd asks about the same triangles
  /// again and again. A sliver has none. It is valid until the next call.
  std::span<const Link> linksFromMiddleOf(TriangleIndex triangle) {
    if (middleLists_.empty() || middleLists_[triangle].first == kNothing) findLinksFromMiddleOf(triangle);
    return {middleLinks_.data() + middleLists_[triangle].first,
            middleLinks_.data() + middleLists_[triangle].end};
  }

  [[nodiscard]] Bearing bearingAt(VertexIndex corner, Vec2 towards) const;

  /// The corners that a shortest path could turn at after this one, if the way that it came by has the
  /// bearing `back`. It is valid until the next call.
  std::span<const Link> linksOnFrom(VertexIndex corner, Bearing back) {
    AGGROSCOPE_ASSERT(corners_[corner].triangle != kNothing, "Only a corner has links");
    // A path may bend the wrong way by about a degree before a shortcut is sure to outweigh rounding.
    constexpr int kSlack = kRightAngle / 50;
    const LinkList& list = linkLists_[corner];
    if (list.first == kNothing) findLinksOf(corner);
    const Link* first = links_.data() + (back < 0 ? list.first : list.firstNegative);
    const Link* const end = links_.data() + list.end;
    const Link* last = first;
    while (last != end && last->out + back >= -kSlack) ++last;
    return {first, last};
  }

  /// Asserts that everything which `block` keeps up to date is as it would be if it were found afresh.
  void validate() const;

  /// Calls `seeVertex(vertex, isVisible)` for each vertex that bounds the view from a spot, and
  /// `seeEdge(edge, right, left)` for each edge by which the view between two directions leaves a triangle.
  template <class SeeVertex, class SeeEdge>
  void lookAround(const Spot& eye, SeeVertex seeVertex, SeeEdge seeEdge);

 private:
  static constexpr int kRightAngle = 10'000;  ///< As a difference of bearings.

  /// What lies beyond a half-edge, laid out for `lookAround`.
  struct Portal {
    EdgeIndex twin = kNothing;
    VertexIndex apex = 0;
    EdgeIndex rightExit = 0;
    EdgeIndex leftExit = 0;
  };

  /// A vertex with more than half a turn of floor round it. Shortest paths bend nowhere else.
  struct Corner {
    TriangleIndex triangle = kNothing;  ///< One of that floor, or `kNothing` if the vertex is no corner.
    VertexIndex before = 0;             ///< Its neighbours along the solid.
    VertexIndex after = 0;
    std::uint32_t fans = 0;  ///< How many separate pieces of floor meet here. Two do where solids just touch.

    friend bool operator==(const Corner&, const Corner&) = default;
  };

  /// A corner's links, by descending `out`.
  struct LinkList {
    std::uint32_t first = kNothing;
    std::uint32_t firstNegative = 0;
    std::uint32_t end = 0;
  };

  /// The directions between `right` and `left`, as they leave a triangle through an edge.
  struct Beam {
    EdgeIndex edge = 0;
    Vec2 right;
    Vec2 left;
  };

  /// Says that a corner sees the part of a triangle between two directions, and that paths from there can
  /// turn at it.
  struct Sightline {
    Vec2 corner;
    Vec2 right;
    Vec2 left;
    VertexIndex vertex = 0;
  };

  using Sightlines = std::vector<std::vector<Sightline>>;

  [[nodiscard]] bool isFree(AreaIndex area) const { return area != Mesh::kWallArea && blockers_[area] == 0; }
  void findRegions();
  void findPortal(EdgeIndex edge);
  void findCornerAt(EdgeIndex edge);
  void forgetLinksInViewOf(std::size_t door);
  void findSightlines();
  [[nodiscard]] bool isInOneTriangle(const Spot& spot) const;
  void findLinksOf(VertexIndex corner);
  void findLinksFromMiddleOf(TriangleIndex triangle);
  Spot findNearest(Vec2 point);
  [[nodiscard]] bool canTurnAt(VertexIndex vertex, Vec2 from) const;
  [[nodiscard]] bool isPinch(Vec2 point, TriangleIndex triangle) const;

  /// Starts a new traversal, in which `visit` returns true once for each triangle.
  void forgetVisits();
  bool visit(TriangleIndex triangle);

  const Mesh& mesh_;
  DoorSet blocked_;
  std::vector<std::int32_t> blockers_;  ///< For each area, how many blocked doors cover it.
  std::vector<std::uint32_t> regions_;  ///< By area.
  std::vector<Portal> portals_;
  std::vector<Corner> corners_;
  std::size_t cornerCount_ = 0;

  // The visibility graph is filled in only where searches go.
  std::vector<LinkList> linkLists_;
  std::vector<Link> links_;
  std::vector<std::vector<VertexIndex>>
      viewers_;                     ///< For each door, the corners whose links it could change.
  std::size_t listsForgotten_ = 0;  ///< Their links are still in `links_`.

  // Once a crowd has asked for enough links, each triangle gets a list of the corners that see into it.
  // Reading that list gives the same links as looking around, several times faster.
  std::size_t linksAskedFor_ = 0;
  std::shared_ptr<const Sightlines> sightlines_;

  std::vector<LinkList> middleLists_;  ///< By triangle, once any is asked for.
  std::vector<Link> middleLinks_;

  /// What `nearest` gave, by a hash of the point. One question asks about its points several times, and a
  /// crowd shares its goals.
  struct Located {
    Vec2 point;
    Spot spot;
    std::uint64_t doorChanges = UINT64_MAX;
  };
  std::vector<Located> located_ = std::vector<Located>(1024);
  std::uint64_t doorChanges_ = 0;

  // Scratch space, kept so that questions allocate nothing.
  std::vector<std::uint32_t> visits_;
  std::uint32_t traversal_ = 0;
  std::vector<Beam> beams_;
  std::vector<TriangleIndex> waiting_;
  std::vector<std::pair<Cost, std::uint32_t>> frontier_;
};

// This is triangular expansion (Bungiu and others, 2014): each beam is split at the far vertex of each
// triangle that it enters.
template <class SeeVertex, class SeeEdge>
void Floor::lookAround(const Spot& eye, SeeVertex seeVertex, SeeEdge seeEdge) {
  AGGROSCOPE_ASSERT(regionOf(eye.triangle) != kNothing, "Nothing can be seen from inside a solid");
  const Vec2* points = mesh_.points.data();
  const auto shine = [&](EdgeIndex edge) {
    const Beam beam{edge, points[mesh_.tail(edge)] - eye.point, points[mesh_.head(edge)] - eye.point};
    if (turn(beam.right, beam.left) == 0) return false;
    beams_.push_back(beam);
    seeVertex(mesh_.tail(edge), true);
    // The head is the next beam's tail, unless the eye is on a solid edge that comes next.
    if (across(nextEdge(edge)) == kNothing && mesh_.sideOfEdge(nextEdge(edge), eye.point) == 0)
      seeVertex(mesh_.head(edge), true);
    return true;
  };
  // An eye on an edge or a vertex is in several triangles at once.
  bool wentRound = false;
  for (EdgeIndex edge = 3 * eye.triangle; edge < 3 * eye.triangle + 3; ++edge) {
    if (shine(edge)) continue;
    for (EdgeIndex entry = across(edge); entry != kNothing && !wentRound;) {
      wentRound = triangleOf(entry) == eye.triangle;
      if (wentRound) break;
      const EdgeIndex others[] = {nextEdge(entry), previousEdge(entry)};
      entry = kNothing;
      for (const EdgeIndex other : others) {
        if (!shine(other)) entry = across(other);
      }
    }
  }

  while (!beams_.empty()) {
    auto [edge, right, left] = beams_.back();
    beams_.pop_back();
    for (;;) {
      seeEdge(edge, right, left);
      const Portal& portal = portals_[edge];
      if (portal.twin == kNothing) break;
      const Vec2 apex = points[portal.apex] - eye.point;
      const double pastRight = turn(right, apex);
      const double beforeLeft = turn(apex, left);
      seeVertex(portal.apex, pastRight >= 0 && beforeLeft >= 0);
      if (pastRight > 0 && beforeLeft > 0) {
        beams_.push_back({portal.leftExit, apex, left});
        left = apex;
      }
      edge = pastRight > 0 ? portal.rightExit : portal.leftExit;
    }
  }
}

}  // namespace aggroscope::places
