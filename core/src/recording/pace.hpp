#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "aggroscope/sim/setup.hpp"

namespace aggroscope::recording {

/// How fast one entity moves, going by its lines.
class Pace {
 public:
  void add(Vec2 position, Ticks clock, bool chasing) {
    constexpr std::size_t kSamples = 31;
    const double seconds = static_cast<double>(clock - clock_) / kTicksPerSecond;
    const double way = length(position - position_.value_or(position));
    if (position_ && seconds < 1) return;  // Over less, the rounding of positions would show.
    std::vector<double>& speeds = chasing ? chaseSpeeds_ : otherSpeeds_;
    if (way > 0 && speeds.size() < kSamples) speeds.push_back(way / seconds * kStepsPerRealSecond);
    position_ = position;
    clock_ = clock;
  }

  /// In centimetres to a real second of our world. The median passes over a start, a stop or a teleport.
  [[nodiscard]] double speed() const {
    std::vector<double> speeds = chaseSpeeds_.empty() ? otherSpeeds_ : chaseSpeeds_;
    if (speeds.empty()) return sim::EntitySpec().speed;
    std::sort(speeds.begin(), speeds.end());
    return std::clamp(std::round(speeds[speeds.size() / 2]), 1.0, 1e6);
  }

 private:
  std::optional<Vec2> position_;
  Ticks clock_ = 0;
  std::vector<double> chaseSpeeds_;
  std::vector<double> otherSpeeds_;
};

}  // namespace aggroscope::recording
