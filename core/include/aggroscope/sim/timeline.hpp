#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/base/table.hpp"
#include "aggroscope/sim/setup.hpp"

namespace aggroscope::sim {

/// A `Timeline` row, laid out over one week (P4).
struct Timeline {
  /// One day's run of a schedule, in ticks from Monday 00:00. Sunday's may end in the next week.
  struct Span {
    Ticks start = 0;
    Ticks end = 0;
    std::uint32_t site = kNoIndex;
    std::size_t schedule = 0;  ///< Its place in the row.
  };

  /// Where the timeline stands at one instant.
  struct Moment {
    std::uint32_t site = kNoIndex;  ///< Of the schedule that covers it, if any.
    Ticks nextBoundary = kNever;
  };

  Timeline() = default;
  Timeline(const TimelineRow& row, const Table<Site>& sites);

  [[nodiscard]] Moment at(Ticks time) const;

  /// The places in the row of two schedules that overlap, if any do.
  [[nodiscard]] std::optional<std::pair<std::size_t, std::size_t>> findOverlap() const;

  std::string id;
  std::vector<Span> spans;  ///< In order of start.
};

}  // namespace aggroscope::sim
