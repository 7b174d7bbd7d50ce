#include "triangulation.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::places {
namespace {

constexpr double kRim = 2147483648.0;
static_assert(kRim > 2 * limits::kCoordinate);

/// A new vertex this near an old one becomes that one, and a side this near a vertex bends to go through it.
/// Sides that differ only by rounding then become one edge, instead of crossing each other again and again.
constexpr double kWeld = 4 * kUnit;

/// Bounds the time that any plan can take, in flips and steps of a walk, to a few seconds.
constexpr std::int64_t kMaxWork = 100'000'000;

/// Whether `d` is inside the circle through the anticlockwise a, b and c by more than rounding could explain.
/// Only the triangles' shape depends on this, so it need not be exact.
bool isInCircle(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  double sum = 0;
  double size = 0;
  const auto add = [&](Vec2 lifted, Vec2 p, Vec2 q) {
    sum += lengthSquared(lifted) * cross(p, q);
    size += lengthSquared(lifted) * (std::abs(p.x * q.y) + std::abs(p.y * q.x));
  };
  add(a - d, b - d, c - d);
  add(b - d, c - d, a - d);
  add(c - d, a - d, b - d);
  return sum > size * 1e-14;
}

std::uint64_t keyOf(Vec2 point) { return mix(mix(unitsOf(point.x)) + unitsOf(point.y)); }

/// The sides' indexes in the order in which to insert them: in rounds of growing size, chosen at random
/// so that few edges flip, and along a Z-order curve within each round so that walks are short.
std::vector<std::uint64_t> insertionOrder(const std::vector<Side>& sides) {
  Vec2 low{kRim, kRim};
  double span = kUnit;
  for (const Side& side : sides) low = {std::min(low.x, side.from.x), std::min(low.y, side.from.y)};
  for (const Side& side : sides) span = std::max({span, side.from.x - low.x, side.from.y - low.y});
  std::vector<std::uint64_t> keys;
  keys.reserve(sides.size());
  for (std::size_t index = 0; index < sides.size(); ++index) {
    const Vec2 place = (sides[index].from - low) * (16383 / span);
    const auto x = static_cast<std::uint64_t>(place.x);
    const auto y = static_cast<std::uint64_t>(place.y);
    auto key = static_cast<std::uint64_t>(15 - std::countr_zero(mix(index + 1) | (1ULL << 45U)) / 3);
    for (unsigned bit = 14; bit-- > 0;) key = key << 2U | (x >> bit & 1U) << 1U | (y >> bit & 1U);
    keys.push_back(key << 32U | index);
  }
  stableSort(keys);
  for (std::uint64_t& key : keys) key &= 0xFFFFFFFFU;
  return keys;
}

/// Inserts every corner, and then forces an edge along every side, splitting sides where they cross.
class Triangulator : Triangulation {
 public:
  std::optional<Triangulation> run(const std::vector<Side>& sides) {
    if (sides.size() > limits::kPlanCorners) return std::nullopt;
    points = {{-kRim, -kRim}, {kRim, -kRim}, {kRim, kRim}, {-kRim, kRim}};
    edges = {{0}, {1}, {2, 3}, {0, 2}, {2}, {3}};
    edgeFrom_ = {0, 1, 2, 5};

    // Each side ends where another starts, and the loops stay closed only if both get the same vertex.
    std::vector<VertexIndex> starts(sides.size());
    HashIndex corners;
    const auto sideFrom = [&](Vec2 corner) {
      return corners.find(keyOf(corner), [&](std::uint32_t index) { return sides[index].from == corner; });
    };
    VertexIndex last = 0;
    const std::vector<std::uint64_t> order = insertionOrder(sides);
    for (const std::uint64_t index : order) {
      const Vec2 corner = sides[index].from;
      if (sideFrom(corner) != kNoIndex) continue;
      last = starts[index] = insert(corner, edgeFrom_[last]);
      corners.insert(keyOf(corner), static_cast<std::uint32_t>(index));
    }
    for (const std::uint64_t index : order) {
      const Side& side = sides[index];
      pending_.push_back({starts[sideFrom(side.from)], starts[sideFrom(side.to)], side.owner, 1});
      while (!pending_.empty()) {
        if (points.size() > limits::kPlanCorners || work_ > kMaxWork) return std::nullopt;
        const Constraint constraint = pending_.back();
        pending_.pop_back();
        if (constraint.from != constraint.to) force(constraint);
      }
    }
    return std::move(static_cast<Triangulation&>(*this));
  }

 private:
  /// A stretch of a side that still needs its edge.
  struct Constraint {
    VertexIndex from;
    VertexIndex to;
    Owner owner;
    std::int32_t count;
  };

  [[nodiscard]] bool isFixed(EdgeIndex edge) const {
    const EdgeIndex twin = edges[edge].twin;
    return twin == kNothing || edges[edge].border != kNothing || edges[twin].border != kNothing;
  }

