#include "tokens.hpp"

#include <algorithm>

namespace aggroscope::scenario {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

constexpr bool isSpace(char letter) { return letter == ' ' || letter == '\n' || letter == '\t'; }

constexpr bool isPunctuation(char letter) {
  return letter == ',' || letter == ':' || letter == '{' || letter == '}' || letter == '[' || letter == ']';
}

}  // namespace

bool Tokens::isComment(std::string_view token) {
  if (token.size() < 2 || token[0] == '"') return false;
  return token.starts_with("//") || (token.starts_with("/*") && token.substr(2).ends_with("*/")) ||
         token == kNoBreakSpace || token.starts_with("```");
}

std::size_t Tokens::endOfToken() const {
  std::size_t end = at_ + 1;
  if (isPunctuation(text_[at_])) return end;
  if (text_[at_] == '"') {
    while (end < text_.size() && text_[end] != '"' && text_[end] != '\n') end += text_[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  const std::string_view rest = text_.substr(at_);
  if (rest.starts_with(kNoBreakSpace)) return at_ + kNoBreakSpace.size();
  if (rest.starts_with("//")) return text_.find('\n', at_);
  if (rest.starts_with("/*")) return std::min(text_.find("*/", at_ + 2), text_.size()) + 2;
  while (end < text_.size() && !isSpace(text_[end]) && !isPunctuation(text_[end]) && text_[end] != '"' &&
         text_[end] != '/' && text_[end] != kNoBreakSpace[0]) {
    ++end;
  }
  return end;
}

std::string_view Tokens::nextOrComment() {
  while (at_ < text_.size() && isSpace(text_[at_])) ++at_;
  const std::size_t start = at_;
  if (at_ < text_.size()) at_ = std::min(endOfToken(), text_.size());
  return text_.substr(start, at_ - start);
}

std::string_view Tokens::next() {
  std::string_view token = nextOrComment();
  while (isComment(token)) token = nextOrComment();
  return token;
}

}  // namespace aggroscope::scenario
