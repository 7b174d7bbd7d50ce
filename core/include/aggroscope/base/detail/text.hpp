#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace aggroscope {

/// Only ASCII letters have a case here, so that no result depends on a locale.
constexpr char lowerCase(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool equalsIgnoringCase(std::string_view a, std::string_view b);
bool startsWithIgnoringCase(std::string_view text, std::string_view prefix);

/// Whether the name matches, ignoring letter case, where each `*` of the pattern stands for any text.
bool matchesWildcard(std::string_view pattern, std::string_view name);

std::uint64_t hashIgnoringCase(std::string_view text);

/// The text without the white space around it. No-break spaces count as white space.
std::string_view trim(std::string_view text);

/// At most `maxBytes` of the text, cut between UTF-8 characters, with "..." if anything was cut.
std::string shorten(std::string_view text, std::size_t maxBytes);

/// A user's text as a message shows it: shortened, in double quotes.
std::string quote(std::string_view text);

/// The text as a JSON string, quotes included.
std::string quoteJson(std::string_view text);

/// The game's word for an empty name.
inline constexpr std::string_view kNone = "None";

inline bool isNone(std::string_view name) { return name.empty() || equalsIgnoringCase(name, kNone); }
constexpr std::string_view orNone(std::string_view name) { return name.empty() ? kNone : name; }

/// The candidate that `word` is most likely a misspelling of, or empty if none is close.
std::string_view nearestName(std::string_view word, std::span<const std::string_view> candidates);

/// The candidate that differs from `word` only in whether its accented letters or Hangul syllables are
/// written as one character or as several, or empty if there is none. The two look the same on a screen.
std::string_view findLookalike(std::string_view word, std::span<const std::string_view> candidates);

/// ` Did you mean "X"?`, or nothing if no candidate is close. For a lookalike it says how the two differ.
std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates);

/// The shortest decimal text that reads back as the same number, whatever the locale.
std::string formatNumber(double number);

/// The number, if the whole text is one finite decimal number.
std::optional<double> parseNumber(std::string_view text);

/// "1 step", "2 steps".
std::string counted(std::int64_t count, std::string_view noun);

/// 16 lower-case hex digits.
std::string formatHex(std::uint64_t bits);

/// The pattern with each `{name}` replaced by `word(name)`. Braces in a replacement stay as they are, so a
/// user's text is safe to insert.
std::string fillIn(std::string_view pattern, const std::function<std::string(std::string_view)>& word);

namespace detail {

/// One argument of `concat`, by its address. There are a thousand calls, so they share one loop.
struct TextPiece {
  const void* value;
  void (*append)(std::string& out, const void* value);
};

std::string join(std::initializer_list<TextPiece> pieces);

template <class T>
void appendPiece(std::string& out, const void* value) {
  const T& piece = *static_cast<const T*>(value);
  if constexpr (std::is_same_v<T, char> || !std::is_arithmetic_v<T>) {
    out += piece;
  } else if constexpr (std::is_integral_v<T>) {
    out += std::to_string(piece);
  } else {
    out += formatNumber(piece);
  }
}

void appendLiteral(std::string& out, const void* letters);

template <class T>
inline constexpr auto kAppend = appendPiece<T>;
template <std::size_t N>
inline constexpr auto kAppend<char[N]> = appendLiteral;

}  // namespace detail

/// Joins text and numbers.
template <class... Pieces>
std::string concat(const Pieces&... pieces) {
  return detail::join({{&pieces, detail::kAppend<Pieces>}...});
}

}  // namespace aggroscope
