#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/math.hpp"

namespace aggroscope::limits {

inline constexpr std::size_t kPlanSegments = 50'000;  ///< Of walls and doors together.
inline constexpr std::size_t kPlanDoors = 4096;
inline constexpr std::size_t kPlanCells = std::size_t{1024} * 1024;
inline constexpr std::size_t kPlanCorners = 1'000'000;  ///< Corners of solids, and crossings of their sides.
inline constexpr double kPlanCoordinate = 1e7;
inline constexpr double kPlanThickness = 1e4;  ///< Also the limit on the radius and on a cell's size.

}  // namespace aggroscope::limits

/// Walls and doors, and the paths and lines of sight among them. Distances are in centimetres.
namespace aggroscope::places {

/// Each segment is a rectangle that reaches `thickness / 2` beyond the segment on all four sides (N1).
struct Wall {
  std::vector<Vec2> points;  ///< At least two that differ. Walls may cross and overlap.
  double thickness = 10;     ///< An inner wall is about 10, and an outer one 30.
  bool closed = false;       ///< Adds a segment from the last point back to the first.
  bool blocksSight = true;   ///< False makes a fence or a window.
};

enum class DoorState : std::uint8_t {
  Open,
  Closed,  ///< Blocks sight, but nobody's way.
  Locked,  ///< Blocks sight, and the way of all whom the door does not allow.
};

/// A wall that can open. It cuts no hole, so leave a gap for it: about 90, and more than twice the radius.
struct Door {
  std::string name;  ///< No two doors share one. Letter case does not matter.
  std::vector<Vec2> points;
  double thickness = 10;
  DoorState state = DoorState::Open;  ///< At the start. The planner leaves door states to its caller.
  std::vector<std::string> allow;     ///< Who may pass while it is locked. `*` stands for any text.

  /// Whether a walker of this name has a key. Case does not matter.
  [[nodiscard]] bool allows(std::string_view walker) const;
};

/// A map written as text, with its first row on top and `origin` at its top left corner (N2).
struct Grid {
  double cell = 100;  ///< A corridor of one cell can be walked if this is more than twice the radius.
  Vec2 origin;
  std::vector<std::string> rows;  ///< `#`, `@`, `O`, `T` and `W` are solid. Any other character is floor.

  /// The rows, with each that holds line breaks split into its lines. They point into `rows`.
  [[nodiscard]] std::vector<std::string_view> lines() const;
};

/// One storey. Everything that is not a solid is floor, outside the walls too.
struct Plan {
  double radius = 30;  ///< How far walkers keep from every solid: half a body's width (N3).
  std::vector<Wall> walls;
  std::vector<Door> doors;
  std::optional<Grid> grid;
};

/// Some of a plan's doors, by their indexes in `Plan::doors`.
class DoorSet {
 public:
  void add(std::size_t door) {
    if (door / 64 >= words_.size()) words_.resize(door / 64 + 1);
    words_[door / 64] |= std::uint64_t{1} << (door % 64);
  }
  void remove(std::size_t door) {
    if (has(door)) words_[door / 64] &= ~(std::uint64_t{1} << (door % 64));
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
  }
  [[nodiscard]] bool has(std::size_t door) const {
    return door / 64 < words_.size() && ((words_[door / 64] >> (door % 64)) & 1U) != 0;
  }
  [[nodiscard]] bool empty() const { return words_.empty(); }

  /// The doors that are in just one of the two sets, in ascending order.
  [[nodiscard]] std::vector<std::size_t> differenceFrom(const DoorSet& other) const;

  friend bool operator==(const DoorSet&, const DoorSet&) = default;

 private:
  std::vector<std::uint64_t> words_;
};

/// Each of these says what is wrong, in a sentence for the user, or returns an empty text if nothing is.
std::string problemWith(const Wall& wall);
std::string problemWith(const Door& door);
std::string problemWith(const Grid& grid);
std::string problemWith(const Plan& plan);

/// For each character of a row of a grid, whether it is a solid cell.
std::vector<bool> solidCells(std::string_view row);

}  // namespace aggroscope::places
