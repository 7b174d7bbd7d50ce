#include "aggroscope/sim/proximity_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/random.hpp"

namespace aggroscope::sim {
namespace {

/// A cell is at least as wide as the radius, so a search has only nine cells to look at.
double cellSizeFor(double radius) {
  double size = 1;
  while (size < radius) size *= 2;
  return size;
}

}  // namespace

std::size_t ProximityGrid::Grid::listAt(double column, double row) const {
  const auto cell = [](double coordinate) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(coordinate)));
  };
  return static_cast<std::size_t>(mix(cell(column), cell(row)) & (firstLinks.size() - 1));
}

bool ProximityGrid::isStaleFor(double radius) const {
  const auto found = grids_.find(cellSizeFor(radius));
  return found == grids_.end() || !found->second.fresh;
}

void ProximityGrid::build(double radius, const motion::Bodies& bodies,
                          std::span<const motion::BodyIndex> members) {
  const double size = cellSizeFor(radius);
  Grid& grid = grids_[size];
  grid.fresh = true;
  grid.firstLinks.assign(std::bit_ceil(members.size()), kNoIndex);
  grid.links.clear();
  for (const motion::BodyIndex body : members) {
    const Vec2 cell = bodies.position(body) / size;
    const auto link = static_cast<std::uint32_t>(grid.links.size());
    grid.links.emplace_back(body, std::exchange(grid.firstLinks[grid.listAt(cell.x, cell.y)], link));
  }
}

std::vector<motion::BodyIndex> ProximityGrid::within(const motion::Bodies& bodies, Vec2 centre,
                                                     double radius) const {
  AGGROSCOPE_ASSERT(!isStaleFor(radius), "The grid must be built before it is searched");
  const double size = cellSizeFor(radius);
  const Grid& grid = grids_.at(size);
  std::vector<motion::BodyIndex> found;
  const Vec2 middle{std::floor(centre.x / size), std::floor(centre.y / size)};
  for (const double column : {middle.x - 1, middle.x, middle.x + 1}) {
    for (const double row : {middle.y - 1, middle.y, middle.y + 1}) {
      for (std::uint32_t link = grid.firstLinks[grid.listAt(column, row)]; link != kNoIndex;
           link = grid.links[link].second) {
        const motion::BodyIndex body = grid.links[link].first;
        if (lengthSquared(bodies.position(body) - centre) <= radius * radius) found.push_back(body);
      }
    }
  }
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());  // Two cells may share a list.
  return found;
}

}  // namespace aggroscope::sim
