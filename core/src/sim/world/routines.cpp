#include "routines.hpp"

#include <algorithm>

namespace aggroscope::sim {
namespace {

/// The messages that are sent at the given time of day or later.
std::span<const Message> fromTimeOfDay(std::span<const Message> messages, Ticks time) {
  const auto first = std::partition_point(messages.begin(), messages.end(), [&](const Message& message) {
    return message.time.ticks() < time % kTicksPerDay;
  });
  return messages.subspan(static_cast<std::size_t>(first - messages.begin()));
}

}  // namespace

void Routines::begin(EntityIndex index) {
  CharacterComponent& character = entities_.character[index];
  if (character.timeline != kNoIndex) {
    const Timeline::Moment moment = tables_.timelines[character.timeline].at(now_);
    character.nextBoundary = moment.site == kNoIndex ? moment.nextBoundary : now_;
  }
  character.nextMessage = firstMessageFrom(index, now_);
  updateNextDue(index);
}

void Routines::catchUp(EntityIndex index) {
  const CharacterComponent& character = entities_.character[index];
  while (entities_.status[index].nextDue <= now_) {
    character.nextBoundary <= character.nextMessage ? passBoundary(index) : sendMessages(index);
  }
}

Ticks Routines::catchUpSchedules(EntityIndex index) {
  const CharacterComponent& character = entities_.character[index];
  while (character.nextBoundary <= now_) passBoundary(index);
  return character.nextBoundary;
}

Ticks Routines::catchUpMessages(EntityIndex index) {
  const CharacterComponent& character = entities_.character[index];
  while (character.nextMessage <= now_) sendMessages(index);
  return character.nextMessage;
}

void Routines::putOnSite(EntityIndex index) {
  if (entities_.character[index].site != kNoIndex) navigation_.putOnSite(idAt(index));
}

/// Schedules never overlap, so a boundary always ends the one that the entity is in.
void Routines::passBoundary(EntityIndex index) {
  CharacterComponent& character = entities_.character[index];
  const Ticks due = character.nextBoundary;
  const auto tell = [&](EventType type) {
    if (character.site != kNoIndex)
      events_.emit({.type = type, .source = idAt(index), .detail = character.site, .value = due});
  };
  const Timeline::Moment moment = tables_.timelines[character.timeline].at(due);
  tell(EventType::ScheduleFinished);
  character.site = moment.site;
  character.nextBoundary = moment.nextBoundary;
  tell(EventType::ScheduleStarted);
  navigation_.forgetGivingUp(idAt(index), Action::Schedule);
  entities_.status[index].reachedSite = false;
  entities_.status[index].hasWanderPoint = false;
  updateNextDue(index);
}

void Routines::sendMessages(EntityIndex index) {
  CharacterComponent& character = entities_.character[index];
  const Ticks due = character.nextMessage;
  for (const Message& message : fromTimeOfDay(entities_.messagesOf(index), due)) {
    if (message.time.ticks() != due % kTicksPerDay) break;
    const bool hostile = aggro_.HasHostileAggroTarget(idAt(index), message.to);
    events_.emit({.type = hostile ? EventType::MessageWithheld : EventType::MessageSent,
                  .source = idAt(index),
                  .target = message.to,
                  .value = due});
  }
  character.nextMessage = firstMessageFrom(index, due + 1);
  updateNextDue(index);
}

Ticks Routines::firstMessageFrom(EntityIndex index, Ticks time) const {
  const std::span<const Message> messages = entities_.messagesOf(index);
  if (messages.empty()) return kNever;
  const std::span<const Message> left = fromTimeOfDay(messages, time);
  const Ticks midnight = time - time % kTicksPerDay;
  return midnight + (left.empty() ? kTicksPerDay + messages.front().time.ticks() : left.front().time.ticks());
}

void Routines::updateNextDue(EntityIndex index) {
  const CharacterComponent& character = entities_.character[index];
  entities_.status[index].nextDue = std::min(character.nextBoundary, character.nextMessage);
}

}  // namespace aggroscope::sim
