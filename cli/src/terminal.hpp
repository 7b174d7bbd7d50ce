#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace aggroscope::cli {

/// A user's text as one line that a terminal shows and does not obey: control characters are spelt out.
std::string printable(std::string_view text);

/// The same, but line breaks stay, each followed by `indent`.
std::string printableLines(std::string_view text, std::string_view indent);

enum class Tone { Good, Bad, Doubtful, Strong, Quiet };

/// Colours text, or leaves it plain.
struct Palette {
  bool showsColour = false;

  [[nodiscard]] std::string paint(Tone tone, std::string_view text) const;
};

}  // namespace aggroscope::cli
