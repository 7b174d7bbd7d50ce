#include "terminal.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"

namespace aggroscope::cli {
namespace {

std::string spellOut(std::string_view text, std::string_view lineBreak) {
  std::string shown;
  for (const char letter : scenario::escapeControls(text)) {
    shown += letter == '\n' ? lineBreak : std::string_view(&letter, 1);
  }
  return shown;
}

/// The width in characters, not bytes.
std::size_t widthOf(std::string_view text) {
  const auto startsCharacter = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; };
  return static_cast<std::size_t>(std::count_if(text.begin(), text.end(), startsCharacter));
}

}  // namespace

std::string printable(std::string_view text) { return spellOut(text, "\\n"); }

std::string printableLines(std::string_view text, std::string_view indent) {
  return spellOut(text, concat('\n', indent));
}

std::string Palette::paint(Tone tone, std::string_view text) const {
  constexpr EnumArray<Tone, std::string_view> kCodes{"32", "31", "33", "1", "2"};
  if (!showsColour) return std::string(text);
  return concat("\x1B[", kCodes[tone], 'm', text, "\x1B[0m");
}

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
