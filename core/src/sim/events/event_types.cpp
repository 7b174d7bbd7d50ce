#include "aggroscope/sim/event_types.hpp"

#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

using Logged = const LoggedEvent&;
using Read = std::optional<Value>;

Read unlessInvalid(EntityId entity) { return entity == EntityId::Invalid ? Read() : entity; }
const aggro::Reason& rowOf(Logged event) { return event.world.aggro().reason(event.reason); }

template <class Enum>
constexpr EventKey enumKey(std::string_view name) {
  return {name, [](Logged e) -> Read { return encode(static_cast<Enum>(e.value)); }, {}, typeOf<Enum>};
}
constexpr EventKey flagKey(std::string_view name) {
  return {name, [](Logged e) -> Read { return e.value != 0; }, {}, typeOf<bool>};
}
constexpr EventKey numberKey(std::string_view name) {
  return {name, [](Logged e) -> Read { return e.value; }, {}, typeOf<double>};
}
constexpr EventKey recorded(EventKey key) {
  key.onlyInRecordings = true;
  return key;
}

// clang-format off
constexpr EventKey kSource{"source", [](Logged e) { return unlessInvalid(e.source); }, "Entity"};
constexpr EventKey kTarget{"target", [](Logged e) { return unlessInvalid(e.target); }, "Entity"};
constexpr EventKey kSourceOrNull{"source", [](Logged e) -> Read { return e.source; }, "Entity"};
constexpr EventKey kTargetOrNull{"target", [](Logged e) -> Read { return e.target; }, "Entity"};
constexpr EventKey kReason{"reason",
    [](Logged e) { return e.reason == aggro::ReasonId::None ? Read() : rowOf(e).id; }, "Aggro"};
constexpr EventKey kAskedReason{"reason",
    [](Logged e) { return e.reason == aggro::ReasonId::None ? Read(orNone(e.text)) : rowOf(e).id; }, "Aggro"};
constexpr EventKey kInteraction{"interaction",
    [](Logged e) -> Read { return orNone(rowOf(e).onArrivedInteractionId); }, "Interaction"};
constexpr EventKey kScripts{"scripts", [](Logged e) -> Read { return encode(rowOf(e).onArrivedScriptIds); }, "Script"};
constexpr EventKey kArrivalHowling{"howling",
    [](Logged e) -> Read { return orNone(rowOf(e).onArrivedHowlingId); }, "Howling"};
constexpr EventKey kEmotion{"emotion", [](Logged e) -> Read { return rowOf(e).onTriggeredEmotionId; }};
constexpr EventKey kSite{"site",
    [](Logged e) { return e.detail == kNoIndex ? Read() : e.world.tables().sites[e.detail].id; }, "Site"};
constexpr EventKey kDoor{"door",
    [](Logged e) -> Read { return e.world.navigation().plan()->doors[e.detail].name; }, "Door"};
constexpr EventKey kHowling{"howling", [](Logged e) -> Read { return e.world.tables().howlings[e.detail].id; }, "Howling"};
constexpr EventKey kObject{"object", [](Logged e) -> Read { return e.world.tables().objects[e.detail].id; }, "Object"};
constexpr EventKey kFunction{"function", [](Logged e) -> Read { return calls()[e.detail].name; }};
constexpr EventKey kLoggedText{"text", [](Logged e) -> Read { return e.text; }};
constexpr EventKey kWarningCode{"code", [](Logged e) -> Read { return e.state.warnings->warnings[e.detail].code; }};
constexpr EventKey kWarningText{"text", [](Logged e) -> Read { return e.state.warnings->warnings[e.detail].text; }};
constexpr EventKey kMessageKind{"kind", [](Logged e) -> Read { return e.text.substr(0, e.detail); }};
constexpr EventKey kMessageContent{"content", [](Logged e) -> Read { return e.text.substr(e.detail); }};
constexpr EventKey kMessageRoute{"to",
    [](Logged e) -> Read { return std::array{"sim", "client", "both"}.at(static_cast<std::size_t>(e.value)); }};

