#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/detail/copy_on_write.hpp"
#include "aggroscope/base/detail/table.hpp"
#include "aggroscope/base/time.hpp"
#include "aggroscope/motion/bodies.hpp"
#include "aggroscope/pseudo/levels.hpp"
#include "aggroscope/sim/components.hpp"
#include "aggroscope/sim/detail/proximity_grid.hpp"
#include "aggroscope/sim/detail/roster.hpp"

namespace aggroscope::sim {

/// An entity's index in every array: its id minus one. Like ids, indexes are never reused (W4).
using EntityIndex = motion::BodyIndex;

constexpr EntityId idAt(EntityIndex index) { return static_cast<EntityId>(std::int64_t{index} + 1); }

/// Only for an id that the world has given out.
constexpr EntityIndex indexOf(EntityId id) { return static_cast<EntityIndex>(toNumber(id) - 1); }

/// What an entity is doing. If several apply, the earliest in this list wins, and `Flee` ranks with
/// `WalkTo` and `Patrol` just before `Wander` (W7).
enum class Action : std::uint8_t {
  Chase,
  WalkOut,
  WalkTo,
  WalkBack,
  Follow,
  Schedule,
  Wander,
  None,
  Flee,
  Patrol
};

/// Why an entity was ordered to walk to its `destination`, if it was.
enum class Order : std::uint8_t { None, WalkOut, WalkTo, Flee };

/// The flags and timers that every step reads. It is kept small, so that a crowd's fit in the cache.
struct StatusComponent {
  Ticks nextDue = kNever;             ///< When its next schedule starts or ends, or its next message is due.
  std::int32_t stunnedThrough = -1;   ///< The last step of its hit reaction.
  std::int32_t outstandingSteps = 0;  ///< Steps that have passed since it last ticked, while enabled (P2).
  pseudo::Level level = pseudo::Level::SLOD0;
  Order order = Order::None;
  bool chasing = false;
  bool parked = false;
  bool tickEnabled = true;  ///< The raw flag: it ignores parking and `temporarilyEnabled`.
  bool temporarilyEnabled : 1 = false;
  bool levelPinned : 1 = false;
  bool autonomy : 1 = true;  ///< Its own switch, which `SetAutonomy` sets.
  bool autonomyBlocked : 1 = false;
  bool possessed : 1 = false;
  bool walkingBack : 1 = false;
  bool reachedSite : 1 = false;
  bool hasWanderPoint : 1 = false;
  bool patrols : 1 = false;  ///< It has the component `Patrol`, which spares the others a look-up.

  [[nodiscard]] bool enabled() const { return !parked && (tickEnabled || temporarilyEnabled); }
  [[nodiscard]] bool isStunnedAt(std::int32_t step) const { return stunnedThrough >= step; }
  [[nodiscard]] bool hasAutonomy() const { return autonomy && !autonomyBlocked; }
  [[nodiscard]] pseudo::EntityState state() const {
    return parked ? pseudo::EntityState::TimelineSimulateOnly : pseudo::EntityState::Simulate;
  }
};

/// The points that an entity may be walking to.
struct DestinationsComponent {
  Vec2 destination;  ///< Where its `Order` takes it.
  Vec2 walkBack;     ///< Where it returns to once its aggro is gone.
  Vec2 spawn;        ///< It wanders around this point while no schedule gives it a site.
  Vec2 wanderPoint;
  double wanderRadius = 0;
};

/// A message that an entity sends at the same time every day.
struct Message {
  TimeOfDay time;
  EntityId to = EntityId::Invalid;

  friend bool operator==(const Message&, const Message&) = default;
};

/// An entity's group, its emotion and its daily routine. An index is kNoIndex where there is nothing.
struct CharacterComponent {
  std::uint32_t group = kNoIndex;     ///< For `Entities::label`.
  std::uint32_t emotion = kNoIndex;   ///< For `Entities::label`.
  std::uint32_t timeline = kNoIndex;  ///< In `DataTables::timelines`.
  std::uint32_t site = kNoIndex;      ///< In `DataTables::sites`: where its current schedule takes place.
  std::uint32_t messages = kNoIndex;  ///< For `Entities::messagesOf`.
  Ticks nextBoundary = kNever;        ///< When a schedule next starts or ends.
  Ticks nextMessage = kNever;
};

/// Every entity that there has been, as plain values.
///
/// The components that every entity has are dense arrays, which a step walks in order. Format 1 of saves
/// lays them out field by field, so new state goes in `components` instead.
///
/// Spawn, park and move entities through the functions here, which keep the lists and the grid up to date.
class Entities {
 public:
  motion::Bodies bodies;
  std::vector<StatusComponent> status;
  std::vector<DestinationsComponent> destinations;
  std::vector<CharacterComponent> character;
  StateStore extras;  ///< Holds the `components`.

