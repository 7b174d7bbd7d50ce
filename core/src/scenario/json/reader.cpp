// RapidJSON does the parsing. This adds our limits, and words its error codes for someone who typed the file.
#include "reader.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <string>
#include <vector>

#include "../text_cursor.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "numbers.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::size_t kMaxItems = 1'000'000;
constexpr std::size_t kMaxValues = 10'000'000;
static_assert(kMaxItems >= limits::kEntities);

constexpr std::string_view kWordEnds = " \t\n,:{}[]\"/";

/// The parser's input. It notes where each token starts, which RapidJSON does not tell.
struct TokenStream : rapidjson::InsituStringStream {
  using rapidjson::InsituStringStream::InsituStringStream;

  std::size_t tokenStart = 0;
};

/// RapidJSON calls this before every token. Text copied from a chat or a web page brings no-break spaces and
/// Markdown's fences with it, so those count as white space too.
void SkipWhitespace(TokenStream& stream) {
  char*& next = stream.src_;
  while (true) {
    if (*next == ' ' || *next == '\n' || *next == '\t') {
      ++next;
    } else if (next[0] == '\xC2' && next[1] == '\xA0') {
      next += 2;
    } else if (next[0] == '`' && next[1] == '`' && next[2] == '`') {
      next += std::strcspn(next, kWordEnds.data());  // The fence, and its language if it names one.
    } else {
      break;
    }
  }
  stream.tokenStart = stream.Tell();
}

}  // namespace
}  // namespace aggroscope::scenario

// Parsing numbers in place works only with a stream that the parser may copy.
template <>
struct rapidjson::StreamTraits<aggroscope::scenario::TokenStream> : StreamTraits<InsituStringStream> {};

namespace aggroscope::scenario {
namespace {

/// Passes the parser's events on. RapidJSON fixes the names of the methods, and false stops it.
class EventHandler : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, EventHandler> {
 public:
  EventHandler(const TokenStream& stream, std::size_t mostNesting, JsonListener& listener)
      : stream_(stream), mostNesting_(mostNesting), listener_(listener) {}

  bool Null() { return scalar({}); }
  bool Bool(bool flag) { return scalar(flag); }

  bool RawNumber(const char* digits, std::size_t length, bool /*copy*/) {
    std::int64_t integer = 0;
    const auto [end, error] = std::from_chars(digits, digits + length, integer);
    if (error == std::errc() && end == digits + length) return scalar(integer);
    const double number = readNumber({digits, length});
    return std::isfinite(number) ? scalar(number) : stopWith(rapidjson::kParseErrorNumberTooBig);
  }

  bool String(const char* text, std::size_t length, bool /*copy*/) {
    return checkEscapes({text, length}) && scalar(std::string_view(text, length));
  }

  bool Key(const char* key, std::size_t length, bool /*copy*/) {
    listener_.onKey({key, length}, stream_.tokenStart);
    return checkEscapes({key, length});
  }

  bool StartArray() { return open(&JsonListener::onListStart); }
  bool StartObject() { return open(&JsonListener::onObjectStart); }
  bool EndArray(std::size_t /*count*/) { return close(); }
  bool EndObject(std::size_t /*count*/) { return close(); }

  /// Why it stopped the parser: one or the other is set.
  std::string limitPassed;
  rapidjson::ParseErrorCode mistake = rapidjson::kParseErrorNone;

 private:
  bool stopWith(rapidjson::ParseErrorCode code) {
    mistake = code;
    return false;
  }

  bool stopAtLimit(std::string message) {
    limitPassed = std::move(message);
    return false;
  }

  /// RapidJSON lets the second half of a surrogate pair stand alone.
  bool checkEscapes(std::string_view text) {
    return isUtf8(text) || stopWith(rapidjson::kParseErrorStringUnicodeSurrogateInvalid);
  }

  bool countItem() {
    if (itemCounts_.empty()) return true;
    if (++itemCounts_.back() > kMaxItems)
      return stopAtLimit("This list passes the limit of 1,000,000 entities, calls or other items.");
    return ++values_ <= kMaxValues || stopAtLimit("The file passes the limit of 10,000,000 values.");
  }

  bool scalar(Value value) {
    listener_.onScalar(std::move(value), stream_.tokenStart);
    return countItem();
  }

  bool open(void (JsonListener::*onStart)(std::size_t)) {
    if (itemCounts_.size() == mostNesting_) {
      return stopAtLimit(
          concat("Lists and objects are nested deeper than the limit of ", limits::kNesting, '.'));
    }
    if (!countItem()) return false;
    itemCounts_.push_back(0);
    (listener_.*onStart)(stream_.tokenStart);
    return true;
  }

