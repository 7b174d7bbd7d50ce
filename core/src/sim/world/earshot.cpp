#include "earshot.hpp"

#include <algorithm>

#include "aggroscope/base/random.hpp"

namespace aggroscope::sim {

std::uint32_t& Earshot::Grid::chainAt(double column, double row) {
  const auto cell = [](double coordinate) {
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(std::floor(coordinate)));
  };
  return firstInChain[static_cast<std::size_t>(mix(cell(column), cell(row)) & (firstInChain.size() - 1))];
}

std::vector<EntityId> Earshot::within(Entities& entities, Vec2 centre, double radius) {
  double size = 1;
  while (size < radius) size *= 2;
  Grid& grid = grids_[size];
  if (!std::exchange(grid.fresh, true)) {
    const std::span<const EntityIndex> crowd = entities.unparked();
    std::size_t chains = 1;
    while (chains < crowd.size()) chains *= 2;
    grid.firstInChain.assign(chains, kNoIndex);
    grid.links.clear();
    for (const EntityIndex index : crowd) {
      const Vec2 cell = entities.bodies.position(index) / size;
      const auto link = static_cast<std::uint32_t>(grid.links.size());
      grid.links.emplace_back(index, std::exchange(grid.chainAt(cell.x, cell.y), link));
    }
  }

  std::vector<EntityId> near;
  const Vec2 middle{std::floor(centre.x / size), std::floor(centre.y / size)};
  for (const double column : {middle.x - 1, middle.x, middle.x + 1}) {
    for (const double row : {middle.y - 1, middle.y, middle.y + 1}) {
      for (std::uint32_t link = grid.chainAt(column, row); link != kNoIndex; link = grid.links[link].second) {
        const EntityIndex index = grid.links[link].first;
        if (lengthSquared(entities.bodies.position(index) - centre) > radius * radius) continue;
        if (entities.bodies.has(index) && !entities.status[index].parked) near.push_back(idAt(index));
      }
    }
  }
  std::sort(near.begin(), near.end());
  near.erase(std::unique(near.begin(), near.end()), near.end());  // Two cells may share a chain.
  return near;
}

}  // namespace aggroscope::sim
