#include "aggroscope/sim/entities.hpp"

#include <algorithm>

namespace aggroscope::sim {

std::vector<EntityId> Entities::living() const {
  std::vector<EntityId> ids;
  for (EntityIndex index = 0; index < size(); ++index) {
    if (bodies.has(index)) ids.push_back(idAt(index));
  }
  return ids;
}

void Entities::noteParking(EntityIndex index) { parkingChanged_.push_back(index); }

std::span<const EntityIndex> Entities::unparked() {
  if (parkingChanged_.empty()) return unparked_;
  std::sort(parkingChanged_.begin(), parkingChanged_.end());
  std::vector<EntityIndex> merged(unparked_.size() + parkingChanged_.size());
  std::merge(unparked_.begin(), unparked_.end(), parkingChanged_.begin(), parkingChanged_.end(),
             merged.begin());
  merged.erase(std::unique(merged.begin(), merged.end()), merged.end());
  std::erase_if(merged, [&](EntityIndex index) { return !bodies.has(index) || status[index].parked; });
  parkingChanged_.clear();
  return unparked_ = std::move(merged);
}

void Entities::grow(std::size_t count) {
  count += size();
  bodies.resize(count);
  status.resize(count);
  places.resize(count);
  life.resize(count);
}

std::uint32_t Entities::intern(std::string_view label) {
  if (label.empty()) return kNoIndex;
  const std::uint32_t index = labels_->indexOf(label);
  return index != kNoIndex ? index : labels_.edit().put({std::string(label)});
}

std::string_view Entities::label(std::uint32_t index) const {
  return index == kNoIndex ? std::string_view() : std::string_view((*labels_)[index].id);
}

std::uint32_t Entities::addMessages(std::vector<Message> messages) {
  if (messages.empty()) return kNoIndex;
  for (Message& message : messages) message.time.minutes %= 24 * 60;
  std::stable_sort(messages.begin(), messages.end(),
                   [](const Message& a, const Message& b) { return a.time.minutes < b.time.minutes; });
  auto& lists = messageLists_.edit();
  if (lists.empty() || lists.back() != messages) lists.push_back(std::move(messages));
  return static_cast<std::uint32_t>(lists.size() - 1);
}

std::span<const Message> Entities::messagesOf(EntityIndex index) const {
  const std::uint32_t list = life[index].messages;
  return list == kNoIndex ? std::span<const Message>() : (*messageLists_)[list];
}

Entities Entities::withNamesOnly() const {
  Entities empty;
  empty.roster_ = roster_;
  empty.grow(size());
  return empty;
}

std::size_t Entities::bytes(const Entities* earlier) const {
  constexpr std::size_t kBytesEach =
      motion::Bodies::kBytesPerBody + sizeof(Status) + sizeof(Places) + sizeof(Life) + sizeof(EntityIndex);
  std::size_t total = size() * kBytesEach;
  if (earlier == nullptr || !roster_.sharesWith(earlier->roster_)) total += roster_->bytes();
  if (earlier == nullptr || !messageLists_.sharesWith(earlier->messageLists_)) {
    for (const auto& list : *messageLists_)
      total += sizeof(std::vector<Message>) + list.size() * sizeof(Message);
  }
  return total;
}

}  // namespace aggroscope::sim