  /// The next edge anticlockwise from the same vertex.
  [[nodiscard]] EdgeIndex rotated(EdgeIndex edge) const { return edges[previousEdge(edge)].twin; }

  EdgeIndex edgeBetween(VertexIndex from, VertexIndex to) {
    if (from < kRimVertices) return edges[edgeBetween(to, from)].twin;  // One cannot rotate round the rim.
    EdgeIndex edge = edgeFrom_[from];
    do {
      ++work_;
      if (head(edge) == to) return edge;
      edge = rotated(edge);
    } while (edge != edgeFrom_[from]);
    return kNothing;
  }

  void put(EdgeIndex edge, HalfEdge value) {
    edges[edge] = value;
    edgeFrom_[value.origin] = edge;
    if (value.twin != kNothing) edges[value.twin].twin = edge;
  }

  /// Replaces the edge by the other diagonal of its two triangles, and marks the four round them as suspect.
  void flip(EdgeIndex edge) {
    const EdgeIndex twin = edges[edge].twin;
    const EdgeIndex around[] = {nextEdge(edge), previousEdge(edge), nextEdge(twin), previousEdge(twin)};
    const HalfEdge old[] = {edges[around[0]], edges[around[1]], edges[around[2]], edges[around[3]]};
    put(edge, {old[3].origin, twin});
    put(twin, {old[1].origin, edge});
    for (std::size_t i = 0; i < 4; ++i) {
      put(around[i], old[(i + 1) % 4]);
      suspects_.push_back(around[i]);
    }
    ++work_;
  }

  void restoreDelaunay() {
    while (!suspects_.empty()) {
      const EdgeIndex edge = suspects_.back();
      suspects_.pop_back();
      if (isFixed(edge)) continue;
      if (isInCircle(points[tail(edge)], points[head(edge)], points[apex(edge)],
                     points[apex(edges[edge].twin)]))
        flip(edge);
    }
  }

  /// Frees an edge of its borders, and queues them to be forced again by way of a vertex.
  void reroute(EdgeIndex edge, VertexIndex via) {
    for (const EdgeIndex half : {edge, edges[edge].twin}) {
      for (auto at = std::exchange(edges[half].border, kNothing); at != kNothing; at = borders[at].next)
        split({tail(half), head(half), borders[at].owner, borders[at].count}, via);
    }
  }

  void split(const Constraint& constraint, VertexIndex via) {
    pending_.push_back({via, constraint.to, constraint.owner, constraint.count});
    pending_.push_back({constraint.from, via, constraint.owner, constraint.count});
    ++work_;
  }

  VertexIndex insert(Vec2 point, EdgeIndex near) {
    const EdgeIndex first = 3 * walkTo(point, triangleOf(near));
    for (EdgeIndex edge = first; edge < first + 3; ++edge) {
      if (lengthSquared(points[tail(edge)] - point) <= kWeld * kWeld) return tail(edge);
    }
    const auto vertex = static_cast<VertexIndex>(points.size());
    points.push_back(point);
    edgeFrom_.push_back(kNothing);

    const HalfEdge old[] = {edges[first], edges[first + 1], edges[first + 2]};
    const auto added = static_cast<EdgeIndex>(edges.size());
    const EdgeIndex bases[] = {first, added, added + 3};
    edges.resize(edges.size() + 6);
    for (std::size_t i = 0; i < 3; ++i) {
      put(bases[i], old[i]);
      put(bases[i] + 1, {old[(i + 1) % 3].origin, bases[(i + 1) % 3] + 2});
      put(bases[i] + 2, {vertex, bases[(i + 2) % 3] + 1});
      suspects_.push_back(bases[i]);
    }
    for (const EdgeIndex base : bases) {
      if (sideOfEdge(base, point) != 0) continue;
      // The point is on this edge, so the triangle has no area. A flip removes it.
      reroute(base, vertex);
      flip(base);
      break;
    }
    restoreDelaunay();
    return vertex;
  }

  void addBorder(EdgeIndex edge, const Constraint& constraint) {
    std::uint32_t& first = edges[edge].border;
    if (first != kNothing && borders[first].owner == constraint.owner) {
      borders[first].count += constraint.count;
    } else {
      borders.push_back({constraint.owner, constraint.count, first});
      first = static_cast<std::uint32_t>(borders.size() - 1);
    }
  }

