#include "carrying.hpp"

#include <algorithm>

#include "../checks.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/motion/chase_system.hpp"
#include "aggroscope/sim/detail/navigation.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

template <class Test>
std::uint32_t firstObject(const std::vector<ObjectState>& objects, Test test) {
  const auto found = std::find_if(objects.begin(), objects.end(), test);
  return found == objects.end() ? kNoIndex : static_cast<std::uint32_t>(found - objects.begin());
}

bool searchesGround(PickupTargetType type) {
  using P = PickupTargetType;
  return type == P::AnyObject || type == P::ObjectId || type == P::ObjectTag;
}

bool isWanted(const ObjectSpec& object, const AutoPickupRow& row) {
  using P = PickupTargetType;
  if (row.type == P::ObjectId || row.type == P::InMyInventoryObjectId)
    return equalsIgnoringCase(object.objectId, row.s1);
  return (row.type != P::ObjectTag && row.type != P::InMyInventoryObjectTag) || hasTag(object, row.s1);
}

}  // namespace

bool hasTag(const ObjectSpec& object, std::string_view tag) {
  return std::any_of(object.tags.begin(), object.tags.end(),
                     [&](const std::string& own) { return equalsIgnoringCase(own, tag); });
}

std::uint32_t Objects::carriedBy(EntityId entity) const {
  return firstObject(
      all, [&](const ObjectState& one) { return one.place == ObjectPlace::Hand && one.holder == entity; });
}

std::uint32_t Objects::fetchedBy(EntityId entity) const {
  if (entity == EntityId::Invalid) return kNoIndex;
  return firstObject(all, [&](const ObjectState& one) { return one.fetcher == entity; });
}

std::uint32_t Objects::indexOf(EntityId object) const {
  const std::uint64_t index = objectIndexOf(object);
  return index < all.size() ? static_cast<std::uint32_t>(index) : kNoIndex;
}

void Objects::check(const World& world, Decoder& decoder) const {
  for (const ObjectState& object : all)
    checkReference(world.tables().objects, "object", orNone(object.name), decoder);
}

void Carrying::layOut() {
  std::vector<ObjectState> states;
  for (const ObjectSpec& spec : specs_.rows()) {
    states.push_back({.name = spec.id,
                      .place = spec.owner.empty() ? ObjectPlace::Ground : ObjectPlace::Inventory,
                      .position = spec.position,
                      .holder = entities_.roster().find(spec.owner)});
  }
  for (const ObjectState& saved : objects_.all) states[specs_.indexOf(saved.name)] = saved;

  // A save may lack an object's owner, or may have been edited.
  for (ObjectState& object : states) {
    const bool isHeld = object.place == ObjectPlace::Inventory || object.place == ObjectPlace::Hand;
    if (isHeld && !entities_.exists(object.holder)) object.place = ObjectPlace::Gone;
    if (!isHeld || object.place == ObjectPlace::Gone) object.holder = EntityId::Invalid;
    if (object.place != ObjectPlace::Ground || !entities_.exists(object.fetcher) ||
        !entities_.statusOf(object.fetcher).chasing) {
      object.fetcher = EntityId::Invalid;
    }
  }
  objects_.all = std::move(states);
}

void Carrying::pickUp(EntityId entity, std::uint32_t object, ObjectPlace displacedTo) {
  if (!entities_.exists(entity) || object == kNoIndex || objects_.all[object].place == ObjectPlace::Gone ||
      objects_.carriedBy(entity) == object) {
    return;
  }
  putDown(entity, displacedTo);
  stopFetching(entity);
  ObjectState& state = objects_.all[object];
  release(state);
  state.place = ObjectPlace::Hand;
  state.holder = entity;
  log(EventType::PickedUp, entity, object);
}

void Carrying::putDown(EntityId entity, ObjectPlace place) {
  const std::uint32_t object = objects_.carriedBy(entity);
  if (object == kNoIndex) return;
  ObjectState& state = objects_.all[object];
  state = {state.name, place, state.positionAmong(entities_)};
  log(EventType::PutDown, entity, object);
}

void Carrying::stow(EntityId entity, EntityId inInventoryOf) {
  const std::uint32_t object = objects_.carriedBy(entity);
  if (object == kNoIndex || !entities_.exists(inInventoryOf)) return;
  objects_.all[object].place = ObjectPlace::Inventory;
  objects_.all[object].holder = inInventoryOf;
  log(EventType::PutDown, entity, object);
}

void Carrying::forget(EntityId entity) {
  putDown(entity, ObjectPlace::Ground);
  for (ObjectState& object : objects_.all) {
    if (object.holder == entity) object = {object.name, ObjectPlace::Gone, object.positionAmong(entities_)};
  }
}

