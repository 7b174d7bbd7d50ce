#include "aggroscope/sim/entities.hpp"

#include <algorithm>
#include <cstring>

#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::sim {
namespace {

/// The one list of the dense arrays, apart from those of `motion::Bodies`.
template <class AnyEntities, class Visit>
void forEachArray(AnyEntities& entities, Visit visit) {
  visit(entities.status);
  visit(entities.destinations);
  visit(entities.character);
}

}  // namespace

std::vector<EntityId> Entities::living() const {
  std::vector<EntityId> ids;
  const std::uint8_t* present = bodies.present.data();
  for (EntityIndex index = 0; index < size(); ++index) {
    if (present[index] == 0) {
      // `memchr` skips a long run of destroyed entities many bytes at a time.
      const auto* next = static_cast<const std::uint8_t*>(std::memchr(present + index, 1, size() - index));
      if (next == nullptr) break;
      index = static_cast<EntityIndex>(next - present);
    }
    ids.push_back(idAt(index));
  }
  return ids;
}

void Entities::add(EntityIndex index) {
  AGGROSCOPE_ASSERT(index < size() && !bodies.has(index),
                    "The index must be free, and `grow` must come first");
  bodies.present[index] = 1;
  if (!status[index].parked) noteParking(index);
}

/// The grid stays good, because `within` leaves out whoever is gone.
void Entities::remove(EntityIndex index) {
  AGGROSCOPE_ASSERT(bodies.has(index), "Only an entity that exists can be removed");
  bodies.present[index] = 0;
  parkingChanged_.push_back(index);
}

void Entities::setParked(EntityIndex index, bool parked) {
  status[index].parked = parked;
  status[index].outstandingSteps = 0;
  noteParking(index);
}

void Entities::moveTo(EntityIndex index, Vec2 point) {
  bodies.translation[index].position = point;
  if (!status[index].parked) grid_.invalidate();
}

void Entities::noteParking(EntityIndex index) {
  parkingChanged_.push_back(index);
  grid_.invalidate();
}

std::vector<EntityId> Entities::within(Vec2 centre, double radius, const Cone& cone) {
  if (grid_.isStaleFor(radius)) grid_.build(radius, bodies, unparked());
  std::vector<EntityId> ids;
  for (const EntityIndex index : grid_.within(bodies, centre, radius, cone)) {
    AGGROSCOPE_ASSERT(!status[index].parked, "An entity was parked without `setParked`");
    if (bodies.has(index)) ids.push_back(idAt(index));
  }
  return ids;
}

std::vector<EntityId> Entities::atSameSite(Vec2 point, const std::vector<Site>& sites) {
  std::vector<EntityId> ids;
  for (const EntityIndex index : grid_.atSameSite(bodies, unparked(), point, sites))
    ids.push_back(idAt(index));
  return ids;
}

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
  forEachArray(*this, [&](auto& array) { array.resize(count); });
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
  stableSort(messages, [](const Message& a, const Message& b) { return a.time.minutes < b.time.minutes; });
  auto& lists = messageLists_.edit();
  if (lists.empty() || lists.back() != messages) lists.push_back(std::move(messages));
  return static_cast<std::uint32_t>(lists.size() - 1);
}

std::span<const Message> Entities::messagesOf(EntityIndex index) const {
  const std::uint32_t list = character[index].messages;
  return list == kNoIndex ? std::span<const Message>() : (*messageLists_)[list];
}

Entities Entities::withNamesOnly() const {
  Entities empty;
  empty.roster_ = roster_;
  empty.grow(size());
  return empty;
}

std::size_t Entities::bytes(const Entities* earlier) const {
  std::size_t total = size() * (motion::Bodies::kBytesPerBody + sizeof(EntityIndex)) + extras.bytes();
  forEachArray(*this, [&](const auto& array) { total += std::span(array).size_bytes(); });
  if (earlier == nullptr || !roster_.sharesWith(earlier->roster_)) total += roster_->bytes();
  if (earlier == nullptr || !messageLists_.sharesWith(earlier->messageLists_)) {
    for (const auto& list : *messageLists_)
      total += sizeof(std::vector<Message>) + list.size() * sizeof(Message);
  }
  return total;
}

}  // namespace aggroscope::sim
