#include "aggroscope/sim/detail/timeline.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::sim {
namespace {

constexpr int kDaysInAWeek = 7;

/// An empty list means every day.
bool includes(const std::vector<Weekday>& days, int day) {
  return days.empty() || std::find(days.begin(), days.end(), static_cast<Weekday>(day)) != days.end();
}

/// The row that a company follows on each day of the week, or null.
struct Company {
  std::string id;
  std::array<const TimelineRow*, kDaysInAWeek> rows{};
};

Timeline timelineOf(const Company& company, const Table<Timeline>& ofRows) {
  Timeline week;
  week.id = company.id;
  for (std::size_t day = 0; day < company.rows.size(); ++day) {
    if (company.rows[day] == nullptr) continue;
    // The schedules are numbered as if each row's followed those of the rows for earlier days.
    std::size_t firstSchedule = 0;
    for (std::size_t earlier = 0; company.rows[earlier] != company.rows[day]; ++earlier)
      firstSchedule += company.rows[earlier] == nullptr ? 0 : company.rows[earlier]->schedules.size();
    for (Timeline::Span span : ofRows.find(company.rows[day]->id)->spans) {
      span.schedule += firstSchedule;
      if (span.start / kTicksPerDay == static_cast<Ticks>(day)) week.spans.push_back(span);
    }
  }
  // A schedule that runs past midnight gives way to the next day's row.
  for (std::size_t i = 0; i < week.spans.size(); ++i) {
    const Ticks next =
        i + 1 < week.spans.size() ? week.spans[i + 1].start : week.spans[0].start + kTicksPerWeek;
    week.spans[i].end = std::min(week.spans[i].end, next);
  }
  return week;
}

}  // namespace

Table<Timeline> layOutTimelines(const std::vector<TimelineRow>& rows, const Table<Site>& sites) {
  Table<Timeline> timelines;
  for (const TimelineRow& row : rows) timelines.put({row, sites});
  Table<Company> companies;
  for (const TimelineRow& row : rows) {
    if (row.companyId.empty() || timelines.find(row.companyId) != nullptr) continue;
    const Company* known = companies.find(row.companyId);
    Company company = known != nullptr ? *known : Company{row.companyId};
    for (int day = 0; day < kDaysInAWeek; ++day) {
      const TimelineRow*& best = company.rows[static_cast<std::size_t>(day)];
      if (includes(row.days, day) && (best == nullptr || row.priority > best->priority)) best = &row;
    }
    companies.put(std::move(company));
  }
  for (const Company& company : companies.rows()) timelines.put(timelineOf(company, timelines));
  return timelines;
}

Timeline::Timeline(const TimelineRow& row, const Table<Site>& sites) : id(row.id) {
  for (std::size_t i = 0; i < row.schedules.size(); ++i) {
    const Schedule& schedule = row.schedules[i];
    const Ticks start = schedule.start.ticks() % kTicksPerDay;
    const Ticks end = schedule.end.ticks() + (schedule.end.ticks() <= start ? kTicksPerDay : 0);
    for (int day = 0; day < kDaysInAWeek; ++day) {
      if (!includes(row.days, day) || !includes(schedule.days, day)) continue;
      spans.push_back(
          {start + day * kTicksPerDay, end + day * kTicksPerDay, sites.indexOf(schedule.site), i});
    }
  }
  stableSort(spans, [](const Span& a, const Span& b) { return a.start < b.start; });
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
