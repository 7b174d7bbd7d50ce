#include "aggroscope/sim/detail/proximity_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/sim/setup.hpp"

namespace aggroscope::sim {
namespace {

/// A cell is at least as wide as the radius, so a search of a new grid has at most nine cells to look at.
double cellSizeFor(double radius) {
  double size = 1;
  while (size < radius) size *= 2;
  return size;
}

std::int64_t cellOf(double coordinate, double cellSize) {
  return static_cast<std::int64_t>(std::floor(coordinate / cellSize));
}

}  // namespace

std::size_t ProximityGrid::Grid::listAt(std::int64_t column, std::int64_t row) const {
  return static_cast<std::size_t>(mix(static_cast<std::uint64_t>(column), static_cast<std::uint64_t>(row)) &
                                  (starts.size() - 2));
}

bool ProximityGrid::isStaleFor(double radius) const {
  const auto found = grids_.find(cellSizeFor(radius));
  if (found == grids_.end() || !found->second.fresh) return true;
  const auto& [cellSize, grid] = *found;
  const double moreCellsAcross = 2 * grid.drift / cellSize;
  return static_cast<double>(grid.wastedLooks) + moreCellsAcross * moreCellsAcross >
         static_cast<double>(grid.members.size());
}

void ProximityGrid::build(double radius, const motion::Bodies& bodies,
                          std::span<const motion::BodyIndex> members) {
  const double size = cellSizeFor(radius);
  Grid& grid = grids_[size];
  grid.fresh = true;
  grid.drift = 0;
  grid.wastedLooks = 0;
  // A counting sort, which leaves each list in one piece.
  grid.starts.assign(std::bit_ceil(members.size()) + 1, 0);
  const auto startOf = [&](motion::BodyIndex body) -> std::uint32_t& {
    const Vec2 position = bodies.position(body);
    return grid.starts[grid.listAt(cellOf(position.x, size), cellOf(position.y, size))];
  };
  for (const motion::BodyIndex body : members) ++startOf(body);
  std::partial_sum(grid.starts.begin(), grid.starts.end(), grid.starts.begin());
  grid.members.resize(members.size());
  for (const motion::BodyIndex body : members) grid.members[--startOf(body)] = body;
}

std::vector<motion::BodyIndex> ProximityGrid::within(const motion::Bodies& bodies, Vec2 centre, double radius,
                                                     const Cone& cone) {
  AGGROSCOPE_ASSERT(!isStaleFor(radius), "The grid must be built before it is searched");
  constexpr double kRoundingSlack = 1;  // A walk may end a hair further than its stride.
  const double size = cellSizeFor(radius);
  Grid& grid = grids_.at(size);
  const double reach = radius + grid.drift + kRoundingSlack;
  std::vector<motion::BodyIndex> found;
  std::size_t looks = 0;
  for (std::int64_t column = cellOf(centre.x - reach, size); column <= cellOf(centre.x + reach, size);
       ++column) {
    for (std::int64_t row = cellOf(centre.y - reach, size); row <= cellOf(centre.y + reach, size);
         ++row, ++looks) {
      const std::size_t list = grid.listAt(column, row);
      const std::span members(grid.members.data() + grid.starts[list],
                              grid.starts[list + 1] - grid.starts[list]);
      looks += members.size();
      // Each is written, and kept only if it is inside. A branch on that would be hard to predict.
      std::size_t kept = found.size();
      found.resize(kept + members.size());
      for (const motion::BodyIndex body : members) {
        const Vec2 offset = bodies.position(body) - centre;
        found[kept] = body;
        kept += static_cast<std::size_t>(lengthSquared(offset) <= radius * radius) &
                static_cast<std::size_t>(cone.contains(offset));
      }
      found.resize(kept);
    }
  }
  if (grid.drift > 0) grid.wastedLooks += looks - found.size();
  std::sort(found.begin(), found.end());
  found.erase(std::unique(found.begin(), found.end()), found.end());  // Two cells may share a list.
  return found;
}

ProximityGrid::Anchor ProximityGrid::anchorAt(Vec2 point, const std::vector<Site>& sites) {
  Anchor anchor{point};
  double least = std::numeric_limits<double>::max();
  double second = least;
  for (std::size_t site = 0; site < sites.size(); ++site) {
    const double squared = lengthSquared(sites[site].position - point);
    if (squared >= second) continue;
    second = std::max(least, squared);
    if (squared < least) anchor.site = site;
    least = std::min(least, squared);
  }
  constexpr double kRoundingSlack = 0.001;
  const double radius = std::max(0.0, (std::sqrt(second) - std::sqrt(least)) / 2 - kRoundingSlack);
  anchor.radiusSquared = radius * radius;
  return anchor;
}

const std::vector<motion::BodyIndex>& ProximityGrid::atSameSite(const motion::Bodies& bodies,
                                                                std::span<const motion::BodyIndex> members,
                                                                Vec2 point, const std::vector<Site>& sites) {
  if (!std::exchange(areSitesFresh_, true)) {
    anchors_.resize(bodies.present.size(), {{}, -1});
    membersBySite_.resize(std::max<std::size_t>(sites.size(), 1));
    for (std::vector<motion::BodyIndex>& list : membersBySite_) list.clear();
    for (const motion::BodyIndex body : members) {
      Anchor& anchor = anchors_[body];
      if (lengthSquared(bodies.position(body) - anchor.centre) > anchor.radiusSquared)
        anchor = anchorAt(bodies.position(body), sites);
      membersBySite_[anchor.site].push_back(body);
    }
  }
  return membersBySite_[anchorAt(point, sites).site];
}

}  // namespace aggroscope::sim
