#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/world.hpp"

// The patrols and the cones of sight of a frame.
namespace aggroscope::inspect {

struct FramePatrol {
  std::int64_t entity = 0;
  std::vector<Vec2> points;
};

struct FrameWatcher {
  std::int64_t entity = 0;
  Vec2 position;
  double facing = 0;
  double range = 0;
  double angle = 0;
  bool seesSomeone = false;
  std::optional<Vec2> lastSeen{};
  std::optional<std::vector<Vec2>> visible{};
};

sim::Type describe(sim::Tag<FramePatrol>);
sim::Type describe(sim::Tag<FrameWatcher>);

std::vector<FramePatrol> patrolsOf(const sim::World& world);
std::vector<FrameWatcher> watchersOf(const sim::World& world);

/// What can be seen from the eye: each two points make a triangle with it. Nothing on open ground.
std::optional<std::vector<Vec2>> visibleFrom(Vec2 eye, const sim::World& world);

}  // namespace aggroscope::inspect
