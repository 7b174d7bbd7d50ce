// Event filters, and the calls that search the log with them.
#include "aggroscope/sim/event_filter.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "../checks.hpp"
#include "../reflect/leaves.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/event_types.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

/// Checks a key that only some types of event have. Returns the oldest format that has it.
int checkOwnKey(std::string_view key, const Value& value, Decoder& decoder) {
  std::vector<std::string_view> known{"step", "type", "why"};
  const Type* unmet = nullptr;
  for (const EventInfo& info : eventTypes()) {
    for (const EventKey& own : info.keys) known.push_back(own.name);
    const EventKey* own = info.findKey(key);
    if (own == nullptr) continue;
    if (own->type == nullptr || own->type().kind != Kind::Enum ||
        Decoder().read(own->type(), value, own->type().create().get()))
      return info.format;
    if (unmet == nullptr) unmet = &own->type();
  }
  if (unmet != nullptr) {
    decoder.read(*unmet, value, unmet->create().get());
  } else {
    decoder.fail(concat("No event has the key ", quote(key), ".", didYouMean(key, known)));
  }
  return 1;
}

int checkWhy(const Value& value, Decoder& decoder) {
  Why why{};
  decoder.read(value, why);
  for (const EventInfo& info : eventTypes()) {
    if (const WhyInfo* own = info.findWhy(why)) return own->format;
  }
  return 1;
}

/// Other text can match an id, nobody, or a name without its `EScope::`.
bool isPlainName(const Value& written) {
  const auto* text = written.as<std::string>();
  return text != nullptr && !asNumber(written) && !equalsIgnoringCase(trim(*text), kNone) &&
         text->find("::") == std::string::npos;
}

void forEachMatch(const World& world, const Value& written, const std::function<void(EventId)>& take) {
  Decoder decoder;
  decoder.roster = &world.roster();
  const Decoder::PathScope place(decoder, "filter");
  const EventFilter filter(written, decoder);
  decoder.throwIfFailed();

  const EventLog& log = world.log();
  const auto firstStep = static_cast<std::int64_t>(std::clamp(std::ceil(filter.steps().min), 0.0, 1e10));
  if (firstStep < log.firstWholeStep()) {
    throw Error(concat("The log keeps only its newest ", EventLog::kCapacity,
                       " events, and is whole from step ", log.firstWholeStep(),
                       R"( on. Add "step": {"min": )", log.firstWholeStep(),
                       "} or a later one to the filter."));
  }
  for (EventId id = log.firstAtStep(firstStep); id < log.endId() && log[id].step <= filter.steps().max;
       ++id) {
    if (filter.matches(world, id)) take(id);
  }
}

}  // namespace

EventFilter::EventFilter(const Value& written, Decoder& decoder) { read(written, decoder); }

EventFilter::EventFilter(const Value& written) {
  Decoder unheard;
  read(written, unheard);
}

void EventFilter::read(const Value& written, Decoder& decoder) {
  if (written.as<Value::Object>() == nullptr) {
    if (!written.isNull()) decoder.expected(R"(an object, such as {"type": "ArrivalFired"})", written);
    return;
  }
  for (const Value::Member& member : *written.as<Value::Object>()) {
    const Decoder::PathScope place(decoder, member.key);
    const auto is = [&](std::string_view key) { return equalsIgnoringCase(trim(member.key), key); };
    if (is("step")) {
      if (!rangeOf(member.value))
        decoder.expected(R"(a step, or a range such as {"min": 10, "max": 20})", member.value);
      steps_ = rangeOf(member.value).value_or(Range());
    } else if (is("type")) {
      decoder.read(member.value, type_.emplace());
      format_ = std::max(format_, infoOf(*type_).format);
    } else if (is("source") || is("target")) {
      readEntity(member, is("source") ? source_ : target_, decoder);
    } else {
      format_ = std::max(format_, is("why") ? checkWhy(member.value, decoder)
                                            : checkOwnKey(trim(member.key), member.value, decoder));
      rest_.as<Value::Object>()->push_back(member);
    }
  }
}

void EventFilter::readEntity(const Value::Member& member, std::string& name, Decoder& decoder) {
  const auto* text = member.value.as<std::string>();
  if (text != nullptr && text->find('*') != std::string::npos) {
    name = trim(*text);
    format_ = 3;
    return;
  }
  // Given both names, it keeps the source's, because many filters may share a target.
  if (isPlainName(member.value) && (requiredName_.empty() || &name == &source_)) requiredName_ = trim(*text);
  EntityId entity{};
  decoder.read(member.value, entity);
  if (decoder.roster != nullptr) name = decoder.roster->nameOf(entity);
  rest_.as<Value::Object>()->push_back(member);
}

bool EventFilter::matches(const World& world, EventId id) const {
  const Event& event = world.log()[id];
  const auto isNamed = [&](EntityId entity, const std::string& name) {
    return name.empty() ||
           (entity != EntityId::Invalid && matchesWildcard(name, world.roster().nameOf(entity)));
  };
  const auto mayBe = [&](std::string_view key, EntityId entity) {
    const Value* wanted = rest_.find(key);
    return wanted == nullptr || entity == EntityId::Invalid || sim::matches(*wanted, entity, &world.roster());
  };
  return (type_ ? event.type == *type_ : !infoOf(event.type).onlyByName) && event.step >= steps_.min &&
         event.step <= steps_.max && isNamed(event.source, source_) && isNamed(event.target, target_) &&
         (rest_.as<Value::Object>()->empty() ||
          (mayBe("source", event.source) && mayBe("target", event.target) &&
           sim::matches(rest_, describeEvent(world, id), &world.roster())));
}

void checkFilter(std::span<const Value> arguments, Decoder& decoder) {
  const Decoder::PathScope place(decoder, std::size_t{0});
  if (!arguments.empty()) static_cast<void>(EventFilter(arguments[0], decoder));
}

std::int64_t World::CountEvents(const Value& filter) const {
  std::int64_t count = 0;
  forEachMatch(*this, filter, [&](EventId) { ++count; });
  return count;
}

std::vector<Value> World::GetEvents(const Value& filter) const {
  std::vector<Value> events;
  forEachMatch(*this, filter, [&](EventId id) { events.push_back(describeEvent(*this, id)); });
  return events;
}

}  // namespace aggroscope::sim
