#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "floor.hpp"

namespace aggroscope::places {

/// An A* search backwards from one goal over a floor's corners. It can go on for another start, and keeps the
/// corners that it has settled, so a crowd shares its work.
///
/// Costs are exact, and a tie goes to the corner with the lower index. So a path does not depend on which
/// starts were asked about before it.
class Search {
 public:
  [[nodiscard]] bool leadsTo(const Floor& floor, const Spot& goal) const {
    return floor_ == &floor && goal_ == goal;
  }

  [[nodiscard]] bool isOn(const Floor& floor) const { return floor_ == &floor; }
  [[nodiscard]] const Spot& goal() const { return goal_; }

  /// How many corners it has settled, which is what it would cost to do it again.
  [[nodiscard]] std::size_t work() const { return floor_ == nullptr ? 0 : work_; }

  void restart(Floor& floor, const Spot& goal);

  /// Drops the search if it is on this floor, whose doors are about to change.
  void forget(const Floor& floor) {
    if (floor_ == &floor) floor_ = nullptr;
  }

  /// The cost and the first corner of a way. The corner is `kNothing` if there is no way.
  using Way = std::pair<Cost, VertexIndex>;

  /// The best way from a spot that turns at any corner.
  Way bestWayFrom(const Spot& start) { return bestWayOver(linksFrom(start), start.point); }

  /// The best that can be told without searching further.
  Way knownWayFrom(const Spot& start) { return knownWayOver(linksFrom(start)); }
  Way knownWayFromMiddleOf(TriangleIndex triangle) {
    return knownWayOver(floor_->linksFromMiddleOf(triangle));
  }

  /// Whether the way from the goal to a point is straight. The last answer is remembered.
  bool goalSees(Vec2 point);

  /// The cost of the best way from a triangle's middle. It is remembered, since a crowd in flight asks about
  /// the same triangles.
  Cost costFromMiddleOf(TriangleIndex triangle);

  /// Appends the corners of the shortest path from a spot of the goal's region that cannot see the goal.
  void appendCorners(const Spot& start, std::vector<Vec2>& points);

  /// Asserts that the open list is a heap of all unsettled corners, and that costs fall along every way.
  void validate() const;

 private:
  struct Node {
    Cost cost = 0;                ///< To the goal.
    VertexIndex next = kNothing;  ///< The next corner on the way, or `kNothing` if that is straight.
    std::uint32_t state = 0;      ///< `reached_` or `settled()`. Anything lower is left from an earlier goal.
    Bearing back = 0;             ///< Towards `next`.
  };

  struct Open {
    Cost estimate = 0;  ///< Of the whole path through the corner.
    VertexIndex corner = 0;

    friend bool operator==(const Open&, const Open&) = default;
  };

  [[nodiscard]] std::uint32_t settled() const { return reached_ + 1; }
  [[nodiscard]] bool isSettled(VertexIndex corner) const { return nodes_[corner].state == settled(); }
  std::span<const Link> linksFrom(const Spot& start);
  [[nodiscard]] Way knownWayOver(std::span<const Link> links) const;
  Way bestWayOver(std::span<const Link> links, Vec2 start);
  [[nodiscard]] Cost estimateFor(VertexIndex corner) const;
  void aimAt(Vec2 start);
  void siftUp(std::size_t hole, Open item);
  VertexIndex popOpen();
  void offer(const Link& link, Cost cost, VertexIndex next);
  VertexIndex settleNext();

  Floor* floor_ = nullptr;
  Spot goal_;
  Vec2 start_;
  std::vector<Node> nodes_;
  std::uint32_t reached_ = 0;
  std::vector<Open> open_;  ///< A binary heap with the least estimate first. It may hold settled corners.
  std::size_t work_ = 0;
  std::size_t reaimed_ = 0;  ///< How many estimates have been redone for new starts.
  std::vector<std::pair<std::uint32_t, Cost>>
      middles_;  ///< By triangle: `reached_` when found, and the cost.
  std::optional<std::pair<Vec2, bool>> seen_;
  std::vector<Link> links_;
  std::vector<Cost> fromStart_;  ///< For each corner that the start sees, its cost from there. Otherwise 0.
};

}  // namespace aggroscope::places
