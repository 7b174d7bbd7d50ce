// A Tiled map's layers, in the form of its JSON.
#include <algorithm>

#include "../packing.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "layers.hpp"
#include "tiled_objects.hpp"

namespace aggroscope::scenario::levels {
namespace {

void fillFromCsv(Chunk& chunk, std::string_view text) {
  text = trim(text);
  const auto commas = static_cast<std::size_t>(std::count(text.begin(), text.end(), ','));
  requireCellCount(chunk, text.empty() ? 0 : commas + 1);
  for (auto&& cell : chunk.filled) {
    const std::string_view word = text.substr(0, text.find(','));
    const std::optional<double> id = word == "0" ? 0 : parseNumber(trim(word));
    if (!id) throw Error(concat("Expected a number for each tile, but found ", quote(trim(word)), "."));
    cell = tileIdOf(*id) != 0;
    text.remove_prefix(std::min(word.size() + 1, text.size()));
  }
}

void fillFromBase64(Chunk& chunk, std::string text, std::string_view compression) {
  if (!compression.empty() && compression != "zlib" && compression != "gzip") {
    throw Error(concat("It is compressed with ", quote(compression),
                       ", which cannot be read. In Tiled's Map Properties, set Tile Layer Format to CSV."));
  }
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n' || letter == '\t'; });
  const Unpacked unpacked = unpack(text, chunk.filled.size() * 4,
                                   compression.empty() ? Wrapping::Uncompressed : Wrapping::ZlibOrGzip);
  if (unpacked.status == Unpacked::Status::TooLarge)
    throw Error(concat("Its data holds more than its ", chunk.columns, " by ", chunk.rows, " cells."));
  if (unpacked.status != Unpacked::Status::Whole) throw Error("Its data was cut short or is damaged.");
  requireCellCount(chunk, unpacked.text.size() / 4);
  for (std::size_t i = 0; i < chunk.filled.size(); ++i) {
    std::uint32_t id = 0;
    for (std::size_t byte = 4; byte-- > 0;)
      id = id << 8U | static_cast<unsigned char>(unpacked.text[4 * i + byte]);
    chunk.filled[i] = (id & kTileIdBits) != 0;
  }
}

class MapReader {
 public:
  MapReader(const Value& map, const LevelOptions& options, Problems& warnings)
      : tile_(tileIn(map, "tilewidth", "tileheight")), objects_(map, options, budget_, warnings) {}

  /// Adds the layers of a map or a group.
  void readGroup(const Value& group, const Layer& parent, Level& level) {
    for (const Value& written : listIn(group, "layers")) {
      Layer layer{.path = parent.path, .tile = tile_};
      layer.path.push_back(shorten(textIn(written, "name"), limits::kNameBytes));
      layer.offset = parent.offset + Vec2{numberIn(written, "offsetx", 0), numberIn(written, "offsety", 0)};
      const std::string_view type = textIn(written, "type");
      if (type == "group") readGroup(written, layer, level);
      if (type != "tilelayer" && type != "objectgroup") continue;
      try {
        budget_.countLayer();
        if (type == "tilelayer") readTiles(written, layer);
        if (type == "objectgroup") readObjects(written, layer);
      } catch (const Error& error) {
        throw Error(concat("The layer ", quote(layer.path.back()), ": ", error.what()));
      }
      level.layers.push_back(std::move(layer));
    }
  }

 private:
  void readTiles(const Value& written, Layer& layer) {
    const Value* data = written.find("data");
    const bool isEmpty =
        data == nullptr || (data->as<std::string>() && trim(*data->as<std::string>()).empty());
    if (!isEmpty) layer.chunks.push_back(readChunk(written, written));
    for (const Value& chunk : listIn(written, "chunks")) layer.chunks.push_back(readChunk(chunk, written));
  }

  Chunk readChunk(const Value& written, const Value& layer) {
    Chunk chunk = budget_.makeChunk(written, "width", "height");
    chunk.column = integerIn(written, "x", 0);
    chunk.row = integerIn(written, "y", 0);
    const Value* data = written.find("data");
    if (data == nullptr || data->as<std::string>() == nullptr) {
      fillFromList(chunk, listIn(written, "data"));
    } else if (textIn(layer, "encoding") == "base64") {
      fillFromBase64(chunk, *data->as<std::string>(), textIn(layer, "compression"));
    } else {
      fillFromCsv(chunk, *data->as<std::string>());
    }
    return chunk;
  }

  void readObjects(const Value& written, Layer& layer) {
    layer.kind = Layer::Kind::Objects;
    for (const Value& object : listIn(written, "objects")) {
      std::optional<Shape> shape = objects_.read(object);
      if (!shape) continue;
      budget_.countShape(*shape);
      for (Vec2& point : shape->points) point = point + layer.offset;
      layer.shapes.push_back(std::move(*shape));
    }
  }

  Vec2 tile_;
  Budget budget_;
  ObjectReader objects_;
};

}  // namespace

Level readTiled(const Value& map, const LevelOptions& options, Problems& warnings) {
  const std::string_view orientation = textIn(map, "orientation");
  if (orientation != "orthogonal") {
    throw Error(concat("This map is ",
                       orientation == "staggered" ? "isometric (staggered)" : shorten(orientation, 40),
                       ", and a plan is a flat grid of squares. Only orthogonal maps can be read."));
  }
  const Value* infinite = map.find("infinite");
  Level level{.isInfinite = infinite != nullptr && (*infinite == true || *infinite == 1)};
  MapReader(map, options, warnings).readGroup(map, {}, level);
  return level;
}

}  // namespace aggroscope::scenario::levels
