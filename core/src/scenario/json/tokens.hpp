#pragma once

#include <cstddef>
#include <string_view>

namespace aggroscope::scenario {

/// Cuts text into JSON's tokens without judging them: a string, a punctuation mark, a comment or a word.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) {}

  /// Empty at the end of the text.
  std::string_view nextOrComment();
  std::string_view next();

  [[nodiscard]] std::size_t offsetOf(std::string_view token) const {
    return static_cast<std::size_t>(token.data() - text_.data());
  }

  /// No-break spaces and Markdown's fences, which come with copied text, count as comments.
  static bool isComment(std::string_view token);
  static bool opens(std::string_view token) {
    return token.size() == 1 && (token[0] == '{' || token[0] == '[');
  }
  static bool closes(std::string_view token) {
    return token.size() == 1 && (token[0] == '}' || token[0] == ']');
  }

 private:
  [[nodiscard]] std::size_t endOfToken() const;

  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace aggroscope::scenario
