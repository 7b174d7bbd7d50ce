#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/sim/detail/objects.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/world.hpp"

// The objects and the howlings of a frame. There are few, so they travel as JSON and not as columns.
namespace aggroscope::inspect {

struct FrameObject {
  std::string name;
  Vec2 position;
  sim::ObjectPlace place = sim::ObjectPlace::Ground;
  std::int64_t holder = 0;
  std::int64_t fetcher = 0;
};

struct FrameRing {
  double radius = 0;
  double innerRadius = 0;
};

struct FrameHowling {
  std::string id;
  std::int64_t emitter = 0;
  Vec2 position;
  double facing = 0;
  bool active = false;
  std::optional<std::int32_t> age{};
  bool sameSite = false;
  std::vector<FrameRing> rings{};
  double boxSide = 0;
  double coneLength = 0;
  double coneHalfAngle = 0;
  std::optional<std::vector<Vec2>> visible{};
};

sim::Type describe(sim::Tag<FrameObject>);
sim::Type describe(sim::Tag<FrameRing>);
sim::Type describe(sim::Tag<FrameHowling>);

std::vector<FrameObject> objectsOf(const sim::World& world);
std::vector<FrameHowling> howlingsOf(const sim::World& world);

}  // namespace aggroscope::inspect
