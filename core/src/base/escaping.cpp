#include "aggroscope/base/escaping.hpp"

#include <array>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope {

std::string csvText(std::string_view text) {
  const bool looksLikeFormula = text.find_first_of("\t\r\n") == 0 || trim(text).find_first_of("=+-@") == 0;
  std::string cell = looksLikeFormula ? "\"'" : "\"";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell + '"';
}

std::string markupText(std::string_view text) {
  constexpr std::string_view kMarkup = "<>&\"'";
  constexpr std::array<std::string_view, 5> kEntities = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
  std::string escaped;
  for (const char letter : text) {
    const std::size_t mark = kMarkup.find(letter);
    escaped += mark == std::string_view::npos ? std::string_view(&letter, 1) : kEntities.at(mark);
  }
  return escaped;
}

}  // namespace aggroscope
