#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "mesh.hpp"

namespace aggroscope::places {

/// A lattice point on the floor, with a free triangle that contains it.
struct Spot {
  Vec2 point;
  TriangleIndex triangle = kNothing;

  friend bool operator==(const Spot&, const Spot&) = default;
};

/// A length in whole lattice units. Sums of these are exact, so they do not depend on the order of a search.
using Cost = std::int64_t;
inline Cost costOf(Vec2 way) { return static_cast<Cost>(length(way) * kUnitsPerCm); }

/// A straight way to a corner.
struct Link {
  VertexIndex corner = 0;
  Cost cost = 0;
};

/// The part of a mesh that is free while certain doors count as walls.
class Floor {
 public:
  /// `similar` is another floor of the mesh, or null. Its links are taken over where no changed door is in
  /// view.
  Floor(const Mesh& mesh, DoorSet blocked, const Floor* similar);

  [[nodiscard]] const Mesh& mesh() const { return mesh_; }
  [[nodiscard]] const DoorSet& blocked() const { return blocked_; }
  [[nodiscard]] std::size_t cornerCount() const { return cornerCount_; }

  /// Triangles that can reach each other have the same region. A solid one has `kNothing`.
  [[nodiscard]] std::uint32_t regionOf(TriangleIndex triangle) const { return regions_[triangle]; }

  /// The edge's twin, or `kNothing` if one cannot step over the edge.
  [[nodiscard]] EdgeIndex across(EdgeIndex edge) const { return portals_[edge].twin; }

  /// The spot nearest to a point: in the given region, or in any if that is `kNothing`.
  Spot nearest(Vec2 point, std::uint32_t region = kNothing);

  /// Follows a straight line to a lattice point. It returns where a solid stops it, or nothing if none does.
  std::optional<Vec2> obstacleOn(const Spot& from, Vec2 to);

  /// Appends the corners that a shortest path from the spot could turn at first, in no particular order.
  void findLinks(const Spot& from, std::vector<Link>& links);

  /// The corners that a shortest path could turn at right after this one. It is valid until the next call.
  std::span<const Link> linksOf(VertexIndex corner) {
    const LinkList& list = linkLists_[corner].first != kNothing ? linkLists_[corner] : findLinksOf(corner);
    return {links_.data() + list.first, list.count};
  }

  /// Calls `seeVertex(vertex, isVisible)` for each vertex that bounds the view from a spot, and
  /// `seeEdge(edge, right, left)` for each edge by which the view between two directions leaves a triangle.
  template <class SeeVertex, class SeeEdge>
  void lookAround(const Spot& eye, SeeVertex seeVertex, SeeEdge seeEdge);

 private:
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
  };

  struct LinkList {
    std::uint32_t first = kNothing;
    std::uint32_t count = 0;
    std::uint64_t doors = 0;  ///< Those that could change it, as in `Mesh::doorsAt`.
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

  void findRegions();
  void findCorners();
  void takeLinksFrom(const Floor& similar);
  void findSightlines();
  [[nodiscard]] bool isInOneTriangle(const Spot& spot) const;
  const LinkList& findLinksOf(VertexIndex corner);
  [[nodiscard]] bool canTurnAt(VertexIndex vertex, Vec2 from) const;
  [[nodiscard]] bool isPinch(Vec2 point, TriangleIndex triangle) const;
  [[nodiscard]] Spot spotNear(Vec2 point, TriangleIndex triangle) const;

  /// Starts a new traversal, in which `visit` returns true once for each triangle.
  void forgetVisits();
  bool visit(TriangleIndex triangle);

  const Mesh& mesh_;
  DoorSet blocked_;
  std::vector<std::uint32_t> regions_;
  std::vector<Portal> portals_;
  std::vector<Corner> corners_;
  std::size_t cornerCount_ = 0;

  // The visibility graph is filled in only where searches go.
  std::vector<LinkList> linkLists_;
  std::vector<Link> links_;

  // Once a crowd has asked for enough links, each triangle gets a list of the corners that see into it.
  // Reading that list gives the same links as looking around, several times faster.
  std::size_t linksAskedFor_ = 0;
  std::vector<std::vector<Sightline>> sightlines_;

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
