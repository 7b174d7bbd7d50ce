#include "numbers.hpp"

// double-conversion is compiled in here, under a name that cannot clash with a game's own copy.
#define double_conversion aggroscope_double_conversion  // NOLINT(readability-identifier-naming)
// NOLINTBEGIN(bugprone-suspicious-include)
#include <double-conversion/bignum-dtoa.cc>
#include <double-conversion/bignum.cc>
#include <double-conversion/cached-powers.cc>
#include <double-conversion/double-to-string.cc>
#include <double-conversion/fast-dtoa.cc>
#include <double-conversion/fixed-dtoa.cc>
#include <double-conversion/string-to-double.cc>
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

double readNumber(std::string_view digits) {
  using Reader = double_conversion::StringToDoubleConverter;
  int used = 0;
  return Reader(Reader::NO_FLAGS, 0, 0, nullptr, nullptr)
      .StringToDouble(digits.data(), static_cast<int>(digits.size()), &used);
}

}  // namespace aggroscope::scenario
