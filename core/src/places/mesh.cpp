#include "mesh.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::places {
namespace {

/// What covers each triangle. It spreads inwards from the rim, where nothing is solid, and counts the solids
/// that begin and end on the way.
class Covers {
 public:
  explicit Covers(const Triangulation& mesh) : mesh_(mesh), covers_(mesh.triangleCount()), doorLists_(1) {
    EdgeIndex rim = 0;
    while (mesh.edges[rim].twin != kNothing) ++rim;
    covers_[triangleOf(rim)].doors = 0;
    for (std::vector<TriangleIndex> waiting{triangleOf(rim)}; !waiting.empty();) {
      const TriangleIndex triangle = waiting.back();
      waiting.pop_back();
      for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const EdgeIndex twin = mesh.edges[edge].twin;
        if (twin == kNothing || covers_[triangleOf(twin)].doors != kNothing) continue;
        covers_[triangleOf(twin)] = coverBeyond(edge);
        waiting.push_back(triangleOf(twin));
      }
    }
  }

  [[nodiscard]] bool isWall(TriangleIndex triangle) const { return covers_[triangle].walls != 0; }
  [[nodiscard]] const std::vector<Owner>& doorsOver(TriangleIndex triangle) const {
    return doorLists_[covers_[triangle].doors];
  }

 private:
  struct Cover {
    std::int32_t walls = 0;
    std::uint32_t doors = kNothing;  ///< An index in `doorLists_`.
  };

  Cover coverBeyond(EdgeIndex edge) {
    Cover cover = covers_[triangleOf(edge)];
    const std::uint32_t shared = cover.doors;
    for (const EdgeIndex half : {mesh_.edges[edge].twin, edge}) {
      const bool enters = half != edge;
      for (std::uint32_t at = mesh_.edges[half].border; at != kNothing; at = mesh_.borders[at].next) {
        const Triangulation::Border& border = mesh_.borders[at];
        if (border.owner == kWalls) {
          cover.walls += enters ? border.count : -border.count;
          continue;
        }
        if (cover.doors == shared) {
          cover.doors = static_cast<std::uint32_t>(doorLists_.size());
          doorLists_.push_back(std::vector(doorLists_[shared]));
        }
        std::vector<Owner>& doors = doorLists_.back();
        for (std::int32_t i = 0; i < border.count; ++i) {
          const auto place = std::lower_bound(doors.begin(), doors.end(), border.owner);
          if (enters) {
            doors.insert(place, border.owner);
          } else if (place != doors.end() && *place == border.owner) {
            doors.erase(place);
          }
        }
      }
    }
    return cover;
  }

  const Triangulation& mesh_;
  std::vector<Cover> covers_;
  std::vector<std::vector<Owner>> doorLists_;
};

template <class Item>
void sortUnique(std::vector<Item>& items) {
  stableSort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Mesh::Mesh(Triangulation triangulation, std::size_t doors)
    : Triangulation(std::move(triangulation)), doorways_(doors) {
  findCircles();
  findAreas();
  findDoorways();
  placeSignposts();
  borders = {};
}

void Mesh::findCircles() {
  circles_.reserve(triangleCount());
  for (EdgeIndex edge = 0; edge < edges.size(); edge += 3) {
    const Vec2 a = points[tail(edge)];
    const Vec2 b = points[head(edge)];
    const Vec2 c = points[apex(edge)];
    const Vec2 middle = a / 3 + b / 3 + c / 3;
    circles_.push_back({middle, std::max({length(a - middle), length(b - middle), length(c - middle)})});
  }
}

void Mesh::findAreas() {
  const Covers covers(*this);
  areas_.emplace_back();
  areaOf_.resize(triangleCount(), kWallArea);
  std::vector<TriangleIndex> waiting;
  for (TriangleIndex seed = 0; seed < triangleCount(); ++seed) {
    if (areaOf_[seed] != kWallArea || covers.isWall(seed)) continue;
    const auto area = areaOf_[seed] = static_cast<AreaIndex>(areas_.size());
    areas_.push_back({covers.doorsOver(seed), {}, {}});
    for (waiting = {seed}; !waiting.empty();) {
      const TriangleIndex triangle = waiting.back();
      waiting.pop_back();
      for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        if (edges[edge].twin == kNothing) continue;
        const TriangleIndex next = triangleOf(edges[edge].twin);
        if (areaOf_[next] == area || covers.isWall(next)) continue;
        if (areaOf_[next] != kWallArea) {
          areas_[area].neighbours.push_back(areaOf_[next]);
          areas_[areaOf_[next]].neighbours.push_back(area);
        } else if (covers.doorsOver(next) == areas_[area].doors) {
          areaOf_[next] = area;
          waiting.push_back(next);
        }
      }
    }
  }
  for (Area& area : areas_) sortUnique(area.neighbours);
  for (EdgeIndex edge = 0; edge < edges.size(); ++edge) {
    const AreaIndex area = areaOf(triangleOf(edge));
    if (area != kWallArea && edges[edge].twin != kNothing && areaOf(triangleOf(edges[edge].twin)) != area)
      areas_[area].outline.push_back(edge);
  }
}