  bool close() {
    itemCounts_.pop_back();
    listener_.onEnd();
    return true;
  }

  const TokenStream& stream_;
  std::size_t mostNesting_;
  JsonListener& listener_;
  std::vector<std::size_t> itemCounts_;  // Of the lists and objects that are open.
  std::size_t values_ = 0;
};

/// What should have stood where the parser found `found`, the byte at which it stopped.
std::string_view expectedFor(rapidjson::ParseErrorCode code, char found) {
  switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular:
      return "the end of the file";
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket:
      return "a comma or ]";
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
      return "a comma or }";
    case rapidjson::kParseErrorObjectMissColon:
      return "a colon";
    case rapidjson::kParseErrorObjectMissName:
      return "a key in straight double quotes";
    case rapidjson::kParseErrorStringEscapeInvalid:
      if (found == '\n') return R"(a closing quote on the same line (write a line break as \n))";
      if (found != '\\') return R"(text with no raw tab or other control character (write a tab as \t))";
      [[fallthrough]];
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
      return R"(text with sound escapes (write a backslash as \\, or use / in a path))";
    case rapidjson::kParseErrorNumberTooBig:
    case rapidjson::kParseErrorNumberMissFraction:
    case rapidjson::kParseErrorNumberMissExponent:
      return "a finite number, written like 12, -0.5 or 1e3";
    case rapidjson::kParseErrorUnspecificSyntaxError:
      return "a comment that starts with // or /*";
    default:
      return "a value: a number, text in straight double quotes, true, false, null, a list or an object";
  }
}

/// As much of `rest` as a message quotes: a text in quotes, a word or one mark.
std::string_view excerptOf(std::string_view rest) {
  if (!rest.starts_with('"')) return rest.substr(0, std::max<std::size_t>(rest.find_first_of(kWordEnds), 1));
  return trim(rest.substr(0, std::min(rest.find_first_of("\"\n", 1), rest.size()) + 1));
}

/// The parser takes `0830` or `12cm` for a number and then a stray word. If the token at `offset` is such a
/// word, this gives where the number starts, and otherwise `offset`.
std::size_t startOfBrokenNumber(std::string_view text, std::size_t offset) {
  if (offset == text.size() || kWordEnds.find(text[offset]) != std::string_view::npos) return offset;
  const std::size_t start = text.find_last_of(kWordEnds, offset) + 1;
  return text.substr(start, 1).find_first_of("-0123456789") == 0 ? start : offset;
}

std::string describeMistake(rapidjson::ParseResult result, std::string_view text, TokenStream& stream) {
  const std::string_view rest = text.substr(stream.tokenStart);
  if (result.Code() == rapidjson::kParseErrorDocumentEmpty) return "Expected JSON, but found nothing.";
  if (rest.starts_with("/*")) return "This comment never ends. Expected */.";
  if (stream.Tell() == text.size() && result.Code() != rapidjson::kParseErrorNumberTooBig) {
    return "The text ends in the middle: it was cut short, or a closing bracket is missing.";
  }
  const char found = result.Offset() < text.size() ? text[result.Offset()] : '\0';
  return concat("Expected ", expectedFor(result.Code(), found),
                ", but found: ", shorten(excerptOf(rest), 40));
}

}  // namespace

std::optional<Problem> readJson(std::string_view text, std::size_t mostNesting, JsonListener& listener) {
  // Numbers come as text, because RapidJSON's own conversion can be off in the last bit.
  constexpr unsigned kFlags = rapidjson::kParseInsituFlag | rapidjson::kParseCommentsFlag |
                              rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag;
  std::string scratch(text);  // The parser unescapes strings in place.
  TokenStream stream(scratch.data());
  EventHandler handler(stream, mostNesting, listener);
  rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, handler);
  if (!result.IsError()) return std::nullopt;

  if (handler.mistake != rapidjson::kParseErrorNone) result.Set(handler.mistake, stream.tokenStart);
  if (const std::size_t start = startOfBrokenNumber(text, stream.tokenStart); start < stream.tokenStart) {
    stream.tokenStart = start;
    result.Set(rapidjson::kParseErrorNumberMissFraction, start);
  }
  Problem problem{handler.limitPassed.empty() ? describeMistake(result, text, stream) : handler.limitPassed};
  TextCursor(text).place(problem, stream.tokenStart);
  return problem;
}

}  // namespace aggroscope::scenario
