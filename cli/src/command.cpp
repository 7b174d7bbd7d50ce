#include "command.hpp"

#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"

namespace aggroscope::cli {
namespace {

[[noreturn]] void refuse(const Option& option, std::string_view given, std::string_view expected) {
  throw Error(concat(option.flag, ": Expected ", expected, ", but found ", quote(given), '.'));
}

}  // namespace

std::vector<std::string> Arguments::texts(const Option& option) const {
  return has(option) ? values.at(option.flag) : std::vector<std::string>();
}

std::optional<std::string> Arguments::text(const Option& option) const {
  return has(option) ? std::optional(values.at(option.flag).back()) : std::nullopt;
}

std::optional<int> Arguments::count(const Option& option, int most) const {
  const std::optional<std::string> given = text(option);
  if (!given) return std::nullopt;
  const double number = parseNumber(trim(*given)).value_or(-1);
  if (number < 0 || number > most || number != std::trunc(number)) {
    refuse(option, *given, concat("a whole number from 0 to the limit of ", most));
  }
  return static_cast<int>(number);
}

double Arguments::timeoutSeconds() const {
  const std::string given = text(kTimeoutOption).value_or("60");
  const double seconds = parseNumber(trim(given)).value_or(-1);
  if (seconds < 0) refuse(kTimeoutOption, given, "a number of seconds, or 0 for no timeout");
  return seconds;
}

std::optional<std::int64_t> Arguments::seed() const {
  constexpr double kMaxSeed = 1e15;  // So that it and a sweep's further seeds are exact in JSON.
  const std::optional<std::string> given = text(kSeedOption);
  if (!given) return std::nullopt;
  const double seed = parseNumber(trim(*given)).value_or(0.5);
  if (seed != std::trunc(seed) || std::abs(seed) > kMaxSeed)
    refuse(kSeedOption, *given, "a whole number of at most 15 digits");
  return static_cast<std::int64_t>(seed);
}

std::string timeRanOut(const Arguments& arguments) {
  return concat("Time ran out after ", arguments.timeoutSeconds(),
                " s without progress. Look for Lua that is stuck, or raise --timeout.");
}

}  // namespace aggroscope::cli
