#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "aggroscope/places/plan.hpp"

namespace aggroscope::places {

/// A point that is no deeper than this inside a solid counts as touching it, in centimetres.
inline constexpr double kTouching = 0.001;

struct Path {
  bool reachable = false;  ///< If not, the path leads to the reachable point nearest to the goal.
  double length = 0;
  std::vector<Vec2> points;  ///< Both ends, and the corners between them.
};

/// Answers questions about paths and sight in one plan.
///
/// The planner holds no door states. Each question names the doors that count as walls for it: `locked` are
/// those that the walker cannot pass, and `shut` those that are not open. So changing a door costs nothing
/// here.
///
/// Every answer depends only on the plan and the arguments, and is the same to the last bit on every
/// platform. The planner does keep caches, so use each one from one thread at a time. Questions never throw
/// `Error`. Points must be finite, and are clamped to `limits::kCoordinate`.
class Planner {
 public:
  /// Throws `Error` if the plan is malformed or past a limit.
  explicit Planner(Plan plan);
  /// The same without an exception: it returns null, and `problem` says why.
  static std::unique_ptr<Planner> create(Plan plan, std::string& problem);

  Planner(Planner&&) noexcept;
  Planner& operator=(Planner&&) noexcept;
  ~Planner();

  [[nodiscard]] const Plan& plan() const;

  /// The shortest path (N6). If `from` is inside a solid, the path starts at the nearest free point. It ends
  /// at the `standingPointFor` its goal.
  /// Questions with the same `to` and `locked` share one search, so a crowd costs little more than one
  /// walker.
  [[nodiscard]] Path path(Vec2 from, Vec2 to, const DoorSet& locked = {});
  /// The same, reusing the memory of `result`.
  void findPath(Vec2 from, Vec2 to, const DoorSet& locked, Path& result);

  /// Whether there is a path. This needs no search.
  [[nodiscard]] bool canReach(Vec2 from, Vec2 to, const DoorSet& locked = {});

  /// The point itself if a walker may stand there, and otherwise the nearest one where it may (N5). From
  /// inside a locked door it passes no other solid, and stays there if there is no way out.
  [[nodiscard]] Vec2 nearestFree(Vec2 point, const DoorSet& locked = {});

  /// Where a walker stands once it has reached a goal: on it or, if the goal is within the radius of a solid,
  /// on the nearest free point on its side (N6). It is nothing if no walker can get that near.
  [[nodiscard]] std::optional<Vec2> standingPointFor(Vec2 goal, const DoorSet& locked = {});

  /// Where a walker who goes straight towards `to` ends: there, or at the first solid.
  [[nodiscard]] Vec2 walkStraight(Vec2 from, Vec2 to, const DoorSet& locked = {});

  /// The fewest of the locked doors that would have to open for there to be a path, in the order in which
  /// they are met. It is empty if there is a path already, or if walls close the way.
  [[nodiscard]] std::vector<std::size_t> doorsInTheWay(Vec2 from, Vec2 to, const DoorSet& locked);

  /// Whether the door is drawn wholly over walls or solid cells, so that nobody can ever use it (N1).
  [[nodiscard]] bool liesOnWall(std::size_t door) const;

  /// Whether the rest of a shortest path is sure to be what `path` gives, now that one door has joined
  /// `locked` or left it. This needs no search, so it saves finding every walker's path anew.
  [[nodiscard]] bool staysShortest(std::span<const Vec2> points, std::size_t door, const DoorSet& locked);

  /// Where to run to get `distance` away from a threat without passing it (N11). If no place is that far, it
  /// is the furthest one, and nothing if the walker is cornered.
  [[nodiscard]] std::optional<Vec2> refuge(Vec2 from, Vec2 threat, double distance,
                                           const DoorSet& locked = {});
  /// The same from several at once: the nearest counts, and the way passes none of them.
  [[nodiscard]] std::optional<Vec2> refuge(Vec2 from, std::span<const Vec2> threats, double distance,
                                           const DoorSet& locked = {});

  /// The length of the path between two points, or their straight distance if there is no path.
  [[nodiscard]] double distanceBetween(Vec2 from, Vec2 to, const DoorSet& locked = {});

  /// Whether `distanceBetween` is below a limit. It is much cheaper for a crowd, if `to` keeps moving.
  [[nodiscard]] bool isNearerThan(Vec2 from, Vec2 to, double distance, const DoorSet& locked = {});

  /// Solids block sight at their own size, without the radius (N10). A line may graze them. A door
  /// does not block the sight of or from a point that is inside it.
  [[nodiscard]] bool hasLineOfSight(Vec2 from, Vec2 to, const DoorSet& shut = {});

  /// What can be seen from a point, for drawing. Each two points make a triangle with `from`. Where nothing
  /// blocks the view, they are `horizon` away.
  [[nodiscard]] std::vector<Vec2> fieldOfView(Vec2 from, double horizon, const DoorSet& shut = {});

  /// The outlines of the floor that cannot be reached from a point, for drawing with the even-odd rule. The
  /// outline of the open ground round the plan is a square far outside it.
  [[nodiscard]] std::vector<std::vector<Vec2>> outOfReach(Vec2 from, const DoorSet& locked = {});

  /// Checks the mesh and every cache with `AGGROSCOPE_ASSERT`. It is slow, and meant for tests.
  void validate() const;

 private:
  struct Parts;
  explicit Planner(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace aggroscope::places