constexpr WhyInfo kRefusalWhys[]{
    {Why::Value, "Value", "{source} gains no aggro on {target}: the value is not positive."},
    {Why::Reason, "Reason",
     "{source} gains no aggro on {target}: the Aggro table has no reason {asked}.{suggestion}"},
    {Why::Entity, "Entity", "{source} gains no aggro on {target}: it takes two different, living entities."},
    {Why::TooManyTargets, "TooManyTargets", "{source} gains no aggro on {target}: it has too many targets already."}};
constexpr WhyInfo kReductionWhys[]{
    {Why::Decay, "Decay", "{source}'s {reason} on {target} decays by {value}."},
    {Why::Leash, "Leash", "{source}'s {reason} on {target} decays by {value} more, far from where it began."},
    {Why::Cap, "Cap", "{source}'s {reason} on {target} is trimmed by {value} to stay within MaxAggro."},
    {Why::Call, "Call", "{source}'s {reason} on {target} is decreased by {value}."}};
constexpr WhyInfo kChaseEndWhys[]{
    {Why::Arrived, "Arrived", "{source} catches up with {target}."},
    {Why::Paused, "Paused", "{source} pauses the chase of {target}."},
    {Why::Switched, "Switched", "{source} stops chasing {target}, who is no longer the one to chase."},
    {Why::Lost, "Lost", "{source} stops chasing {target}: the aggro is gone."},
    {Why::Aborted, "Aborted", "The user cancels {source}'s chase of {target}."},
    {Why::Finished, "Finished", "{source}'s chase of {target} is ended by a call."},
    {Why::NoPath, "NoPath", "{source} gives up the chase of {target}: there is no path."},
    {Why::LostTrail, "LostTrail", "{source} looks round in vain, and gives up the chase of {target}.", 3}};
constexpr WhyInfo kMissWhys[]{
    {Why::Full, "Full", "{target} does not hear {source}'s howling {howling}: it has as many receivers as it may."},
    {Why::Facing, "Facing", "{target} does not hear {source}'s howling {howling}: {target} faces away from it."},
    {Why::Sight, "Sight", "{target} does not hear {source}'s howling {howling}: there is no line of sight."},
    {Why::Cooltime, "Cooltime", "{target} does not hear {source}'s howling {howling}: its effect's Cooltime is not over."},
    {Why::Condition, "Condition", "{target} does not hear {source}'s howling {howling}: its conditions do not hold."},
    {Why::Chance, "Chance", "{target} does not hear {source}'s howling {howling}: its chance has failed."}};

using On = EventCategory;
using T = EventType;

