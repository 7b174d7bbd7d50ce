#include <algorithm>
#include <cmath>
#include <optional>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/event_filter.hpp"
#include "aggroscope/sim/event_types.hpp"
#include "aggroscope/sim/plain.hpp"
#include "static_findings.hpp"

namespace aggroscope::analysis {
namespace {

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
  if (equalsIgnoringCase(key, "door")) {
    for (const places::Door& door : world.navigation().planner().plan().doors) names.emplace_back(door.name);
    return names;
  }
  if (equalsIgnoringCase(key, "to")) return std::vector<std::string_view>{"sim", "client", "both"};
  if (!equalsIgnoringCase(key, "function")) return std::nullopt;
  for (const sim::Call& call : sim::calls()) {
    if (call.isOverridePoint()) names.push_back(call.name);
  }
  return names;
}

bool canHave(const sim::EventKey& key, const Value& pattern) {
  if (key.type == nullptr) return true;
  const sim::Type& type = key.type();
  if (type.kind == sim::Kind::Boolean) return sim::matches(pattern, true) || sim::matches(pattern, false);
  if (const std::optional<sim::Range> range = sim::rangeOf(pattern); type.kind == sim::Kind::Number)
    return range && std::floor(range->max) >= range->min;
  return std::any_of(type.enumerators.begin(), type.enumerators.end(),
                     [&](const Enumerator& one) { return sim::matches(pattern, one); });
}

/// Why no event of the type can match, by its keys and the types of their values.
std::string objectionOfType(const sim::EventInfo& info, const Value::Object& filter) {
  for (const auto& [written, value] : filter) {
    const std::string_view key = trim(written);
    if (equalsIgnoringCase(key, "type") || equalsIgnoringCase(key, "step")) continue;
    const sim::EventKey* own = info.findKey(key);
    const bool isWhy = equalsIgnoringCase(key, "why");
    if (isWhy ? info.whys.empty() : own == nullptr || own->onlyInRecordings)
      return concat("an event of type ", info.name, " has no ", quote(key), '.');
    if (sim::Why why{}; isWhy && sim::Decoder().read(value, why) && info.findWhy(why) == nullptr)
      return concat(info.name, " never has the why ", sim::enumName(why), '.');
    if (!isWhy && !canHave(*own, value))
      return concat(info.name, " never has the ", own->name, ' ', scenario::toBriefJson(value), '.');
  }
  return {};
}

/// Why no event of this world can have the value under the key.
std::string objectionOfWorld(std::string_view key, const Value& value, const sim::World& world) {
  if (equalsIgnoringCase(key, "step")) {
    const sim::Range range = sim::rangeOf(value).value_or(sim::Range());
    return std::floor(range.max) < std::max(range.min, 0.0) ? "no step lies in that range." : "";
  }
  const auto names = namesUnder(key, world);
  const auto fits = [&](std::string_view name) { return sim::matches(value, name); };
  if (!names || std::any_of(names->begin(), names->end(), fits)) return {};
  const auto* text = value.as<std::string>();
  return concat("no event can have the ", key, ' ', scenario::toBriefJson(value), '.',
                text == nullptr ? "" : didYouMean(trim(*text), *names));
}

std::string whyTriggerCannotRun(const scenario::Call& trigger, const scenario::Simulation& run) {
  sim::Decoder decoder;
  decoder.roster = &run.furthest().entities.roster();
  static_cast<void>(sim::EventFilter(trigger.when, decoder));
  return decoder.ok() ? whyNoEventMatches(trigger.when, run.world()) : decoder.problems().front().text;
}

}  // namespace

bool foundNoEvent(std::string_view call, const Value& result) {
  return (call == "CountEvents" && result == 0) || (call == "GetEvents" && result == Value(Value::List()));
}

std::string whyNoEventMatches(const Value& filter, const sim::World& world) {
  const auto* members = filter.as<Value::Object>();
  if (members == nullptr) return {};
  std::optional<sim::EventType> type;
  if (const Value* written = filter.find("type")) sim::Decoder().read(*written, type);
  const auto fits = [&](const sim::EventInfo& info) {
    return !info.onlyByName && objectionOfType(info, *members).empty();
  };
  if (!type && std::none_of(sim::eventTypes().begin(), sim::eventTypes().end(), fits))
    return R"(no one type of event has all of that. For Reached, add its "type".)";
  std::string objection = type ? objectionOfType(sim::infoOf(*type), *members) : "";
  for (const auto& [key, value] : *members) {
    // A refusal has the reason that was asked for, which may be any.
    if (type == sim::EventType::AggroRefused && equalsIgnoringCase(trim(key), "reason")) continue;
    if (objection.empty()) objection = objectionOfWorld(trim(key), value, world);
  }
  return objection;
}

std::vector<Finding> findVacuousFilters(const scenario::Simulation& run) {
  std::vector<Finding> findings;
  for (std::size_t i = 0; i < run.results().size() && findings.size() < kMaxStaticFindings; ++i) {
    const scenario::Call& call = run.scenario().calls[i];
    if (const std::string why = run.results()[i].neverRan ? whyTriggerCannotRun(call, run) : "";
        !why.empty()) {
      findings.push_back({kVacuousFilter,
                          call.step,
                          concat("The trigger of ", call.name, " can never run: ", why),
                          "Correct its when.",
                          {}});
    }
    const bool foundNone = foundNoEvent(call.name, run.results()[i].actual);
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
