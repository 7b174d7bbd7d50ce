// Events as users see them, and the calls that search the log.
#include <algorithm>

#include "../checks.hpp"
#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

constexpr std::array<std::string_view, 25> kEventKeys{
    "step",    "type",    "source", "target",  "reason", "value", "why",         "interaction", "scripts",
    "howling", "emotion", "site",   "due",     "level",  "state", "tickEnabled", "function",    "ranNative",
    "text",    "code",    "kind",   "content", "to",     "door",  "object"};

/// The parts of a filter that can be tested without describing an event.
struct EventFilter {
  Range steps;
  std::optional<EventType> type;
  std::optional<std::string_view> sourceName;

  [[nodiscard]] bool lets(const Event& event, const Roster& roster) const {
    return (!type || event.type == *type) &&
           (!sourceName || equalsIgnoringCase(roster.nameOf(event.source), *sourceName));
  }
};

template <class T>
T readAs(const Value& value, Decoder& decoder) {
  T result{};
  decoder.read(value, result);
  return result;
}

/// Refuses a filter with a misspelt key or value. It would match nothing, and `"expect": 0` would then pass.
EventFilter readFilter(const Value& filter, Decoder& decoder) {
  EventFilter wanted;
  if (filter.as<Value::Object>() == nullptr) {
    if (!filter.isNull()) decoder.expected(R"(an object, such as {"type": "ArrivalFired"})", filter);
    return wanted;
  }

  for (const auto& [written, value] : *filter.as<Value::Object>()) {
    const Decoder::PathScope place(decoder, written);
    const std::string_view key = nearestName(trim(written), kEventKeys);
    if (!equalsIgnoringCase(key, trim(written)) || key.empty()) {
      decoder.fail(
          concat("No event has the key ", quote(written), ".", didYouMean(trim(written), kEventKeys)));
    } else if (key == "step") {
      if (!rangeOf(value)) decoder.expected(R"(a step, or a range such as {"min": 10, "max": 20})", value);
      wanted.steps = rangeOf(value).value_or(Range());
    } else if (key == "type") {
      wanted.type = readAs<EventType>(value, decoder);
    } else if (key == "source" || key == "target") {
      const auto entity = readAs<EntityId>(value, decoder);
      const std::string_view name = decoder.roster != nullptr ? decoder.roster->nameOf(entity) : "";
      if (key == "source" && !name.empty()) wanted.sourceName = name;
    } else if (key == "why") {
      readAs<Why>(value, decoder);
    } else if (key == "level") {
      readAs<pseudo::Level>(value, decoder);
    } else if (key == "state") {
      if (places::DoorState ofDoor{}; !Decoder().read(value, ofDoor))
        readAs<pseudo::EntityState>(value, decoder);
    }
  }
  return wanted;
}

EventFilter filterOf(const Value& filter, const Roster& roster) {
  Decoder decoder;
  decoder.roster = &roster;
  const Decoder::PathScope place(decoder, "filter");
  const EventFilter wanted = readFilter(filter, decoder);
  decoder.check();
  return wanted;
}

void forEachMatch(const World& world, const Value& filter, const std::function<void(Value&&)>& take) {
  const EventFilter wanted = filterOf(filter, world.roster());
  const EventLog& log = world.log();
  const auto firstStep = static_cast<std::int64_t>(std::clamp(std::ceil(wanted.steps.min), 0.0, 1e10));
  if (firstStep < log.firstWholeStep()) {
    throw Error(concat("The log keeps only its newest ", EventLog::kCapacity,
                       " events, and is whole from step ", log.firstWholeStep(),
                       R"( on. Add "step": {"min": )", log.firstWholeStep(),
                       "} or a later one to the filter."));
  }
  for (EventId id = log.firstAtStep(firstStep); id < log.endId() && log[id].step <= wanted.steps.max; ++id) {
    if (!wanted.lets(log[id], world.roster())) continue;
    Value event = describeEvent(world, id);
    if (filter.isNull() || matches(filter, event, &world.roster())) take(std::move(event));
  }
}

}  // namespace