constexpr EventInfo kEventTypes[]{
    {T::AggroAdded, "AggroAdded", On::AggroGain, {kSource, kTarget, kReason, numberKey("value")},
     "{source} gains {value} aggro on {target} for {reason}."},
    {T::AggroRefused, "AggroRefused", On::AggroLoss, {kSourceOrNull, kTargetOrNull, kAskedReason}, {}, kRefusalWhys},
    {T::AggroReduced, "AggroReduced", On::AggroLoss, {kSource, kTarget, kReason, numberKey("value")}, {}, kReductionWhys},
    {T::EntryRemoved, "EntryRemoved", On::AggroLoss, {kSource, kTarget}, "{source} holds no more aggro on {target}."},
    {T::TopTargetChanged, "TopTargetChanged", On::Target, {kSource, kTargetOrNull, kReason}, +[](const Event& e) {
       return e.target == EntityId::Invalid ? "{source} has no top target now." : "{source}'s top target is now {target}.";
     }},
    {T::ChaseStarted, "ChaseStarted", On::Chase, {kSource, kTarget, kReason}, "{source} starts chasing {target}."},
    {T::ChaseEnded, "ChaseEnded", On::Chase, {kSource, kTarget, kReason}, {}, kChaseEndWhys},
    {T::ArrivalFired, "ArrivalFired", On::Arrival, {kSource, kTarget, kReason, kInteraction, kScripts, kArrivalHowling},
     "{source}'s arrival at {target} fires for {reason}{effects}."},
    {T::ArrivalDeferred, "ArrivalDeferred", On::Arrival, {kSource, kTarget, kReason, kInteraction, kScripts, kArrivalHowling},
     "{source}'s arrival at {target} waits for a hit reaction to end."},
    {T::AutonomyBlocked, "AutonomyBlocked", On::Autonomy, {kSource}, "{source}'s autonomy is blocked."},
    {T::AutonomyRestored, "AutonomyRestored", On::Autonomy, {kSource}, "{source}'s autonomy is restored."},
    {T::EmotionApplied, "EmotionApplied", On::Autonomy, {kSource, kReason, kEmotion}, "{source} feels {emotion}."},
    {T::ScheduleStarted, "ScheduleStarted", On::Routine, {kSource, kSite, numberKey("due")},
     "{source} starts a schedule at {site}, due {time}."},
    {T::ScheduleFinished, "ScheduleFinished", On::Routine, {kSource, kSite, numberKey("due")},
     "{source} finishes a schedule at {site}, due {time}."},
    {T::MessageSent, "MessageSent", On::Routine, {kSource, kTarget, numberKey("due")},
     "{source} sends {target} a message, due {time}."},
    {T::MessageWithheld, "MessageWithheld", On::Routine, {kSource, kTarget, numberKey("due")},
     "{source} is hostile to {target} and withholds a message, due {time}."},
    {T::Spawned, "Spawned", On::Lifecycle, {kSource}, "{source} is spawned."},
    {T::Destroyed, "Destroyed", On::Lifecycle, {kSource}, "{source} is destroyed."},
    {T::LevelChanged, "LevelChanged", On::Simulation, {kSource, enumKey<pseudo::Level>("level")}, "{source} moves to {level}."},
    {T::StateChanged, "StateChanged", On::Simulation, {kSource, enumKey<pseudo::EntityState>("state")}, +[](const Event& e) {
       return static_cast<pseudo::EntityState>(e.value) == pseudo::EntityState::Simulate ? "{source} is simulated again."
                                                                                         : "{source} is parked.";
     }},
    {T::TickChanged, "TickChanged", On::Simulation, {kSource, flagKey("tickEnabled")}, +[](const Event& e) {
       return e.value != 0 ? "{source}'s tick is switched on." : "{source}'s tick is switched off.";
     }},
    {T::OverrideCalled, "OverrideCalled", On::Script, {kSource, kTarget, kFunction, flagKey("ranNative")}, +[](const Event& e) {
       return e.value != 0 ? "Override_{function} runs, and so does the native body."
                           : "Override_{function} runs in place of the native body.";
     }},
    {T::Log, "Log", On::Script, {recorded(kSource), recorded(kTarget), kLoggedText}, "{text}"},
    {T::Warning, "Warning", On::Warning, {kWarningCode, kWarningText}, "{text}"},
    {T::LuaMessage, "LuaMessage", On::Script, {kTarget, kMessageKind, kMessageContent, kMessageRoute}, +[](const Event& e) {
       return static_cast<MessageRoute>(e.value) == MessageRoute::Client
                  ? "The Lua message {quoted kind} goes to the client, for {target}: {quoted content}"
                  : "The Lua message {quoted kind} is sent to {target}: {quoted content}";
     }},
    {T::PathFailed, "PathFailed", On::Navigation, {kSource, kTarget}, +[](const Event& e) {
       return e.target == EntityId::Invalid ? "{source} finds no path to where it is going." : "{source} finds no path to {target}.";
     }},
    {T::DoorChanged, "DoorChanged", On::Navigation, {kDoor, enumKey<places::DoorState>("state")}, +[](const Event& e) {
       return std::array{"The door {quoted door} is opened.", "The door {quoted door} is closed.",
                         "The door {quoted door} is locked."}.at(static_cast<std::size_t>(e.value));
     }},
    {T::HowlingSent, "HowlingSent", On::Howling, {kSource, kHowling}, "{source}'s howling {howling} sounds."},
    {T::HowlingHeard, "HowlingHeard", On::Howling, {kSource, kTarget, kHowling}, "{target} hears {source}'s howling {howling}."},
    {T::HowlingMissed, "HowlingMissed", On::Howling, {kSource, kTarget, kHowling}, {}, kMissWhys},
    {T::PickedUp, "PickedUp", On::Object, {kSource, kObject}, "{source} picks up {object}."},
    {T::PutDown, "PutDown", On::Object, {kSource, kObject}, "{source} lets go of {object}."},
    {T::Reached, "Reached", On::Routine, {kSource, enumKey<Action>("action"), kSite}, +[](const Event& e) {
       if (e.detail != kNoIndex) return "{source} reaches {site}.";
       if (static_cast<Action>(e.value) == Action::Patrol) return "{source} reaches a point of the patrol.";
       return static_cast<Action>(e.value) == Action::WalkBack ? "{source} is back where the pursuit began."
                                                               : "{source} reaches the point that it was sent to.";
     }, {}, 3, true},
    {T::Spotted, "Spotted", On::Sight, {kSource, kTarget}, "{source} spots {target}.", {}, 3},
    {T::LostSight, "LostSight", On::Sight, {kSource, kTarget}, "{source} loses sight of {target}.", {}, 3},
    {T::Toast, "Toast", On::Script, {kLoggedText}, "The client shows the toast {quoted text}", {}, 3},
};
// clang-format on

