#include <algorithm>
#include <set>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/escaping.hpp"
#include "aggroscope/study/reports.hpp"

namespace aggroscope::study {
namespace {

/// A plain word needs no quotes.
std::string textCell(std::string_view text) {
  const auto isLetterOrDigit = [](char c) {
    return (lowerCase(c) >= 'a' && lowerCase(c) <= 'z') || (c >= '0' && c <= '9');
  };
  const auto isPlain = [&](char c) {
    return isLetterOrDigit(c) || c == '_' || c == '.' || c == '-' || c == ':' || c == ' ';
  };
  const bool isWord =
      text.empty() || (isLetterOrDigit(text.front()) && std::all_of(text.begin(), text.end(), isPlain));
  return isWord ? std::string(text) : csvText(text);
}

bool isAscii(std::string_view text) {
  return std::all_of(text.begin(), text.end(),
                     [](char byte) { return static_cast<unsigned char>(byte) < 0x80; });
}

}  // namespace

std::string csvHeader(const Sweep& sweep) {
  std::string header = "seed";
  bool valuesAreAscii = true;
  for (const Axis& axis : sweep.axes()) {
    header += concat(',', textCell(axis.path));
    valuesAreAscii = valuesAreAscii && isAscii(labelOf(Value(axis.values)));
  }
  header += ",hash";
  for (const std::string& name : sweep.measureNames()) header += concat(',', textCell(name));
  // Excel needs the byte-order mark to read UTF-8, but many scripts trip over it, so plain ASCII goes
  // without.
  return concat(valuesAreAscii && isAscii(header) ? "" : "\xEF\xBB\xBF", header, ",findings\r\n");
}

std::string csvLine(const Sweep& sweep, const Row& row) {
  const RunKey key = sweep.keyOf(row.run);
  std::string line = concat(key.seed);
  for (const auto& [path, value] : *key.set.as<Value::Object>())
    line += concat(',', value.isNull() ? "" : value.number() ? labelOf(value) : textCell(labelOf(value)));
  line += concat(',', textCell(row.hash));
  for (std::size_t i = 0; i < sweep.measureNames().size(); ++i) {
    const std::optional<double> value = i < row.measures.size() ? row.measures[i] : std::nullopt;
    line += concat(',', value ? formatNumber(*value) : "");
  }
  std::string findings = row.error.empty() ? "" : "run-failed";
  for (const std::string& code : row.findings) findings += concat(findings.empty() ? "" : " ", code);
  std::set<std::string_view> warned;
  for (const BriefWarning& warning : row.warnings) {
    if (warned.insert(warning.code).second)
      findings += concat(findings.empty() ? "" : " ", "warning:", warning.code);
  }
  return concat(line, ',', textCell(findings), "\r\n");
}

}  // namespace aggroscope::study
