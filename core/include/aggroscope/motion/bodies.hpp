#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "aggroscope/motion/components.hpp"

namespace aggroscope::motion {

/// Everything that can move, as one dense array for each component. A body is its index in all of them,
/// so a system reads only the arrays that it needs, and a copy is a keyframe.
struct Bodies {
  std::vector<std::uint8_t> present;  ///< 0 once the body is gone.
  std::vector<TranslationStateComponent> translation;
  std::vector<SteeringComponent> steering;
  std::vector<PursuitComponent> pursuit;  ///< For an aggro chase.
  std::vector<ChaseComponent> follow;     ///< For `SetChase`.

  [[nodiscard]] bool has(BodyIndex body) const { return body < present.size() && present[body] != 0; }
  [[nodiscard]] Vec2 position(BodyIndex body) const { return translation[body].position; }

  /// New bodies are not yet present.
  void resize(std::size_t count) {
    present.resize(count);
    translation.resize(count);
    steering.resize(count);
    pursuit.resize(count);
    follow.resize(count);
  }

  static constexpr std::size_t kBytesPerBody = 1 + sizeof(TranslationStateComponent) +
                                               sizeof(SteeringComponent) + sizeof(PursuitComponent) +
                                               sizeof(ChaseComponent);
};

/// The input and output of one step. The caller lists the bodies that tick, in ascending index, runs the
/// systems, and reads back which of them arrived.
struct Frame {
  struct Chaser {
    BodyIndex body = 0;
    std::int32_t steps = 1;  ///< How many steps this tick covers: more than 1 for a distant entity.
    Vec2 gap{};              ///< From the body to its target before anyone moved. `ChaseSystem` sets it.
  };

  struct Walker {
    BodyIndex body = 0;
    std::int32_t steps = 1;
    Vec2 destination{};
  };

  std::vector<Chaser> pursuers;   ///< In an aggro chase.
  std::vector<Chaser> followers;  ///< Steering after a `SetChase` target.
  std::vector<Walker> walkers;    ///< Going to a fixed point.
  double repathThreshold = 0;  ///< Centimetres that a target must stray from an aim point, usually 200 (W12).
  std::vector<BodyIndex> notAiming;  ///< The pursuers that keep their aim point whatever the target does.

  std::vector<BodyIndex> arrivedPursuers;
  std::vector<BodyIndex> arrivedWalkers;
  double longestStride = 0;  ///< No body has moved further than this, in centimetres.

  /// Keeps the lists' capacity, so that a step allocates nothing.
  void clear() {
    pursuers.clear();
    followers.clear();
    walkers.clear();
    notAiming.clear();
    arrivedPursuers.clear();
    arrivedWalkers.clear();
  }
};

}  // namespace aggroscope::motion
