#pragma once

#include "aggroscope/analysis/shrink.hpp"
#include "symptom.hpp"

namespace aggroscope::analysis {

/// Holds the smallest scenario so far that shows the symptom, and tests smaller candidates.
class Search {
 public:
  /// Plays the scenario to find its symptom. Throws `Error` if it has none.
  Search(scenario::Scenario scenario, const ShrinkOptions& options);

  /// Takes a candidate as the best if it shows the symptom. What comes after the symptom is cut off, and so
  /// are the calls that were refused, such as those that name an entity that was dropped.
  bool offer(Value candidate);

  [[nodiscard]] const Value& best() const { return best_; }
  [[nodiscard]] const Symptom& symptom() const { return symptom_; }
  [[nodiscard]] const ShrinkProgress& progress() const { return progress_; }
  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  bool shouldContinue();
  bool test(scenario::Scenario candidate);

  const ShrinkOptions& options_;
  std::shared_ptr<const scenario::GameApi> definitions_;  // A candidate's document does not hold them.
  Symptom symptom_;
  Value best_;
  ShrinkProgress progress_;
  bool stopped_ = false;
};

Size sizeOf(const scenario::Scenario& scenario);

}  // namespace aggroscope::analysis
