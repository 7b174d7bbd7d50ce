#include "mirror.hpp"

#include <algorithm>

#include "adopt.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/motion/chase_system.hpp"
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

EntityId targetOf(const aggro::Entry* entry) { return entry == nullptr ? EntityId::Invalid : entry->target; }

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
    emit(event, describeCall(*call, directory_.roster()));
  }
  logRemark(line, subject);
}

void Mirror::logRemark(const Line& line, EntityId source) {
  if (!line.note.empty()) emit({EventType::Log, source}, line.note);
  if (line.unknownKeys.empty()) return;
  const std::string about = source == EntityId::Invalid ? "" : " of " + directory_.roster().label(source);
  emit({EventType::Log, source},
       concat("Line ", line.number, " also says", about, ": ", scenario::toBriefJson(line.unknownKeys)));
}

void Mirror::place(const EntityLine& line) {
  introduce(line.id);
  const sim::EntityIndex index = sim::indexOf(line.id);
  if (line.renamed) entities_.setName(line.id, directory_.roster().label(line.id));
  if (line.gone) {
    if (!entities_.exists(line.id)) return;
    emit({EventType::Destroyed, line.id});
    entities_.remove(index);
    entities_.status[index] = {};
    return;
  }
  if (line.position) entities_.moveTo(index, toVec2(*line.position));
  if (line.facing) move(line.id, entities_.bodies.position(index), motion::directionOf(*line.facing));
  spawn(line.id);
  sim::StatusComponent& status = entities_.status[index];
  if (line.possessed) status.possessed = *line.possessed;
  if (line.stunned) status.stunnedThrough = *line.stunned ? limits::kSteps : -1;
  if (line.disabled) status.tickEnabled = !*line.disabled;
}

void Mirror::move(EntityId entity, Vec2 position, Vec2 facing) {
  entities_.moveTo(sim::indexOf(entity), position);
  motion::SteeringComponent& steering = entities_.bodies.steering[sim::indexOf(entity)];
  steering.facing = steering.intent = facing;
}

void Mirror::introduce(EntityId entity) {
  const sim::EntityIndex known = entities_.size();
  if (entity == EntityId::Invalid || sim::indexOf(entity) < known) return;
  entities_.grow(sim::indexOf(entity) + 1 - known);
  const sim::EntitySpec usual;
  for (sim::EntityIndex index = known; index < entities_.size(); ++index) {
    entities_.setName(sim::idAt(index), directory_.roster().label(sim::idAt(index)));
    entities_.bodies.steering[index] = {{1, 0}, {1, 0}, usual.turnRate, usual.speed};
  }
}

void Mirror::spawn(EntityId entity) {
  if (entities_.exists(entity)) return;
  entities_.character[sim::indexOf(entity)].group = entities_.intern(sim::EntitySpec().group);
  entities_.add(sim::indexOf(entity));
  emit({EventType::Spawned, entity});
}

void Mirror::apply(const AggroLine& line, Ticks now) {
  // An entity that has never been spawned, and so has no group, has no line of its own. It is shown at the
  // origin.
  const auto presume = [this](EntityId entity) {
    introduce(entity);
    if (entities_.character[sim::indexOf(entity)].group == kNoIndex) spawn(entity);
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
    emit({.type = EventType::EntryRemoved, .source = source, .target = old.target, .value = old.total()});
  }
  if (const aggro::Entry* top = aggro::topOf(after); targetOf(top) != targetOf(aggro::topOf(before))) {
    emit({EventType::TopTargetChanged, source, targetOf(top),
          top == nullptr ? aggro::ReasonId::None : top->topReason()});
  }
  logChase(source, chasedOf(before));
  for (const aggro::Entry& entry : after) {
    const aggro::Entry* old = earlier(entry);
    if (entry.arrivalFired && (old == nullptr || !old->arrivalFired)) {
      emit({EventType::ArrivalFired, source, entry.target, entry.topReason()});
    }
    if (entry.arrivalDeferred() && (old == nullptr || !old->arrivalDeferred())) {
      emit({EventType::ArrivalDeferred, source, entry.target, entry.deferredReason});
    }
  }
}

void Mirror::logValues(EntityId source, const aggro::Entry* before, const aggro::Entry& after) {
  for (const aggro::Bucket& bucket : after.buckets) {
    const std::int32_t gain = bucket.value - valueOf(before, bucket.reason);
    if (gain > 0) emit({EventType::AggroAdded, source, after.target, bucket.reason, Why::None, 0, gain});
  }
  if (before == nullptr) return;
  const Why why = after.lastDecay != before->lastDecay ? Why::Decay : reduction_;
  for (const aggro::Bucket& bucket : before->buckets) {
    const std::int32_t loss = bucket.value - valueOf(&after, bucket.reason);
    if (loss > 0) emit({EventType::AggroReduced, source, after.target, bucket.reason, why, 0, loss});
  }
}

void Mirror::logChase(EntityId source, const aggro::Entry* before) {
  const aggro::Manager& manager = world_.aggro();
  const aggro::Entry* chased = chasedOf(manager.entriesOf(source));
  if (targetOf(chased) == targetOf(before)) return;
  const sim::EntityIndex index = sim::indexOf(source);
  sim::StatusComponent& status = entities_.status[index];
  if (before != nullptr) {
    const aggro::Entry* now = manager.findEntry(source, before->target);
    const Why why = now == nullptr                                   ? Why::Lost
                    : now->arrivalFired || now->arrivalDeferred()    ? Why::Arrived
                    : now->userAborted                               ? Why::Aborted
                    : world_.isStunned(index) || !status.enabled()   ? Why::Paused
                    : now != aggro::topOf(manager.entriesOf(source)) ? Why::Switched
                                                                     : Why::Finished;
    emit({EventType::ChaseEnded, source, before->target, before->topReason(), why});
  }
  status.chasing = chased != nullptr;
  if (chased == nullptr) return;
  motion::startPursuit(entities_.bodies, index, sim::indexOf(chased->target), 0,
                       manager.arrivalDistance(chased->topReason()));
  emit({EventType::ChaseStarted, source, chased->target, chased->topReason()});
}

}  // namespace aggroscope::recording
