#include "search.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace aggroscope::places {

void Search::restart(Floor& floor, const Spot& goal) {
  floor_ = &floor;
  goal_ = goal;
  start_ = goal.point;
  reached_ += 2;
  if (reached_ == 0) {
    nodes_.clear();
    reached_ = 2;
  }
  nodes_.resize(floor.mesh().points.size());
  fromStart_.resize(nodes_.size());
  open_.clear();
  reaimed_ = 0;
  links_.clear();
  floor.findLinks(goal, links_);
  for (const Link& link : links_) offer(link.corner, link.cost, kNothing);
}

inline Cost Search::estimateFor(VertexIndex corner) const {
  return nodes_[corner].cost + costOf(floor_->mesh().points[corner] - start_);
}

inline void Search::offer(VertexIndex corner, Cost cost, VertexIndex next) {
  Node& node = nodes_[corner];
  if (node.state >= reached_ && cost >= node.cost) {
    if (cost == node.cost) node.next = std::min(node.next, next);
    return;
  }
  node = {cost, next, reached_};
  open_.emplace_back(estimateFor(corner), corner);
  std::push_heap(open_.begin(), open_.end(), std::greater());
}

inline VertexIndex Search::settleNext() {
  std::pop_heap(open_.begin(), open_.end(), std::greater());
  const VertexIndex corner = open_.back().second;
  open_.pop_back();
  if (std::exchange(nodes_[corner].state, settled()) == settled()) return corner;
  const Cost cost = nodes_[corner].cost;
  const VertexIndex next = nodes_[corner].next;
  const Vec2 from = next == kNothing ? goal_.point : floor_->mesh().points[next];
  for (const Link& link : floor_->linksOnFrom(corner, from)) offer(link.corner, cost + link.cost, corner);
  return corner;
}

void Search::aimAt(Vec2 start) {
  start_ = start;
  const std::size_t count = open_.size();
  for (std::size_t i = 0; i < count; ++i) {
    open_[i].first = estimateFor(open_[i].second);
    std::push_heap(open_.begin(), open_.begin() + static_cast<std::ptrdiff_t>(i + 1), std::greater());
  }
  // Once turning to new starts has cost about as much as searching everywhere would, search everywhere.
  reaimed_ += count;
  if (reaimed_ <= 2 * floor_->cornerCount()) return;
  while (!open_.empty()) settleNext();
}

std::pair<Cost, VertexIndex> Search::bestWayFrom(const Spot& start) {
  AGGROSCOPE_ASSERT(floor_->regionOf(start.triangle) == floor_->regionOf(goal_.triangle),
                    "A search stays in the goal's region");
  links_.clear();
  floor_->findLinks(start, links_);
  const auto isSettled = [&](const Link& link) { return nodes_[link.corner].state == settled(); };
  const bool mustSearch = !open_.empty() && !std::all_of(links_.begin(), links_.end(), isSettled);
  if (mustSearch) aimAt(start.point);

  std::pair best(std::numeric_limits<Cost>::max(), kNothing);
  for (const Link& link : links_) {
    if (isSettled(link)) best = std::min(best, {link.cost + nodes_[link.corner].cost, link.corner});
  }
  if (mustSearch) {
    for (const Link& link : links_) fromStart_[link.corner] = link.cost;
    while (!open_.empty() && open_.front().first < best.first) {
      const VertexIndex corner = settleNext();
      if (fromStart_[corner] != 0) best = std::min(best, {fromStart_[corner] + nodes_[corner].cost, corner});
    }
    for (const Link& link : links_) fromStart_[link.corner] = 0;
  }
  return best;
}

void Search::appendCorners(const Spot& start, std::vector<Vec2>& points) {
  const VertexIndex first = bestWayFrom(start).second;
  AGGROSCOPE_ASSERT(first != kNothing, "Within a region there is always a way");
  for (VertexIndex corner = first; corner != kNothing; corner = nodes_[corner].next)
    points.push_back(floor_->mesh().points[corner]);
}

}  // namespace aggroscope::places
