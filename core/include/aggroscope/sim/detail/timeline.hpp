#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/base/detail/table.hpp"
#include "aggroscope/sim/setup.hpp"

namespace aggroscope::sim {

/// A `Timeline` row, laid out over one week (P4).
struct Timeline {
  /// One occurrence of a schedule, in ticks from Monday 00:00. One that starts on Sunday may end in the next
  /// week.
  struct Span {
    Ticks start = 0;
    Ticks end = 0;
    std::uint32_t site = kNoIndex;
    std::size_t schedule = 0;  ///< The schedule's index in the row.
  };

  /// What the timeline says about one instant.
  struct Moment {
    std::uint32_t site = kNoIndex;  ///< The site of the schedule that covers the instant, if any.
    Ticks nextBoundary = kNever;
  };

  Timeline() = default;
  Timeline(const TimelineRow& row, const Table<Site>& sites);

  [[nodiscard]] Moment at(Ticks time) const;

  /// The indexes of two schedules that overlap, if any do.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> findOverlap() const;

  std::string id;
  std::vector<Span> spans;  ///< In order of start.
};

/// A timeline for each row, and then one for each `CompanyId` that is no row's id. On each day, a company's
/// timeline follows the row of highest `Priority` among its rows that apply that day (G3).
Table<Timeline> layOutTimelines(const std::vector<TimelineRow>& rows, const Table<Site>& sites);

}  // namespace aggroscope::sim
