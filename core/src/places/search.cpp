#include "search.hpp"

#include <algorithm>
#include <limits>

namespace aggroscope::places {

void Search::restart(Floor& floor, const Spot& goal) {
  floor_ = &floor;
  goal_ = goal;
  start_ = goal.point;
  reached_ += 2;
  if (reached_ == 0) {
    nodes_.clear();
    middles_.clear();
    reached_ = 2;
  }
  nodes_.resize(floor.mesh().points.size());
  fromStart_.resize(nodes_.size());
  open_.clear();
  work_ = reaimed_ = 0;
  seen_.reset();
  links_.clear();
  floor.findLinks(goal, links_);
  for (Link& link : links_) {
    link.back = floor.bearingAt(link.corner, goal.point);
    offer(link, link.cost, kNothing);
  }
}

inline Cost Search::estimateFor(VertexIndex corner) const {
  return nodes_[corner].cost + costOf(floor_->mesh().points[corner] - start_);
}

inline void Search::siftUp(std::size_t hole, Open item) {
  for (; hole > 0 && open_[(hole - 1) / 2].estimate > item.estimate; hole = (hole - 1) / 2)
    open_[hole] = open_[(hole - 1) / 2];
  open_[hole] = item;
}

// `std::pop_heap` branches on which child is the lesser, and the processor guesses that wrong half of the
// time.
inline VertexIndex Search::popOpen() {
  const VertexIndex corner = open_.front().corner;
  const std::size_t last = open_.size() - 1;
  std::size_t hole = 0;
  for (std::size_t child = 1; child < last; child = 2 * hole + 1) {
    child += static_cast<std::size_t>(open_[child + 1].estimate < open_[child].estimate);
    open_[std::exchange(hole, child)] = open_[child];
  }
  if (hole != last) siftUp(hole, open_[last]);
  open_.pop_back();
  return corner;
}

inline void Search::offer(const Link& link, Cost cost, VertexIndex next) {
  Node& node = nodes_[link.corner];
  if (node.state >= reached_ && cost >= node.cost) {
    if (cost == node.cost) node.next = std::min(node.next, next);
    return;
  }
  node = {cost, next, reached_, link.back};
  open_.emplace_back();
  siftUp(open_.size() - 1, {estimateFor(link.corner), link.corner});
}

inline VertexIndex Search::settleNext() {
  const VertexIndex corner = popOpen();
  if (std::exchange(nodes_[corner].state, settled()) == settled()) return corner;
  ++work_;
  const Cost cost = nodes_[corner].cost;
  for (const Link& link : floor_->linksOnFrom(corner, nodes_[corner].back))
    offer(link, cost + link.cost, corner);
  return corner;
}

void Search::aimAt(Vec2 start) {
  start_ = start;
  const std::size_t count = open_.size();
  for (std::size_t i = 0; i < count; ++i) siftUp(i, {estimateFor(open_[i].corner), open_[i].corner});
  // Once turning to new starts has cost a good part of what searching everywhere would, search everywhere.
  reaimed_ += count;
  if (reaimed_ <= floor_->cornerCount() / 2) return;
  while (!open_.empty()) settleNext();
}

std::span<const Link> Search::linksFrom(const Spot& start) {
  AGGROSCOPE_ASSERT(floor_->regionOf(start.triangle) == floor_->regionOf(goal_.triangle),
                    "A search stays in the goal's region");
  links_.clear();
  floor_->findLinks(start, links_);
  return links_;
}

Search::Way Search::knownWayOver(std::span<const Link> links) const {
  Way best(std::numeric_limits<Cost>::max(), kNothing);
  for (const Link& link : links) {
    if (isSettled(link.corner)) best = std::min(best, {link.cost + nodes_[link.corner].cost, link.corner});
  }
  return best;
}

Search::Way Search::bestWayOver(std::span<const Link> links, Vec2 start) {
  Way best = knownWayOver(links);
  if (open_.empty() ||
      std::all_of(links.begin(), links.end(), [&](const Link& link) { return isSettled(link.corner); }))
    return best;
  aimAt(start);
  if (open_.empty()) return knownWayOver(links);
  for (const Link& link : links) fromStart_[link.corner] = link.cost;
  while (!open_.empty() && open_.front().estimate < best.first) {
    const VertexIndex corner = settleNext();
    if (fromStart_[corner] != 0) best = std::min(best, {fromStart_[corner] + nodes_[corner].cost, corner});
  }
  for (const Link& link : links) fromStart_[link.corner] = 0;
  return best;
}

Cost Search::costFromMiddleOf(TriangleIndex triangle) {
  const Mesh& mesh = floor_->mesh();
  if (middles_.size() < mesh.triangleCount()) middles_.resize(mesh.triangleCount());
  auto& [state, cost] = middles_[triangle];
  if (std::exchange(state, reached_) == reached_) return cost;
  const std::span<const Link> links = floor_->linksFromMiddleOf(triangle);
  return cost =
             (open_.empty() ? knownWayOver(links) : bestWayOver(links, snap(mesh.middleOf(triangle)))).first;
}

bool Search::goalSees(Vec2 point) {
  if (!seen_ || seen_->first != point) seen_.emplace(point, !floor_->obstacleOn(goal_, snap(point)));
  return seen_->second;
}

void Search::appendCorners(const Spot& start, std::vector<Vec2>& points) {
  const VertexIndex first = bestWayFrom(start).second;
  AGGROSCOPE_ASSERT(first != kNothing, "Within a region there is always a way");
  for (VertexIndex corner = first; corner != kNothing; corner = nodes_[corner].next)
    points.push_back(floor_->mesh().points[corner]);
}

}  // namespace aggroscope::places
