#pragma once

#include <cstddef>
#include <string_view>

#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

constexpr bool isContinuationByte(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

/// Turns byte offsets in a UTF-8 text into lines and columns. If the offsets are asked for in ascending
/// order, the text is read only once.
class TextCursor {
 public:
  explicit TextCursor(std::string_view text) : text_(text) {}

  void place(Problem& problem, std::size_t offset) {
    if (offset < offset_) *this = TextCursor(text_);
    for (; offset_ < offset && offset_ < text_.size(); ++offset_) {
      if (text_[offset_] == '\n') {
        ++line_;
        column_ = 1;
      } else if (!isContinuationByte(text_[offset_])) {
        ++column_;
      }
    }
    problem.line = line_;
    problem.column = column_;
  }

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  int line_ = 1;
  int column_ = 1;
};

}  // namespace aggroscope::scenario
