// What an entity carries or fetches, and what came of the howlings around it.
#include <algorithm>

#include "../wording.hpp"
#include "aggroscope/scenario/narration.hpp"
#include "aggroscope/sim/detail/objects.hpp"
#include "parts.hpp"

namespace aggroscope::analysis {
namespace {

using sim::EventType;

constexpr std::size_t kMaxNamed = 6;

/// Why a chaser whose reason has an `AutoPickupId` fetches nothing, or empty if that needs no explaining.
std::string_view whyNoPickup(const sim::World& world, const aggro::Entry& entry,
                             const aggro::Reason& reason) {
  if (reason.autoPickupId.empty() || !entry.chaseRunning) return {};
  if (isNone(world.aggro().GetSetting().autoPickupInteractionBagId))
    return "{self} picks nothing up, because the setting AutoPickupInteractionBagId is None (G20).";
  const sim::AutoPickupRow* row = world.tables().autoPickups.find(reason.autoPickupId);
  if (row == nullptr) return "{self} picks nothing up, because the AutoPickup table has no row {pickup}.";
  if (!entry.pickupDecisionMade) return {};
  return row->probability < 1 ? "{self} picks nothing up this time: the chance of {pickup} failed, or no "
                                "fitting object was free and in reach (G20)."
                              : "{self} picks nothing up: no object that fits {pickup} was free and in reach "
                                "when the chase began (G20).";
}

void explainObjects(const sim::World& world, EntityId entity, Explanation& explanation) {
  const sim::Objects& objects = world.state().resources.get<sim::Objects>();
  const aggro::Entry* entry = leadingEntry(world, entity);
  const aggro::Reason* reason = entry == nullptr ? nullptr : &world.aggro().reason(entry->topReason());
  Wording words;
  words.set("self", explanation.entity);
  words.set("target", explanation.target);
  words.set("pickup", reason == nullptr ? "" : reason->autoPickupId);

  std::string_view sentence;
  if (const std::uint32_t fetched = objects.fetchedBy(entity); fetched != kNoIndex) {
    const sim::ObjectState& object = objects.all[fetched];
    words.set("object", object.name);
    words.set("gap",
              roundAmount(length(object.position - world.entities().bodies.position(sim::indexOf(entity)))));
    explanation.headline = words("{self} is fetching {object}, on the way to {target}.");
    explanation.reasons.insert(
        explanation.reasons.begin(),
        words(
            "{object} is {gap} cm away. It was the nearest free object that fits the AutoPickup row, and no "
            "arrival fires until {self} has it (G20)."));
  } else if (const std::uint32_t carried = objects.carriedBy(entity); carried != kNoIndex) {
    words.set("object", objects.all[carried].name);
    sentence = "{self} carries {object}.";
  } else if (entry != nullptr) {
    sentence = whyNoPickup(world, *entry, *reason);
  }
  if (!sentence.empty()) explanation.reasons.push_back(words(sentence));
}

/// The last event of this world that passes the test.
template <class Test>
sim::EventId lastEventThat(const sim::World& world, Test test) {
  for (sim::EventId id = world.log().endId() - 1; id >= firstEventOfThisWorld(world.state()); --id) {
    if (test(world.log()[id])) return id;
  }
  return sim::kNoEvent;
}

/// Who heard the entity's last howling, and who in its area did not.
void explainOwnHowling(const sim::World& world, EntityId entity, Explanation& explanation) {
  const sim::EventLog& log = world.log();
  const sim::EventId sent = lastEventThat(world, [&](const sim::Event& event) {
    return event.type == EventType::HowlingSent && event.source == entity;
  });
  if (sent == sim::kNoEvent) return;
  std::vector<std::string> hearers;
  std::vector<std::string> misses;
  std::int64_t missed = 0;
  for (sim::EventId id = sent + 1; id < log.endId() && log[id].step == log[sent].step; ++id) {
    if (log[id].cause != sent) continue;
    if (log[id].type == EventType::HowlingHeard) hearers.push_back(world.roster().label(log[id].target));
    if (log[id].type == EventType::HowlingMissed && ++missed <= static_cast<std::int64_t>(kMaxNamed))
      misses.push_back(scenario::narrate(world, world.state(), id));
  }
  explanation.reasons.push_back(concat("At step ", log[sent].step, ", ", explanation.entity, "'s howling ",
                                       world.tables().howlings[log[sent].detail].id, " was heard by ",
                                       hearers.empty() ? "nobody" : listOfNames(hearers), '.'));
  explanation.reasons.insert(explanation.reasons.end(), misses.begin(), misses.end());
  if (missed > std::ssize(misses))
    explanation.reasons.push_back(
        concat("Another ", missed - std::ssize(misses), " in its area did not hear it."));
}

/// The last howling that reached the entity or missed it. If none has, the last one that sounded elsewhere.
void explainOthersHowling(const sim::World& world, EntityId entity, Explanation& explanation) {
  const sim::EventLog& log = world.log();
  const sim::EventId met = lastEventThat(world, [&](const sim::Event& event) {
    return (event.type == EventType::HowlingHeard || event.type == EventType::HowlingMissed) &&
           event.target == entity;
  });
  if (met != sim::kNoEvent) {
    explanation.reasons.push_back(
        concat("At step ", log[met].step, ": ", scenario::narrate(world, world.state(), met)));
    return;
  }
  const sim::EventId sent = lastEventThat(world, [&](const sim::Event& event) {
    return event.type == EventType::HowlingSent && event.source != entity;
  });
  if (sent == sim::kNoEvent) return;
  const sim::HowlingRow& row = world.tables().howlings[log[sent].detail];
  const bool looksForNewcomers = row.frequency.type == sim::FrequencyType::Enter;
  explanation.reasons.push_back(
      concat("At step ", log[sent].step, ", ", world.roster().label(log[sent].source), "'s howling ", row.id,
             " did not reach ", explanation.entity,
             !row.allowCharacter ? ", because bAllowCharacter is false"
             : looksForNewcomers ? ", who has not come into its area within sight of it"
                                 : ", who was not in its area",
             " (G17)."));
}

}  // namespace

std::string listOfNames(std::vector<std::string> names) {
  if (names.size() > kMaxNamed + 1) {
    const std::string more = concat(names.size() - kMaxNamed, " more");
    names.resize(kMaxNamed);
    names.push_back(more);
  }
  std::string list;
  for (std::size_t i = 0; i < names.size(); ++i)
    list += concat(i == 0 ? "" : i + 1 == names.size() ? " and " : ", ", names[i]);
  return list;
}

void explainEffects(const sim::World& world, EntityId entity, Explanation& explanation) {
  explainObjects(world, entity, explanation);
  if (world.tables().howlings.size() == 0) return;
  explainOwnHowling(world, entity, explanation);
  explainOthersHowling(world, entity, explanation);
}

}  // namespace aggroscope::analysis