void checkFilter(std::span<const Value> arguments, Decoder& decoder) {
  const Decoder::PathScope place(decoder, std::size_t{0});
  if (!arguments.empty()) readFilter(arguments[0], decoder);
}

Value describeEvent(const World& world, EventId id) { return describeEvent(world, world.state(), id); }

Value describeEvent(const World& world, const WorldState& state, EventId id) {
  const Event& event = state.log[id];
  const aggro::Reason* row =
      event.reason == aggro::ReasonId::None ? nullptr : &world.aggro().reason(event.reason);
  Value::Object fields;
  fields.reserve(8);
  const auto add = [&](const char* key, Value value) { fields.push_back({key, std::move(value)}); };

  const bool isRefusal = event.type == EventType::AggroRefused;
  add("step", event.step);
  add("type", encode(event.type));
  if (event.source != EntityId::Invalid || isRefusal) add("source", event.source);
  if (event.target != EntityId::Invalid || isRefusal || event.type == EventType::TopTargetChanged)
    add("target", event.target);
  if (row != nullptr || isRefusal)
    add("reason", row != nullptr ? std::string_view(row->id) : orNone(state.log.text(id)));

  switch (event.type) {
    case EventType::AggroAdded:
    case EventType::AggroReduced:
      add("value", event.value);
      break;
    case EventType::ArrivalFired:
    case EventType::ArrivalDeferred:
      add("interaction", orNone(row->onArrivedInteractionId));
      add("scripts", encode(row->onArrivedScriptIds));
      add("howling", orNone(row->onArrivedHowlingId));
      break;
    case EventType::EmotionApplied:
      add("emotion", row->onTriggeredEmotionId);
      break;
    case EventType::ScheduleStarted:
    case EventType::ScheduleFinished:
      add("site", world.tables().sites[event.detail].id);
      [[fallthrough]];
    case EventType::MessageSent:
    case EventType::MessageWithheld:
      add("due", event.value);
      break;
    case EventType::LevelChanged:
      add("level", encode(static_cast<pseudo::Level>(event.value)));
      break;
    case EventType::StateChanged:
      add("state", encode(static_cast<pseudo::EntityState>(event.value)));
      break;
    case EventType::DoorChanged:
      add("door", world.navigation().plan()->doors[event.detail].name);
      add("state", encode(static_cast<places::DoorState>(event.value)));
      break;
    case EventType::HowlingSent:
    case EventType::HowlingHeard:
    case EventType::HowlingMissed:
      add("howling", world.tables().howlings[event.detail].id);
      break;
    case EventType::PickedUp:
    case EventType::PutDown:
      add("object", world.tables().objects[event.detail].id);
      break;
    case EventType::TickChanged:
      add("tickEnabled", event.value != 0);
      break;
    case EventType::OverrideCalled:
      add("function", calls()[event.detail].name);
      add("ranNative", event.value != 0);
      break;
    case EventType::Log:
      add("text", state.log.text(id));
      break;
    case EventType::LuaMessage:
      add("kind", state.log.text(id).substr(0, event.detail));
      add("content", state.log.text(id).substr(event.detail));
      add("to", std::array{"sim", "client", "both"}.at(static_cast<std::size_t>(event.value)));
      break;
    case EventType::Warning:
      add("code", state.warnings->warnings[event.detail].code);
      add("text", state.warnings->warnings[event.detail].text);
      break;
    default:
      break;
  }
  if (event.why != Why::None) add("why", encode(event.why));
  return fields;
}

std::int64_t World::CountEvents(const Value& filter) const {
  std::int64_t count = 0;
  forEachMatch(*this, filter, [&](Value&&) { ++count; });
  return count;
}

std::vector<Value> World::GetEvents(const Value& filter) const {
  std::vector<Value> events;
  forEachMatch(*this, filter, [&](Value&& event) { events.push_back(std::move(event)); });
  return events;
}

}  // namespace aggroscope::sim
