#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "layers.hpp"

namespace aggroscope::scenario::levels {

/// The four bits above these say how a tile is flipped.
inline constexpr std::uint32_t kTileIdBits = 0x0FFF'FFFF;

/// A tile's number in the map, without the bits that flip it. Throws `Error` if it cannot be one.
std::uint32_t tileIdOf(double written);

/// Reads a Tiled map's objects. An object may take its name, class and shape from a template, and its class,
/// size and alignment from a tileset. Both may lie in other files.
class ObjectReader {
 public:
  ObjectReader(const Value& map, const LevelOptions& options, Budget& budget, Problems& warnings);

  /// Gives nothing for a text.
  std::optional<Shape> read(const Value& written);

 private:
  struct Tileset {
    Value written;
    std::map<std::int64_t, const Value*> tiles = {};
  };
  struct Tile {
    std::string_view type = {};
    Vec2 size = {};
    Vec2 anchor = {0, 1};  ///< Where the object's position lies in it, as a share of its size.
  };

  const Value& templateAt(const std::string& path);
  const Tileset& tilesetOf(const Value& reference, const std::string& folder);
  Tile tileOf(const Value& reference, const std::string& folder, std::uint32_t id);

  const LevelOptions& options_;
  Budget& budget_;
  Problems& warnings_;
  std::map<std::int64_t, const Value*> references_;  // The map's tilesets, by their first tile.
  std::map<std::string, Value> templates_;
  std::map<std::string, Tileset> tilesets_;  // By path, or by first tile for those in the map's own file.
};

}  // namespace aggroscope::scenario::levels
