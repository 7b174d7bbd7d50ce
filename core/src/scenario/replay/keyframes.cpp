#include "aggroscope/scenario/detail/keyframes.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/assert.hpp"

namespace aggroscope::scenario {

void Keyframes::offer(const sim::World& world) {
  const std::int32_t step = world.currentStep();
  if (budget_ == 0 || step % spacing_ != 0) return;
  if (!frames_.empty() && step <= frames_.back().world.step) return;
  push(world.keyframe());
  while (bytes_ > budget_ || frames_.size() > kMaxFrames) thin();
}

void Keyframes::dropAfter(std::int32_t step) {
  while (!frames_.empty() && frames_.back().world.step > step) {
    bytes_ -= frames_.back().bytes(frames_.size() > 1 ? &frames_[frames_.size() - 2] : nullptr);
    frames_.pop_back();
  }
}

const sim::Keyframe* Keyframes::latestAt(std::int32_t step) const {
  const auto after = std::partition_point(
      frames_.begin(), frames_.end(), [&](const sim::Keyframe& frame) { return frame.world.step <= step; });
  return after == frames_.begin() ? nullptr : &*std::prev(after);
}

void Keyframes::push(sim::Keyframe frame) {
  AGGROSCOPE_ASSERT(frames_.empty() || frames_.back().world.step < frame.world.step,
                    "Keyframes are in order of step");
  bytes_ += frame.bytes(frames_.empty() ? nullptr : &frames_.back());
  frames_.push_back(std::move(frame));
}

void Keyframes::thin() {
  std::deque<sim::Keyframe> frames = std::exchange(frames_, {});
  bytes_ = 0;
  if (frames.size() == 1) {
    budget_ = 0;
    return;
  }
  spacing_ *= 2;
  for (sim::Keyframe& frame : frames) {
    if (frame.world.step % spacing_ == 0) push(std::move(frame));
  }
}

}  // namespace aggroscope::scenario
