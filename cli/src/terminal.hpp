#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace aggroscope::cli {

/// Makes a user's text safe to print on one line: control characters and line breaks become escapes.
std::string printable(std::string_view text);

/// The same, but line breaks stay, each followed by `indent`.
std::string printableLines(std::string_view text, std::string_view indent);

enum class Tone { Good, Bad, Doubtful, Strong, Quiet };

/// Colours text, or leaves it plain.
struct Palette {
  bool showsColour = false;

  [[nodiscard]] std::string paint(Tone tone, std::string_view text) const;
};

using Cells = std::vector<std::string>;

/// Indented lines whose cells line up. `alignments` has an `l` or an `r` for each column.
std::string tabulate(const std::vector<Cells>& rows, std::string_view alignments);

}  // namespace aggroscope::cli
