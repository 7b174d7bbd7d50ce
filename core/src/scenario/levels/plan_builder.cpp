// From an editor's layers to a plan and its sites.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/places/plan.hpp"
#include "layers.hpp"

namespace aggroscope::scenario::levels {
namespace {

using Points = std::vector<Vec2>;

/// Hundredths of a centimetre are plenty, and keep a file readable. Adding 0 turns -0 into 0.
double rounded(double number) { return std::round(number * 100) / 100 + 0; }
Vec2 rounded(Vec2 point) { return {rounded(point.x), rounded(point.y)}; }
Value plain(Vec2 point) { return Value::List{rounded(point.x), rounded(point.y)}; }

/// Empty unless there are two different points.
Value::List lineThrough(Points points) {
  for (Vec2& point : points) point = rounded(point);
  points.erase(std::unique(points.begin(), points.end()), points.end());
  Value::List line;
  if (points.size() < 2) return line;
  for (const Vec2 point : points) line.push_back(plain(point));
  return line;
}

/// A shape's centre, and the vectors from there to the middles of two of its sides. The longer comes first.
struct Box {
  Vec2 centre;
  Vec2 along;
  Vec2 across;
};

Box boxOf(Shape::Kind kind, Points points) {
  if (kind != Shape::Kind::Rectangle) {
    Vec2 least = points.front();
    Vec2 most = least;
    for (const Vec2 point : points) {
      least = {std::min(least.x, point.x), std::min(least.y, point.y)};
      most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }
    points = cornersOf(least, most - least);
  }
  Box box{(points[0] + points[2]) / 2, (points[1] - points[0]) / 2, (points[3] - points[0]) / 2};
  if (length(box.across) > length(box.along)) std::swap(box.along, box.across);
  return box;
}

/// Gives a second `Door` the name `Door2`, as a crowd numbers its members.
class Namer {
 public:
  void reserve(std::string_view name) { wanted_.insert(hashIgnoringCase(name)); }

  std::string take(const std::string& name) {
    const auto [last, isFirst] = numbers_.try_emplace(hashIgnoringCase(name), 1);
    if (isFirst) return name;
    std::string numbered = concat(name, ++last->second);
    while (!wanted_.insert(hashIgnoringCase(numbered)).second) numbered = concat(name, ++last->second);
    return numbered;
  }

 private:
  std::set<std::uint64_t> wanted_;
  std::map<std::uint64_t, int> numbers_;
};

class PlanBuilder {
 public:
  PlanBuilder(const Level& level, const std::vector<bool>& solid, double cell) : cell_(cell) {
    std::vector<const Layer*> layers;
    for (std::size_t i = 0; i < solid.size(); ++i) {
      if (solid[i]) layers.push_back(&level.layers[i]);
    }
    AGGROSCOPE_ASSERT(!layers.empty(), "A plan needs a solid layer.");
    // The finest layer of cells becomes the grid. LDtk lets each layer have a size of its own.
    const Layer& finest =
        **std::min_element(layers.begin(), layers.end(), [](const Layer* a, const Layer* b) {
          return std::pair(a->chunks.empty(), a->tile.x) < std::pair(b->chunks.empty(), b->tile.x);
        });
    tile_ = finest.tile;
    gridOffset_ = finest.offset;
    addCells(layers, level.isInfinite);

    for (const Layer& layer : level.layers) {
      for (const Shape& shape : layer.shapes)
        (isDoor(shape) ? doorNames_ : siteNames_).reserve(nameOf(shape));
    }
    for (std::size_t i = 0; i < solid.size(); ++i) {
      for (const Shape& shape : level.layers[i].shapes) addShape(shape, solid[i]);
    }
  }

  Value::Object finish() && {
    Value::Object plan;
    if (!walls_.empty()) plan.push_back({"walls", std::move(walls_)});
    if (!doors_.empty()) plan.push_back({"doors", std::move(doors_)});
    if (!rows_.empty()) {
      plan.push_back({"grid", Value::Object{{"cell", cell_},
                                            {"origin", plain(origin_)},
                                            {"rows", Value::List(rows_.begin(), rows_.end())}}});
    }
    return {{"plan", std::move(plan)}, {"sites", std::move(sites_)}};
  }

 private:
  static bool isDoor(const Shape& shape) {
    return containsIgnoringCase(shape.name, "door") || containsIgnoringCase(shape.type, "door");
  }

