#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/sim/entities.hpp"
#include "aggroscope/sim/setup.hpp"

// Patrols and sight (N12, N15, N16). All of it is ours: the game's documentation has neither.
namespace aggroscope::sim {

class Navigation;

struct Patrol {
  static constexpr int kFormat = 3;
  static constexpr SpecKey kSpecKey{"patrol", "Points that it walks in a loop, while it has autonomy."};

  std::vector<Place> points;
  std::int32_t pauseSteps = 0;

  [[nodiscard]] std::size_t heapBytes() const { return points.size() * sizeof(Place); }
  void attach(Entities& entities, EntityId entity) const {
    entities.statusOf(entity).patrols = !points.empty();
  }
};

/// The component of an entity that has set out on its patrol.
struct PatrolProgress {
  static constexpr int kFormat = 3;

  std::int32_t next = 0;  ///< The point that it is heading for, or will after its pause.
  std::int32_t pauseLeft = 0;

  /// An index into the patrol's points. An edited save may hold a `next` past their end.
  [[nodiscard]] std::size_t nextOf(const Patrol& patrol) const {
    return static_cast<std::size_t>(next) % patrol.points.size();
  }
};

struct Sight {
  static constexpr int kFormat = 3;
  static constexpr SpecKey kSpecKey{"sight", "Whom it looks out for, and how far it sees."};

  /// Of those who are in view, a watcher sees only this many: the nearest.
  static constexpr std::size_t kMaxSeen = 100;

  std::string of = "*";
  double range = 1000;
  double angle = 60;  ///< In degrees, to either side of its facing.
  std::string reason{};
  std::int32_t value = 50;
  std::int32_t searchSteps = 60;
};

/// The component of a watcher that sees someone, or holds aggro on someone whom it looks out for.
struct Awareness {
  static constexpr int kFormat = 3;

  /// Where it last knew a target of its aggro to be.
  struct Trail {
    EntityId target = EntityId::Invalid;
    Vec2 lastSeen;
  };

  std::vector<EntityId> inSight;  ///< In ascending id.
  std::vector<Trail> trails;
  bool targetHidden = false;       ///< It is chasing someone whom it does not see.
  std::int32_t searchedSteps = 0;  ///< How long it has been turning round at the end of that trail.

  [[nodiscard]] const Trail* trailOf(EntityId target) const;
  [[nodiscard]] std::size_t heapBytes() const {
    return inSight.size() * sizeof(EntityId) + trails.size() * sizeof(Trail);
  }
  void check(const World& world, Decoder& decoder) const;
};

Type describe(Tag<Patrol>);
Type describe(Tag<PatrolProgress>);
Type describe(Tag<Sight>);
Type describe(Tag<Awareness::Trail>);
Type describe(Tag<Awareness>);

/// Whether the `from` of a `Flee` is a list or a name with a `*` (N17).
bool standsForMany(const Value& from);

enum class Visibility : std::uint8_t { Seen, Parked, TooFar, OutsideCone, Blocked };

/// Whether the watcher would see the other if it looked now, whatever their name. Both must exist.
Visibility visibilityOf(EntityId other, EntityId watcher, const Sight& sight, const Entities& entities,
                        const Navigation& navigation);

}  // namespace aggroscope::sim
