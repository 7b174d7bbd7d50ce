#pragma once

#include <memory>
#include <optional>

#include "aggroscope/places/plan.hpp"

class dtNavMesh;
class dtNavMeshQuery;

namespace aggroscope::bench {

/// A plan's walls as a Recast navigation mesh, with Detour to find paths on it. Its doors are open.
class DetourPeer {
 public:
  /// The floor is the square from the origin to `size`.
  DetourPeer(const places::Plan& plan, double size);

  /// The length of the path, or nothing if Detour finds no whole one.
  [[nodiscard]] std::optional<double> lengthOfPath(Vec2 from, Vec2 to) const;

 private:
  std::shared_ptr<dtNavMesh> mesh_;
  std::shared_ptr<dtNavMeshQuery> query_;
};

}  // namespace aggroscope::bench
