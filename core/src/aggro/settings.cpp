#include "aggroscope/aggro/settings.hpp"

#include <cmath>
#include <type_traits>

#include "aggroscope/aggro/fields.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::aggro {

std::string problemWith(const Settings& settings) {
  if (settings.maxAggro < 1) return "MaxAggro must be at least 1.";
  if (settings.maxTargetsPerSource < 1 || settings.maxTargetsPerSource > limits::kTargetsPerSource) {
    return concat("MaxTargetsPerSource must be from 1 to ", limits::kTargetsPerSource, '.');
  }
  std::string problem;
  forEachField(settings, [&]<class Field>(const char* name, const Field& field) {
    if constexpr (std::is_same_v<Field, double>) {
      if (!(field >= 0 && std::isfinite(field))) problem = concat(name, " must be finite and not negative.");
    }
  });
  return problem;
}

}  // namespace aggroscope::aggro