EntityId Carrying::choose(EntityId chaser, const AutoPickupRow& row) {
  if (objects_.carriedBy(chaser) != kNoIndex) return EntityId::Invalid;
  if (row.probability < 1 && state_.random.fraction() >= row.probability) return EntityId::Invalid;

  const Vec2 from = entities_.bodies.position(indexOf(chaser));
  const double radius = aggro_.GetSetting().autoPickupWorldSearchRadiusCm;
  std::vector<std::pair<double, std::uint32_t>> nearby;  // Each one's straight distance, and its index.
  for (std::uint32_t i = 0; i < objects_.all.size(); ++i) {
    const ObjectState& object = objects_.all[i];
    const bool isOwn = object.holder == chaser;
    const bool isFree = object.place == ObjectPlace::Ground && object.fetcher == EntityId::Invalid;
    const double distance = length(object.position - from);
    if (!isOwn && !(isFree && distance <= radius && searchesGround(row.type))) continue;
    if (!isWanted(specs_[i], row)) continue;
    if (isOwn) return objectIdAt(i);
    nearby.emplace_back(distance, i);
  }

  // No path is shorter than the straight line, so the search can stop early.
  stableSort(nearby);
  EntityId nearest = EntityId::Invalid;
  double shortest = Rules::kUnbounded;
  for (const auto& [distance, index] : nearby) {
    if (distance >= shortest) break;
    const std::optional<double> path = navigation_.pathLength(from, objects_.all[index].position, chaser);
    if (!path || *path >= shortest) continue;
    shortest = *path;
    nearest = objectIdAt(index);
  }
  return nearest;
}

void Carrying::fetch(EntityId chaser, EntityId object) {
  const std::uint32_t index = objects_.indexOf(object);
  if (index == kNoIndex || objects_.carriedBy(chaser) != kNoIndex) return;
  ObjectState& state = objects_.all[index];
  if (state.holder == chaser) return pickUp(chaser, index, ObjectPlace::Ground);
  if (state.place == ObjectPlace::Ground && state.fetcher == EntityId::Invalid) state.fetcher = chaser;
}

void Carrying::stopFetching(EntityId chaser) {
  if (const std::uint32_t object = objects_.fetchedBy(chaser); object != kNoIndex)
    release(objects_.all[object]);
}

/// Its fetcher, if it has one, turns back to the target of its chase.
void Carrying::release(ObjectState& object) {
  const EntityId fetcher = std::exchange(object.fetcher, EntityId::Invalid);
  if (!entities_.exists(fetcher) || !entities_.statusOf(fetcher).chasing) return;
  const motion::PursuitComponent pursuit = entities_.bodies.pursuit[indexOf(fetcher)];
  motion::startPursuit(entities_.bodies, indexOf(fetcher), pursuit.chase.target, pursuit.chase.cooldown,
                       pursuit.arrivalDistance);
  navigation_.forgetRoute(fetcher);
}

void Carrying::divertFetchers(motion::Frame& frame) {
  const auto byBody = [](const auto& a, const auto& b) { return a.body < b.body; };
  const auto walking = std::ssize(frame.walkers);
  for (ObjectState& object : objects_.all) {
    if (object.fetcher == EntityId::Invalid) continue;
    const EntityIndex body = indexOf(object.fetcher);
    const auto pursuer =
        std::lower_bound(frame.pursuers.begin(), frame.pursuers.end(), motion::Frame::Chaser{body}, byBody);
    if (pursuer == frame.pursuers.end() || pursuer->body != body) continue;
    if (navigation_.pathLength(entities_.bodies.position(body), object.position, object.fetcher)) {
      frame.walkers.push_back({body, std::exchange(pursuer->steps, 0), object.position});
    } else {
      release(object);  // A door has been locked on the way.
    }
  }
  if (std::ssize(frame.walkers) == walking) return;
  std::erase_if(frame.pursuers, [](const motion::Frame::Chaser& pursuer) { return pursuer.steps == 0; });
  stableSort(frame.walkers, byBody);
}

void Carrying::finishFetching() {
  for (std::uint32_t i = 0; i < objects_.all.size(); ++i) {
    const EntityId fetcher = objects_.all[i].fetcher;
    if (fetcher != EntityId::Invalid && navigation_.isAt(fetcher, objects_.all[i].position))
      pickUp(fetcher, i, ObjectPlace::Ground);
  }
}

void Carrying::log(EventType type, EntityId entity, std::uint32_t object) {
  events_.emit({.type = type, .source = entity, .detail = object});
}

void World::PickUp(EntityId entity, std::string_view object) {
  const std::uint32_t index = requireRow(tables().objects, "object", object);
  asOneCall([&] { Carrying(*context_).pickUp(entity, index, ObjectPlace::Ground); });
}

void World::PutDown(EntityId entity) {
  asOneCall([&] { Carrying(*context_).putDown(entity, ObjectPlace::Ground); });
}

ObjectState World::LocateObject(std::string_view object) const {
  ObjectState found = state().resources.get<Objects>().all[requireRow(tables().objects, "object", object)];
  found.position = found.positionAmong(entities());
  return found;
}

}  // namespace aggroscope::sim
