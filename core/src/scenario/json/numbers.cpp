#include "numbers.hpp"

#include <algorithm>
#include <string>

// double-conversion is compiled in here, under a name that cannot clash with a game's own copy.
#define double_conversion aggroscope_double_conversion  // NOLINT(readability-identifier-naming)
// NOLINTBEGIN(bugprone-suspicious-include)
#include <double-conversion/bignum-dtoa.cc>
#include <double-conversion/bignum.cc>
#include <double-conversion/cached-powers.cc>
#include <double-conversion/double-to-string.cc>
#include <double-conversion/fast-dtoa.cc>
#include <double-conversion/fixed-dtoa.cc>
#include <double-conversion/strtod.cc>
// NOLINTEND(bugprone-suspicious-include)

namespace aggroscope::scenario {

std::string_view writeNumber(double number, NumberBuffer& buffer) {
  using Writer = double_conversion::DoubleToStringConverter;
  // The layout is that of `formatNumber`: an exponent of at least two digits, below 0.0001 and from 10^16.
  const Writer writer(Writer::UNIQUE_ZERO | Writer::EMIT_POSITIVE_EXPONENT_SIGN, nullptr, nullptr, 'e', -4,
                      16, 0, 0, 2);
  double_conversion::StringBuilder text(buffer.data(), static_cast<int>(buffer.size()));
  writer.ToShortest(number, &text);
  return {buffer.data(), static_cast<std::size_t>(text.position())};
}

// The library's own parser would bring in all of the C++ locales, which are 30 KB of the download.
double readNumber(std::string_view text) {
  constexpr int kFarPastAnyDouble = 200'000'000;
  const std::size_t mark = std::min(text.find_first_of("eE"), text.size());
  int exponent = 0;
  for (const char letter : text.substr(mark)) {
    if (letter >= '0' && letter <= '9')
      exponent = std::min(10 * exponent + (letter - '0'), kFarPastAnyDouble);
  }
  if (text.find('-', mark) != std::string_view::npos) exponent = -exponent;

  const bool isNegative = text.starts_with('-');
  std::string digits(text.substr(0, mark).substr(isNegative ? 1 : 0));
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    exponent -= static_cast<int>(digits.erase(point, 1).size() - point);
  }
  const double size = double_conversion::Strtod({digits.data(), static_cast<int>(digits.size())}, exponent);
  return isNegative ? -size : size;
}

}  // namespace aggroscope::scenario
