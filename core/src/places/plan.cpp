#include "aggroscope/places/plan.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::places {
namespace {

bool isOnPlan(Vec2 point) {
  return std::abs(point.x) <= limits::kPlanCoordinate && std::abs(point.y) <= limits::kPlanCoordinate;
}

std::string offPlan(std::string_view what) {
  return concat(what, " must lie within ", static_cast<std::int64_t>(limits::kPlanCoordinate),
                " cm of the origin.");
}

std::string problemWithSize(std::string_view what, double size, double least) {
  if (size >= least && size <= limits::kPlanThickness) return {};
  return concat(what, " must be from ", least, " to ", limits::kPlanThickness, " cm.");
}

std::string problemWithLine(std::string_view what, const std::vector<Vec2>& points, double thickness) {
  if (!std::all_of(points.begin(), points.end(), isOnPlan)) return offPlan(what);
  if (std::all_of(points.begin(), points.end(), [&](Vec2 point) { return point == points.front(); }))
    return concat(what, " needs at least two different points.");
  return problemWithSize(concat(what, "'s thickness"), thickness, 0);
}

std::string tooMany(std::string_view what, std::size_t count, std::size_t limit) {
  return concat("The plan has ", count, " ", what, ", and the limit is ", limit, ".");
}

}  // namespace

bool Door::allows(std::string_view walker) const {
  return std::any_of(allow.begin(), allow.end(),
                     [&](const std::string& pattern) { return matchesWildcard(pattern, walker); });
}

std::vector<std::size_t> DoorSet::differenceFrom(const DoorSet& other) const {
  std::vector<std::size_t> doors;
  for (std::size_t i = 0; i < std::max(words_.size(), other.words_.size()); ++i) {
    std::uint64_t bits =
        (i < words_.size() ? words_[i] : 0) ^ (i < other.words_.size() ? other.words_[i] : 0);
    for (; bits != 0; bits &= bits - 1)
      doors.push_back(64 * i + static_cast<std::size_t>(std::countr_zero(bits)));
  }
  return doors;
}

std::vector<std::string_view> Grid::lines() const {
  std::vector<std::string_view> all;
  for (const std::string_view row : rows) {
    if (row.empty()) all.push_back(row);
    for (std::size_t start = 0; (start = row.find_first_not_of("\r\n", start)) != std::string_view::npos;) {
      all.push_back(row.substr(start, row.find_first_of("\r\n", start) - start));
      start += all.back().size();
    }
  }
  return all;
}

std::vector<bool> solidCells(std::string_view row) {
  std::vector<bool> cells;
  for (const char byte : row) {
    const bool continuesCharacter = (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U;
    if (!continuesCharacter) cells.push_back(std::string_view("#@OTW").find(byte) != std::string_view::npos);
  }
  return cells;
}

std::string problemWith(const Wall& wall) { return problemWithLine("A wall", wall.points, wall.thickness); }

std::string problemWith(const Door& door) {
  if (door.name.empty()) return "A door needs a name.";
  return problemWithLine("A door", door.points, door.thickness);
}

std::string problemWith(const Grid& grid) {
  if (auto problem = problemWithSize("A grid's cell", grid.cell, 1); !problem.empty()) return problem;
  const std::vector<std::string_view> rows = grid.lines();
  const std::size_t columns = rows.empty() ? 0 : solidCells(rows.front()).size();
  if (columns > 0 && rows.size() > limits::kPlanCells / columns) {
    return concat("The grid has ", columns, " by ", rows.size(), " cells, and the limit is ",
                  limits::kPlanCells, " in all.");
  }
  for (std::size_t row = 1; row < rows.size(); ++row) {
    if (const std::size_t count = solidCells(rows[row]).size(); count != columns) {
      return concat("The rows of a grid must be equally long, but row 1 has ",
                    counted(static_cast<std::int64_t>(columns), "character"), " and row ", row + 1, " has ",
                    count, ".");
    }
  }
  const Vec2 size{static_cast<double>(columns), -static_cast<double>(rows.size())};
  return isOnPlan(grid.origin) && isOnPlan(grid.origin + size * grid.cell) ? "" : offPlan("A grid");
}

std::string problemWith(const Plan& plan) {
  if (auto problem = problemWithSize("The radius", plan.radius, 0); !problem.empty()) return problem;
  if (plan.doors.size() > limits::kPlanDoors) return tooMany("doors", plan.doors.size(), limits::kPlanDoors);
  std::size_t segments = 0;
  for (std::size_t index = 0; index < plan.walls.size(); ++index) {
    const Wall& wall = plan.walls[index];
    if (auto problem = problemWith(wall); !problem.empty()) return concat("walls[", index, "]: ", problem);
    segments += wall.points.size() - (wall.closed ? 0 : 1);
  }
  HashIndex names;
  for (std::size_t index = 0; index < plan.doors.size(); ++index) {
    const Door& door = plan.doors[index];
    if (auto problem = problemWith(door); !problem.empty()) return concat("doors[", index, "]: ", problem);
    const auto isNamesake = [&](std::uint32_t other) {
      return equalsIgnoringCase(plan.doors[other].name, door.name);
    };
    if (names.find(hashIgnoringCase(door.name), isNamesake) != kNoIndex)
      return concat("Two doors are named ", quote(door.name), ".");
    names.insert(hashIgnoringCase(door.name), static_cast<std::uint32_t>(index));
    segments += door.points.size() - 1;
  }
  if (segments > limits::kPlanSegments) return tooMany("segments", segments, limits::kPlanSegments);
  return plan.grid ? problemWith(*plan.grid) : "";
}

}  // namespace aggroscope::places
