#include "aggroscope/scenario/narration.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/descriptions.hpp"

namespace aggroscope::scenario {
namespace {

using sim::EventType;
using sim::Why;

constexpr EnumArray<places::DoorState, std::string_view> kDoorChanges{
    "The door {door} is opened.", "The door {door} is closed.", "The door {door} is locked."};

/// The sentence for an event. `Narrator::word` fills in each `{name}`.
std::string_view patternOf(const sim::Event& event) {
  switch (event.why) {
    case Why::Value:
      return "{source} gains no aggro on {target}: the value is not positive.";
    case Why::Reason:
      return "{source} gains no aggro on {target}: the Aggro table has no reason {quoted}.{suggestion}";
    case Why::Entity:
      return "{source} gains no aggro on {target}: it takes two different, living entities.";
    case Why::TooManyTargets:
      return "{source} gains no aggro on {target}: it has too many targets already.";
    case Why::Decay:
      return "{source}'s {reason} on {target} decays by {value}.";
    case Why::Leash:
      return "{source}'s {reason} on {target} decays by {value} more, far from where it began.";
    case Why::Cap:
      return "{source}'s {reason} on {target} is trimmed by {value} to stay within MaxAggro.";
    case Why::Call:
      return "{source}'s {reason} on {target} is decreased by {value}.";
    case Why::Arrived:
      return "{source} catches up with {target}.";
    case Why::Paused:
      return "{source} pauses the chase of {target}.";
    case Why::Switched:
      return "{source} stops chasing {target}, who is no longer the one to chase.";
    case Why::Lost:
      return "{source} stops chasing {target}: the aggro is gone.";
    case Why::Aborted:
      return "The user cancels {source}'s chase of {target}.";
    case Why::Finished:
      return "{source}'s chase of {target} is ended by a call.";
    case Why::NoPath:
      return "{source} gives up the chase of {target}: there is no path.";
    case Why::Full:
      return "{target} does not hear {source}'s howling {howling}: it has as many receivers as it may.";
    case Why::Facing:
      return "{target} does not hear {source}'s howling {howling}: {target} faces away from it.";
    case Why::Sight:
      return "{target} does not hear {source}'s howling {howling}: there is no line of sight.";
    case Why::Cooltime:
      return "{target} does not hear {source}'s howling {howling}: its effect's Cooltime is not over.";
    case Why::Condition:
      return "{target} does not hear {source}'s howling {howling}: its conditions do not hold.";
    case Why::Chance:
      return "{target} does not hear {source}'s howling {howling}: its chance has failed.";
    case Why::None:
      break;
  }
  switch (event.type) {
    case EventType::AggroAdded:
      return "{source} gains {value} aggro on {target} for {reason}.";
    case EventType::EntryRemoved:
      return "{source} holds no more aggro on {target}.";
    case EventType::TopTargetChanged:
      return event.target == EntityId::Invalid ? "{source} has no top target now."
                                               : "{source}'s top target is now {target}.";
    case EventType::ChaseStarted:
      return "{source} starts chasing {target}.";
    case EventType::ArrivalFired:
      return "{source}'s arrival at {target} fires for {reason}{effects}.";
    case EventType::ArrivalDeferred:
      return "{source}'s arrival at {target} waits for a hit reaction to end.";
    case EventType::AutonomyBlocked:
      return "{source}'s autonomy is blocked.";
    case EventType::AutonomyRestored:
      return "{source}'s autonomy is restored.";
    case EventType::EmotionApplied:
      return "{source} feels {emotion}.";
    case EventType::ScheduleStarted:
      return "{source} starts a schedule at {site}, due {due}.";
    case EventType::ScheduleFinished:
      return "{source} finishes a schedule at {site}, due {due}.";
    case EventType::MessageSent:
      return "{source} sends {target} a message, due {due}.";
    case EventType::MessageWithheld:
      return "{source} is hostile to {target} and withholds a message, due {due}.";
    case EventType::PathFailed:
      return event.target == EntityId::Invalid ? "{source} finds no path to where it is going."
                                               : "{source} finds no path to {target}.";
    case EventType::DoorChanged:
      return kDoorChanges[static_cast<places::DoorState>(event.value)];
    case EventType::HowlingSent:
      return "{source}'s howling {howling} sounds.";
    case EventType::HowlingHeard:
      return "{target} hears {source}'s howling {howling}.";
    case EventType::PickedUp:
      return "{source} picks up {object}.";
    case EventType::PutDown:
      return "{source} lets go of {object}.";
    case EventType::Spawned:
      return "{source} is spawned.";
    case EventType::Destroyed:
      return "{source} is destroyed.";
    case EventType::LevelChanged:
      return "{source} moves to {level}.";
    case EventType::StateChanged:
      return static_cast<pseudo::EntityState>(event.value) == pseudo::EntityState::Simulate
                 ? "{source} is simulated again."
                 : "{source} is parked.";
    case EventType::TickChanged:
      return event.value != 0 ? "{source}'s tick is switched on." : "{source}'s tick is switched off.";
    case EventType::OverrideCalled:
      return event.value != 0 ? "Override_{function} runs, and so does the native body."
                              : "Override_{function} runs in place of the native body.";
    case EventType::LuaMessage:
      return static_cast<sim::MessageRoute>(event.value) == sim::MessageRoute::Client
                 ? "The Lua message {kind} goes to the client, for {target}: {content}"
                 : "The Lua message {kind} is sent to {target}: {content}";
    case EventType::Warning:
      return "{warning}";
    default:
      return "{text}";
  }
}

std::string effectsOf(const aggro::Reason& row) {
  std::string effects;
  const auto add = [&](std::string_view kind, const std::string& id) {
    if (!id.empty()) effects += concat(effects.empty() ? ": " : ", ", kind, id);
  };
  add("", row.onArrivedInteractionId);
  for (const std::string& script : row.onArrivedScriptIds) add("script ", script);
  add("howling ", row.onArrivedHowlingId);
  return effects;
}

struct Narrator {
  const sim::World& world;
  const sim::WorldState& state;
  sim::EventId id;
  const sim::Event& event = state.log[id];

