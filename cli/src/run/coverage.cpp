#include "coverage.hpp"

#include <algorithm>
#include <charconv>
#include <span>
#include <utility>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::cli {
namespace {

struct Share {
  std::int64_t ran = 0;
  std::int64_t all = 0;

  /// Rounded down, so that only all is 100.
  [[nodiscard]] std::int64_t percent() const { return all == 0 ? 100 : ran * 100 / all; }
};

Share shareOf(std::span<const lua::FileCoverage> files) {
  Share share;
  for (const lua::FileCoverage& file : files) {
    share.all += std::ssize(file.lines);
    for (const lua::LineCount& line : file.lines) share.ran += line.count > 0 ? 1 : 0;
  }
  return share;
}

/// Such as `12-14, 30`. A range goes on over lines that have no code.
std::string linesNeverRun(const std::vector<lua::LineCount>& lines) {
  const auto hasRun = [](const lua::LineCount& line) { return line.count > 0; };
  std::string text;
  for (auto from = lines.begin(); (from = std::find_if_not(from, lines.end(), hasRun)) != lines.end();) {
    const auto to = std::find_if(from, lines.end(), hasRun);
    text += concat(text.empty() ? "" : ", ", from->line, to - from > 1 ? concat('-', (to - 1)->line) : "");
    from = to;
  }
  return text;
}

}  // namespace

void TotalCoverage::add(std::string_view lcov) {
  lua::FileCoverage file;
  for (std::size_t end = 0; (end = lcov.find('\n')) != std::string_view::npos; lcov.remove_prefix(end + 1)) {
    const std::string_view line = lcov.substr(0, end);
    if (line.starts_with("SF:")) file = {std::string(line.substr(3)), {}};
    if (line == "end_of_record") add(std::exchange(file, {}));
    if (!line.starts_with("DA:")) continue;
    lua::LineCount& count = file.lines.emplace_back();
    const char* comma = std::from_chars(line.data() + 3, line.data() + end, count.line).ptr;
    std::from_chars(comma + 1, line.data() + end, count.count);
  }
}

void TotalCoverage::add(lua::FileCoverage file) {
  // Two scenarios may each hold a file of their own under one path.
  const auto same = std::find_if(files_.begin(), files_.end(), [&](const lua::FileCoverage& known) {
    return known.file == file.file &&
           std::equal(known.lines.begin(), known.lines.end(), file.lines.begin(), file.lines.end(),
                      [](const lua::LineCount& a, const lua::LineCount& b) { return a.line == b.line; });
  });
  if (same == files_.end()) return files_.push_back(std::move(file));
  for (std::size_t i = 0; i < file.lines.size(); ++i) same->lines[i].count += file.lines[i].count;
}

std::string TotalCoverage::lcov() const {
  std::string records;
  for (const lua::FileCoverage& file : files_) records += lua::toLcov(file);
  return records;
}

std::string TotalCoverage::report(Palette palette) const {
  const Share total = shareOf(files_);
  if (total.all == 0) return {};
  std::string text =
      concat("\nCoverage: ", total.percent(), "%, ", total.ran, " of ", counted(total.all, "line"), '\n');
  for (const lua::FileCoverage& file : files_) {
    std::string percent = concat(shareOf({&file, 1}).percent(), '%');
    percent.insert(0, 5 - percent.size(), ' ');
    const std::string missed = linesNeverRun(file.lines);
    text += concat(palette.paint(missed.empty() ? Tone::Good : Tone::Doubtful, percent), "  ", file.file,
                   missed.empty() ? "" : concat("  ", palette.paint(Tone::Quiet, "never ran:"), ' ', missed),
                   '\n');
  }
  return text;
}

std::string TotalCoverage::whyBelow(int percent) const {
  const Share total = shareOf(files_);
  if (total.all == 0 && percent > 0)
    return "--min-coverage: No mod has a line to cover. Give the mod with --mod.";
  if (total.percent() >= percent) return {};
  return concat("--min-coverage: Only ", total.percent(), "% of the mods' lines ran, but ", percent,
                "% must.");
}

}  // namespace aggroscope::cli
