#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/sim/entities.hpp"
#include "aggroscope/sim/tables.hpp"

// The state of howlings in the game's form (G17), and the geometry of their areas.
namespace aggroscope::sim {

/// The centre of a howling's areas, and where its cone points.
struct HowlingOrigin {
  Vec2 position;
  Vec2 facing{1, 0};
};

struct ActiveHowling {
  std::string id;
  Ticks nextSound = 0;
  std::optional<Ticks> end{};
  std::optional<HowlingOrigin> fixedOrigin{};  ///< An arrival's howling stays where the arrival was.
  std::int32_t mostReceivers = 0;              ///< Each time that it sounds. 0 is no limit.
  std::int32_t depth = 0;                      ///< How many arrivals and howlings led to it (A19).
  std::vector<EntityId> entered{};             ///< For `Enter`: those who are no newcomers, in ascending id.
};

/// The component of an entity that has howlings on it.
struct Emitter {
  std::vector<ActiveHowling> howlings;

  [[nodiscard]] std::size_t heapBytes() const;
  void check(const World& world, Decoder& decoder) const;
};

/// For how long a row of the `HowlingEffect` table passes one receiver by.
struct Cooltime {
  std::string effect;
  Ticks end = 0;
};

/// The component of an entity that has heard a howling.
struct Receiver {
  std::vector<Cooltime> cooltimes;

  [[nodiscard]] std::size_t heapBytes() const { return cooltimes.size() * sizeof(Cooltime); }
};

/// The resource with the howlings that sounded lately, so that the inspector can show even one that lasts no
/// time.
struct RecentHowlings {
  static constexpr bool kSaved = false;
  static constexpr std::int32_t kSteps = 45;
  static constexpr std::size_t kMax = 100;

  struct Sound {
    std::int32_t step = 0;
    std::uint32_t row = 0;
    EntityId emitter = EntityId::Invalid;
    HowlingOrigin origin;
    bool isShortForm = false;
  };

  std::vector<Sound> sounds;  ///< The oldest first.

  [[nodiscard]] std::size_t heapBytes() const { return sounds.size() * sizeof(Sound); }
};

HowlingOrigin originOf(const ActiveHowling& howling, EntityId emitter, const Entities& entities);

/// Whether the point is in all of the areas that are in use or, with `anyArea`, in one. With none in use, no
/// point is.
bool isInArea(const TargetFilters& filters, const HowlingOrigin& origin, Vec2 point);

/// No point of the area is further than this from its origin.
double reachOf(const TargetFilters& filters);

Type describe(Tag<HowlingOrigin>);
Type describe(Tag<ActiveHowling>);
Type describe(Tag<Emitter>);
Type describe(Tag<Cooltime>);
Type describe(Tag<Receiver>);

}  // namespace aggroscope::sim
