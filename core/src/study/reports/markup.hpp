#pragma once

#include <cmath>
#include <initializer_list>
#include <string>
#include <string_view>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/escaping.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/study/summary.hpp"

// Small helpers for writing HTML and SVG.
namespace aggroscope::study {

/// ` name="value"`, escaped.
struct Attribute {
  Attribute(std::string_view name, std::string_view value)
      : text(concat(' ', name, "=\"", markupText(value), '"')) {}
  Attribute(std::string_view name, double value)
      : Attribute(name, formatNumber(std::round(value * 100) / 100)) {}

  std::string text;
};

/// `content` is markup already.
inline std::string element(std::string_view tag, std::initializer_list<Attribute> attributes,
                           std::string_view content = {}) {
  std::string opening = concat('<', tag);
  for (const Attribute& attribute : attributes) opening += attribute.text;
  return concat(opening, '>', content, "</", tag, '>');
}

/// The attributes by which a click finds its run.
inline Attribute seedAttribute(std::int64_t seed) { return {"data-seed", concat(seed)}; }
inline Attribute setAttribute(const Value& set) { return {"data-set", scenario::toJson(set)}; }

/// `12.3 ± 0.4`, for a rate `0 (0 to 0.06)`, or a dash if no run gave a number.
inline std::string meanWithMargin(const Statistics& statistics) {
  if (statistics.count == 0) return "–";
  if (statistics.rate) {
    return concat(formatStatistic(statistics.mean), " (", formatStatistic(statistics.low.value_or(0)), " to ",
                  formatStatistic(statistics.high.value_or(1)), ')');
  }
  return concat(formatStatistic(statistics.mean),
                statistics.margin ? " ± " + formatStatistic(*statistics.margin) : "");
}

}  // namespace aggroscope::study
