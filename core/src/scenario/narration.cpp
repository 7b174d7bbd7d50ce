#include "aggroscope/scenario/narration.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/event_types.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::scenario {
namespace {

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

/// What stands for `{name}` in an event's sentence.
std::string wordOf(const sim::LoggedEvent& event, std::string_view name) {
  constexpr std::string_view kQuoted = "quoted ";
  if (name.starts_with(kQuoted)) return quote(wordOf(event, name.substr(kQuoted.size())));
  if (name == "source" || name == "target") {
    const EntityId entity = name == "source" ? event.source : event.target;
    return entity == EntityId::Invalid ? "nobody" : event.state.entities.roster().label(entity);
  }
  if (name == "effects") return effectsOf(event.world.aggro().reason(event.reason));
  if (name == "asked") return quote(event.text);
  if (name == "suggestion") return event.world.aggro().reasons().suggest(event.text);
  if (name == "time") return briefTimeOf(event.value);

  const sim::EventKey* key = sim::infoOf(event.type).findKey(name);
  AGGROSCOPE_ASSERT(key != nullptr, "A sentence names only keys of its own event");
  const Value value = sim::toPlain(key->read(event).value_or(kNone));
  return value.as<std::string>() != nullptr ? *value.as<std::string>() : toJson(value);
}

std::string twoDigits(Ticks number) { return concat(number < 10 ? "0" : "", number); }

}  // namespace

std::string narrate(const sim::World& world, const sim::WorldState& state, sim::EventId id) {
  const sim::LoggedEvent event(world, state, id);
  const sim::EventInfo& info = sim::infoOf(event.type);
  const sim::WhyInfo* why = info.findWhy(event.why);
  return fillIn(why != nullptr ? why->sentence : info.sentence.of(event),
                [&](std::string_view name) { return wordOf(event, name); });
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
