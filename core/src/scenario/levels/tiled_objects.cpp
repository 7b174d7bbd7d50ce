#include "tiled_objects.hpp"

#include <algorithm>
#include <limits>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/motion/steering.hpp"

namespace aggroscope::scenario::levels {
namespace {

constexpr std::size_t kMaxOtherFiles = 1000;

/// An object's members, and under them its template's.
struct Templated {
  const Value& own;
  const Value& shared;

  [[nodiscard]] const Value& holder(std::string_view key) const { return own.find(key) ? own : shared; }
  [[nodiscard]] double number(std::string_view key) const { return numberIn(holder(key), key, 0); }
  [[nodiscard]] std::string_view text(std::string_view key) const { return textIn(holder(key), key); }
  [[nodiscard]] bool has(std::string_view key) const {
    const Value* member = holder(key).find(key);
    return member != nullptr && *member != false;
  }
};

/// Tiled 1.9 alone wrote `class` for `type`.
std::string_view classOf(const Value& object) {
  return textIn(object, object.find("class") != nullptr ? "class" : "type");
}

Vec2 anchorOf(std::string_view alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto share = [&](std::string_view start, std::string_view end) {
    if (containsIgnoringCase(alignment, start)) return 0.0;
    return containsIgnoringCase(alignment, end) ? 1.0 : 0.5;
  };
  return {share("left", "right"), share("top", "bottom")};
}

/// Four quarter arcs of these radii, in the corners of a rectangle of that size.
std::vector<Vec2> roundOutline(Vec2 size, Vec2 radii) {
  constexpr int kSegmentsPerQuarter = 4;
  const std::vector<Vec2> centres = cornersOf(radii, size - radii * 2);
  std::vector<Vec2> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    for (int i = 0; i <= kSegmentsPerQuarter; ++i) {
      const Vec2 way = motion::directionOf(90.0 * (quarter - 2) + 90.0 * i / kSegmentsPerQuarter);
      points.push_back(centres[static_cast<std::size_t>(quarter)] + Vec2{way.x * radii.x, way.y * radii.y});
    }
  }
  return points;
}

/// The shape before it is turned, with the object's position at 0.
Shape outlineOf(const Templated& object, Vec2 size, Vec2 anchor) {
  for (const std::string_view key : {"polygon", "polyline"}) {
    if (!object.has(key)) continue;
    Shape shape{key == "polygon" ? Shape::Kind::Polygon : Shape::Kind::Polyline};
    for (const Value& point : listIn(object.holder(key), key))
      shape.points.push_back({numberIn(point, "x"), numberIn(point, "y")});
    return shape;
  }
  if (object.has("point") || size == Vec2{}) return {.points = {{}}};
  if (object.has("ellipse")) return {.kind = Shape::Kind::Round, .points = roundOutline(size, size / 2)};
  if (object.has("capsule")) {
    const double radius = std::min(size.x, size.y) / 2;
    return {.kind = Shape::Kind::Round, .points = roundOutline(size, {radius, radius})};
  }
  return {.kind = Shape::Kind::Rectangle,
          .points = cornersOf({-anchor.x * size.x, -anchor.y * size.y}, size)};
}

}  // namespace

std::uint32_t tileIdOf(double written) {
  // Some exporters write a flipped tile as a negative number.
  if (written < std::numeric_limits<std::int32_t>::min() ||
      written > std::numeric_limits<std::uint32_t>::max())
    throw Error(concat("The tile number ", written, " does not fit in 32 bits."));
  return static_cast<std::uint32_t>(static_cast<std::int64_t>(written)) & kTileIdBits;
}

ObjectReader::ObjectReader(const Value& map, const LevelOptions& options, Budget& budget, Problems& warnings)
    : options_(options), budget_(budget), warnings_(warnings) {
  for (const Value& tileset : listIn(map, "tilesets"))
    references_[integerIn(tileset, "firstgid", 1)] = &tileset;
}

