// The world calls about doors, paths and sight.
#include "../describe/rules.hpp"
#include "../navigation/systems.hpp"
#include "../world/orders.hpp"
#include "row.hpp"

namespace aggroscope::sim {
namespace {

/// An argument that is an entity or a point.
struct EntityOrPoint {
  std::optional<EntityId> entity;
  Vec2 point;
};

EntityOrPoint readEntityOrPoint(const Value& value, Decoder& decoder) {
  EntityOrPoint where;
  if (value.as<Vec2>() != nullptr || value.as<Value::List>() != nullptr ||
      value.as<Value::Object>() != nullptr) {
    decoder.read(value, where.point);
  } else {
    decoder.read(value, where.entity.emplace());
  }
  return where;
}

/// Nothing if it is an entity that does not exist.
std::optional<EntityOrPoint> locateArgument(const World& world, const Value& value) {
  Decoder decoder;
  decoder.roster = &world.roster();
  EntityOrPoint where = readEntityOrPoint(value, decoder);
  decoder.check();
  if (!where.entity) return where;
  if (!world.exists(*where.entity)) return std::nullopt;
  where.point = world.entities().bodies.position(indexOf(*where.entity));
  return where;
}

template <std::size_t... Indexes>
void checkEntityOrPoint(std::span<const Value> arguments, Decoder& decoder) {
  for (const std::size_t index : {Indexes...}) {
    const Decoder::PathScope place(decoder, index);
    readEntityOrPoint(arguments[index], decoder);
  }
}

}  // namespace

void World::SetDoor(std::string_view name, places::DoorState state) {
  const std::size_t door = navigation().doorNamed(name);
  asOneCall([&] { context_->navigation.setDoor(door, state); });
}

places::DoorState World::GetDoor(std::string_view name) const {
  return navigation().stateOf(navigation().doorNamed(name));
}

places::Path World::GetPath(const Value& from, const Value& to, EntityId walker) const {
  const std::optional<EntityOrPoint> start = locateArgument(*this, from);
  const std::optional<EntityOrPoint> end = locateArgument(*this, to);
  if (!start || !end) return {};
  return navigation().planner().path(start->point, end->point, navigation().lockedTo(walker));
}

bool World::HasLineOfSight(const Value& a, const Value& b) const {
  const std::optional<EntityOrPoint> eye = locateArgument(*this, a);
  const std::optional<EntityOrPoint> seen = locateArgument(*this, b);
  return eye && seen && navigation().hasLineOfSight(eye->point, seen->point);
}

void World::Flee(EntityId entity, const Value& from, double distance, const std::vector<Place>& /*places*/) {
  const std::optional<EntityOrPoint> threat = locateArgument(*this, from);
  if (threat && threat->entity == entity) throw Error("An entity cannot flee from itself.");
  if (!exists(entity) || !threat) return;
  asOneCall([&] {
    state_.entities.components<Fleeing>().edit(entity) = {threat->entity, threat->point, distance};
    giveOrder(*context_, entity, Order::Flee, entities().bodies.position(indexOf(entity)));
    if (exists(entity)) steerFleeing(entity, state_.entities, context_->navigation);
  });
}

void addPlacesCalls(std::vector<Call>& table) {
  using W = World;
  const Parameter door{"name", "A door of the plan.", {.names = "Door"}};
  const auto somewhere = [](std::string_view name) {
    return Parameter{name, "An entity or a point.", {.names = "Entity"}};
  };
  const auto add = [&](Call call, decltype(Call::check) check = nullptr) {
    call.traits.format = 2;
    call.check = check;
    table.push_back(std::move(call));
  };
  add(row<&W::SetDoor>("SetDoor", "Opens, closes or locks a door.", {door, {"state", "Its new state."}}));
  add(row<&W::GetDoor>("GetDoor", "Gives a door's state.", {door}));
  add(row<&W::GetPath>("GetPath",
                       "Gives the shortest path, or the one to the nearest point that can be reached.",
                       {somewhere("from"),
                        somewhere("to"),
                        {"entity", "Whose keys count; nobody's, if left out.", {}, true}}),
      checkEntityOrPoint<0, 1>);
  add(row<&W::HasLineOfSight>("HasLineOfSight", "Whether no wall or shut door is between the two.",
                              {somewhere("a"), somewhere("b")}),
      checkEntityOrPoint<0, 1>);
  add(row<&W::Flee>("Flee", "Orders the entity to run until it is far enough away, or cornered.",
                    {{"entity", "Its name or id."},
                     somewhere("from"),
                     {"distance", "In cm, along the path between them.", kAmount},
                     {"places", "Points or sites to make for.", {.names = "Site", .format = 3}, true}}),
      checkEntityOrPoint<1>);
}

}  // namespace aggroscope::sim
