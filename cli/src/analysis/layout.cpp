#include "layout.hpp"

#include <algorithm>

#include "../terminal.hpp"

namespace aggroscope::cli {
namespace {

/// In characters, not bytes.
std::size_t widthOf(std::string_view text) {
  const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), startsCharacter));
}

}  // namespace

std::string tabulate(const std::vector<Cells>& rows, std::string_view alignments) {
  std::vector<std::size_t> widths(alignments.size());
  for (const Cells& row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], widthOf(printable(row[i])));
  }
  std::string text;
  for (const Cells& row : rows) {
    std::string line;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::string cell = printable(row[i]);
      const std::string padding(widths[i] - widthOf(cell), ' ');
      line.append("  ").append(alignments[i] == 'r' ? padding + cell : cell + padding);
    }
    text.append(line, 0, line.find_last_not_of(' ') + 1).append("\n");
  }
  return text;
}

}  // namespace aggroscope::cli
