#include "aggroscope/base/detail/text.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "aggroscope/base/detail/random.hpp"

namespace aggroscope {
namespace {

/// Packs up to eight bytes into an integer, and lowers the case of all of them at once.
std::uint64_t lowerCaseWord(const char* letters, std::size_t count) {
  constexpr std::uint64_t kEachByte = 0x0101010101010101U;
  std::uint64_t word = 0;
  for (std::size_t i = 0; i < count; ++i)
    word |= std::uint64_t{static_cast<unsigned char>(letters[i])} << (8 * i);
  const std::uint64_t low = word & (0x7F * kEachByte);
  const std::uint64_t isUpper = (low + (0x80 - 'A') * kEachByte) & ~(low + (0x7F - 'Z') * kEachByte) & ~word;
  return word | (isUpper & (0x80 * kEachByte)) >> 2U;
}

/// How many insertions, deletions, replacements and swaps of neighbouring letters turn one text into the
/// other, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  const auto same = [&](std::size_t i, std::size_t j) { return lowerCase(a[i - 1]) == lowerCase(b[j - 1]); };
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

bool equalsIgnoringCase(std::string_view a, std::string_view b) {
  return a.size() == b.size() && (a == b || std::equal(a.begin(), a.end(), b.begin(), [](char x, char y) {
                                    return lowerCase(x) == lowerCase(y);
                                  }));
}

bool startsWithIgnoringCase(std::string_view text, std::string_view prefix) {
  return equalsIgnoringCase(text.substr(0, prefix.size()), prefix);
}

bool matchesWildcard(std::string_view pattern, std::string_view name) {
  std::size_t at = 0;
  std::size_t star = std::string_view::npos;
  std::size_t starEnd = 0;  // Where the text that the last star stands for ends.
  for (std::size_t letter = 0; letter < name.size();) {
    if (at < pattern.size() && pattern[at] == '*') {
      star = at++;
      starEnd = letter;
    } else if (at < pattern.size() && lowerCase(pattern[at]) == lowerCase(name[letter])) {
      ++at;
      ++letter;
    } else if (star != std::string_view::npos) {
      at = star + 1;
      letter = ++starEnd;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

std::uint64_t hashIgnoringCase(std::string_view text) {
  std::uint64_t hash = text.size();
  for (; text.size() >= 8; text.remove_prefix(8)) hash = mix(hash ^ lowerCaseWord(text.data(), 8));
  return mix(hash ^ lowerCaseWord(text.data(), text.size()));
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
  const auto isSpace = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
  while (!text.empty()) {
    if (isSpace(text.front())) {
      text.remove_prefix(1);
    } else if (isSpace(text.back())) {
      text.remove_suffix(1);
    } else if (text.starts_with(kNoBreakSpace)) {
      text.remove_prefix(kNoBreakSpace.size());
    } else if (text.ends_with(kNoBreakSpace)) {
      text.remove_suffix(kNoBreakSpace.size());
    } else {
      break;
    }
  }
  return text;
}

std::string shorten(std::string_view text, std::size_t maxBytes) {
  if (text.size() <= maxBytes) return std::string(text);
  while (maxBytes > 0 && (static_cast<unsigned char>(text[maxBytes]) & 0xC0U) == 0x80U) --maxBytes;
  return concat(text.substr(0, maxBytes), "...");
}

std::string quote(std::string_view text) { return concat('"', shorten(text, 80), '"'); }

std::string quoteJson(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const auto code = static_cast<unsigned char>(letter);
    if (letter == '"' || letter == '\\') {
      out += {'\\', letter};
    } else if (letter == '\n' || letter == '\t') {
      out += letter == '\n' ? "\\n" : "\\t";
    } else if (code < 0x20) {
      out += concat("\\u", formatHex(code).substr(12));
    } else {
      out += letter;
    }
  }
  return out += '"';
}

std::string_view nearestName(std::string_view word, std::span<const std::string_view> candidates) {
  std::string_view nearest;
  std::size_t allowed = std::min<std::size_t>(1 + word.size() / 4, 6);
  for (const std::string_view candidate : candidates) {
    if (candidate.size() > word.size() + allowed || word.size() > candidate.size() + allowed) continue;
    const std::size_t edits = editDistance(word, candidate);
    if (edits > allowed) continue;
    if (edits == 0) return candidate;
    nearest = candidate;
    allowed = edits - 1;
  }
  return nearest;
}

std::string didYouMean(std::string_view word, std::span<const std::string_view> candidates) {
  if (const std::string_view lookalike = findLookalike(word, candidates); !lookalike.empty()) {
    return concat(" There is ", quote(lookalike),
                  ", which looks the same but is another name: its accents or Hangul syllables are ",
                  lookalike.size() < word.size() ? "composed, and these are decomposed"
                                                 : "decomposed, and these are composed",
                  ". Copy the name from one place to the other.");
  }
  const std::string_view nearest = nearestName(word, candidates);
  return nearest.empty() ? std::string() : concat(" Did you mean ", quote(nearest), "?");
}

std::string counted(std::int64_t count, std::string_view noun) {
  return concat(count, ' ', noun, count == 1 ? "" : "s");
}

std::string fillIn(std::string_view pattern, const std::function<std::string(std::string_view)>& word) {
  std::string text;
  for (std::size_t open = 0; (open = pattern.find('{')) != std::string_view::npos;) {
    const std::size_t close = pattern.find('}', open);
    text += pattern.substr(0, open);
    text += word(pattern.substr(open + 1, close - open - 1));
    pattern.remove_prefix(close + 1);
  }
  return text += pattern;
}

std::string formatHex(std::uint64_t bits) {
  std::string text(16, '0');
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, bits >>= 4U) {
    *digit = "0123456789abcdef"[bits & 15U];
  }
  return text;
}

std::string detail::join(std::initializer_list<TextPiece> pieces) {
  std::string out;
  for (const TextPiece& piece : pieces) piece.append(out, piece.value);
  return out;
}

void detail::appendLiteral(std::string& out, const void* letters) {
  out += static_cast<const char*>(letters);
}

}  // namespace aggroscope
