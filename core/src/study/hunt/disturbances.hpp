#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/scenario/scenario.hpp"

namespace aggroscope::study {

/// Something that happened in a run, and so a likely time and victim for a disturbance.
struct Moment {
  std::int32_t step = 0;
  std::string entity{};  ///< Empty if nobody took part.
  std::string other{};
  Vec2 position{};  ///< Of the entity.
};

template <class Items>
const auto& pick(const Items& items, Random& random) {
  return items[random.next() % items.size()];
}

/// Makes up what players do at awkward moments, as calls.
class Disturber {
 public:
  explicit Disturber(const scenario::Scenario& scenario);

  /// One disturbance at or near the moment. It is two calls where the second undoes or completes the first.
  [[nodiscard]] std::vector<scenario::Call> near(Moment moment, Random& random) const;

 private:
  std::int32_t lastStep_;
  bool bindsScripts_ = false;
  std::vector<std::string> entities_;
  std::vector<std::string> doors_;
};

/// The scenario with the disturbances after its own calls of the same step.
scenario::Scenario disturbed(scenario::Scenario scenario, const std::vector<scenario::Call>& disturbances);

}  // namespace aggroscope::study