  /// Makes the constraint an edge, or queues its two halves if a vertex or another side is in its way.
  void force(const Constraint& constraint) {
    if (const EdgeIndex edge = edgeBetween(constraint.from, constraint.to); edge != kNothing)
      return addBorder(edge, constraint);
    const Vec2 from = points[constraint.from];
    const Vec2 to = points[constraint.to];
    const Vec2 way = to - from;
    const auto isOnTheWay = [&](VertexIndex vertex) {
      const Vec2 point = points[vertex];
      const double aside = cross(way, point - from);
      return aside * aside <= kWeld * kWeld * lengthSquared(way) && dot(point - from, way) > 0 &&
             dot(point - to, way) < 0;
    };

    EdgeIndex edge = edgeFrom_[constraint.from];
    while (sideOf(from, to, points[head(edge)]) > 0 || sideOf(from, to, points[apex(edge)]) <= 0)
      edge = rotated(edge);
    // From here on, `edge` is the next edge to be crossed, and points from the right to the left.
    crossed_.clear();
    for (edge = nextEdge(edge);; ++work_) {
      for (const VertexIndex vertex : {tail(edge), head(edge)}) {
        if (isOnTheWay(vertex)) return split(constraint, vertex);
      }
      if (isFixed(edge)) return splitAtCrossing(constraint, edge);
      crossed_.emplace_back(tail(edge), head(edge));
      const EdgeIndex twin = edges[edge].twin;
      if (apex(twin) == constraint.to) break;
      edge = sideOf(from, to, points[apex(twin)]) > 0 ? nextEdge(twin) : previousEdge(twin);
    }
    if (!flipAwayCrossed(from, to)) return pending_.push_back(constraint);
    addBorder(edgeBetween(constraint.from, constraint.to), constraint);
    restoreDelaunay();
  }

  void splitAtCrossing(const Constraint& constraint, EdgeIndex edge) {
    const Vec2 from = points[constraint.from];
    const Vec2 to = points[constraint.to];
    const Vec2 right = points[tail(edge)];
    const Vec2 left = points[head(edge)];
    const double rightGap = -sideOf(from, to, right);
    const Vec2 crossing = snap(right + (left - right) * (rightGap / (rightGap + sideOf(from, to, left))));

    // Inserting the vertex moves half-edges about, so the crossed edge is found again by its ends.
    const VertexIndex ends[] = {tail(edge), head(edge)};
    const VertexIndex vertex = insert(crossing, edge);
    split(constraint, vertex);
    if (const EdgeIndex crossed = edgeBetween(ends[0], ends[1]); crossed != kNothing) {
      reroute(crossed, vertex);
      suspects_.push_back(crossed);
    }
  }

  /// Sloan's method: flips each crossed edge once its two triangles form a convex shape, until none crosses
  /// the line. It returns false if that takes too long.
  bool flipAwayCrossed(Vec2 from, Vec2 to) {
    while (!crossed_.empty()) {
      if (work_ > kMaxWork) return false;
      std::size_t kept = 0;
      for (auto ends : crossed_) {
        const EdgeIndex edge = edgeBetween(ends.first, ends.second);
        const Vec2 near = points[apex(edge)];
        const Vec2 far = points[apex(edges[edge].twin)];
        if (haveSameSign(sideOf(near, far, points[ends.first]), -sideOf(near, far, points[ends.second]))) {
          flip(edge);
          suspects_.push_back(edge);
          if (!haveSameSign(sideOf(from, to, near), -sideOf(from, to, far))) continue;
          ends = {tail(edge), head(edge)};
        }
        crossed_[kept++] = ends;
      }
      crossed_.resize(kept);
    }
    return true;
  }

  std::vector<EdgeIndex> edgeFrom_;  ///< For each vertex, one edge that starts there.
  std::vector<Constraint> pending_;
  std::vector<EdgeIndex> suspects_;  ///< Edges that may not be Delaunay.
  std::vector<std::pair<VertexIndex, VertexIndex>> crossed_;
  std::int64_t work_ = 0;
};

}  // namespace

bool Triangulation::contains(TriangleIndex triangle, Vec2 point) const {
  const EdgeIndex first = 3 * triangle;
  return sideOfEdge(first, point) >= 0 && sideOfEdge(first + 1, point) >= 0 &&
         sideOfEdge(first + 2, point) >= 0;
}

TriangleIndex Triangulation::walkTo(Vec2 point, TriangleIndex start) const {
  EdgeIndex entered = 3 * start;
  if (sideOfEdge(entered, point) < 0) entered = edges[entered].twin;
  // A walk that always tried the same exit first could go round in circles, so a fixed random sequence
  // chooses.
  for (std::uint32_t coin = 1;; coin = coin * 1664525U + 1013904223U) {
    EdgeIndex exit = nextEdge(entered);
    EdgeIndex other = previousEdge(entered);
    if ((coin >> 31U) != 0) std::swap(exit, other);
    if (sideOfEdge(exit, point) >= 0) {
      if (sideOfEdge(other, point) >= 0) return triangleOf(entered);
      exit = other;
    }
    entered = edges[exit].twin;
  }
}

std::optional<Triangulation> triangulate(const std::vector<Side>& sides) { return Triangulator().run(sides); }

}  // namespace aggroscope::places