  static const std::string& nameOf(const Shape& shape) {
    return shape.name.empty() ? shape.type : shape.name;
  }

  [[nodiscard]] Vec2 toWorld(Vec2 pixels) const {
    return {pixels.x * cell_ / tile_.x, -pixels.y * cell_ / tile_.y};
  }

  /// Calls `visit(firstCell, count)` for each run of filled cells in a row.
  template <class Visit>
  static void forEachRun(const Layer& layer, Visit visit) {
    for (const Chunk& chunk : layer.chunks) {
      for (std::int64_t row = 0; row < chunk.rows; ++row) {
        const auto first = chunk.filled.begin() + static_cast<std::ptrdiff_t>(row * chunk.columns);
        const auto last = first + static_cast<std::ptrdiff_t>(chunk.columns);
        for (auto start = std::find(first, last, true); start != last;) {
          const auto end = std::find(start, last, false);
          visit(
              Vec2{static_cast<double>(chunk.column + (start - first)), static_cast<double>(chunk.row + row)},
              static_cast<double>(end - start));
          start = std::find(end, last, true);
        }
      }
    }
  }

  /// By how many cells a layer is shifted against the grid, or nothing if its cells are not the grid's.
  [[nodiscard]] std::optional<Vec2> shiftOf(const Layer& layer) const {
    const Vec2 pixels = layer.offset - gridOffset_;
    const Vec2 cells{pixels.x / tile_.x, pixels.y / tile_.y};
    const bool fits = layer.tile == tile_ && cells == Vec2{std::floor(cells.x), std::floor(cells.y)};
    return fits ? std::optional(cells) : std::nullopt;
  }

  void addCells(const std::vector<const Layer*>& layers, bool isInfinite) {
    // The grid is as large as the map, or for an infinite map as large as its solid cells need.
    Points extent;
    const auto include = [&](Vec2 topLeft, Vec2 size) {
      if (extent.empty()) extent = {topLeft, topLeft};
      extent[0] = {std::min(extent[0].x, topLeft.x), std::min(extent[0].y, topLeft.y)};
      extent[1] = {std::max(extent[1].x, topLeft.x + size.x), std::max(extent[1].y, topLeft.y + size.y)};
    };
    for (const Layer* layer : layers) {
      const std::optional<Vec2> shift = shiftOf(*layer);
      if (!shift) continue;
      forEachRun(*layer, [&](Vec2 start, double count) { include(start + *shift, {count, 1}); });
      if (isInfinite || *shift != Vec2{} || layer->chunks.empty() || layer->chunks[0].filled.empty())
        continue;
      include(*shift,
              {static_cast<double>(layer->chunks[0].columns), static_cast<double>(layer->chunks[0].rows)});
    }
    if (!extent.empty()) makeGrid(extent[0], extent[1] - extent[0]);

    for (const Layer* layer : layers) {
      const std::optional<Vec2> shift = shiftOf(*layer);
      forEachRun(*layer, [&](Vec2 start, double count) {
        if (shift) {
          const Vec2 at = start + *shift - extent[0];
          std::fill_n(&rows_[static_cast<std::size_t>(at.y)][static_cast<std::size_t>(at.x)],
                      static_cast<std::size_t>(count), '#');
        } else {
          const Vec2 tile = layer->tile;
          const Vec2 topLeft = layer->offset + Vec2{start.x * tile.x, start.y * tile.y};
          addShape({.kind = Shape::Kind::Rectangle, .points = cornersOf(topLeft, {count * tile.x, tile.y})},
                   true);
        }
      });
    }
  }

  void makeGrid(Vec2 topLeft, Vec2 size) {
    if (size.x * size.y > static_cast<double>(limits::kPlanCells)) {
      throw Error(concat("The solid layers span ", size.x, " by ", size.y, " cells, and the limit is ",
                         limits::kPlanCells, " in all."));
    }
    rows_.assign(static_cast<std::size_t>(size.y), std::string(static_cast<std::size_t>(size.x), '.'));
    origin_ = toWorld(gridOffset_ + Vec2{topLeft.x * tile_.x, topLeft.y * tile_.y});
  }

  [[nodiscard]] bool isSolidCell(Vec2 point) const {
    const double column = (point.x - origin_.x) / cell_;
    const double row = (origin_.y - point.y) / cell_;
    return row >= 0 && row < static_cast<double>(rows_.size()) && column >= 0 &&
           column < static_cast<double>(rows_[0].size()) &&
           rows_[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)] == '#';
  }