const Value& ObjectReader::templateAt(const std::string& path) {
  if (const auto known = templates_.find(path); known != templates_.end()) return known->second;
  if (templates_.size() == kMaxOtherFiles)
    throw Error(concat("The objects pass the limit of ", kMaxOtherFiles, " templates."));
  std::optional<Value> read = readOtherFile(path, options_, budget_);
  if (!read) {
    throw Error(
        concat("An object's template lies in another file, ", quote(path),
               ", which was not found. Give that file too, or export the map with Detach Templates."));
  }
  if (read->find("object") == nullptr) throw Error(concat("The template ", quote(path), " holds no object."));
  return templates_[path] = std::move(*read);
}

const ObjectReader::Tileset& ObjectReader::tilesetOf(const Value& reference, const std::string& folder) {
  const std::string_view source = textIn(reference, "source");
  const std::string key =
      source.empty() ? concat('#', integerIn(reference, "firstgid", 1)) : concat(folder, source);
  const auto [entry, isNew] = tilesets_.try_emplace(key);
  Tileset& tileset = entry->second;
  if (!isNew) return tileset;
  if (tilesets_.size() > kMaxOtherFiles)
    throw Error(concat("The objects pass the limit of ", kMaxOtherFiles, " tilesets."));

  if (std::optional<Value> read = source.empty() ? reference : readOtherFile(key, options_, budget_)) {
    tileset.written = std::move(*read);
  } else {
    warnings_.push_back({concat("The tileset ", quote(key),
                                " was not found. Objects that show its tiles get no class from it, and are "
                                "taken to be aligned at their bottom left."),
                         {},
                         "missing-tileset"});
  }
  // Before Tiled 1.2, its JSON had an object here, which held no classes.
  if (const Value* tiles = tileset.written.find("tiles"); tiles != nullptr && tiles->as<Value::List>()) {
    for (const Value& tile : *tiles->as<Value::List>()) tileset.tiles[integerIn(tile, "id")] = &tile;
  }
  return tileset;
}

ObjectReader::Tile ObjectReader::tileOf(const Value& reference, const std::string& folder, std::uint32_t id) {
  const Tileset& tileset = tilesetOf(reference, folder);
  Tile tile{.size = {numberIn(tileset.written, "tilewidth", 0), numberIn(tileset.written, "tileheight", 0)},
            .anchor = anchorOf(textIn(tileset.written, "objectalignment"))};
  const auto own = tileset.tiles.find(id - integerIn(reference, "firstgid", 1));
  if (own == tileset.tiles.end()) return tile;
  tile.type = classOf(*own->second);
  tile.size = {numberIn(*own->second, "imagewidth", tile.size.x),
               numberIn(*own->second, "imageheight", tile.size.y)};
  return tile;
}

std::optional<Shape> ObjectReader::read(const Value& written) {
  const std::string path(textIn(written, "template"));
  const Value& file = path.empty() ? written : templateAt(path);
  const Templated object{written, path.empty() ? written : *file.find("object")};
  if (object.has("text")) return std::nullopt;

  Tile tile{.anchor = {0, 0}};
  if (const Value* gid = object.holder("gid").find("gid")) {
    const std::uint32_t id = tileIdOf(gid->number().value_or(0));
    const auto after = references_.upper_bound(id);
    tile = {};
    if (written.find("gid") == nullptr && file.find("tileset") != nullptr) {
      tile = tileOf(*file.find("tileset"), path.substr(0, path.rfind('/') + 1), id);
    } else if (after != references_.begin()) {
      tile = tileOf(*std::prev(after)->second, {}, id);
    }
  }

  const Vec2 size{object.number("width"), object.number("height")};
  Shape shape = outlineOf(object, size == Vec2{} ? tile.size : size, tile.anchor);
  shape.name = shorten(trim(object.text("name")), kMaxNameBytes);
  for (const std::string_view type : {tile.type, classOf(object.shared), classOf(written)}) {
    if (!type.empty()) shape.type = shorten(trim(type), kMaxNameBytes);
  }
  const Vec2 position{numberIn(written, "x", 0), numberIn(written, "y", 0)};
  const Vec2 turn = motion::directionOf(object.number("rotation"));
  for (Vec2& point : shape.points) point = position + turn * point.x + Vec2{-turn.y, turn.x} * point.y;
  return shape;
}

}  // namespace aggroscope::scenario::levels
