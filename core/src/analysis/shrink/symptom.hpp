#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "aggroscope/analysis/meter.hpp"

namespace aggroscope::analysis {

/// What must still show in a smaller scenario.
struct Symptom {
  std::string description{};
  std::optional<std::size_t> call{};   ///< For a failed `expect`, its call's index in running order.
  std::optional<std::size_t> check{};  ///< Its place in the `checks`, if it is a failed check.
  std::optional<RuntimeFinding> kind{};
  bool isStatic = false;  ///< It is a finding about what the scenario says.

  /// How the `expect` misses or the check fails, or the text of the warning or the finding.
  std::string signature{};
};

/// Picks the symptom out of a finished run, as `ShrinkOptions::keep` says. Throws `Error` if it is not there.
Symptom chooseSymptom(MeteredRun& metered, std::string_view keep);

/// Watches one trial for a symptom. Of the trial's calls, only the symptom's own may have an `expect`, and
/// of its checks only the symptom's own may be left.
class Lookout {
 public:
  enum class Sign : std::uint8_t { NotYet, Shown, Missed };

  explicit Lookout(const Symptom& symptom) : symptom_(symptom) {}

  /// Call it at each step.
  Sign look(MeteredRun& metered);

 private:
  const Symptom& symptom_;
  std::size_t read_ = 0;  // How many results or warnings it has already looked at.
};

}  // namespace aggroscope::analysis
