// The C libraries of Linux, Windows and WebAssembly print a few numbers differently.

#include <lua.h>

#include <array>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <string>

int aggroscope_print(char* text, std::size_t size, const char* format, double number) {
  // The sign of a NaN depends on the processor.
  if (std::isnan(number)) number = std::fabs(number);
  if (std::fpclassify(number) != FP_SUBNORMAL || std::strpbrk(format, "aA") == nullptr)
    return std::snprintf(text, size, format, number);

  // A subnormal in hexadecimal is written with a leading 1, as 0x1p-1074. Printing its digits with the
  // exponent +1000, which is as wide as the real one, lets the library do the padding.
  int exponent = 0;
  const int length = std::snprintf(text, size, format, std::ldexp(std::frexp(number, &exponent), 1001));
  std::to_string(exponent - 1).copy(std::strpbrk(text, "pP") + 1, 5);
  return length;
}

int aggroscope_print(char* text, std::size_t size, const char* format, const void* pointer) {
  std::string asText = format;
  // For a value that has no address, Lua passes the text "(null)".
  if (asText.back() == 's') return std::snprintf(text, size, format, pointer);
  asText.back() = 's';
  std::array<char, 20> digits{};
  std::snprintf(digits.data(), digits.size(), "0x%" PRIxPTR, reinterpret_cast<std::uintptr_t>(pointer));
  return std::snprintf(text, size, asText.c_str(), digits.data());
}
