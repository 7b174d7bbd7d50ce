#include "mesh.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace aggroscope::places {

Mesh::Mesh(Triangulation triangulation) : Triangulation(std::move(triangulation)) {
  findCovers();
  placeSignposts();
  borders = {};
}

/// Spreads inwards from the rim, where nothing is solid, and counts the solids that begin and end on the way.
void Mesh::findCovers() {
  covers_.resize(triangleCount());
  doorsAt_.resize(points.size());
  doorLists_.emplace_back();
  EdgeIndex rim = 0;
  while (edges[rim].twin != kNothing) ++rim;
  covers_[triangleOf(rim)].doors = 0;
  for (std::vector<TriangleIndex> waiting{triangleOf(rim)}; !waiting.empty();) {
    const TriangleIndex triangle = waiting.back();
    waiting.pop_back();
    for (EdgeIndex edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
      for (const Owner door : doorsOver(triangle)) doorsAt_[tail(edge)] |= doorBit(door);
      const EdgeIndex twin = edges[edge].twin;
      if (twin == kNothing || covers_[triangleOf(twin)].doors != kNothing) continue;
      covers_[triangleOf(twin)] = coverBeyond(edge);
      waiting.push_back(triangleOf(twin));
    }
  }
}

Mesh::Cover Mesh::coverBeyond(EdgeIndex edge) {
  Cover cover = covers_[triangleOf(edge)];
  const std::uint32_t shared = cover.doors;
  for (const EdgeIndex half : {edges[edge].twin, edge}) {
    const bool enters = half != edge;
    for (std::uint32_t at = edges[half].border; at != kNothing; at = borders[at].next) {
      const Border& border = borders[at];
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
  const auto cellAt = [&](double cells) {
    return static_cast<std::size_t>(std::clamp(cells, 0.0, static_cast<double>(signpostsPerRow_ - 1)));
  };
  const std::size_t column = cellAt((point.x - low_.x) * cellsPerCm_.x);
  const std::size_t row = cellAt((point.y - low_.y) * cellsPerCm_.y);
  return walkTo(point, signposts_[row * signpostsPerRow_ + column]);
}

}  // namespace aggroscope::places
