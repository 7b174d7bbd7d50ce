#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>

#include "aggroscope/sim/world.hpp"

namespace aggroscope::scenario {

/// The keyframes of one run, at evenly spaced steps. Each is taken before the calls of its step. When they
/// outgrow their memory budget, every second one is dropped and the spacing doubles.
class Keyframes {
 public:
  static constexpr std::int32_t kFirstSpacing = 16;

  /// A small world replays so quickly that more keyframes than this would only waste memory.
  static constexpr std::size_t kMaxFrames = 1024;

  /// With a budget too small for one keyframe, none is kept.
  explicit Keyframes(std::size_t budget) : budget_(budget) {}

  /// Takes a keyframe if one is due at the world's step and was not taken before.
  void offer(const sim::World& world);

  /// Drops the keyframes after the step, because an edit has changed what happens there.
  void dropAfter(std::int32_t step);

  /// The last one at or before the step, or null.
  [[nodiscard]] const sim::Keyframe* latestAt(std::int32_t step) const;

  /// In order of step.
  [[nodiscard]] const std::deque<sim::Keyframe>& all() const { return frames_; }
  [[nodiscard]] std::int32_t spacing() const { return spacing_; }
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  void push(sim::Keyframe frame);
  void thin();

  std::size_t budget_;
  std::size_t bytes_ = 0;
  std::int32_t spacing_ = kFirstSpacing;
  std::deque<sim::Keyframe> frames_;
};

}  // namespace aggroscope::scenario
