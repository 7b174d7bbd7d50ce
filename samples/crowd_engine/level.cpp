#include "level.hpp"

#include <recastnavigation/DetourNavMeshBuilder.h>

#include <algorithm>
#include <stdexcept>
#include <string_view>

namespace crowd {
namespace {

constexpr int kColumns = 28;
constexpr int kRows = 16;
constexpr float kTileMetres = 1.5F;
constexpr float kRiseMetres = 0.5F;
constexpr unsigned short kNoNeighbour = 0xFFFF;

/// A straight run of tiles that nobody can cross.
struct Wall {
  int column, row, lastColumn, lastRow;
};
constexpr std::array<Wall, 5> kWalls{
    {{4, 4, 9, 4}, {4, 11, 9, 11}, {13, 6, 13, 9}, {19, 0, 19, 4}, {19, 11, 19, 15}}};

bool isOpen(int column, int row) {
  const auto covers = [&](const Wall& wall) {
    return column >= wall.column && column <= wall.lastColumn && row >= wall.row && row <= wall.lastRow;
  };
  return column >= 0 && column < kColumns && row >= 0 && row < kRows &&
         std::none_of(kWalls.begin(), kWalls.end(), covers);
}

/// The ramp climbs from column 17 to column 22.
int risesAt(int column) { return std::clamp(column - 17, 0, 5); }

std::string planOfWalls() {
  const auto middleOf = [](int column, int row) {
    const auto centimetres = [](int tile) { return std::to_string(tile * 150 + 75); };
    return "[" + centimetres(column) + "," + centimetres(row) + "]";
  };
  std::string walls;
  for (const Wall& wall : kWalls) {
    walls += std::string(walls.empty() ? "" : ",") + R"({"thickness":80,"points":[)" +
             middleOf(wall.column, wall.row) + "," + middleOf(wall.lastColumn, wall.lastRow) + "]}";
  }
  return R"({"walls":[)" + walls + "]}";
}

}  // namespace

Level::Level() : plan(planOfWalls()) {
  std::vector<unsigned short> corners;
  std::array<std::array<unsigned short, kRows>, kColumns> polygonAt{};
  for (int column = 0; column <= kColumns; ++column) {
    for (int row = 0; row <= kRows; ++row) {
      for (const int axis : {column, risesAt(column), row})
        corners.push_back(static_cast<unsigned short>(axis));
      if (!isOpen(column, row)) continue;
      polygonAt.at(column).at(row) = static_cast<unsigned short>(spots.size());
      spots.push_back({(static_cast<float>(column) + 0.5F) * kTileMetres,
                       static_cast<float>(risesAt(column)) * kRiseMetres,
                       (static_cast<float>(row) + 0.5F) * kTileMetres});
    }
  }

  // Each tile is one polygon: its four corners, and then its neighbour across each edge.
  std::vector<unsigned short> polygons;
  const auto corner = [](int column, int row) {
    return static_cast<unsigned short>(column * (kRows + 1) + row);
  };
  const auto neighbour = [&](int column, int row) {
    return isOpen(column, row) ? polygonAt.at(column).at(row) : kNoNeighbour;
  };
  for (int x = 0; x < kColumns; ++x) {
    for (int z = 0; z < kRows; ++z) {
      if (!isOpen(x, z)) continue;
      polygons.insert(polygons.end(),
                      {corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z),
                       neighbour(x - 1, z), neighbour(x, z + 1), neighbour(x + 1, z), neighbour(x, z - 1)});
    }
  }
  const std::vector<unsigned short> flags(spots.size(), 1);
  const std::vector<unsigned char> areas(spots.size(), 0);

  dtNavMeshCreateParams params{};
  params.verts = corners.data();
  params.vertCount = static_cast<int>(corners.size() / 3);
  params.polys = polygons.data();
  params.polyFlags = flags.data();
  params.polyAreas = areas.data();
  params.polyCount = static_cast<int>(spots.size());
  params.nvp = 4;
  params.cs = kTileMetres;
  params.ch = params.walkableClimb = kRiseMetres;
  std::copy_n(Point{kColumns * kTileMetres, 10 * kRiseMetres, kRows * kTileMetres}.begin(), 3, params.bmax);
  unsigned char* data = nullptr;
  int size = 0;
  if (!dtCreateNavMeshData(&params, &data, &size) ||
      dtStatusFailed(mesh->init(data, size, DT_TILE_FREE_DATA))) {
    throw std::runtime_error("Detour refused the navigation mesh.");
  }
}

}  // namespace crowd
