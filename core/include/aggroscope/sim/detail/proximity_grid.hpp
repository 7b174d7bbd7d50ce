#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "aggroscope/motion/bodies.hpp"
#include "aggroscope/sim/detail/cone.hpp"

namespace aggroscope::sim {

struct Site;

/// A spatial hash, so that a howling costs by those near it and not by the whole crowd. It is a cache inside
/// `Entities`: it is built when first asked, and a copy starts empty, so no keyframe holds it.
///
/// Walking does not spoil it. Bodies stay filed where they were, and a search looks as much further as any of
/// them can have walked since. The grid is built again once those wider searches have cost as much as a build
/// does.
class ProximityGrid {
 public:
  ProximityGrid() = default;
  ProximityGrid(const ProximityGrid& /*other*/) {}
  ProximityGrid& operator=(const ProximityGrid& other) {
    if (this == &other) return *this;
    invalidate();
    anchors_.clear();
    return *this;
  }
  ~ProximityGrid() = default;

  /// Whether a search of this radius should build its grid first.
  [[nodiscard]] bool isStaleFor(double radius) const;

  void build(double radius, const motion::Bodies& bodies, std::span<const motion::BodyIndex> members);

  /// The members within the radius and the cone, in ascending order. The grid must not be stale for that
  /// radius.
  [[nodiscard]] std::vector<motion::BodyIndex> within(const motion::Bodies& bodies, Vec2 centre,
                                                      double radius, const Cone& cone);

  /// The members to whom the same site is nearest as to the point, in their order. The sites must be the same
  /// in every call.
  [[nodiscard]] const std::vector<motion::BodyIndex>& atSameSite(const motion::Bodies& bodies,
                                                                 std::span<const motion::BodyIndex> members,
                                                                 Vec2 point, const std::vector<Site>& sites);

  /// The members have moved, each by this much at most.
  void loosen(double distance) {
    for (auto& [cellSize, grid] : grids_) grid.drift += distance;
    areSitesFresh_ = false;
  }

  void invalidate() {
    for (auto& [cellSize, grid] : grids_) grid.fresh = false;
    areSitesFresh_ = false;
  }

 private:
  /// Cells are hashed into lists, so the grid needs no bounds.
  struct Grid {
    bool fresh = false;
    double drift = 0;             ///< How far a member may be from where it is filed.
    std::size_t wastedLooks = 0;  ///< At cells and members, by searches that the drift had widened.
    std::vector<motion::BodyIndex> members;  ///< List after list.
    std::vector<std::uint32_t> starts;       ///< Of each list in `members`, and then their end.

    [[nodiscard]] std::size_t listAt(std::int64_t column, std::int64_t row) const;
  };

  /// A circle all of whose points have the same nearest site.
  struct Anchor {
    Vec2 centre;
    double radiusSquared = 0;
    std::size_t site = 0;
  };

  static Anchor anchorAt(Vec2 point, const std::vector<Site>& sites);

  std::map<double, Grid> grids_;  // By the size of a cell, which is a power of two.
  std::vector<Anchor> anchors_;   // By body. Its site is looked for again only once it leaves the circle.
  std::vector<std::vector<motion::BodyIndex>> membersBySite_;
  bool areSitesFresh_ = false;
};

}  // namespace aggroscope::sim
