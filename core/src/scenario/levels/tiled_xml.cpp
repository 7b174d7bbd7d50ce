// Tiled's two formats hold the same things, so its XML is turned into the form of its JSON and read as that.
#include <algorithm>
#include <iterator>

#define PUGIXML_HEADER_ONLY
#define PUGIXML_NO_STL
#define PUGIXML_NO_XPATH
#define pugi aggroscope_pugi  // NOLINT(readability-identifier-naming): a game may link its own pugixml
#include <pugixml.hpp>

#include "../text_cursor.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "layers.hpp"

namespace aggroscope::scenario::levels {
namespace {

/// The parser takes memory for each tag and attribute before we see any of them.
constexpr std::ptrdiff_t kMaxTagsAndAttributes = 3'000'000;

/// The list that each kind of child element goes into. Any other element is of no use to a plan.
constexpr std::pair<std::string_view, std::string_view> kLists[] = {
    {"layer", "layers"},   {"objectgroup", "layers"}, {"group", "layers"},
    {"object", "objects"}, {"tileset", "tilesets"},   {"tile", "tiles"}};

void set(Value& object, std::string_view key, Value value) {
  if (object.find(key) == nullptr)
    object.as<Value::Object>()->push_back({std::string(key), std::move(value)});
}

void addTo(Value& object, std::string_view key, Value item) {
  set(object, key, Value::List());
  if (auto* list = object.find(key)->as<Value::List>()) list->push_back(std::move(item));
}

/// `0,0 16,0 16,8` as a list of `{x, y}`. What is no number stays text, for the reader to refuse.
Value pointsOf(std::string_view text) {
  const auto numberOrText = [](std::string_view word) {
    const std::optional<double> number = parseNumber(word);
    return number ? Value(*number) : Value(word);
  };
  Value::List points;
  for (text = trim(text); !text.empty();) {
    if (points.size() == kMaxShapePoints) throw Error("A polygon has too many corners.");
    const std::string_view pair = text.substr(0, text.find(' '));
    const std::size_t comma = std::min(pair.find(','), pair.size() - 1);
    points.emplace_back(Value::Object{{"x", numberOrText(pair.substr(0, comma))},
                                      {"y", numberOrText(pair.substr(comma + 1))}});
    text = trim(text.substr(pair.size()));
  }
  return points;
}

/// The content of a `<data>` or `<chunk>`: text, or in the oldest form a `<tile>` for each cell.
Value cellsOf(pugi::xml_node data) {
  if (data.child("tile").empty()) return data.text().get();
  Value::List cells;
  for (const pugi::xml_node tile : data.children("tile"))
    cells.emplace_back(tile.attribute("gid").as_double());
  return cells;
}

Value convert(pugi::xml_node element, std::size_t depth) {
  if (depth > limits::kNesting)
    throw Error(concat("Its elements are nested deeper than the limit of ", limits::kNesting, "."));
  const std::string_view tag = element.name();
  Value object = Value::Object();
  if (tag == "layer") set(object, "type", "tilelayer");
  if (tag == "objectgroup" || tag == "group" || tag == "map") set(object, "type", tag);
  if (tag == "chunk") set(object, "data", cellsOf(element));
  for (const pugi::xml_attribute attribute : element.attributes()) {
    const std::string_view key = attribute.name();
    const bool isName = key == "name" || key == "type" || key == "class";
    const std::optional<double> number = isName ? std::nullopt : parseNumber(trim(attribute.value()));
    object.as<Value::Object>()->push_back({std::string(key), number ? Value(*number) : attribute.value()});
    if (object.as<Value::Object>()->size() > limits::kNesting)
      throw Error("An element has too many attributes.");
  }

  for (const pugi::xml_node child : element.children()) {
    const std::string_view name = child.name();
    const auto* list =
        std::find_if(std::begin(kLists), std::end(kLists), [&](auto& one) { return one.first == name; });
    if (tag == "template" && list != std::end(kLists)) {
      set(object, name, convert(child, depth + 1));
    } else if (name == "data") {
      set(object, "encoding", child.attribute("encoding").value());
      set(object, "compression", child.attribute("compression").value());
      for (const pugi::xml_node chunk : child.children("chunk"))
        addTo(object, "chunks", convert(chunk, depth + 1));
      if (child.child("chunk").empty()) set(object, "data", cellsOf(child));
    } else if (name == "polygon" || name == "polyline") {
      set(object, name, pointsOf(child.attribute("points").value()));
    } else if (name == "point" || name == "ellipse" || name == "capsule" || name == "text") {
      set(object, name, true);
    } else if (name == "image") {
      set(object, "imagewidth", child.attribute("width").as_double());
      set(object, "imageheight", child.attribute("height").as_double());
    } else if (list != std::end(kLists) && tag != "chunk") {
      addTo(object, list->second, convert(child, depth + 1));
    }
  }
  return object;
}

}  // namespace

Reading<Value> parseTiledXml(std::string_view text, std::string_view file) {
  Problem problem{.message = {}, .file = std::string(file)};
  try {
    if (std::count_if(text.begin(), text.end(), [](char letter) { return letter == '<' || letter == '='; }) >
        kMaxTagsAndAttributes) {
      throw Error(concat("It passes the limit of ", kMaxTagsAndAttributes, " XML tags and attributes."));
    }
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (result.status == pugi::status_ok) return {convert(document.document_element(), 0), {}};
    problem.message = concat("This XML was cut short or is damaged: ", result.description(), ".");
    TextCursor(text).place(problem, std::min(static_cast<std::size_t>(result.offset), text.size()));
  } catch (const Error& error) {
    problem.message = error.what();
  }
  return {std::nullopt, {problem}};
}

}  // namespace aggroscope::scenario::levels