  [[nodiscard]] std::string label(EntityId entity) const {
    return entity == EntityId::Invalid ? "nobody" : state.entities.roster().label(entity);
  }

  [[nodiscard]] std::string word(std::string_view name) const {
    if (name == "source") return label(event.source);
    if (name == "target") return label(event.target);
    if (name == "value") return concat(event.value);
    if (name == "reason") return world.aggro().reason(event.reason).id;
    if (name == "effects") return effectsOf(world.aggro().reason(event.reason));
    if (name == "emotion") return world.aggro().reason(event.reason).onTriggeredEmotionId;
    if (name == "site") return world.tables().sites[event.detail].id;
    if (name == "door") return quote(world.navigation().plan()->doors[event.detail].name);
    if (name == "howling") return world.tables().howlings[event.detail].id;
    if (name == "object") return world.tables().objects[event.detail].id;
    if (name == "suggestion") return world.aggro().reasons().suggest(state.log.text(id));
    if (name == "due") return briefTimeOf(event.value);
    if (name == "level") return std::string(sim::enumName(static_cast<pseudo::Level>(event.value)));
    if (name == "function") return std::string(sim::calls()[event.detail].name);
    if (name == "warning") return state.warnings->warnings[event.detail].text;
    if (name == "kind") return quote(state.log.text(id).substr(0, event.detail));
    if (name == "content") return quote(state.log.text(id).substr(event.detail));
    if (name == "quoted") return quote(state.log.text(id));
    return std::string(state.log.text(id));
  }
};

std::string twoDigits(Ticks number) { return concat(number < 10 ? "0" : "", number); }

}  // namespace

std::string narrate(const sim::World& world, const sim::WorldState& state, sim::EventId id) {
  const Narrator narrator{world, state, id};
  return fillIn(patternOf(narrator.event), [&](std::string_view name) { return narrator.word(name); });
}

std::string_view weekdayOf(Ticks time) {
  return sim::enumName(static_cast<sim::Weekday>(time % kTicksPerWeek / kTicksPerDay));
}

std::string timeOfDayOf(Ticks time) {
  return concat(twoDigits(time % kTicksPerDay / kTicksPerHour), ':',
                twoDigits(time % kTicksPerHour / kTicksPerMinute), ':',
                twoDigits(time % kTicksPerMinute / kTicksPerSecond));
}

std::string briefTimeOf(Ticks time) {
  return concat(weekdayOf(time).substr(0, 3), ' ', timeOfDayOf(time).substr(0, 5));
}

}  // namespace aggroscope::scenario
