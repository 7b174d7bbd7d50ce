#include "aggroscope/sim/timeline.hpp"

#include <algorithm>

namespace aggroscope::sim {

Timeline::Timeline(const TimelineRow& row, const Table<Site>& sites) : id(row.id) {
  for (std::size_t i = 0; i < row.schedules.size(); ++i) {
    const Schedule& schedule = row.schedules[i];
    const Ticks start = schedule.start.ticks() % kTicksPerDay;
    const Ticks end = schedule.end.ticks() + (schedule.end.ticks() <= start ? kTicksPerDay : 0);
    for (int day = 0; day < 7; ++day) {
      const auto& days = schedule.days;
      if (!days.empty() && std::find(days.begin(), days.end(), static_cast<Weekday>(day)) == days.end())
        continue;
      spans.push_back(
          {start + day * kTicksPerDay, end + day * kTicksPerDay, sites.indexOf(schedule.site), i});
    }
  }
  std::stable_sort(spans.begin(), spans.end(),
                   [](const Span& a, const Span& b) { return a.start < b.start; });
}

Timeline::Moment Timeline::at(Ticks time) const {
  if (spans.empty()) return {};
  const Ticks week = time - time % kTicksPerWeek;
  const auto next = std::partition_point(spans.begin(), spans.end(),
                                         [&](const Span& span) { return week + span.start <= time; });
  const Span& last = next == spans.begin() ? spans.back() : *(next - 1);
  const Ticks lastEnd = week + last.end - (next == spans.begin() ? kTicksPerWeek : 0);
  if (time < lastEnd) return {last.site, lastEnd};
  return {kNoIndex, week + (next == spans.end() ? kTicksPerWeek + spans.front().start : next->start)};
}

std::optional<std::pair<std::size_t, std::size_t>> Timeline::findOverlap() const {
  for (std::size_t i = 0; i < spans.size(); ++i) {
    const bool wraps = i + 1 == spans.size();
    const Span& next = spans[wraps ? 0 : i + 1];
    if (spans[i].end > next.start + (wraps ? kTicksPerWeek : 0)) {
      return std::pair(std::min(spans[i].schedule, next.schedule),
                       std::max(spans[i].schedule, next.schedule));
    }
  }
  return std::nullopt;
}

}  // namespace aggroscope::sim
