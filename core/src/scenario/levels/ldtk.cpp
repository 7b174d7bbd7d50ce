// One level of an LDtk project.
#include <algorithm>
#include <cmath>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "layers.hpp"

namespace aggroscope::scenario::levels {
namespace {

Vec2 pairIn(const Value& object, std::string_view key) {
  const Value::List& pair = listIn(object, key);
  if (pair.empty()) return {};
  const Value named = Value::Object{{"x", pair.front()}, {"y", pair.back()}};
  return {numberIn(named, "x"), numberIn(named, "y")};
}

Shape readEntity(const Value& entity, Vec2 offset) {
  const std::string type = shorten(textIn(entity, "__identifier"), kMaxNameBytes);
  Shape shape{.name = type, .type = type};
  for (const Value& field : listIn(entity, "fieldInstances")) {
    const Value* value = field.find("__value");
    const bool isName = equalsIgnoringCase(textIn(field, "__identifier"), "name") && value != nullptr &&
                        value->as<std::string>() != nullptr && !trim(*value->as<std::string>()).empty();
    if (isName) shape.name = shorten(trim(*value->as<std::string>()), kMaxNameBytes);
  }
  const Vec2 position = offset + pairIn(entity, "px");
  const Vec2 size{numberIn(entity, "width", 0), numberIn(entity, "height", 0)};
  const Vec2 pivot = pairIn(entity, "__pivot");
  if (size != Vec2{}) shape.kind = Shape::Kind::Rectangle;
  shape.points = size == Vec2{} ? std::vector{position}
                                : cornersOf(position - Vec2{pivot.x * size.x, pivot.y * size.y}, size);
  return shape;
}

void fillCell(Chunk& chunk, double column, double row) {
  if (column < 0 || row < 0 || column >= static_cast<double>(chunk.columns) ||
      row >= static_cast<double>(chunk.rows))
    return;
  chunk.filled[static_cast<std::size_t>(row) * static_cast<std::size_t>(chunk.columns) +
               static_cast<std::size_t>(column)] = true;
}

void readIntGrid(const Value& written, Chunk& chunk) {
  if (written.find("intGridCsv") != nullptr) return fillFromList(chunk, listIn(written, "intGridCsv"));
  // Before LDtk 0.8, a layer listed only the cells that had a value.
  for (const Value& cell : listIn(written, "intGrid")) {
    const auto index = static_cast<std::size_t>(integerIn(cell, "coordId"));
    if (index < chunk.filled.size()) chunk.filled[index] = true;
  }
}

void readLayer(const Value& written, Layer& layer, Budget& budget) {
  budget.countLayer();
  layer.tile = tileIn(written, "__gridSize", "__gridSize");
  layer.offset = {numberIn(written, "__pxTotalOffsetX", 0), numberIn(written, "__pxTotalOffsetY", 0)};
  const std::string_view type = textIn(written, "__type");
  if (type == "Entities") {
    layer.kind = Layer::Kind::Objects;
    for (const Value& entity : listIn(written, "entityInstances")) {
      layer.shapes.push_back(readEntity(entity, layer.offset));
      budget.countShape(layer.shapes.back());
    }
    return;
  }
  Chunk& chunk = layer.chunks.emplace_back(budget.makeChunk(written, "__cWid", "__cHei"));
  if (type == "IntGrid") {
    layer.kind = Layer::Kind::IntGrid;
    return readIntGrid(written, chunk);
  }
  layer.kind = type == "AutoLayer" ? Layer::Kind::Auto : Layer::Kind::Tiles;
  for (const Value& tile : listIn(written, type == "AutoLayer" ? "autoLayerTiles" : "gridTiles")) {
    const Vec2 cell = pairIn(tile, "px") / layer.tile.x;
    fillCell(chunk, std::round(cell.x), std::round(cell.y));
  }
}

/// A project lists its levels itself, or in several worlds. A `.ldtkl` file is one level.
std::vector<const Value*> levelsOf(const Value& project) {
  if (project.find("layerInstances") != nullptr) return {&project};
  std::vector<const Value*> levels;
  for (const Value& level : listIn(project, "levels")) levels.push_back(&level);
  for (const Value& world : listIn(project, "worlds")) {
    for (const Value& level : listIn(world, "levels")) levels.push_back(&level);
  }
  if (levels.empty()) throw Error("This project has no levels.");
  return levels;
}

std::size_t indexOfLevel(const std::vector<std::string>& names, std::string_view wanted) {
  if (wanted.empty()) return 0;
  const auto found = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
    return equalsIgnoringCase(name, trim(wanted));
  });
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw Error(concat("There is no level ", quote(wanted), ". The levels are ", listNames(names), "."));
}

}  // namespace

Level readLdtk(const Value& project, const LevelOptions& options, LevelReading& reading) {
  const std::vector<const Value*> levels = levelsOf(project);
  for (const Value* level : levels)
    reading.levels.push_back(shorten(textIn(*level, "identifier"), limits::kNameBytes));
  const std::size_t index = indexOfLevel(reading.levels, options.level);
  reading.level = reading.levels[index];
  Level level;

  Budget budget;
  const Value* written = levels[index];
  std::optional<Value> other;
  if (const std::string path(textIn(*written, "externalRelPath")); !path.empty() && written != &project) {
    other = readOtherFile(path, options, budget);
    if (!other) {
      throw Error(concat("The level ", quote(reading.level), " lies in another file, ", quote(path),
                         ", which was not found. Give that file too, or open it by itself."));
    }
    written = &*other;
  }
  for (const Value& instance : listIn(*written, "layerInstances")) {
    Layer& layer = level.layers.emplace_back();
    layer.path = {shorten(textIn(instance, "__identifier"), limits::kNameBytes)};
    try {
      readLayer(instance, layer, budget);
    } catch (const Error& error) {
      throw Error(concat("The layer ", quote(layer.path.back()), ": ", error.what()));
    }
  }
  return level;
}

}  // namespace aggroscope::scenario::levels