  void addShape(const Shape& shape, bool isSolid) {
    if (shape.points.empty()) return;
    Points points;
    for (const Vec2 point : shape.points) points.push_back(toWorld(point));
    const bool isLine = shape.kind == Shape::Kind::Polygon || shape.kind == Shape::Kind::Polyline;
    if (isDoor(shape)) {
      addDoor(shape, points);
    } else if (isSolid && shape.kind != Shape::Kind::Point) {
      addSolid(shape.kind, std::move(points));
    } else if (!isLine && !shape.name.empty()) {
      sites_.emplace_back(Value::Object{{"name", siteNames_.take(shape.name)},
                                        {"position", plain(boxOf(shape.kind, points).centre)}});
    }
  }

  void addWall(Points points, double thickness, bool closed) {
    if (closed && rounded(points.back()) == rounded(points.front())) points.pop_back();
    Value::List line = lineThrough(std::move(points));
    if (line.empty()) return;
    if (walls_.size() == limits::kPlanSegments)
      throw Error(concat("The solid shapes pass the limit of ", limits::kPlanSegments, " segments."));
    walls_.emplace_back(
        Value::Object{{"points", std::move(line)}, {"thickness", rounded(thickness)}, {"closed", closed}});
  }

  /// A rectangle is filled exactly by thick walls (N1). Any other shape is its outline.
  void addSolid(Shape::Kind kind, Points points) {
    const Box box = boxOf(kind, points);
    const double half = length(box.across);
    const bool isFilled = kind == Shape::Kind::Rectangle && half > 0 && 2 * half <= limits::kPlanThickness &&
                          std::abs(dot(box.along, box.across)) < 1e-6 * half * length(box.along);
    if (!isFilled) return addWall(std::move(points), 0, kind != Shape::Kind::Polyline);

    const Vec2 unit = box.along / length(box.along);
    if (length(box.along) - half >= 1) {
      const Vec2 reach = box.along - unit * half;
      return addWall({box.centre - reach, box.centre + reach}, 2 * half, false);
    }
    // A square would be a segment of no length, so it is a ring of half the thickness.
    const Vec2 reach = box.along - unit * (half / 2);
    const Vec2 side = box.across / 2;
    addWall({box.centre - reach - side, box.centre + reach - side, box.centre + reach + side,
             box.centre - reach + side},
            half, true);
  }

  /// A door goes through the middle of its shape, from one solid cell to the other. Where no cells show which
  /// way that is, it takes the longer way, and in a square the diagonal, which shuts both ways.
  void addDoor(const Shape& shape, const Points& points) {
    Box box = boxOf(shape.kind, points);
    if (length(box.along) < 1) {
      const Vec2 inCells = (box.centre - origin_) / cell_;
      box = {origin_ + Vec2{std::floor(inCells.x) + 0.5, std::ceil(inCells.y) - 0.5} * cell_,
             {cell_ / 2, 0},
             {0, cell_ / 2}};
    }
    const auto joinsCells = [&](Vec2 way) {
      if (length(way) < 1) return false;
      const Vec2 beyond = way + way / length(way) * (cell_ / 4);
      return isSolidCell(box.centre - beyond) && isSolidCell(box.centre + beyond);
    };
    Vec2 reach = box.along;
    if (!joinsCells(box.along)) {
      if (length(box.along) - length(box.across) < 1) reach = box.along + box.across;
      if (joinsCells(box.across)) reach = box.across;
    }
    Value::List line = shape.kind == Shape::Kind::Polyline ? lineThrough(points) : Value::List();
    if (line.empty()) line = lineThrough({box.centre - reach, box.centre + reach});
    doors_.emplace_back(Value::Object{{"name", doorNames_.take(nameOf(shape))}, {"points", std::move(line)}});
  }

  double cell_;
  Vec2 tile_;        // The pixels that one cell stands for.
  Vec2 gridOffset_;  // In pixels.
  Vec2 origin_;
  std::vector<std::string> rows_;
  Value::List walls_;
  Value::List doors_;
  Value::List sites_;
  Namer doorNames_;
  Namer siteNames_;
};

}  // namespace

Value::Object buildPlan(const Level& level, const std::vector<bool>& solid, double cell) {
  return PlanBuilder(level, solid, cell).finish();
}

}  // namespace aggroscope::scenario::levels