constexpr bool describesEachOnce() {
  std::array<int, kEnumCount<Why>> rowsWithWhy{1};  // None is in no row.
  int next = 0;
  for (const EventInfo& info : kEventTypes) {
    if (static_cast<int>(info.type) != next++) return false;
    for (const WhyInfo& why : info.whys) ++rowsWithWhy.at(static_cast<std::size_t>(why.why));
  }
  return next == kEventTypeCount &&
         std::all_of(rowsWithWhy.begin(), rowsWithWhy.end(), [](int rows) { return rows == 1; });
}
static_assert(describesEachOnce(),
              "Give each EventType a row, in the enum's order, and put each Why in one row.");

}  // namespace

std::span<const EventInfo> eventTypes() { return kEventTypes; }

const EventKey* EventInfo::findKey(std::string_view key) const {
  for (const EventKey& own : keys) {
    if (equalsIgnoringCase(own.name, key)) return &own;
  }
  return nullptr;
}

const WhyInfo* EventInfo::findWhy(Why why) const {
  for (const WhyInfo& own : whys) {
    if (own.why == why) return &own;
  }
  return nullptr;
}

LoggedEvent::LoggedEvent(const World& itsWorld, const WorldState& itsState, EventId id)
    : Event(itsState.log[id]), world(itsWorld), state(itsState), text(itsState.log.text(id)) {}

Value describeEvent(const World& world, EventId id) { return describeEvent(world, world.state(), id); }

Value describeEvent(const World& world, const WorldState& state, EventId id) {
  const LoggedEvent event(world, state, id);
  Value::Object fields;
  fields.reserve(8);
  fields.push_back({"step", event.step});
  fields.push_back({"type", encode(event.type)});
  for (const EventKey& key : infoOf(event.type).keys) {
    if (Read value = key.read(event)) fields.push_back({std::string(key.name), std::move(*value)});
  }
  if (event.why != Why::None) fields.push_back({"why", encode(event.why)});
  return fields;
}

Type describe(Tag<EventType> /*tag*/) {
  Type type = enumeration<EventType>("EventType", {});
  for (const EventInfo& info : kEventTypes)
    type.enumerators.push_back({info.name, static_cast<int>(info.type)});
  return type;
}

Type describe(Tag<Why> /*tag*/) {
  Type type = enumeration<Why>("Why", {{Why::None, "None"}});
  for (const EventInfo& info : kEventTypes) {
    for (const WhyInfo& why : info.whys) type.enumerators.push_back({why.name, static_cast<int>(why.why)});
  }
  return type;
}

Type describe(Tag<EventCategory> /*tag*/) {
  Type type = enumeration<On>("EventCategory", {});
  constexpr EnumArray<On, std::string_view> kNames{
      "AggroGain",  "AggroLoss", "Target",  "Chase",      "Arrival", "Autonomy", "Routine", "Lifecycle",
      "Simulation", "Script",    "Warning", "Navigation", "Howling", "Object",   "Sight"};
  for (const std::string_view name : kNames)
    type.enumerators.push_back({name, static_cast<int>(type.enumerators.size())});
  return type;
}

}  // namespace aggroscope::sim
