#include "aggroscope/sim/detail/proximity_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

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
                                  (firstLinks.size() - 1));
}

bool ProximityGrid::isStaleFor(double radius) const {
  const auto found = grids_.find(cellSizeFor(radius));
  if (found == grids_.end() || !found->second.fresh) return true;
  const auto& [cellSize, grid] = *found;
  const double moreCellsAcross = 2 * grid.drift / cellSize;
  return static_cast<double>(grid.wastedLooks) + moreCellsAcross * moreCellsAcross >
         static_cast<double>(grid.links.size());
}

void ProximityGrid::build(double radius, const motion::Bodies& bodies,
                          std::span<const motion::BodyIndex> members) {
  const double size = cellSizeFor(radius);
  Grid& grid = grids_[size];
  grid.fresh = true;
  grid.drift = 0;
  grid.wastedLooks = 0;
  grid.firstLinks.assign(std::bit_ceil(members.size()), kNoIndex);
  grid.links.clear();
  for (const motion::BodyIndex body : members) {
    const Vec2 position = bodies.position(body);
    std::uint32_t& first = grid.firstLinks[grid.listAt(cellOf(position.x, size), cellOf(position.y, size))];
    const auto link = static_cast<std::uint32_t>(grid.links.size());
    grid.links.emplace_back(body, std::exchange(first, link));
  }
}

std::vector<motion::BodyIndex> ProximityGrid::within(const motion::Bodies& bodies, Vec2 centre,
                                                     double radius) {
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
      for (std::uint32_t link = grid.firstLinks[grid.listAt(column, row)]; link != kNoIndex;
           link = grid.links[link].second, ++looks) {
        const motion::BodyIndex body = grid.links[link].first;
        if (lengthSquared(bodies.position(body) - centre) <= radius * radius) found.push_back(body);
      }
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
