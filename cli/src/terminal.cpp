#include "terminal.hpp"

#include <array>

#include "aggroscope/base/enum_array.hpp"
#include "aggroscope/base/text.hpp"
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

}  // namespace aggroscope::cli
