#include <cmath>

#include "aggroscope/base/text.hpp"
#include "reports.hpp"

namespace aggroscope::cli {
namespace {

/// Printable text as XML text.
std::string escape(std::string_view text) {
  constexpr std::string_view kMarkup = "<>&\"'";
  constexpr std::array<std::string_view, 5> kEntities = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
  std::string xml;
  for (const char letter : text) {
    const std::size_t mark = kMarkup.find(letter);
    xml += mark == std::string_view::npos ? std::string_view(&letter, 1) : kEntities.at(mark);
  }
  return xml;
}

std::string attribute(std::string_view name, std::string_view value) {
  return concat(' ', name, "=\"", escape(printable(value)), '"');
}

std::string causeOf(const Outcome& outcome) {
  if (!outcome.error.empty()) return outcome.error.substr(0, outcome.error.find('\n'));
  if (!outcome.failures.empty())
    return counted(std::ssize(outcome.failures), "expectation") + " did not hold";
  return "a warning failed the run";
}

}  // namespace

std::string junitCase(const Outcome& outcome) {
  constexpr std::array<std::string_view, 3> kElements = {"system-out", "failure", "error"};
  const std::string_view element = kElements.at(outcome.status);
  return concat("    <testcase", attribute("classname", outcome.file),
                attribute("name", outcome.title.empty() ? outcome.file : outcome.title),
                attribute("time", formatNumber(std::round(outcome.seconds * 1000) / 1000)), ">\n      <",
                element, outcome.status == kPassed ? "" : attribute("message", causeOf(outcome)), '>',
                escape(textReport(outcome, {})), "</", element, ">\n    </testcase>\n");
}

std::string junitFile(const Tally& tally, std::string_view cases) {
  const std::string counts = attribute("tests", concat(tally[kPassed] + tally[kFailed] + tally[kUnusable])) +
                             attribute("failures", concat(tally[kFailed])) +
                             attribute("errors", concat(tally[kUnusable]));
  return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites", counts, ">\n  <testsuite",
                attribute("name", "aggroscope"), counts, ">\n", cases, "  </testsuite>\n</testsuites>\n");
}

}  // namespace aggroscope::cli
