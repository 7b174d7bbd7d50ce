#pragma once

#include <optional>

#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/detail/objects.hpp"

namespace aggroscope::sim {

bool hasTag(const ObjectSpec& object, std::string_view tag);

/// Moves objects between the ground, inventories and hands (G19, G20). An `object` is an index in
/// `Objects::all`. What cannot be done, as for an entity that does not exist or for kNoIndex, is left undone.
class Carrying {
 public:
  explicit Carrying(Context& context)
      : state_(context.state),
        specs_(context.tables.objects),
        aggro_(context.aggro),
        navigation_(context.navigation),
        events_(context.events) {}

  /// Gives each object its state: the one that a loaded save has for it, or else the one that the scenario
  /// starts with.
  void layOut();

  /// Puts the object in the entity's hand, from wherever it is. What the hand held goes to `displacedTo`.
  void pickUp(EntityId entity, std::uint32_t object, ObjectPlace displacedTo);

  /// Empties the entity's hand, to the `Ground` or to `Gone`.
  void putDown(EntityId entity, ObjectPlace place);
  void stow(EntityId entity, EntityId inInventoryOf);

  /// The entity is being destroyed: it drops what it carries, and its inventory goes with it.
  void forget(EntityId entity);

  /// What a chaser would pick up under the row, with the row's chance. The invalid id if nothing.
  EntityId choose(EntityId chaser, const AutoPickupRow& row);

  /// Takes the object out of the chaser's own inventory, or sends the chaser to where it lies.
  void fetch(EntityId chaser, EntityId object);
  void stopFetching(EntityId chaser);

  /// The system that makes each fetcher walk to its object in place of pursuing. It runs before anyone moves.
  void divertFetchers(motion::Frame& frame);

  /// The system that lets each fetcher that has got there pick its object up, and go on.
  void finishFetching();

 private:
  void release(ObjectState& object);
  void log(EventType type, EntityId entity, std::uint32_t object);

  WorldState& state_;
  const Table<ObjectSpec>& specs_;
  const aggro::Manager& aggro_;
  Navigation& navigation_;
  EventRecorder& events_;
  Entities& entities_ = state_.entities;
  Objects& objects_ = state_.resources.edit<Objects>();
};

inline Carrying partOf(Context& context, Tag<Carrying> /*tag*/) { return Carrying(context); }

}  // namespace aggroscope::sim
