#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/aggro/settings.hpp"
#include "aggroscope/pseudo/levels.hpp"
#include "aggroscope/sim/components.hpp"
#include "aggroscope/sim/detail/floor_plan.hpp"
#include "aggroscope/sim/tables.hpp"

namespace aggroscope::sim {

class Decoder;

struct Site {
  std::string id;
  Vec2 position;
};

/// A point, or the name of a site.
struct Place {
  Place() = default;
  Place(Vec2 at) : point(at) {}
  Place(double x, double y) : point{x, y} {}

  Vec2 point;
  std::string site;  ///< If it is not empty, the point does not count.
};

/// A message that an entity sends at the same time every day (P6).
struct MessageSpec {
  TimeOfDay time;
  std::string to;
};

/// An entity to spawn or, with a `count`, a crowd named `Name1` to `NameN`.
struct EntitySpec {
  std::string name{};
  Vec2 position{};
  double facing = 0;      ///< Degrees: 0 is +x and 90 is +y.
  double speed = 300;     ///< Centimetres per real second.
  double turnRate = 560;  ///< Degrees per real second.
  bool autonomy = true;
  bool possessed = false;
  double wander = 0;  ///< The radius in which it strolls.
  pseudo::Level level = pseudo::Level::SLOD0;
  pseudo::EntityState state = pseudo::EntityState::Simulate;
  bool tickEnabled = true;
  std::string group = "Crowd";
  std::string timeline{};
  std::vector<MessageSpec> messages{};
  std::optional<std::int32_t> count{};
  double spread = 0;                    ///< The radius over which a crowd is scattered.
  std::optional<double> sprintSpeed{};  ///< In a chase. By default it is `speed` (G15).
  SpecComponents components{};

  [[nodiscard]] std::int32_t headcount() const { return count.value_or(1); }

  /// The name of its member `index`, counted from 0.
  [[nodiscard]] std::string nameOf(std::int32_t index) const;
};

/// A thing that can be picked up (G19).
struct ObjectSpec {
  std::string id{};        ///< Its name.
  std::string objectId{};  ///< Its kind, which many objects may share.
  std::vector<std::string> tags{};
  Vec2 position{};
  std::string owner{};  ///< The entity in whose inventory it starts, if it does not lie at `position`.
};

struct SimulationSettings : pseudo::Settings {
  std::string focus;  ///< The entity that simulation levels follow, if any (P3).
};

/// Everything that a world is made from. Its fields have the same keys and defaults as those of a scenario
/// file.
struct WorldSetup {
  std::int64_t seed = 1;
  TimeOfDay start{8 * 60};
  aggro::Settings settings{};
  SimulationSettings simulation{};
  Tables tables{};
  std::vector<Site> sites{};
  std::vector<EntitySpec> entities{};
  std::optional<FloorPlan> plan{};  ///< Without one, the world is open ground.
  std::vector<ObjectSpec> objects{};
};

/// Finds the problems that show only between fields: duplicate names and ids, references to things that do
/// not exist, overlapping schedules, and too many entities. It reports them to the decoder, with the paths
/// that they have in a scenario.
void validate(const WorldSetup& setup, Decoder& decoder);

}  // namespace aggroscope::sim
