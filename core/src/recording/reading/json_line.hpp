#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/value.hpp"

// Recordings run to gigabytes, so a line is not made into a `Value`. It is parsed into one flat array, which
// is used again for the next line.
namespace aggroscope::recording {

/// A list is followed by its items, and an object by a key and a value for each member.
struct JsonNode {
  enum class Kind : std::uint8_t { Null, Flag, Signed, Unsigned, Real, Text, List, Object };

  Kind kind = Kind::Null;
  std::size_t size = 0;   ///< Its bytes, items or members.
  std::size_t nodes = 1;  ///< How many nodes it takes, with all that is inside it.
  double number = 0;
  std::uint64_t bits = 0;  ///< Of an integer, or of a flag.
  const char* text = nullptr;
};

/// A value in a parsed line, with the key that it stands under. It takes values as people write them, such as
/// a number in quotes. A function that does not find what it expects throws an `Error` that names the key.
class Json {
 public:
  explicit Json(const JsonNode* node, std::string_view key = {}) : node_(node), key_(key) {}

  [[nodiscard]] std::string_view key() const { return key_; }
  [[nodiscard]] bool hasKey(std::string_view name) const {
    return key_.size() == name.size() && (key_ == name || equalsIgnoringCase(key_, name));
  }
  [[nodiscard]] bool isNull() const { return node_->kind == Kind::Null; }
  [[nodiscard]] bool isList() const { return node_->kind == Kind::List; }
  [[nodiscard]] bool isObject() const { return node_->kind == Kind::Object; }
  [[nodiscard]] bool isText() const { return node_->kind == Kind::Text; }
  [[nodiscard]] std::size_t size() const { return node_->size; }

  [[nodiscard]] bool flag() const;
  [[nodiscard]] double number(double min, double max) const;
  [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] Vec3 point() const;

  /// Every digit of a signed or an unsigned 64-bit integer.
  [[nodiscard]] std::string digits() const;

  [[nodiscard]] Value toValue() const;

  template <class Visit>
  void forEachItem(Visit visit) const {
    if (!isList()) expected("a list");
    for (const JsonNode* item = node_ + 1; item != node_ + node_->nodes; item += item->nodes)
      visit(Json(item, key_));
  }

  template <class Visit>
  void forEachMember(Visit visit) const {
    if (!isObject()) expected("an object");
    for (const JsonNode* name = node_ + 1; name != node_ + node_->nodes; name += 1 + name[1].nodes) {
      visit(Json(name + 1, {name->text, name->size}));
    }
  }

  [[noreturn]] void expected(std::string_view what) const;

 private:
  using Kind = JsonNode::Kind;

  const JsonNode* node_;
  std::string_view key_;
};

class JsonLineParser {
 public:
  struct Parsed {
    const JsonNode* root = nullptr;  ///< Null if the line is not JSON. It is good until the next `parse`.
    std::string_view rest{};         ///< What follows the JSON on the line.
    bool cutShort = false;
    std::string error{};
  };

  JsonLineParser();
  ~JsonLineParser();

  /// A logger may put more after the JSON, and `allowsSuffix` passes over that.
  Parsed parse(std::string_view line, bool allowsSuffix);

  /// The same, but slower, and right to the last digit of every number.
  Parsed parseExactly(std::string_view line, bool allowsSuffix);

 private:
  struct Memory;
  std::unique_ptr<Memory> memory_;
};

}  // namespace aggroscope::recording
