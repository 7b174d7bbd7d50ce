#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/copy_on_write.hpp"
#include "aggroscope/base/table.hpp"
#include "aggroscope/base/time.hpp"
#include "aggroscope/motion/bodies.hpp"
#include "aggroscope/pseudo/levels.hpp"
#include "aggroscope/sim/roster.hpp"

namespace aggroscope::sim {

/// An entity's place in every array: its id less one. Places are never reused, as ids are not (W4).
using EntityIndex = motion::BodyIndex;

constexpr EntityId idAt(EntityIndex index) { return static_cast<EntityId>(std::int64_t{index} + 1); }

/// Only for an id that the world has given out.
constexpr EntityIndex indexOf(EntityId id) { return static_cast<EntityIndex>(toNumber(id) - 1); }

/// What an entity is doing: the first of these that applies (W7).
enum class Action : std::uint8_t { Chase, WalkOut, WalkTo, WalkBack, Follow, Schedule, Wander, None };

/// A walk to the entity's `destination`.
enum class Order : std::uint8_t { None, WalkOut, WalkTo };

/// What every step asks about an entity, kept small.
struct Status {
  Ticks nextDue = kNever;             ///< Its next boundary or message.
  std::int32_t stunnedThrough = -1;   ///< The last step of its hit reaction.
  std::int32_t outstandingSteps = 0;  ///< Enabled steps that no tick has covered yet (P2).
  pseudo::Level level = pseudo::Level::SLOD0;
  Order order = Order::None;
  bool chasing = false;
  bool parked = false;
  bool tickEnabled = true;  ///< The raw flag.
  bool temporarilyEnabled : 1 = false;
  bool levelPinned : 1 = false;
  bool autonomy : 1 = true;  ///< Its own switch.
  bool autonomyBlocked : 1 = false;
  bool possessed : 1 = false;
  bool walkingBack : 1 = false;
  bool reachedSite : 1 = false;
  bool hasWanderPoint : 1 = false;

  [[nodiscard]] bool enabled() const { return !parked && (tickEnabled || temporarilyEnabled); }
  [[nodiscard]] bool isStunnedAt(std::int32_t step) const { return stunnedThrough >= step; }
  [[nodiscard]] bool hasAutonomy() const { return autonomy && !autonomyBlocked; }
  [[nodiscard]] pseudo::EntityState state() const {
    return parked ? pseudo::EntityState::TimelineSimulateOnly : pseudo::EntityState::Simulate;
  }
};

/// Where an entity may be headed.
struct Places {
  Vec2 destination;  ///< Of its order.
  Vec2 walkBack;
  Vec2 spawn;
  Vec2 wanderPoint;
  double wanderRadius = 0;
};

struct Message {
  TimeOfDay time;
  EntityId to = EntityId::Invalid;

  friend bool operator==(const Message&, const Message&) = default;
};

/// Who an entity is, and how far it has got with its day. Indexes may be kNoIndex.
struct Life {
  std::uint32_t group = kNoIndex;    ///< Of a label.
  std::uint32_t emotion = kNoIndex;  ///< Of a label.
  std::uint32_t timeline = kNoIndex;
  std::uint32_t site = kNoIndex;  ///< Of the schedule that it is in.
  std::uint32_t messages = kNoIndex;
  Ticks nextBoundary = kNever;
  Ticks nextMessage = kNever;
};

/// Every entity that there has been, as parallel arrays of plain values.
class Entities {
 public:
  motion::Bodies bodies;
  std::vector<Status> status;
  std::vector<Places> places;
  std::vector<Life> life;

  /// One more than the last index: the dead count too.
  [[nodiscard]] EntityIndex size() const { return static_cast<EntityIndex>(status.size()); }

  [[nodiscard]] bool wasMade(EntityId id) const {
    return static_cast<std::uint64_t>(id) - 1 < bodies.present.size();
  }

  /// False from the moment that it starts to leave (W6).
  [[nodiscard]] bool exists(EntityId id) const { return wasMade(id) && bodies.present[indexOf(id)] != 0; }

  /// In ascending id.
  [[nodiscard]] std::vector<EntityId> living() const;

  /// The living that are not parked, in ascending id: all that a step has to look at.
  [[nodiscard]] std::span<const EntityIndex> unparked();

  /// Call it when an entity was spawned, destroyed, parked or unparked.
  void noteParking(EntityIndex index);

  /// Makes room for more entities, which do not exist until their bodies are present.
  void grow(std::size_t count);

  [[nodiscard]] const Roster& roster() const { return *roster_; }
  void setName(EntityId id, std::string name) { roster_.edit().assign(id, std::move(name)); }

  /// Groups and emotions are interned. The empty one is kNoIndex.
  std::uint32_t intern(std::string_view label);
  [[nodiscard]] std::string_view label(std::uint32_t index) const;

  /// A crowd shares one list. It is kept in order of time.
  std::uint32_t addMessages(std::vector<Message> messages);
  [[nodiscard]] std::span<const Message> messagesOf(EntityIndex index) const;

  /// The same ids and names, with nobody alive.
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
  std::vector<EntityIndex> parkingChanged_;
};

}  // namespace aggroscope::sim
