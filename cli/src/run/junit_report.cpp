#include <cmath>

#include "aggroscope/base/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "reports.hpp"

namespace aggroscope::cli {
namespace {

/// Printable text as XML text. XML has no way to write the last two characters of the first plane.
std::string escape(std::string_view text) {
  constexpr std::string_view kMarkup = "<>&\"'";
  std::string xml;
  while (!text.empty()) {
    const char32_t character = scenario::takeCharacter(text);
    if (character < 0x80 && kMarkup.find(static_cast<char>(character)) != std::string_view::npos) {
      constexpr std::array<std::string_view, 5> kEntities = {"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
      xml += kEntities.at(kMarkup.find(static_cast<char>(character)));
    } else {
      scenario::appendCharacter(
          xml, character == 0xFFFE || character == 0xFFFF ? scenario::kReplacementCharacter : character);
    }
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