void Mesh::findDoorways() {
  std::vector<std::pair<VertexIndex, Owner>> touches;
  for (TriangleIndex triangle = 0; triangle < triangleCount(); ++triangle) {
    for (const Owner door : doorsOver(triangle)) {
      Doorway& doorway = doorways_[door];
      if (doorway.triangles.empty()) doorway.low = doorway.high = points[tail(3 * triangle)];
      doorway.triangles.push_back(triangle);
      doorway.areas.push_back(areaOf(triangle));
      for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
        const Vec2 point = points[tail(edge)];
        doorway.low = {std::min(doorway.low.x, point.x), std::min(doorway.low.y, point.y)};
        doorway.high = {std::max(doorway.high.x, point.x), std::max(doorway.high.y, point.y)};
        touches.emplace_back(tail(edge), door);
      }
    }
  }
  for (Doorway& doorway : doorways_) sortUnique(doorway.areas);
  sortUnique(touches);
  firstDoorAt_.resize(points.size() + 1);
  for (const auto& [vertex, door] : touches) {
    vertexDoors_.push_back(door);
    ++firstDoorAt_[vertex + 1];
  }
  std::partial_sum(firstDoorAt_.begin(), firstDoorAt_.end(), firstDoorAt_.begin());
}

void Mesh::placeSignposts() {
  Vec2 high = low_ = points.size() > kRimVertices ? points.back() : Vec2{};
  for (std::size_t vertex = kRimVertices; vertex < points.size(); ++vertex) {
    low_ = {std::min(low_.x, points[vertex].x), std::min(low_.y, points[vertex].y)};
    high = {std::max(high.x, points[vertex].x), std::max(high.y, points[vertex].y)};
  }
  const double perRow = std::ceil(std::sqrt(static_cast<double>(triangleCount())));
  signpostsPerRow_ = static_cast<std::size_t>(perRow);
  cellsPerCm_ = {perRow / (high.x - low_.x + 1), perRow / (high.y - low_.y + 1)};
  signposts_.resize(signpostsPerRow_ * signpostsPerRow_);
  TriangleIndex triangle = 0;
  for (std::size_t row = 0; row < signpostsPerRow_; ++row) {
    for (std::size_t step = 0; step < signpostsPerRow_; ++step) {
      const std::size_t column = row % 2 == 0 ? step : signpostsPerRow_ - 1 - step;
      const Vec2 centre{(static_cast<double>(column) + 0.5) / cellsPerCm_.x,
                        (static_cast<double>(row) + 0.5) / cellsPerCm_.y};
      triangle = walkTo(snap(low_ + centre), triangle);
      signposts_[row * signpostsPerRow_ + column] = triangle;
    }
  }
}

TriangleIndex Mesh::locate(Vec2 point) const {
  AGGROSCOPE_ASSERT(snap(point) == point, "Tests of sides are exact only for points of the lattice");
  const auto cellAt = [&](double cells) {
    return static_cast<std::size_t>(std::clamp(cells, 0.0, static_cast<double>(signpostsPerRow_ - 1)));
  };
  const std::size_t column = cellAt((point.x - low_.x) * cellsPerCm_.x);
  const std::size_t row = cellAt((point.y - low_.y) * cellsPerCm_.y);
  return walkTo(point, signposts_[row * signpostsPerRow_ + column]);
}

}  // namespace aggroscope::places
