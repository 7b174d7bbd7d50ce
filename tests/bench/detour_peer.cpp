#include "detour_peer.hpp"

#if AGGROSCOPE_HAS_DETOUR

#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "bench.hpp"

namespace aggroscope::bench {
namespace {

/// Recast's documentation suggests cells of a half or a third of the walkers' radius. A third keeps the
/// doorways.
constexpr float kCell = 10;
constexpr int kCellsTall = 18;
constexpr int kMaxCorners = 512;

std::array<float, 3> toRecast(Vec2 point, float height = 0) {
  return {static_cast<float>(point.x), height, static_cast<float>(point.y)};
}

/// A level rectangle. The top of a wall is too low to walk under and too high to step on.
void addSlab(rcContext& context, rcHeightfield& field, const std::array<Vec2, 4>& corners, bool isFloor) {
  const auto at = [&](std::size_t i) { return toRecast(corners[i], isFloor ? 0 : 100); };
  const unsigned char area = isFloor ? RC_WALKABLE_AREA : RC_NULL_AREA;
  rcRasterizeTriangle(&context, at(0).data(), at(1).data(), at(2).data(), area, field);
  rcRasterizeTriangle(&context, at(0).data(), at(2).data(), at(3).data(), area, field);
}

}  // namespace

DetourPeer::DetourPeer(const places::Plan& plan, double size)
    : mesh_(dtAllocNavMesh(), dtFreeNavMesh), query_(dtAllocNavMeshQuery(), dtFreeNavMeshQuery) {
  rcContext context(false);
  const std::shared_ptr<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
  const std::shared_ptr<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const std::shared_ptr<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  const std::shared_ptr<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);

  const int cells = static_cast<int>(size / kCell);
  rcCreateHeightfield(&context, *field, cells, cells, toRecast({}, -10).data(),
                      toRecast({size, size}, 300).data(), kCell, kCell);
  addSlab(context, *field, {{{0, 0}, {size, 0}, {size, size}, {0, size}}}, true);
  for (const places::Wall& wall : plan.walls) {
    for (std::size_t i = 0; i + (wall.closed ? 0 : 1) < wall.points.size(); ++i) {
      const Vec2 from = wall.points[i];
      const Vec2 to = wall.points[(i + 1) % wall.points.size()];
      const Vec2 along = (to - from) / length(to - from) * (wall.thickness / 2);
      const Vec2 left{-along.y, along.x};
      addSlab(context, *field,
              {from - along - left, to + along - left, to + along + left, from - along + left}, false);
    }
  }
  rcFilterWalkableLowHeightSpans(&context, kCellsTall, *field);
  // The other numbers are the defaults of Recast's demo. A flat floor needs no detail mesh, which spares it
  // time.
  require(rcBuildCompactHeightfield(&context, kCellsTall, 2, *field, *compact) &&
              rcErodeWalkableArea(&context, static_cast<int>(std::ceil(plan.radius / kCell)), *compact) &&
              rcBuildDistanceField(&context, *compact) && rcBuildRegions(&context, *compact, 0, 64, 400) &&
              rcBuildContours(&context, *compact, 1.3F, 120, *contours) &&
              rcBuildPolyMesh(&context, *contours, DT_VERTS_PER_POLYGON, *polygons),
          "Recast builds a mesh");
  std::fill_n(polygons->flags, polygons->npolys, 1);

  dtNavMeshCreateParams params{};
  params.verts = polygons->verts;
  params.vertCount = polygons->nverts;
  params.polys = polygons->polys;
  params.polyAreas = polygons->areas;
  params.polyFlags = polygons->flags;
  params.polyCount = polygons->npolys;
  params.nvp = polygons->nvp;
  std::copy_n(polygons->bmin, 3, params.bmin);
  std::copy_n(polygons->bmax, 3, params.bmax);
  params.walkableHeight = kCellsTall * kCell;
  params.walkableClimb = 2 * kCell;
  params.cs = params.ch = kCell;
  params.buildBvTree = true;
  unsigned char* data = nullptr;
  int bytes = 0;
  require(dtCreateNavMeshData(&params, &data, &bytes) &&
              dtStatusSucceed(mesh_->init(data, bytes, DT_TILE_FREE_DATA)) &&
              dtStatusSucceed(query_->init(mesh_.get(), 2048)),
          "Detour takes the mesh");
}

std::optional<double> DetourPeer::lengthOfPath(Vec2 from, Vec2 to) const {
  const dtQueryFilter filter;
  const float reach[] = {30, 50, 30};
  dtPolyRef first = 0;
  dtPolyRef last = 0;
  float start[3];
  float end[3];
  query_->findNearestPoly(toRecast(from).data(), reach, &filter, &first, start);
  query_->findNearestPoly(toRecast(to).data(), reach, &filter, &last, end);
  dtPolyRef corridor[kMaxCorners];
  int polygons = 0;
  query_->findPath(first, last, start, end, &filter, corridor, &polygons, kMaxCorners);
  if (polygons == 0 || corridor[polygons - 1] != last) return std::nullopt;
  float corners[kMaxCorners][3];
  int count = 0;
  query_->findStraightPath(start, end, corridor, polygons, corners[0], nullptr, nullptr, &count, kMaxCorners);
  double sum = 0;
  for (int i = 1; i < count; ++i) sum += rcVdist(corners[i - 1], corners[i]);
  return sum;
}

}  // namespace aggroscope::bench

#endif
