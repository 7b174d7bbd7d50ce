#include "tidy.hpp"

#include <vector>

#include "../text_cursor.hpp"
#include "aggroscope/base/limits.hpp"
#include "tokens.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::size_t kMostItems = limits::kEntities;
constexpr std::size_t kMostValues = 10 * kMostItems;

/// Follows the brackets and commas of a document.
class Shape {
 public:
  /// Gives the limit that the token passes, or null.
  const char* take(std::string_view token) {
    if (Tokens::closes(token) && !commas_.empty()) commas_.pop_back();
    if (Tokens::opens(token)) {
      commas_.push_back(0);
      ++values_;
    }
    static_assert(limits::kNesting == 64);
    return commas_.size() > limits::kNesting ? "Lists and objects are nested deeper than the limit of 64."
                                             : nullptr;
  }

  /// The same for a comma that another item follows.
  const char* takeComma() {
    static_assert(kMostItems == 1'000'000);
    if (!commas_.empty() && ++commas_.back() >= kMostItems) {
      return "This list passes the limit of 1,000,000 entities, calls or other items.";
    }
    return ++values_ > kMostValues ? "The file passes the limit of 10,000,000 values." : nullptr;
  }

 private:
  std::vector<std::size_t> commas_;
  std::size_t values_ = 0;
};

bool isComma(std::string_view token) { return token.size() == 1 && token[0] == ','; }

}  // namespace

std::optional<Problem> tidyJson(std::string& text) {
  Tokens tokens(text);
  const auto blank = [&](std::string_view token) {
    for (std::size_t i = 0; i < token.size(); ++i) {
      if (token[i] != '\n') text[tokens.offsetOf(token) + i] = ' ';
    }
  };

  Shape shape;
  std::string_view previous;
  bool afterItemAndComma = false;
  for (std::string_view token = tokens.nextOrComment(); !token.empty(); token = tokens.nextOrComment()) {
    if (Tokens::isComment(token)) {
      blank(token);
      continue;
    }
    const char* limit = nullptr;
    if (afterItemAndComma && Tokens::closes(token)) {
      blank(previous);
    } else if (afterItemAndComma) {
      limit = shape.takeComma();
    }
    if (limit == nullptr) limit = shape.take(token);
    if (limit != nullptr) {
      Problem problem{limit};
      TextCursor(text).place(problem, tokens.offsetOf(token));
      return problem;
    }
    afterItemAndComma = isComma(token) && !Tokens::opens(previous);
    previous = token;
  }
  return std::nullopt;
}

}  // namespace aggroscope::scenario
