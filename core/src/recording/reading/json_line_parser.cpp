#include <rapidjson/reader.h>

#include <charconv>
#include <vector>

#include "aggroscope/recording/limits.hpp"
#include "json_line.hpp"

namespace aggroscope::recording {
namespace {

/// Takes RapidJSON's events, so its functions have that library's names.
class NodeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NodeBuilder> {
 public:
  using Kind = JsonNode::Kind;
  using Size = rapidjson::SizeType;

  bool Null() { return add({}); }
  bool Bool(bool flag) { return add({.kind = Kind::Flag, .bits = flag ? 1U : 0U}); }
  bool Int(int number) { return Int64(number); }
  bool Uint(unsigned number) { return Uint64(number); }
  bool Int64(std::int64_t number) {
    return add({.kind = Kind::Signed,
                .number = static_cast<double>(number),
                .bits = static_cast<std::uint64_t>(number)});
  }
  bool Uint64(std::uint64_t number) {
    return add({.kind = Kind::Unsigned, .number = static_cast<double>(number), .bits = number});
  }
  bool Double(double number) { return add({.kind = Kind::Real, .number = number}); }
  bool RawNumber(const char* digits, Size size, bool /*copy*/) {
    const auto isWhole = [&](auto& integer) {
      const auto [end, error] = std::from_chars(digits, digits + size, integer);
      return error == std::errc() && end == digits + size;
    };
    if (std::uint64_t positive = 0; isWhole(positive)) return Uint64(positive);
    if (std::int64_t negative = 0; isWhole(negative)) return Int64(negative);
    const std::optional<double> real = parseNumber({digits, size});
    return real && Double(*real);
  }
  bool String(const char* text, Size size, bool /*copy*/) {
    return add({.kind = Kind::Text, .size = size, .text = text});
  }
  bool StartObject() { return open(Kind::Object); }
  bool StartArray() { return open(Kind::List); }
  bool EndObject(Size members) { return close(members); }
  bool EndArray(Size items) { return close(items); }

  std::vector<JsonNode> nodes;
  std::vector<std::size_t> unclosed;

 private:
  bool add(const JsonNode& node) {
    nodes.push_back(node);
    return nodes.size() <= limits::kRecordedLineValues;
  }

  bool open(Kind kind) {
    unclosed.push_back(nodes.size());
    return add({.kind = kind}) && unclosed.size() <= limits::kNesting;
  }

  bool close(Size size) {
    nodes[unclosed.back()].size = size;
    nodes[unclosed.back()].nodes = nodes.size() - unclosed.back();
    unclosed.pop_back();
    return true;
  }
};

}  // namespace

struct JsonLineParser::Memory {
  rapidjson::Reader reader;
  NodeBuilder builder;
  std::string text;  // Strings are unescaped in place.

  template <unsigned MoreFlags>
  Parsed parse(std::string_view line, bool allowsSuffix);
};

JsonLineParser::JsonLineParser() : memory_(std::make_unique<Memory>()) {}
JsonLineParser::~JsonLineParser() = default;

template <unsigned MoreFlags>
JsonLineParser::Parsed JsonLineParser::Memory::parse(std::string_view line, bool allowsSuffix) {
  constexpr unsigned kFlags = MoreFlags | rapidjson::kParseInsituFlag | rapidjson::kParseStopWhenDoneFlag |
                              rapidjson::kParseTrailingCommasFlag;
  builder.nodes.clear();
  builder.unclosed.clear();
  text = line;
  rapidjson::InsituStringStream stream(text.data());
  const rapidjson::ParseResult result = reader.Parse<kFlags>(stream, builder);

  const std::size_t stop = result.IsError() ? result.Offset() : stream.Tell();
  const std::string_view rest = line.substr(std::min(stop, line.size()));
  if (!result.IsError() && (allowsSuffix || rest.empty())) return {builder.nodes.data(), rest};
  if (result.Code() == rapidjson::kParseErrorTermination) {
    return {.error = concat("The line is past the limit of ", limits::kNesting,
                            " levels of nesting, or that of ", limits::kRecordedLineValues, " values.")};
  }
  // A crash may leave zeros where the rest of the line should have been.
  const bool ranOut = result.IsError() && (stream.Tell() >= line.size() || stream.Peek() == '\0');
  return {.cutShort = ranOut || result.Code() == rapidjson::kParseErrorStringMissQuotationMark,
          .error = concat("Expected one JSON object on the line, but could not read it from ", quote(rest),
                          " on.")};
}

JsonLineParser::Parsed JsonLineParser::parse(std::string_view line, bool allowsSuffix) {
  return memory_->parse<0>(line, allowsSuffix);
}

JsonLineParser::Parsed JsonLineParser::parseExactly(std::string_view line, bool allowsSuffix) {
  return memory_->parse<rapidjson::kParseNumbersAsStringsFlag>(line, allowsSuffix);
}

}  // namespace aggroscope::recording
