#pragma once

#include <string>
#include <vector>

#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/analysis/findings.hpp"

namespace aggroscope::analysis {

/// One of two runs that are played in step.
class Side {
 public:
  Side(scenario::Scenario scenario, const CompareOptions& options);

  void step();

  [[nodiscard]] const scenario::Simulation& run() const { return run_; }
  [[nodiscard]] const sim::World& world() const { return run_.world(); }

  /// What happened in this step, as sentences. What scripts print or are warned of is left out, and so is
  /// that an override ran: only what it did counts.
  [[nodiscard]] std::vector<std::string> happenings() const;

  /// Puts its figures into one column of the table, adding rows as needed.
  void tally(std::vector<Tally>& table, std::int64_t Tally::*column) const;

 private:
  void count();

  Findings findings_;
  scenario::Simulation run_;
  sim::EventId firstEvent_ = 0;  // Of this step.
  std::size_t firstResult_ = 0;
  std::vector<std::int64_t> counts_;
  std::vector<std::int64_t> arrivalsByReason_;
  std::int64_t pathsFailed_ = 0;
};

/// All that differs between the two at the step where they stand.
void findDifferences(const Side& a, const Side& b, Comparison& comparison);

}  // namespace aggroscope::analysis
