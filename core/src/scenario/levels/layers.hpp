#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/math.hpp"
#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/level.hpp"

// What the readers of level files have in common. Positions are an editor's pixels, with y going down.
namespace aggroscope::scenario::levels {

inline constexpr std::size_t kMaxShapePoints = 1'000'000;

/// Leaves room within `limits::kNameBytes` for the number that tells two of one name apart.
inline constexpr std::size_t kMaxNameBytes = 240;

/// A rectangle of a layer's cells. An infinite map has many to a layer.
struct Chunk {
  std::int64_t column = 0;
  std::int64_t row = 0;
  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::vector<bool> filled = {};  ///< Row by row.
};

struct Shape {
  enum class Kind { Point, Rectangle, Round, Polygon, Polyline };
  Kind kind = Kind::Point;
  std::string name = {};
  std::string type = {};  ///< Its class in Tiled, or its entity's identifier in LDtk.
  std::vector<Vec2> points = {};
};

struct Layer {
  enum class Kind { Tiles, IntGrid, Auto, Objects };
  Kind kind = Kind::Tiles;
  std::vector<std::string> path = {};  ///< The names of its groups, and then its own.
  Vec2 tile = {};                      ///< The size of one cell.
  Vec2 offset = {};                    ///< Of its cells. Its shapes have it added already.
  std::vector<Chunk> chunks = {};
  std::vector<Shape> shapes = {};
};

struct Level {
  bool isInfinite = false;
  std::vector<Layer> layers = {};
};

/// Counts what a level holds before it is unpacked, and throws `Error` past a limit.
class Budget {
 public:
  /// An empty chunk of the size that an object's members of these names give.
  Chunk makeChunk(const Value& object, std::string_view widthKey, std::string_view heightKey);
  void countShape(const Shape& shape);
  void countLayer();
  void countOtherFile(std::size_t bytes);

 private:
  std::int64_t cells_ = 0;
  std::size_t points_ = 0;
  std::size_t layers_ = 0;
  std::size_t otherBytes_ = 0;
};

// An object's members. One that is missing or null gives the fallback, and one of another type throws
// `Error`.
double numberIn(const Value& object, std::string_view key, std::optional<double> fallback = std::nullopt);
std::int64_t integerIn(const Value& object, std::string_view key,
                       std::optional<double> fallback = std::nullopt);
std::string_view textIn(const Value& object, std::string_view key);
const Value::List& listIn(const Value& object, std::string_view key);

/// The size of a cell, which must be above 0.
Vec2 tileIn(const Value& object, std::string_view widthKey, std::string_view heightKey);

/// Fills a chunk from a list with a number for each cell, where 0 is an empty one.
void fillFromList(Chunk& chunk, const Value::List& cells);
void requireCellCount(const Chunk& chunk, std::size_t found);

std::vector<Vec2> cornersOf(Vec2 topLeft, Vec2 size);

/// Parses JSON, or Tiled's XML into the form of Tiled's JSON.
Reading<Value> parseDocument(std::string_view bytes, std::string_view file);
Reading<Value> parseTiledXml(std::string_view text, std::string_view file);

/// A file that the level refers to, parsed, or nothing if it was not given. Throws `Error` if it is damaged.
std::optional<Value> readOtherFile(const std::string& path, const LevelOptions& options, Budget& budget);

// Each of these throws `Error` for what it cannot read.
Level readTiled(const Value& map, const LevelOptions& options, Problems& warnings);
Level readLdtk(const Value& project, const LevelOptions& options, LevelReading& reading);
std::vector<std::string> readTextMap(std::string_view text);

/// The `plan` and `sites` of a scenario. `solid` has a flag for each layer.
Value::Object buildPlan(const Level& level, const std::vector<bool>& solid, double cell);

bool containsIgnoringCase(std::string_view text, std::string_view word);

/// `"A", "B" and "C"`, cut short if there are many.
std::string listNames(const std::vector<std::string>& names);

}  // namespace aggroscope::scenario::levels
