#include "layers.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/places/plan.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::scenario::levels {
namespace {

constexpr std::int64_t kMaxCellsInAllLayers = 32 * static_cast<std::int64_t>(limits::kPlanCells);
constexpr std::size_t kMaxLayers = 1000;

/// Far beyond any level, and small enough that sums and products of two stay exact.
constexpr double kMaxNumber = 1e9;

[[noreturn]] void refuseMember(std::string_view expected, std::string_view key, const Value* found) {
  throw Error(concat("Expected ", expected, " as ", quote(key), ", but found ",
                     found == nullptr ? "none" : summarize(*found), "."));
}

const Value* memberOf(const Value& object, std::string_view key) {
  const Value* member = object.find(key);
  return member == nullptr || member->isNull() ? nullptr : member;
}

}  // namespace

Chunk Budget::makeChunk(const Value& object, std::string_view widthKey, std::string_view heightKey) {
  Chunk chunk{.columns = integerIn(object, widthKey), .rows = integerIn(object, heightKey)};
  if (chunk.columns < 0 || chunk.rows < 0) throw Error("Its size is negative.");
  const std::int64_t cells = chunk.columns * chunk.rows;
  if (cells > static_cast<std::int64_t>(limits::kPlanCells)) {
    throw Error(concat("It has ", chunk.columns, " by ", chunk.rows, " cells, and the limit is ",
                       limits::kPlanCells, " in all."));
  }
  cells_ += cells;
  if (cells_ > kMaxCellsInAllLayers)
    throw Error(concat("The layers together pass the limit of ", kMaxCellsInAllLayers, " cells."));
  if (cells == 0) return {};
  chunk.filled.resize(static_cast<std::size_t>(cells));
  return chunk;
}

void Budget::countShape(const Shape& shape) {
  points_ += shape.points.size();
  if (points_ > kMaxShapePoints)
    throw Error(concat("The objects together pass the limit of ", kMaxShapePoints, " corners."));
}

void Budget::countLayer() {
  if (++layers_ > kMaxLayers) throw Error(concat("The level passes the limit of ", kMaxLayers, " layers."));
}

void Budget::countOtherFile(std::size_t bytes) {
  otherBytes_ += bytes;
  if (otherBytes_ > limits::kFileBytes)
    throw Error(
        concat("The files that the level refers to pass the limit of ", limits::kFileBytes >> 20U, " MiB."));
}

double numberIn(const Value& object, std::string_view key, std::optional<double> fallback) {
  const Value* member = memberOf(object, key);
  const std::optional<double> number = member == nullptr ? fallback : member->number();
  if (!number) refuseMember("a number", key, member);
  if (std::abs(*number) > kMaxNumber) refuseMember("a number within 10^9 of 0", key, member);
  return *number;
}

std::int64_t integerIn(const Value& object, std::string_view key, std::optional<double> fallback) {
  const double number = numberIn(object, key, fallback);
  if (number != std::floor(number)) refuseMember("a whole number", key, object.find(key));
  return static_cast<std::int64_t>(number);
}

std::string_view textIn(const Value& object, std::string_view key) {
  const Value* member = memberOf(object, key);
  if (member == nullptr) return {};
  if (member->as<std::string>() == nullptr) refuseMember("text", key, member);
  return *member->as<std::string>();
}

const Value::List& listIn(const Value& object, std::string_view key) {
  static const Value::List kEmpty;
  const Value* member = memberOf(object, key);
  if (member == nullptr) return kEmpty;
  if (member->as<Value::List>() == nullptr) refuseMember("a list", key, member);
  return *member->as<Value::List>();
}

Vec2 tileIn(const Value& object, std::string_view widthKey, std::string_view heightKey) {
  for (const std::string_view key : {widthKey, heightKey}) {
    if (numberIn(object, key) < 1) refuseMember("1 or more", key, object.find(key));
  }
  return {numberIn(object, widthKey), numberIn(object, heightKey)};
}

void requireCellCount(const Chunk& chunk, std::size_t found) {
  if (found == chunk.filled.size()) return;
  throw Error(concat("Expected ", chunk.columns, " by ", chunk.rows, " cells, but found ", found,
                     ", so the file was cut short or damaged."));
}

void fillFromList(Chunk& chunk, const Value::List& cells) {
  requireCellCount(chunk, cells.size());
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::optional<double> number = cells[i].number();
    if (!number) throw Error(concat("Expected a number for each cell, but found ", summarize(cells[i]), "."));
    chunk.filled[i] = *number != 0;
  }
}

std::vector<Vec2> cornersOf(Vec2 topLeft, Vec2 size) {
  return {topLeft, topLeft + Vec2{size.x, 0}, topLeft + size, topLeft + Vec2{0, size.y}};
}

Reading<Value> parseDocument(std::string_view bytes, std::string_view file) {
  Reading<std::string> text = decodeText(bytes, file);
  if (!text.value) return {std::nullopt, std::move(text.problems)};
  return trim(*text.value).starts_with('<') ? parseTiledXml(*text.value, file) : parseJson(*text.value, file);
}

std::optional<Value> readOtherFile(const std::string& path, const LevelOptions& options, Budget& budget) {
  // A level from a stranger must not make us open, and quote from, any file that it likes.
  constexpr std::array<std::string_view, 6> kEndings = {"ldtkl", "tx", "tj", "tsx", "tsj", "json"};
  const std::string_view ending = std::string_view(path).substr(path.rfind('.') + 1);
  const bool isKnown = std::any_of(kEndings.begin(), kEndings.end(),
                                   [&](std::string_view known) { return equalsIgnoringCase(ending, known); });
  const std::optional<std::string> bytes =
      isKnown && options.readFile ? options.readFile(path) : std::nullopt;
  if (!bytes) return std::nullopt;
  budget.countOtherFile(bytes->size());
  return parseDocument(*bytes, path).valueOrThrow();
}

bool containsIgnoringCase(std::string_view text, std::string_view word) {
  return std::search(text.begin(), text.end(), word.begin(), word.end(),
                     [](char a, char b) { return lowerCase(a) == lowerCase(b); }) != text.end();
}

std::string listNames(const std::vector<std::string>& names) {
  constexpr std::size_t kMaxListed = 40;
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i == kMaxListed) return concat(list, " and ", names.size() - i, " more");
    if (i > 0) list += i + 1 == names.size() ? " and " : ", ";
    list += quote(names[i]);
  }
  return list;
}

}  // namespace aggroscope::scenario::levels
