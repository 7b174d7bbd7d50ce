#pragma once

#include <cstdint>
#include <string>

#include "aggroscope/aggro/reason.hpp"
#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/entity_id.hpp"

namespace aggroscope::sim {

/// An event's number in its run, from 0.
using EventId = std::int64_t;
inline constexpr EventId kNoEvent = -1;

/// The comment beside a type says what `Event::value` holds for it. Each type has a row in
/// `core/src/sim/events/event_types.cpp`.
enum class EventType : std::uint8_t {
  AggroAdded,    ///< The amount.
  AggroRefused,  ///< Its text is the reason as it was asked for.
  AggroReduced,  ///< The amount taken.
  EntryRemoved,  ///< The total that it still had.
  TopTargetChanged,
  ChaseStarted,
  ChaseEnded,
  ArrivalFired,
  ArrivalDeferred,
  AutonomyBlocked,
  AutonomyRestored,
  EmotionApplied,    ///< The emotion is that of its reason's row.
  ScheduleStarted,   ///< When it was due; `detail` is the site.
  ScheduleFinished,  ///< When it was due; `detail` is the site.
  MessageSent,       ///< When it was due.
  MessageWithheld,   ///< When it was due.
  Spawned,
  Destroyed,
  LevelChanged,    ///< The `pseudo::Level`.
  StateChanged,    ///< The `pseudo::EntityState`.
  TickChanged,     ///< The raw flag.
  OverrideCalled,  ///< Whether the native body ran; `detail` is the index in `calls()`.
  Log,
  Warning,     ///< `detail` is the index in `World::warnings()`.
  LuaMessage,  ///< The `MessageRoute`. Its text is the kind and then the content; `detail` is the kind's
               ///< length.
  PathFailed,
  DoorChanged,  ///< The `places::DoorState`; `detail` is the door.
  HowlingSent,  ///< In these three, `source` is the emitter, `target` the receiver and `detail` the row.
  HowlingHeard,
  HowlingMissed,
  PickedUp,  ///< `detail` is the object's index.
  PutDown,   ///< Likewise.
  Reached,   ///< The `Action`; `detail` is the site, or kNoIndex.
  Spotted,
  LostSight,
  Toast,
};

inline constexpr int kEventTypeCount = static_cast<int>(kEnumCount<EventType>);

/// Which side of the game a Lua message is for.
enum class MessageRoute : std::uint8_t { Simulation, Client, Both };

/// The `why` of an event. The row of its type says which of these it can have.
enum class Why : std::uint8_t {
  None,
  Value,
  Reason,
  Entity,
  TooManyTargets,
  Decay,
  Leash,
  Cap,
  Call,
  Arrived,
  Paused,
  Switched,
  Lost,
  Aborted,
  Finished,
  NoPath,
  Full,
  Facing,
  Sight,
  Cooltime,
  Condition,
  Chance,
  LostTrail,
};

/// What was running when an event happened.
struct Origin {
  enum class Kind : std::uint8_t {
    World,     ///< A phase of the step, or C++.
    Call,      ///< A call from a scenario or JS; `index` is in `calls()`.
    Script,    ///< A row of the `Script` table; `index` is the row.
    Override,  ///< A Lua override; `index` is in `calls()`.
    Lua,       ///< Any other Lua.
  };

  Kind kind = Kind::World;
  std::uint16_t index = 0;
};

/// One entry of the event log, in compact form. `describeEvent` turns it into what users see.
struct Event {
  EventType type = EventType::Log;
  EntityId source = EntityId::Invalid;
  EntityId target = EntityId::Invalid;
  aggro::ReasonId reason = aggro::ReasonId::None;
  Why why = Why::None;
  std::uint32_t detail = 0;
  std::int64_t value = 0;

  // The world fills these in.
  std::int32_t step = 0;
  Origin origin{};
  bool followsLoad = false;  ///< It is the first after a `Load`, so earlier events tell of another world.
  EventId cause = kNoEvent;  ///< The arrival or the watched event whose effects were running at the time.
};

struct Warning {
  std::string code{};
  std::string text{};
  std::string file{};     ///< The mod's file that it is about, if any.
  std::int32_t line = 0;  ///< Counted from 1, or 0 if unknown.
  std::int32_t step = 0;  ///< The world fills it in.
  std::string subject{};  ///< What it is about, such as a name. `CODE:SUBJECT` allows it.
};

}  // namespace aggroscope::sim
