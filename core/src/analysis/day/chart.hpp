#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "aggroscope/analysis/day.hpp"

namespace aggroscope::analysis {

/// Builds the chart of a day, one column at a time.
class DayCharter {
 public:
  explicit DayCharter(const sim::WorldSetup& setup);

  /// `ticks` has, by entity, how often it has ticked since the last column.
  void addColumn(const sim::World& world, std::span<const std::int32_t> ticks);

  [[nodiscard]] const DayChart& chart() const { return chart_; }

 private:
  void join(std::string_view row);

  DayChart chart_;
  std::vector<std::size_t> rowOf_;  // By entity.
};

}  // namespace aggroscope::analysis
