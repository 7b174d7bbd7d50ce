// What a user types to say which runs a sweep has.
#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/study/sweep.hpp"

namespace aggroscope::study {
namespace {

/// The first `mark` that is outside all brackets and quotes.
std::size_t findOutside(std::string_view text, char mark) {
  int depth = 0;
  bool isQuoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '"') isQuoted = !isQuoted;
    if (isQuoted) continue;
    if (text[i] == mark && depth == 0) return i;
    if (text[i] == '[' || text[i] == '{') ++depth;
    if (text[i] == ']' || text[i] == '}') --depth;
  }
  return std::string_view::npos;
}

/// `1..6` or `1..6:0.5`.
void appendRange(std::string_view text, Value::List& values) {
  const std::size_t dots = text.find("..");
  const std::size_t colon = std::min(text.find(':', dots), text.size());
  const std::optional<double> first = parseNumber(trim(text.substr(0, dots)));
  const std::optional<double> last = parseNumber(trim(text.substr(dots + 2, colon - dots - 2)));
  const std::optional<double> step = colon < text.size() ? parseNumber(trim(text.substr(colon + 1))) : 1.0;
  if (!first || !last || !step || *first > *last || *step <= 0)
    throw Error(concat("Expected a rising range such as 1..6 or 0..1:0.25, but found ", quote(text), "."));

  // Decimal steps are not exact in binary, so 0..0.3:0.1 needs slack to reach its end, and rounding to read
  // well.
  constexpr double kPrecision = 1e9;
  const double count = std::floor((*last - *first) / *step + 1 / kPrecision) + 1;
  if (count + static_cast<double>(values.size()) > kMaxCombinations) {
    throw Error(concat(quote(text), " is ", count, " values, past the limit of ", kMaxCombinations,
                       " combinations. Give it a step, as in 0..1000:100."));
  }
  for (int i = 0; i < static_cast<int>(count); ++i)
    values.emplace_back(std::round((*first + i * *step) * kPrecision) / kPrecision);
}

}  // namespace

std::pair<std::string_view, std::string_view> splitAssignment(std::string_view text) {
  const std::size_t sign = findOutside(text, '=');
  if (sign == std::string_view::npos || trim(text.substr(sign + 1)).empty())
    throw Error(
        concat("Expected a path, = and a value, such as DecayPerMinute=3, but found ", quote(text), "."));
  return {trim(text.substr(0, sign)), trim(text.substr(sign + 1))};
}

Axis parseAxis(std::string_view text) {
  auto [path, rest] = splitAssignment(text);
  Axis axis{std::string(path), {}};
  while (!rest.empty()) {
    const std::size_t comma = std::min(findOutside(rest, ','), rest.size());
    const std::string_view item = trim(rest.substr(0, comma));
    rest.remove_prefix(std::min(comma + 1, rest.size()));
    if (item.find("..") != std::string_view::npos && !item.starts_with('"')) {
      appendRange(item, axis.values);
    } else if (!item.empty()) {
      axis.values.push_back(scenario::parseTypedValue(item));
    }
  }
  return axis;
}

Shard Shard::parse(std::string_view text) {
  const std::size_t slash = text.find('/');
  const double index = parseNumber(trim(text.substr(0, slash))).value_or(0);
  const double count =
      slash == std::string_view::npos ? 0 : parseNumber(trim(text.substr(slash + 1))).value_or(0);
  if (index < 1 || index > count || count > kMaxRuns || index != std::trunc(index) ||
      count != std::trunc(count))
    throw Error(concat("Expected a shard from 1/N to N/N, such as 2/8, but found ", quote(text), "."));
  return {static_cast<std::int64_t>(index) - 1, static_cast<std::int64_t>(count)};
}

}  // namespace aggroscope::study
