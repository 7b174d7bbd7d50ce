#include "mirror.hpp"

#include <algorithm>

#include "adopt.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/recording/wording.hpp"
#include "aggroscope/scenario/mismatch.hpp"

namespace aggroscope::recording {
namespace {

using sim::EventType;
using sim::Why;

template <class Matches>
const aggro::Entry* findIn(std::span<const aggro::Entry> entries, Matches matches) {
  const auto found = std::find_if(entries.begin(), entries.end(), matches);
  return found == entries.end() ? nullptr : &*found;
}

const aggro::Entry* chasedOf(std::span<const aggro::Entry> entries) {
  return findIn(entries, [](const aggro::Entry& entry) { return entry.chaseRunning; });
}

std::int32_t valueOf(const aggro::Entry* entry, aggro::ReasonId reason) {
  const aggro::Bucket* bucket = entry == nullptr ? nullptr : entry->bucketOf(reason);
  return bucket == nullptr ? 0 : bucket->value;
}

}  // namespace

void Mirror::apply(const Line& line) {
  EntityId subject = EntityId::Invalid;
  if (const auto* entity = line.as<EntityLine>()) {
    subject = entity->id;
    if (entity->gone && entities_.exists(subject)) apply(AggroLine{subject}, line.clock);
    place(*entity);
  } else if (const auto* aggro = line.as<AggroLine>()) {
    subject = aggro->source;
    apply(*aggro, line.clock);
  } else if (const auto* change = line.as<SettingsLine>()) {
    world_.aggro().setSettings(change->settings);
  } else if (const auto* call = line.as<CallLine>()) {
    sim::Event event{.type = EventType::Log};
    for (const Value& argument : call->arguments) {
      const auto* named = argument.as<EntityId>();
      if (named == nullptr) continue;
      introduce(*named);
      (&argument == call->arguments.data() ? event.source : event.target) = *named;
    }
    subject = event.source;
    reduction_ = call->call->name == "AddAggro" ? Why::Cap
                 : call->call->traits.query     ? reduction_
                                                : Why::Call;
    playback_.log(event, describeCall(*call, directory_.roster()));
  }
  logRemark(line, subject);
}

void Mirror::logRemark(const Line& line, EntityId source) {
  if (!line.note.empty()) playback_.log({EventType::Log, source}, line.note);
  if (line.unknownKeys.empty()) return;
  const std::string about = source == EntityId::Invalid ? "" : " of " + directory_.roster().label(source);
  playback_.log({EventType::Log, source}, concat("Line ", line.number, " also says", about, ": ",
                                                 scenario::toBriefJson(line.unknownKeys)));
}

void Mirror::place(const EntityLine& line) {
  introduce(line.id);
  if (line.renamed) playback_.rename(line.id, directory_.roster().label(line.id));
  if (line.gone) {
    if (!entities_.exists(line.id)) return;
    playback_.log({EventType::Destroyed, line.id});
    return playback_.remove(line.id);
  }
  if (line.position) playback_.move(line.id, toVec2(*line.position));
  if (line.facing) playback_.face(line.id, motion::directionOf(*line.facing));
  spawn(line.id);
  playback_.setCondition(line.id, line.possessed, line.stunned, line.disabled);
}

void Mirror::introduce(EntityId entity) {
  while (entity != EntityId::Invalid && entities_.size() <= sim::indexOf(entity))
    playback_.introduce(directory_.roster().label(sim::idAt(entities_.size())));
}

void Mirror::spawn(EntityId entity) {
  if (entities_.exists(entity)) return;
  playback_.spawn(entity);
  playback_.log({EventType::Spawned, entity});
}

void Mirror::apply(const AggroLine& line, Ticks now) {
  // An entity that has never been spawned has no line of its own. It is shown at the origin.
  const auto presume = [this](EntityId entity) {
    introduce(entity);
    if (!playback_.hasEverSpawned(entity)) spawn(entity);
  };
  presume(line.source);
  for (const RecordedEntry& entry : line.entries) presume(entry.target);

  const std::span<const aggro::Entry> held = world_.aggro().entriesOf(line.source);
  const std::vector<aggro::Entry> before(held.begin(), held.end());
  adopt(world_.aggro(), line, now, toVec3(entities_.bodies.position(sim::indexOf(line.source))),
        line.walkBack);
  logChanges(line.source, before);
}

void Mirror::logChanges(EntityId source, const std::vector<aggro::Entry>& before) {
  const std::span<const aggro::Entry> after = world_.aggro().entriesOf(source);
  const auto earlier = [&](const aggro::Entry& entry) {
    return findIn(before, [&](const aggro::Entry& old) { return old.target == entry.target; });
  };
  for (const aggro::Entry& entry : after) logValues(source, earlier(entry), entry);
  for (const aggro::Entry& old : before) {
    if (world_.aggro().findEntry(source, old.target) != nullptr) continue;
    playback_.log(
        {.type = EventType::EntryRemoved, .source = source, .target = old.target, .value = old.total()});
  }
  if (const aggro::Entry* top = aggro::topOf(after); targetOf(top) != targetOf(aggro::topOf(before))) {
    playback_.log({EventType::TopTargetChanged, source, targetOf(top),
                   top == nullptr ? aggro::ReasonId::None : top->topReason()});
  }
  logChase(source, chasedOf(before));
  for (const aggro::Entry& entry : after) {
    const aggro::Entry* old = earlier(entry);
    if (entry.arrivalFired && (old == nullptr || !old->arrivalFired)) {
      playback_.log({EventType::ArrivalFired, source, entry.target, entry.topReason()});
    }
    if (entry.arrivalDeferred() && (old == nullptr || !old->arrivalDeferred())) {
      playback_.log({EventType::ArrivalDeferred, source, entry.target, entry.deferredReason});
    }
  }
}

void Mirror::logValues(EntityId source, const aggro::Entry* before, const aggro::Entry& after) {
  for (const aggro::Bucket& bucket : after.buckets) {
    const std::int32_t gain = bucket.value - valueOf(before, bucket.reason);
    if (gain > 0)
      playback_.log({EventType::AggroAdded, source, after.target, bucket.reason, Why::None, 0, gain});
  }
  if (before == nullptr) return;
  const Why why = after.lastDecay != before->lastDecay ? Why::Decay : reduction_;
  for (const aggro::Bucket& bucket : before->buckets) {
    const std::int32_t loss = bucket.value - valueOf(&after, bucket.reason);
    if (loss > 0) playback_.log({EventType::AggroReduced, source, after.target, bucket.reason, why, 0, loss});
  }
}

void Mirror::logChase(EntityId source, const aggro::Entry* before) {
  const aggro::Manager& manager = world_.aggro();
  const aggro::Entry* chased = chasedOf(manager.entriesOf(source));
  if (targetOf(chased) == targetOf(before)) return;
  const sim::EntityIndex index = sim::indexOf(source);
  const sim::StatusComponent& status = entities_.status[index];
  if (before != nullptr) {
    const aggro::Entry* now = manager.findEntry(source, before->target);
    const Why why = now == nullptr                                   ? Why::Lost
                    : now->arrivalFired || now->arrivalDeferred()    ? Why::Arrived
                    : now->userAborted                               ? Why::Aborted
                    : world_.isStunned(index) || !status.enabled()   ? Why::Paused
                    : now != aggro::topOf(manager.entriesOf(source)) ? Why::Switched
                                                                     : Why::Finished;
    playback_.log({EventType::ChaseEnded, source, before->target, before->topReason(), why});
  }
  if (chased == nullptr) return playback_.setChase(source, EntityId::Invalid, 0);
  playback_.setChase(source, chased->target, manager.arrivalDistance(chased->topReason()));
  playback_.log({EventType::ChaseStarted, source, chased->target, chased->topReason()});
}

}  // namespace aggroscope::recording
