#include <algorithm>
#include <limits>

#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/study/reports.hpp"
#include "markup.hpp"

namespace aggroscope::study {
namespace {

// In the units of a chart's view box, which are pixels at its natural size.
constexpr double kWidth = 480;
constexpr double kHeight = 270;
constexpr double kLeft = 58;
constexpr double kRight = kWidth - 14;
constexpr double kTop = 10;
constexpr double kBottom = kHeight - 42;

constexpr std::int64_t kMaxDots = 1200;
constexpr std::size_t kMaxHeatMaps = 24;
constexpr std::size_t kMaxLabels = 10;
constexpr double kBins = 24;

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`.
double roundStep(double least) {
  for (double power = 1e-6;; power *= 10) {
    for (const double digit : {1, 2, 5}) {
      if (digit * power >= least) return power >= 0.5 ? std::round(digit * power) : digit * power;
    }
  }
}

/// Maps the numbers from `low` to `high` onto the places from `from` to `to`.
struct Scale {
  double low = 0;
  double high = 1;
  double from = 0;
  double to = 1;

  double operator()(double value) const {
    return high > low ? from + (value - low) / (high - low) * (to - from) : (from + to) / 2;
  }
};

std::string text(double x, double y, std::string_view anchor, std::string_view words) {
  return element("text", {{"x", x}, {"y", y}, {"text-anchor", anchor}}, markupText(words));
}

std::string tooltip(std::string_view words) { return element("title", {}, markupText(words)); }

std::string axisTitles(std::string_view across, std::string_view up) {
  const std::string turned = element("g", {{"transform", "rotate(-90)"}},
                                     text(-(kTop + kBottom) / 2, 12, "middle", shorten(up, 38)));
  return element("g", {{"font-weight", "600"}},
                 text((kLeft + kRight) / 2, kHeight - 6, "middle", shorten(across, 70)) + turned);
}

/// A vertical scale that covers the numbers and ends on round ones. Its lines and labels go into `svg`.
Scale drawValueAxis(double low, double high, double leastStep, std::string& svg) {
  const double step = roundStep(
      std::max({(high - low) / 5, leastStep, high > low ? std::abs(high) * 1e-9 : 1 + std::abs(high) / 10}));
  const double first = std::floor(low / step);
  const double lines = std::max(std::ceil(high / step) - first, 1.0);
  const Scale scale{first * step, (first + lines) * step, kBottom, kTop};
  for (int i = 0; i <= static_cast<int>(lines); ++i) {
    const double value = (first + i) * step;
    svg += element("path", {{"d", concat('M', kLeft, ' ', std::round(scale(value)), 'H', kRight)},
                            {"stroke", "currentColor"},
                            {"opacity", 0.15}});
    svg += text(kLeft - 6, scale(value) + 4, "end", formatStatistic(value));
  }
  return scale;
}

std::string figure(std::string_view caption, std::string_view svg) {
  return element("figure", {},
                 element("svg",
                         {{"viewBox", concat("0 0 ", kWidth, ' ', kHeight)},
                          {"role", "img"},
                          {"aria-label", caption},
                          {"font-size", 11},
                          {"fill", "currentColor"}},
                         svg) +
                     element("figcaption", {}, markupText(caption)));
}

/// Whether the label at this place is shown, when there are too many to show all.
bool isLabelled(std::size_t place, std::size_t count) {
  return place % ((count + kMaxLabels - 1) / kMaxLabels) == 0;
}

class MeasureCharts {
 public:
  MeasureCharts(const Sweep& sweep, std::span<const Row> rows, const Summary& summary, std::size_t measure)
      : sweep_(sweep), summary_(summary), measure_(measure), name_(summary.measureNames.at(measure)) {
    for (const Row& row : rows) {
      const std::optional<double> value = row.hash.empty() ? std::nullopt : row.measures[measure];
      hasNulls_ = hasNulls_ || (!value && !row.hash.empty());
      // No axis can be drawn to numbers near the end of what a double holds.
      if (!value || std::abs(*value) > 1e100) continue;
      points_.push_back({*value, row.run});
      least_ = std::min(least_, *value);
      most_ = std::max(most_, *value);
      isWhole_ = isWhole_ && *value == std::trunc(*value);
    }
  }

  [[nodiscard]] std::string draw() const {
    if (points_.empty())
      return element("p", {}, markupText(concat("No run has given ", name_, " a number.")));
    const std::size_t axes = sweep_.axes().size();
    return (axes == 0 ? "" : axes == 1 ? lineChart() : heatMaps()) + histogram();
  }

 private:
  struct Point {
    double value = 0;
    std::int64_t run = 0;
  };

  [[nodiscard]] const Statistics& statisticsAt(std::size_t combination) const {
    return summary_.combinations[combination].measures[measure_];
  }

  [[nodiscard]] std::string_view withoutNulls() const { return hasNulls_ ? ", leaving out nulls" : ""; }

  /// A mean of the few runs that gave a number must not pass for one of them all.
  static std::string nullShare(double x, double y, const Statistics& statistics) {
    if (statistics.nulls == 0) return "";
    const std::string share = formatShare(statistics.nulls, statistics.nulls + statistics.count);
    return element("g", {{"font-size", 9}}, text(x, y, "middle", share + " null"));
  }

  /// The mark of a whole combination stands for its middle run.
  [[nodiscard]] std::string combinationMark(std::size_t combination, std::string_view shape) const {
    const Statistics& statistics = statisticsAt(combination);
    const RunKey median{statistics.seedOfMedian, summary_.combinations[combination].set};
    return element(
        "g", {seedAttribute(median.seed), setAttribute(median.set)},
        tooltip(concat("Mean ", meanWithMargin(statistics), " over ", counted(statistics.count, "run"),
                       summary_.combinations[combination].meetsGoals ? ". It meets every goal" : "",
                       ". Opens a middle run, with ", name_, ' ', statistics.lowMedian, ": ",
                       labelOf(median))) +
            std::string(shape));
  }

  /// An outline for a combination that meets every goal, or nothing.
  [[nodiscard]] std::string goalMark(std::size_t combination, std::string_view shape) const {
    if (!summary_.combinations[combination].meetsGoals) return "";
    return element("g",
                   {{"class", "goal"},
                    {"fill", "none"},
                    {"stroke", "currentColor"},
                    {"stroke-width", 3},
                    {"pointer-events", "none"}},
                   shape);
  }

  [[nodiscard]] std::string_view goalKey() const {
    const bool isMet = std::any_of(summary_.combinations.begin(), summary_.combinations.end(),
                                   [](const CombinationSummary& one) { return one.meetsGoals; });
    return isMet ? " A green outline meets every goal." : "";
  }

  /// Rising numbers are placed to scale, and other values evenly.
  [[nodiscard]] std::vector<double> placesAcross() const {
    const Value::List& values = sweep_.axes().front().values;
    std::vector<double> places;
    for (const Value& value : values) {
      if (value.number() && (places.empty() || *value.number() > places.back()))
        places.push_back(*value.number());
    }
    if (places.size() < values.size()) {
      places.resize(values.size());
      for (std::size_t i = 0; i < places.size(); ++i) places[i] = static_cast<double>(i);
    }
    const Scale scale{places.front(), places.back(), kLeft + 24, kRight - 24};
    std::transform(places.begin(), places.end(), places.begin(), scale);
    return places;
  }

  /// A large sweep shows only its first seeds, and each combination's extremes.
  [[nodiscard]] std::vector<std::string> dotsByCombination(const std::vector<double>& across,
                                                           const Scale& up) const {
    const double spread = std::min(28.0, (kRight - kLeft) / static_cast<double>(across.size()) / 2);
    std::vector<std::string> dots(across.size());
    for (const Point& point : points_) {
      const auto combination = static_cast<std::size_t>(point.run / sweep_.seeds());
      const std::int64_t seed = sweep_.seedOf(point.run);
      const bool isExtreme =
          seed == statisticsAt(combination).seedOfMin || seed == statisticsAt(combination).seedOfMax;
      if (point.run % sweep_.seeds() >= kMaxDots / sweep_.combinations() && !isExtreme) continue;
      const double x =
          across[combination] + (Random{static_cast<std::uint64_t>(seed)}.fraction() - 0.5) * spread;
      dots[combination] +=
          element("circle", {{"cx", x}, {"cy", up(point.value)}, {"r", 2.5}, seedAttribute(seed)},
                  tooltip(concat(name_, ' ', point.value, ", seed ", seed)));
    }
    return dots;
  }

  [[nodiscard]] std::string lineChart() const {
    const Axis& axis = sweep_.axes().front();
    std::string svg = axisTitles(axis.path, name_);
    const Scale up = drawValueAxis(least_, most_, isWhole_ ? 1 : 0, svg);
    const std::vector<double> across = placesAcross();
    const std::vector<std::string> dots = dotsByCombination(across, up);
    const auto corner = [&](std::size_t i, double value) {
      return concat(std::round(across[i]), ',', std::round(std::clamp(up(value), kTop, kBottom) * 10) / 10,
                    ' ');
    };

    std::string line;
    std::string upperEdge;
    std::string lowerEdge;
    std::string runs;
    std::string means;
    for (std::size_t i = 0; i < across.size(); ++i) {
      if (isLabelled(i, across.size()))
        svg += text(across[i], kBottom + 16, "middle", shorten(labelOf(axis.values[i]), 16));
      const Statistics& statistics = statisticsAt(i);
      if (across.size() <= 7) svg += nullShare(across[i], kBottom - 5, statistics);
      if (statistics.count == 0) continue;
      line += corner(i, statistics.mean);
      upperEdge += corner(i, statistics.high.value_or(statistics.mean));
      lowerEdge.insert(0, corner(i, statistics.low.value_or(statistics.mean)));
      runs += element("g", {setAttribute(summary_.combinations[i].set)}, dots[i]);
      means += combinationMark(
                   i, element("circle", {{"cx", across[i]}, {"cy", up(statistics.mean)}, {"r", 4.5}})) +
               goalMark(i, element("circle", {{"cx", across[i]}, {"cy", up(statistics.mean)}, {"r", 8.5}}));
    }
    svg += element("g", {{"fill-opacity", 0.25}}, runs);
    svg += element("g", {{"class", "data"}},
                   element("polygon", {{"points", upperEdge + lowerEdge},
                                       {"stroke", "currentColor"},
                                       {"opacity", 0.3},
                                       {"pointer-events", "none"}}) +
                       element("polyline", {{"points", line},
                                            {"fill", "none"},
                                            {"stroke", "currentColor"},
                                            {"stroke-width", 2},
                                            {"pointer-events", "none"}}) +
                       means);
    return figure(
        concat("The mean with its 95% interval", withoutNulls(), ". Each small dot is one run.", goalKey()),
        svg);
  }

  /// One map of the first two paths for each combination of the others. All share one scale of shades.
  [[nodiscard]] std::string heatMaps() const {
    Scale shade{most_, least_, 0.06, 0.7};
    for (std::size_t i = 0; i < summary_.combinations.size(); ++i) {
      if (statisticsAt(i).count == 0) continue;
      shade.low = std::min(shade.low, statisticsAt(i).mean);
      shade.high = std::max(shade.high, statisticsAt(i).mean);
    }
    const std::size_t maps =
        summary_.combinations.size() / sweep_.axes()[0].values.size() / sweep_.axes()[1].values.size();
    std::string figures;
    for (std::size_t map = 0; map < std::min(maps, kMaxHeatMaps); ++map) figures += heatMap(map, maps, shade);
    if (maps > kMaxHeatMaps)
      figures += element("p", {}, concat("These are the first ", kMaxHeatMaps, " of ", maps, " maps."));
    return figures;
  }

  [[nodiscard]] std::string heatMap(std::size_t map, std::size_t maps, const Scale& shade) const {
    const Value::List& columns = sweep_.axes()[0].values;
    const Value::List& lines = sweep_.axes()[1].values;
    const double width = (kRight - kLeft) / static_cast<double>(columns.size());
    const double height = (kBottom - kTop) / static_cast<double>(lines.size());
    const double gap = std::min(width, height) > 12 ? 2 : 0;
    std::string svg = axisTitles(sweep_.axes()[0].path, sweep_.axes()[1].path);
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const double x = kLeft + static_cast<double>(column) * width;
      if (isLabelled(column, columns.size()))
        svg += text(x + width / 2, kBottom + 16, "middle", shorten(labelOf(columns[column]), 16));
      for (std::size_t line = 0; line < lines.size(); ++line) {
        const double y = kBottom - static_cast<double>(line + 1) * height;
        if (column == 0 && isLabelled(line, lines.size()))
          svg += text(kLeft - 6, y + height / 2 + 4, "end", shorten(labelOf(lines[line]), 7));
        const std::size_t combination = (column * lines.size() + line) * maps + map;
        const Statistics& statistics = statisticsAt(combination);
        const std::string nulls =
            width > 48 && height > 34
                ? nullShare(x + width / 2, y + height / 2 + (statistics.count == 0 ? 3 : 14), statistics)
                : "";
        const std::string outline =
            goalMark(combination, element("rect", {{"x", x + 1},
                                                   {"y", y + 1},
                                                   {"width", std::max(width - gap - 2, 1.0)},
                                                   {"height", std::max(height - gap - 2, 1.0)},
                                                   {"rx", gap}}));
        if (statistics.count == 0) {
          svg += nulls + outline;
          continue;
        }
        std::string cell = element("rect", {{"class", "data"},
                                            {"x", x},
                                            {"y", y},
                                            {"width", width - gap},
                                            {"height", height - gap},
                                            {"rx", gap},
                                            {"fill-opacity", shade(statistics.mean)}});
        if (width > 30 && height > 14)
          cell += text(x + width / 2, y + height / 2 + 3, "middle", formatStatistic(statistics.mean));
        svg += concat(combinationMark(combination, cell + nulls), outline);
      }
    }
    std::string caption = concat("The mean of ", name_);
    const Value::Object& set = *summary_.combinations[map].set.as<Value::Object>();
    for (std::size_t i = 2; i < set.size(); ++i)
      caption += concat(i == 2 ? " with " : ", ", set[i].key, '=', labelOf(set[i].value));
    return figure(concat(caption, withoutNulls(), ". A cell opens its middle run.", goalKey()), svg);
  }

  [[nodiscard]] std::string histogram() const {
    const double width =
        roundStep(std::max({(most_ - least_) / kBins, isWhole_ ? 1.0 : 0.0, std::abs(most_) * 1e-9}));
    const double first = std::floor(least_ / width);
    std::vector<std::vector<Point>> bins(static_cast<std::size_t>(std::floor(most_ / width) - first) + 1);
    for (const Point& point : points_)
      bins[static_cast<std::size_t>(std::floor(point.value / width) - first)].push_back(point);
    std::size_t fullest = 0;
    for (const std::vector<Point>& bin : bins) fullest = std::max(fullest, bin.size());

    std::string svg = axisTitles(name_, "runs");
    const Scale up = drawValueAxis(0, static_cast<double>(fullest), 1, svg);
    const double barWidth = std::min(80.0, (kRight - kLeft) / static_cast<double>(bins.size()));
    const double left = (kLeft + kRight - barWidth * static_cast<double>(bins.size())) / 2;
    const bool holdsOneValue = isWhole_ && width == 1;
    for (std::size_t i = 0; i < bins.size(); ++i) {
      const double x = left + static_cast<double>(i) * barWidth;
      const double start = (first + static_cast<double>(i)) * width;
      if (isLabelled(i, bins.size()))
        svg += text(x + (holdsOneValue ? barWidth / 2 : 0), kBottom + 16, "middle", formatStatistic(start));
      if (bins[i].empty()) continue;
      const Point& example = bins[i][bins[i].size() / 2];
      const RunKey key = sweep_.keyOf(example.run);
      // A bar of one run among thousands must still be there to click.
      const double height = std::max(3.0, kBottom - up(static_cast<double>(bins[i].size())));
      svg += element("rect",
                     {{"class", "data"},
                      {"x", x + 1},
                      {"y", kBottom - height},
                      {"width", barWidth - 2},
                      {"height", height},
                      {"rx", 1.5},
                      {"fill-opacity", 0.75},
                      seedAttribute(key.seed),
                      setAttribute(key.set)},
                     tooltip(concat(counted(std::ssize(bins[i]), "run"), ". Opens one with ", name_, ' ',
                                    example.value, ": ", labelOf(key))));
    }
    const std::string runs = counted(summary_.runs, "run");
    const std::string caption = std::ssize(points_) == summary_.runs
                                    ? "All " + runs
                                    : concat("The ", points_.size(), " of ", runs, " that gave a number");
    return figure(caption + ". A bar opens one of its runs.", svg);
  }

  const Sweep& sweep_;
  const Summary& summary_;
  std::size_t measure_;
  const std::string& name_;
  std::vector<Point> points_;
  double least_ = std::numeric_limits<double>::infinity();
  double most_ = -std::numeric_limits<double>::infinity();
  bool isWhole_ = true;
  bool hasNulls_ = false;
};

}  // namespace

std::string charts(const Sweep& sweep, std::span<const Row> rows, const Summary& summary,
                   std::size_t measure) {
  return MeasureCharts(sweep, rows, summary, measure).draw();
}

}  // namespace aggroscope::study
