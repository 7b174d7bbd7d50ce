#include <algorithm>
#include <cmath>
#include <optional>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/sim/calls.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "static_findings.hpp"

namespace aggroscope::analysis {
namespace {

/// What the events of some types have beside `step` and `type`. A type that is not listed is not judged by
/// its keys.
struct EventShape {
  std::vector<std::string_view> types;
  std::vector<std::string_view> keys;
};

const EventShape* shapeOf(const Value& type) {
  static const std::vector<EventShape> shapes{
      {{"AggroAdded"}, {"source", "target", "reason", "value"}},
      {{"AggroRefused"}, {"source", "target", "reason", "why"}},
      {{"AggroReduced"}, {"source", "target", "reason", "value", "why"}},
      {{"EntryRemoved", "PathFailed"}, {"source", "target"}},
      {{"TopTargetChanged", "ChaseStarted"}, {"source", "target", "reason"}},
      {{"ChaseEnded"}, {"source", "target", "reason", "why"}},
      {{"ArrivalFired", "ArrivalDeferred"},
       {"source", "target", "reason", "interaction", "scripts", "howling"}},
      {{"AutonomyBlocked", "AutonomyRestored", "Spawned", "Destroyed"}, {"source"}},
      {{"EmotionApplied"}, {"source", "reason", "emotion"}},
      {{"ScheduleStarted", "ScheduleFinished"}, {"source", "site", "due"}},
      {{"MessageSent", "MessageWithheld"}, {"source", "target", "due"}},
      {{"LevelChanged"}, {"source", "level"}},
      {{"StateChanged"}, {"source", "state"}},
      {{"DoorChanged"}, {"door", "state"}},
      {{"TickChanged"}, {"source", "tickEnabled"}},
      {{"OverrideCalled"}, {"source", "target", "function", "ranNative"}},
      {{"LuaMessage"}, {"target", "kind", "content", "to"}},
      {{"HowlingSent"}, {"source", "howling"}},
      {{"HowlingHeard"}, {"source", "target", "howling"}},
      {{"HowlingMissed"}, {"source", "target", "howling", "why"}},
      {{"PickedUp", "PutDown"}, {"source", "object"}},
      {{"Log"}, {"text"}},
      {{"Warning"}, {"code", "text"}}};
  for (const EventShape& shape : shapes) {
    if (std::count(shape.types.begin(), shape.types.end(), *type.as<std::string>()) > 0) return &shape;
  }
  return nullptr;
}

/// The plain name of an enum's value, however the filter writes it, or null.
template <class Enum>
Value nameIn(const Value& filter, std::string_view key) {
  Enum value{};
  const Value* written = filter.find(key);
  return written != nullptr && sim::Decoder().read(*written, value) ? Value(sim::enumName(value)) : Value();
}

/// The one type of event that gives this `why`.
std::string_view typeGiving(sim::Why why) {
  if (why == sim::Why::None) return {};
  if (why <= sim::Why::TooManyTargets) return "AggroRefused";
  if (why >= sim::Why::Full && why <= sim::Why::Chance) return "HowlingMissed";
  return why <= sim::Why::Call ? "AggroReduced" : "ChaseEnded";
}

/// All that an event of this world can have under the key, if that is a short list of names.
std::optional<std::vector<std::string_view>> namesUnder(std::string_view key, const sim::World& world) {
  std::vector<std::string_view> names;
  const auto ofReasons = [&](std::string aggro::Reason::*field) {
    for (const aggro::Reason& row : world.aggro().reasons().rows()) names.push_back(orNone(row.*field));
    return names;
  };
  if (equalsIgnoringCase(key, "reason")) return ofReasons(&aggro::Reason::id);
  if (equalsIgnoringCase(key, "interaction")) return ofReasons(&aggro::Reason::onArrivedInteractionId);
  if (equalsIgnoringCase(key, "emotion")) return ofReasons(&aggro::Reason::onTriggeredEmotionId);
  if (equalsIgnoringCase(key, "howling")) {
    for (const sim::HowlingRow& row : world.tables().howlings.rows()) names.emplace_back(row.id);
    return ofReasons(&aggro::Reason::onArrivedHowlingId);
  }
  if (equalsIgnoringCase(key, "object")) {
    for (const sim::ObjectSpec& object : world.tables().objects.rows()) names.emplace_back(object.id);
    return names;
  }
  if (equalsIgnoringCase(key, "site")) {
    for (const sim::Site& site : world.tables().sites.rows()) names.emplace_back(site.id);
    return names;
  }
  if (!equalsIgnoringCase(key, "function")) return std::nullopt;
  for (const sim::Call& call : sim::calls()) {
    if (call.isOverridePoint()) names.push_back(call.name);
  }
  return names;
}

std::string objectionToKey(std::string_view key, const Value& value, const Value& type,
                           const sim::World& world) {
  const std::string_view typeName = type.isNull() ? std::string_view() : *type.as<std::string>();
  if (equalsIgnoringCase(key, "type")) return {};
  if (equalsIgnoringCase(key, "step")) {
    const sim::Range range = sim::rangeOf(value).value_or(sim::Range());
    return std::floor(range.max) < std::max(range.min, 0.0) ? "no step lies in that range." : "";
  }
  const auto isKey = [&](std::string_view known) { return equalsIgnoringCase(known, key); };
  const EventShape* shape = type.isNull() ? nullptr : shapeOf(type);
  if (shape != nullptr && std::none_of(shape->keys.begin(), shape->keys.end(), isKey))
    return concat("an event of type ", typeName, " has no ", quote(key), '.');

  if (sim::Why why{}; isKey("why") && shape != nullptr && sim::Decoder().read(value, why)) {
    return typeGiving(why) == typeName ? ""
                                       : concat(typeName, " never has the why ", sim::enumName(why), '.');
  }
  // A refusal has the reason that was asked for, which may be any.
  const auto names = isKey("reason") && typeName == "AggroRefused" ? std::nullopt : namesUnder(key, world);
  const auto fits = [&](std::string_view name) { return sim::matches(value, name); };
  if (!names || std::any_of(names->begin(), names->end(), fits)) return {};
  const auto* text = value.as<std::string>();
  return concat("no event can have the ", key, ' ', scenario::toBriefJson(value), '.',
                text == nullptr ? "" : didYouMean(trim(*text), *names));
}

}  // namespace

std::string whyNoEventMatches(const Value& filter, const sim::World& world) {
  const auto* members = filter.as<Value::Object>();
  if (members == nullptr) return {};
  const Value type = nameIn<sim::EventType>(filter, "type");
  for (const auto& [key, value] : *members) {
    if (std::string objection = objectionToKey(trim(key), value, type, world); !objection.empty())
      return objection;
  }
  return {};
}

std::vector<Finding> findVacuousFilters(const scenario::Simulation& run) {
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < run.results().size() && findings.size() < kMaxStaticFindings; ++i) {
    const scenario::Call& call = run.scenario().calls[i];
    const Value& result = run.results()[i].actual;
    const bool foundNone = (call.name == "CountEvents" && result == 0) ||
                           (call.name == "GetEvents" && result == Value(Value::List()));
    const std::string objection =
        foundNone && !call.args.empty() ? whyNoEventMatches(call.args[0], run.world()) : "";
    if (objection.empty()) continue;
    findings.push_back({kVacuousFilter,
                        call.step,
                        concat("The filter of ", call.name, " can never match: ", objection),
                        "Correct the filter. As it stands, it finds nothing whatever happens.",
                        {}});
  }
  return findings;
}

}  // namespace aggroscope::analysis
