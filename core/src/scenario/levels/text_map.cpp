// A map as rows of text (N2), with or without the header of a Moving AI file.
#include <algorithm>
#include <span>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/places/plan.hpp"
#include "layers.hpp"

namespace aggroscope::scenario::levels {
namespace {

std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  for (std::size_t start = 0; start < text.size();) {
    if (lines.size() == limits::kPlanCells)
      throw Error(concat("The map passes the limit of ", limits::kPlanCells, " cells."));
    const std::string_view line = text.substr(start, text.find('\n', start) - start);
    lines.push_back(line.substr(0, line.find_last_not_of(" \t") + 1));
    start += line.size() + 1;
  }
  return lines;
}

/// The number after a word at the start of one of the header's lines.
std::optional<double> headerNumber(std::span<const std::string_view> header, std::string_view word) {
  for (const std::string_view line : header) {
    if (startsWithIgnoringCase(trim(line), word)) return parseNumber(trim(trim(line).substr(word.size())));
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> readTextMap(std::string_view text) {
  const std::vector<std::string_view> lines = linesOf(text);
  const auto marker = std::find_if(lines.begin(), lines.end(), [](std::string_view line) {
    return equalsIgnoringCase(trim(line), "map");
  });
  const std::span<const std::string_view> all(lines.data(), lines.size());
  const auto header =
      all.first(marker == lines.end() ? 0 : static_cast<std::size_t>(marker - lines.begin()) + 1);
  auto body = all.subspan(header.size());
  while (!body.empty() && body.front().empty()) body = body.subspan(1);
  while (!body.empty() && body.back().empty()) body = body.first(body.size() - 1);
  if (body.empty()) throw Error("Found no rows of a map.");

  std::vector<std::size_t> widths;
  for (const std::string_view row : body) widths.push_back(places::solidCells(row).size());
  const std::size_t widest = *std::max_element(widths.begin(), widths.end());
  if (widest > limits::kPlanCells / body.size()) {
    throw Error(concat("The map has ", widest, " by ", body.size(), " cells, and the limit is ",
                       limits::kPlanCells, " in all."));
  }
  const std::optional<double> height = headerNumber(header, "height");
  if (height && *height != static_cast<double>(body.size()))
    throw Error(concat("The header gives a height of ", *height, ", but the map has ",
                       counted(std::ssize(body), "row"), "."));

  const std::optional<double> width = headerNumber(header, "width");
  std::vector<std::string> rows;
  for (std::size_t i = 0; i < body.size(); ++i) {
    // A row may have lost the spaces at its end, but a short one that ends the file was cut.
    const bool mayBeShort = widths[i] < widest && (i + 1 < body.size() || text.ends_with('\n'));
    if (width && *width != static_cast<double>(widths[i]) && !mayBeShort)
      throw Error(
          concat("The header gives a width of ", *width, ", but row ", i + 1, " has ", widths[i], " cells."));
    rows.push_back(concat(body[i], std::string(widest - widths[i], '.')));
  }
  return rows;
}

}  // namespace aggroscope::scenario::levels
