#include "syntax_error.hpp"

#include <array>
#include <utility>

#include "../text_cursor.hpp"
#include "aggroscope/base/text.hpp"
#include "tokens.hpp"

namespace aggroscope::scenario {
namespace {

/// A part of the parser's complaint, and what we say for it. The first that is found counts.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> kAdvice = {{
    {"; expected ']'", "a comma or ]"},
    {"; expected '}'", "a comma or }"},
    {"; expected ':'", "a colon"},
    {"; expected end of input", "the end of the file"},
    {"U+000A (LF)", "a closing quote on the same line (write a line break as \\n)"},
    {"missing closing quote", "a closing quote"},
    {"control character", "text with no raw tab or other control character (write a tab as \\t)"},
    {"invalid string", R"(text with sound escapes (write a backslash as \\, or use / in a path))"},
    {"; expected string literal", "a key in straight double quotes"},
    {"number", "a finite number, written like 12, -0.5 or 1e3"},
    {"", "a value: a number, text in straight double quotes, true, false, null, a list or an object"},
}};

std::string_view adviceFor(std::string_view complaint) {
  // The complaint quotes the user's text, which must not be taken for the parser's own words.
  const std::string_view cause = complaint.substr(0, complaint.find("; last read"));
  for (const auto& [part, advice] : kAdvice) {
    if (part.starts_with(';') ? complaint.ends_with(part) : cause.find(part) != std::string_view::npos) {
      return advice;
    }
  }
  return {};
}

std::string messageFor(std::string_view text, std::string_view token, std::string_view complaint) {
  if (trim(text).empty()) return "Expected JSON, but found nothing.";
  if (token.starts_with("/*")) return "This comment never ends. Expected */.";
  const bool isLastOfSeveral =
      token.data() + token.size() == text.data() + text.size() && token.size() < trim(text).size();
  const bool isUnfinished =
      complaint.find("- invalid") != std::string_view::npos && !complaint.ends_with("end of input");
  if (token.empty() || (isLastOfSeveral && isUnfinished)) {
    return "The text ends in the middle: it was cut short, or a closing bracket is missing.";
  }
  return concat("Expected ", adviceFor(complaint), ", but found: ", shorten(trim(token), 40));
}

}  // namespace

Problem explainSyntaxError(std::string_view text, std::size_t bytesRead, std::string_view complaint) {
  // The parser sees that a word such as `tru` or `1.` is incomplete only at the byte after it.
  const bool mayHaveReadOn = complaint.find("invalid literal; last read") != std::string_view::npos ||
                             complaint.find("invalid number; expected") != std::string_view::npos ||
                             complaint.find("missing closing quote") != std::string_view::npos;
  Tokens tokens(text);
  std::string_view token = tokens.next();
  for (; !token.empty(); token = tokens.next()) {
    const bool isMark = token.size() == 1 && token.find_first_of(",:{}[]") == 0;
    if (tokens.offsetOf(token) + token.size() + (mayHaveReadOn && !isMark ? 1 : 0) >= bytesRead) break;
  }
  Problem problem{messageFor(text, token, complaint)};
  TextCursor(text).place(problem, tokens.offsetOf(token));
  return problem;
}

}  // namespace aggroscope::scenario
