#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <string>
#include <string_view>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::test {

inline auto says(const std::string& words) { return Catch::Matchers::ContainsSubstring(words); }

inline Value json(std::string_view text) { return scenario::parseJson(text).valueOrThrow(); }

/// Every problem on a line, the warnings after their codes.
inline std::string listed(const scenario::Problems& problems) {
  std::string text;
  for (const scenario::Problem& problem : problems) {
    text += (problem.isError() ? "" : problem.code + ' ') + describe(problem) + '\n';
  }
  return text;
}

/// The errors of a scenario that must be refused.
inline std::string refusalOf(std::string_view text) {
  const auto reading = scenario::parseScenario(text, "a.json");
  REQUIRE_FALSE(reading.value);
  return describeErrors(reading.problems);
}

/// Of ASCII or of 16-bit text.
template <class Text>
std::string utf16(const Text& text, bool bigEndian = false) {
  std::string bytes;
  for (const auto unit : text) {
    const std::string pair = {static_cast<char>(unit & 0xFF), static_cast<char>(unit >> 8)};
    bytes += bigEndian ? std::string(pair.rbegin(), pair.rend()) : pair;
  }
  return bytes;
}

}  // namespace aggroscope::test