  /// The component T of the entities that have one.
  template <class T>
  [[nodiscard]] Components<T>& components() {
    return extras.storage<Components<T>>();
  }
  template <class T>
  [[nodiscard]] const Components<T>& components() const {
    return extras.storage<Components<T>>();
  }

  /// How many entities there have been, destroyed ones included.
  [[nodiscard]] EntityIndex size() const { return static_cast<EntityIndex>(status.size()); }

  [[nodiscard]] bool wasMade(EntityId id) const {
    return static_cast<std::uint64_t>(id) - 1 < bodies.present.size();
  }

  /// False from the moment that its removal begins, although it can still be read until that ends (W6).
  [[nodiscard]] bool exists(EntityId id) const { return wasMade(id) && bodies.present[indexOf(id)] != 0; }

  [[nodiscard]] StatusComponent& statusOf(EntityId id) {
    AGGROSCOPE_ASSERT(wasMade(id), "No entity has had this id");
    return status[indexOf(id)];
  }

  /// The entities that exist, in ascending id.
  [[nodiscard]] std::vector<EntityId> living() const;

  /// The entities that exist and are not parked, in ascending id: all that a step has to look at.
  [[nodiscard]] std::span<const EntityIndex> unparked();

  /// The unparked entities within the radius and the cone, in ascending id.
  [[nodiscard]] std::vector<EntityId> within(Vec2 centre, double radius, const Cone& cone = {});

  /// The unparked entities to whom the same of the world's sites is nearest as to the point, in ascending id.
  [[nodiscard]] std::vector<EntityId> atSameSite(Vec2 point, const std::vector<Site>& sites);

  /// Makes room for more entities. They do not exist until they are added.
  void grow(std::size_t count);

  /// Makes the entity exist. Fill in its position and status first.
  void add(EntityIndex index);
  void remove(EntityIndex index);
  void setParked(EntityIndex index, bool parked);
  void moveTo(EntityIndex index, Vec2 point);

  /// For a system that has moved bodies directly, none of them further than this.
  void noteStrides(double longest) { grid_.loosen(longest); }

  /// Only for code that sets `present` or `parked` directly: `add`, `remove` and `setParked` need none.
  void noteParking(EntityIndex index);

  [[nodiscard]] const Roster& roster() const { return *roster_; }
  void setName(EntityId id, std::string name) { roster_.edit().assign(id, std::move(name)); }
  void addObjectName(std::string name) { roster_.edit().addObject(std::move(name)); }

  /// The names of groups and emotions are stored once, and entities hold an index. Empty is kNoIndex.
  std::uint32_t intern(std::string_view label);
  [[nodiscard]] std::string_view label(std::uint32_t index) const;

  /// Stores a list of daily messages in order of time, and gives its index. A crowd shares one list.
  std::uint32_t addMessages(std::vector<Message> messages);
  [[nodiscard]] std::span<const Message> messagesOf(EntityIndex index) const;

  /// A set with the same ids and names, in which nobody exists.
  [[nodiscard]] Entities withNamesOnly() const;

  /// Roughly the memory that this copy takes beyond what it shares with an earlier one.
  [[nodiscard]] std::size_t bytes(const Entities* earlier) const;

 private:
  struct Label {
    std::string id;
  };

  CopyOnWrite<Roster> roster_;
  CopyOnWrite<Table<Label>> labels_;
  CopyOnWrite<std::vector<std::vector<Message>>> messageLists_;

  std::vector<EntityIndex> unparked_;
  std::vector<EntityIndex> parkingChanged_;  // Not yet merged into `unparked_`.
  ProximityGrid grid_;
};

}  // namespace aggroscope::sim
