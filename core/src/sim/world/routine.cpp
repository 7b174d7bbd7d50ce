#include "routine.hpp"

#include <algorithm>

namespace aggroscope::sim {
namespace {

std::span<const Message> fromTimeOfDay(std::span<const Message> messages, Ticks time) {
  const auto first = std::partition_point(messages.begin(), messages.end(), [&](const Message& message) {
    return message.time.ticks() < time % kTicksPerDay;
  });
  return messages.subspan(static_cast<std::size_t>(first - messages.begin()));
}

}  // namespace

void Routine::begin() {
  if (life_.timeline != kNoIndex) {
    const Timeline::Moment moment = world_.catalog().timelines[life_.timeline].at(world_.now());
    life_.nextBoundary = moment.site == kNoIndex ? moment.nextBoundary : world_.now();
  }
  life_.nextMessage = firstMessageFrom(world_.now());
  noteNextDue();
}

void Routine::catchUp() {
  while (entities_.status[index_].nextDue <= world_.now()) {
    life_.nextBoundary <= life_.nextMessage ? passBoundary() : sendMessages();
  }
}

Ticks Routine::catchUpSchedules() {
  while (life_.nextBoundary <= world_.now()) passBoundary();
  return life_.nextBoundary;
}

Ticks Routine::catchUpMessages() {
  while (life_.nextMessage <= world_.now()) sendMessages();
  return life_.nextMessage;
}

void Routine::putOnSite() {
  if (life_.site == kNoIndex) return;
  entities_.bodies.translation[index_].position = world_.catalog().sites[life_.site].position;
}

/// Schedules never overlap, so a boundary always ends the one that the entity is in.
void Routine::passBoundary() {
  const Ticks due = life_.nextBoundary;
  const auto tell = [&](EventType type) {
    if (life_.site != kNoIndex)
      world_.emit({.type = type, .source = idAt(index_), .detail = life_.site, .value = due});
  };
  const Timeline::Moment moment = world_.catalog().timelines[life_.timeline].at(due);
  tell(EventType::ScheduleFinished);
  life_.site = moment.site;
  life_.nextBoundary = moment.nextBoundary;
  tell(EventType::ScheduleStarted);
  entities_.status[index_].reachedSite = false;
  entities_.status[index_].hasWanderPoint = false;
  noteNextDue();
}

void Routine::sendMessages() {
  const Ticks due = life_.nextMessage;
  for (const Message& message : fromTimeOfDay(entities_.messagesOf(index_), due)) {
    if (message.time.ticks() != due % kTicksPerDay) break;
    const bool hostile = world_.aggro().HasHostileAggroTarget(idAt(index_), message.to);
    world_.emit({.type = hostile ? EventType::MessageWithheld : EventType::MessageSent,
                 .source = idAt(index_),
                 .target = message.to,
                 .value = due});
  }
  life_.nextMessage = firstMessageFrom(due + 1);
  noteNextDue();
}

Ticks Routine::firstMessageFrom(Ticks time) const {
  const std::span<const Message> messages = entities_.messagesOf(index_);
  if (messages.empty()) return kNever;
  const std::span<const Message> left = fromTimeOfDay(messages, time);
  const Ticks midnight = time - time % kTicksPerDay;
  return midnight + (left.empty() ? kTicksPerDay + messages.front().time.ticks() : left.front().time.ticks());
}

void Routine::noteNextDue() {
  entities_.status[index_].nextDue = std::min(life_.nextBoundary, life_.nextMessage);
}

}  // namespace aggroscope::sim
