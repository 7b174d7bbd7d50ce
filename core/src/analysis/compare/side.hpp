#pragma once

#include <string>
#include <vector>

#include "aggroscope/analysis/compare.hpp"
#include "aggroscope/analysis/findings.hpp"

namespace aggroscope::analysis {

/// One of the two runs of a comparison, which are played side by side.
class Side {
 public:
  Side(scenario::Scenario scenario, const CompareOptions& options);

  void step();

  [[nodiscard]] const scenario::Simulation& run() const { return run_; }
  [[nodiscard]] const sim::World& world() const { return run_.world(); }

  /// The events of this step, as sentences. Printed text, warnings and the mere fact that an override ran are
  /// left out, because only what a script did to the world counts.
  [[nodiscard]] std::vector<std::string> happenings() const;

  /// Puts its figures into one column of the table, adding rows as needed.
  void tally(std::vector<Tally>& table, std::int64_t Tally::*column) const;

 private:
  void count();

  Findings findings_;
  scenario::Simulation run_;
  sim::EventId firstEvent_ = 0;  // The first event of the current step.
  std::size_t firstResult_ = 0;
  std::vector<std::int64_t> counts_;
  std::vector<std::int64_t> arrivalsByReason_;
  std::int64_t pathsFailed_ = 0;
};

}  // namespace aggroscope::analysis
