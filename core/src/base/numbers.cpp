// Numbers as text. `aggroscope/managers` leaves this file out, and asks JavaScript.
#include <algorithm>
#include <array>
#include <clocale>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope {

std::string formatNumber(double number) {
  if (std::abs(number) < 1e16 && number == std::trunc(number)) {
    return std::to_string(static_cast<std::int64_t>(number));
  }
  // std::to_chars for doubles would add 100 KB of tables to the WASM.
  std::array<char, 32> buffer{};
  for (int digits = 15; digits <= 17; ++digits) {
    static_cast<void>(std::snprintf(buffer.data(), buffer.size(), "%.*g", digits, number));
    if (std::strtod(buffer.data(), nullptr) == number) break;
  }
  std::string text = buffer.data();
  std::replace(text.begin(), text.end(), ',', '.');
  return text;
}

std::optional<double> parseNumber(std::string_view text) {
  if (text.empty() || text.find_first_not_of("0123456789+-.eE") != std::string_view::npos)
    return std::nullopt;
  std::string local(text);
  std::replace(local.begin(), local.end(), '.', *std::localeconv()->decimal_point);
  char* end = nullptr;
  const double number = std::strtod(local.c_str(), &end);
  if (*end != '\0' || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace aggroscope
