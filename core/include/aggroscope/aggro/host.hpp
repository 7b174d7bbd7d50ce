#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/time.hpp"

namespace aggroscope::aggro {

/// What holds a source back. When it changes, the host calls `Manager::wake`.
struct Condition {
  bool possessed = false;  ///< A player controls it.
  bool stunned = false;    ///< In a hit reaction. Its end needs no `wake`.
  bool disabled = false;   ///< It does not tick.

  [[nodiscard]] bool paused() const { return stunned || disabled; }
  friend bool operator==(Condition, Condition) = default;
};

/// Why the manager ends a chase.
enum class ChaseEnd : std::uint8_t {
  Arrived,
  Paused,
  Switched,
  Lost,     ///< Its entry decayed or was removed.
  Cleared,  ///< `ClearAggroTargetingMe` removed its entry. The chaser walks on to its last aim point (A21).
  Aborted,
  Finished,
  NoPath,  ///< Only a host ends a chase for this reason.
};

/// Why `AddAggro` gave false (A1).
enum class Refusal : std::uint8_t { Value, Reason, Entity, TooManyTargets };

/// Why a bucket lost some of its value.
enum class Reduction : std::uint8_t { Decay, Leash, Cap, Call };

/// The game around the manager: its clock, its entities and their movement.
///
/// The manager calls these in the middle of its work, so only `fireArrival` may call back into it.
class Host {
 public:
  virtual ~Host() = default;

  /// The game clock, at `kTicksPerSecond`. It is not negative, and never goes back except together with
  /// `Manager::load`. Aggro decays by this clock, so pausing it pauses decay.
  [[nodiscard]] virtual Ticks now() const = 0;

  /// The position in centimetres, or nothing if the entity does not exist or is being destroyed. It is asked
  /// twice for each add and once for each decay, so keep it quick.
  [[nodiscard]] virtual std::optional<Vec3> locate(EntityId entity) const = 0;

  /// `locate` may soon be asked about this id, which need not be an entity's. A host can `prefetch` the
  /// position.
  virtual void willLocate(EntityId /*entity*/) const {}

  /// A host of many thousands can hand over positions in bulk: fill in what `locate` would give for each
  /// entity, and return true. The manager then takes it that nobody moves or goes while it works, except
  /// during `fireArrival` or an override.
  virtual bool locateAll(std::span<const EntityId> /*entities*/,
                         std::span<std::optional<Vec3>> /*positions*/) const {
    return false;
  }

  /// Asked before a chase starts and before an arrival fires.
  [[nodiscard]] virtual Condition conditionOf(EntityId /*entity*/) const { return {}; }

  /// Whether the source gave up a chase of this target for want of a path, and still has none. The entry then
  /// stays on top but is not chased. When that changes, the host calls `Manager::wake`.
  [[nodiscard]] virtual bool hasGivenUpOn(EntityId /*source*/, EntityId /*target*/) const { return false; }

  /// Asked when a running chase is about to switch to the top target. After a no, it is asked again at each
  /// update.
  [[nodiscard]] virtual bool mayRetarget(EntityId /*source*/) const { return true; }

  /// Give the source a chase action. When it comes within the distance, which is in centimetres,
  /// drop the action and call
  /// `NotifyChaseArrived` and then `NotifyChaseFinished`.
  virtual void startChase(EntityId source, EntityId target, double arrivalDistance) = 0;

  /// The running chase has another top reason, or the settings changed.
  virtual void setArrivalDistance(EntityId /*source*/, double /*arrivalDistance*/) {}

  /// A chase is starting for a reason with an `autoPickupId`, and its entry has not decided yet (G20). Draw
  /// the chance, and return the object to pick up, or the invalid id for none. Return nothing to leave the
  /// entry undecided.
  virtual std::optional<EntityId> choosePickup(EntityId /*source*/, ReasonId /*reason*/) {
    return std::nullopt;
  }

  /// The chase that has just started belongs to an entry that chose this object. Have the source get it on
  /// its way, unless it has it already or the object is no longer to be had.
  virtual void fetchFirst(EntityId /*source*/, EntityId /*object*/) {}

  /// Drop the source's chase action, and return whether it had one.
  virtual bool endChase(EntityId source, ChaseEnd why) = 0;

  /// Do what the reason means: the row's interaction, scripts and howling. This may add aggro that fires in
  /// turn, and `onRunaway` ends a chain of those. It may not call `Update`, or load a state.
  virtual void fireArrival(EntityId source, EntityId target, ReasonId reason) = 0;

  /// A source that holds aggro for a chase reason may not act on its own. Called only on a change (A11).
  virtual void setAutonomyBlocked(EntityId /*source*/, bool /*blocked*/) {}

  /// Walk back to this point and then call `Manager::forgetWalkBack`; or, given nothing, stop (A22).
  virtual void setWalkBack(EntityId /*source*/, std::optional<Vec3> /*point*/) {}

  /// The source takes on the row's `onTriggeredEmotionId` (A6).
  virtual void applyEmotion(EntityId /*source*/, ReasonId /*reason*/) {}

  // The rest only report, for a log or a debugger.
  virtual void onAdded(EntityId /*source*/, EntityId /*target*/, ReasonId /*reason*/, int /*value*/) {}
  virtual void onRefused(EntityId /*source*/, EntityId /*target*/, std::string_view /*reason*/,
                         Refusal /*why*/) {}
  virtual void onReduced(EntityId /*source*/, EntityId /*target*/, ReasonId /*reason*/, int /*value*/,
                         Reduction /*why*/) {}
  virtual void onEntryRemoved(EntityId /*source*/, EntityId /*target*/, int /*totalLeft*/) {}
  virtual void onTopTargetChanged(EntityId /*source*/, EntityId /*target*/) {}
  virtual void onArrivalDeferred(EntityId /*source*/, EntityId /*target*/, ReasonId /*reason*/) {}

  /// Called in place of `fireArrival` for the 17th arrival in a chain of them, and once a chain with branches
  /// has had 100,000 (A19). Two who provoke each other for ever would otherwise overflow the stack.
  virtual void onRunaway(EntityId /*source*/, EntityId /*target*/, ReasonId /*reason*/) {}

  /// The entity is gone, but its entries were left behind. They are about to be removed (A20).
  virtual void onDangling(EntityId /*entity*/) {}
};

}  // namespace aggroscope::aggro
