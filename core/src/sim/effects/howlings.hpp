#pragma once

#include <cstdint>

#include "aggroscope/sim/context.hpp"
#include "aggroscope/sim/howlings.hpp"

// Adding howlings and sounding them (G17, G18). A `row` is an index in the Howling table.
namespace aggroscope::sim {

/// Puts the howling on the emitter, unless it is there already. `mostReceivers` is 0 for no limit.
void addHowling(Context& context, EntityId emitter, std::uint32_t row, std::int32_t mostReceivers = 0);
void removeHowling(Entities& entities, EntityId emitter, std::string_view id);

/// The howling of an arrival, which stays where the source stands now.
void howlOnArrival(Context& context, std::uint32_t row, EntityId source, EntityId target);

/// Puts soundings in the queue of effects. Their scripts may do anything, but only once the phase is over.
class SoundingQueue {
 public:
  explicit SoundingQueue(Context& context) : context_(context) {}

  /// Also sets when the howling next sounds.
  void push(EntityId emitter, ActiveHowling& howling) const;

 private:
  Context& context_;
};

inline SoundingQueue partOf(Context& context, Tag<SoundingQueue> /*tag*/) { return SoundingQueue(context); }

/// The system that queues each howling whose time has come, and ends those that are over.
void queueDueHowlings(Components<Emitter>& emitters, const Entities& entities, Clock clock,
                      SoundingQueue soundings);

}  // namespace aggroscope::sim
