#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"

namespace aggroscope::scenario {
namespace {

constexpr bool isSmallLetter(char letter) { return letter >= 'a' && letter <= 'z'; }
constexpr bool isAnyLetter(char letter) { return isSmallLetter(lowerCase(letter)); }

bool haveSameLetters(std::string_view a, std::string_view b) {
  for (;; a.remove_prefix(1), b.remove_prefix(1)) {
    while (a.starts_with('_')) a.remove_prefix(1);
    while (b.starts_with('_')) b.remove_prefix(1);
    if (a.empty() || b.empty()) return a.empty() && b.empty();
    if (lowerCase(a.front()) != lowerCase(b.front())) return false;
  }
}

/// The length of the word that holds the letter at `at`, or 0 if that is the word's first or last.
std::size_t wordAround(std::string_view name, std::size_t at) {
  if (!isSmallLetter(name[at])) return 0;
  std::size_t start = at;
  std::size_t end = at;
  while (start > 0 && isSmallLetter(name[start]) && isAnyLetter(name[start - 1])) --start;
  while (end < name.size() && isSmallLetter(name[end])) ++end;
  return start < at && at + 1 < end ? end - start : 0;
}

}  // namespace

bool isNearMiss(std::string_view name, std::string_view real) {
  if (name == real) return false;
  if (haveSameLetters(name, real)) return true;
  const std::string_view longer = name.size() < real.size() ? real : name;
  const std::string_view shorter = name.size() < real.size() ? name : real;
  if (longer.size() > shorter.size() + 1) return false;

  std::size_t at = 0;
  while (at < shorter.size() && lowerCase(longer[at]) == lowerCase(shorter[at])) ++at;
  const auto restsAgree = [&](std::size_t inLonger, std::size_t inShorter) {
    return equalsIgnoringCase(longer.substr(at + inLonger), shorter.substr(at + inShorter));
  };
  if (!isAnyLetter(longer[at])) return false;

  // Short words are too often one letter from another word: Date and Data, Site and Size.
  constexpr std::size_t kShortestWithLetterAdded = 5;
  constexpr std::size_t kShortestWithLetterChanged = 6;
  if (longer.size() > shorter.size()) {
    const bool isDoubled = at > 0 && longer[at] == longer[at - 1] && isSmallLetter(longer[at]);
    return restsAgree(1, 0) && (isDoubled || wordAround(longer, at) >= kShortestWithLetterAdded);
  }
  if (restsAgree(1, 1)) return wordAround(longer, at) >= kShortestWithLetterChanged;
  return lowerCase(longer[at]) == lowerCase(shorter[at + 1]) &&
         lowerCase(longer[at + 1]) == lowerCase(shorter[at]) && restsAgree(2, 2);
}

}  // namespace aggroscope::scenario
