// The invariants of the planner's structures. The property tests check them after each round of questions.
#include <algorithm>

#include "aggroscope/base/assert.hpp"
#include "planner_parts.hpp"

namespace aggroscope::places {
namespace {

template <class Items, class Item>
bool holds(const Items& items, Item item) {
  return std::find(items.begin(), items.end(), item) != items.end();
}

}  // namespace

void Mesh::validate() const {
  AGGROSCOPE_ASSERT(triangleCount() == 2 * points.size() - 6, "The triangles fill a square with no hole");
  for (EdgeIndex edge = 0; edge < edges.size(); ++edge) {
    const TriangleIndex triangle = triangleOf(edge);
    AGGROSCOPE_ASSERT(sideOfEdge(edge, points[apex(edge)]) > 0, "A triangle is anticlockwise, and not flat");
    for (const Owner door : doorsOver(triangle)) {
      const Doorway& doorway = doorways_[door];
      AGGROSCOPE_ASSERT(holds(doorway.triangles, triangle) && holds(doorway.areas, areaOf(triangle)) &&
                            holds(doorsAt(tail(edge)), door),
                        "A door knows the triangles, areas and vertices under it");
    }
    const EdgeIndex twin = edges[edge].twin;
    if (twin == kNothing) {
      AGGROSCOPE_ASSERT(tail(edge) < kRimVertices && head(edge) < kRimVertices && !isWall(triangle),
                        "Only the rim has no twin, and it is open ground");
      continue;
    }
    AGGROSCOPE_ASSERT(edges[twin].twin == edge && tail(twin) == head(edge), "Twins run opposite ways");
    const TriangleIndex next = triangleOf(twin);
    if (isWall(triangle) || areaOf(triangle) == areaOf(next)) continue;
    const std::vector<EdgeIndex>& outline = areas_[areaOf(triangle)].outline;
    AGGROSCOPE_ASSERT(std::binary_search(outline.begin(), outline.end(), edge), "An area knows its outline");
    if (isWall(next)) continue;
    AGGROSCOPE_ASSERT(doorsOver(triangle) != doorsOver(next), "An area ends only at a wall or a door");
    AGGROSCOPE_ASSERT(holds(areas_[areaOf(triangle)].neighbours, areaOf(next)),
                      "Areas know their neighbours");
  }
  for (const TriangleIndex triangle : signposts_)
    AGGROSCOPE_ASSERT(triangle < triangleCount(), "A signpost names a triangle");
}

void Floor::validate() const {
  const auto isSolid = [&](TriangleIndex triangle) {
    const std::vector<Owner>& doors = mesh_.doorsOver(triangle);
    return mesh_.isWall(triangle) ||
           std::any_of(doors.begin(), doors.end(), [&](Owner door) { return blocked_.has(door); });
  };
  for (EdgeIndex edge = 0; edge < portals_.size(); ++edge) {
    const TriangleIndex triangle = triangleOf(edge);
    const EdgeIndex twin = mesh_.edges[edge].twin;
    const bool isOpen = twin != kNothing && !isSolid(triangle) && !isSolid(triangleOf(twin));
    AGGROSCOPE_ASSERT(isSolid(triangle) == (regionOf(triangle) == kNothing),
                      "Only free triangles have a region");
    AGGROSCOPE_ASSERT(across(edge) == (isOpen ? twin : kNothing),
                      "An edge is open between two free triangles");
    AGGROSCOPE_ASSERT(!isOpen || regionOf(triangle) == regionOf(triangleOf(twin)),
                      "A region ends at a solid");
  }

  Floor fresh = *this;
  fresh.corners_.assign(corners_.size(), {});
  fresh.cornerCount_ = 0;
  for (EdgeIndex edge = 0; edge < portals_.size(); ++edge) fresh.findCornerAt(edge);
  AGGROSCOPE_ASSERT(fresh.corners_ == corners_ && fresh.cornerCount_ == cornerCount_,
                    "The corners are up to date");
  for (VertexIndex corner = 0; corner < linkLists_.size(); ++corner) {
    const LinkList& list = linkLists_[corner];
    if (list.first == kNothing) continue;
    AGGROSCOPE_ASSERT(corners_[corner].triangle != kNothing, "Only a corner has links");
    fresh.links_.clear();
    fresh.findLinksOf(corner);
    AGGROSCOPE_ASSERT(std::equal(links_.begin() + list.first, links_.begin() + list.end, fresh.links_.begin(),
                                 fresh.links_.end()),
                      "The links are up to date");
  }
}

void Search::validate() const {
  if (floor_ == nullptr) return;
  AGGROSCOPE_ASSERT(floor_->regionOf(goal_.triangle) != kNothing, "The goal is on the floor");
  for (std::size_t i = 1; i < open_.size(); ++i)
    AGGROSCOPE_ASSERT(open_[(i - 1) / 2].estimate <= open_[i].estimate, "The open list is a heap");
  for (VertexIndex corner = 0; corner < nodes_.size(); ++corner) {
    const Node& node = nodes_[corner];
    AGGROSCOPE_ASSERT(fromStart_[corner] == 0, "The last start's links are cleared");
    if (node.state < reached_) continue;
    AGGROSCOPE_ASSERT(isSettled(corner) || holds(open_, Open{estimateFor(corner), corner}),
                      "A corner that was reached is settled, or open with its present estimate");
    AGGROSCOPE_ASSERT(node.next == kNothing || nodes_[node.next].cost < node.cost,
                      "Costs fall towards the goal");
  }
}

void Planner::validate() const {
  for (const Parts::Layer& layer : parts_->layers) {
    layer.mesh.validate();
    for (const auto& floor : layer.floors) floor->validate();
  }
  for (const Search& search : parts_->searches) search.validate();
}

}  // namespace aggroscope::places
