// The world calls about doors, paths and sight.
#include <algorithm>

#include "../describe/rules.hpp"
#include "../navigation/systems.hpp"
#include "../world/orders.hpp"
#include "aggroscope/sim/guards.hpp"
#include "row.hpp"

namespace aggroscope::sim {
namespace {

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
  decoder.throwIfFailed();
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

void checkThreats(std::span<const Value> arguments, Decoder& decoder) {
  if (!standsForMany(arguments[1])) return checkEntityOrPoint<1>(arguments, decoder);
  const Decoder::PathScope place(decoder, std::size_t{1});
  const auto* list = arguments[1].as<Value::List>();
  for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
    const Decoder::PathScope item(decoder, i);
    readEntityOrPoint((*list)[i], decoder);
  }
}

/// The points and the living entities that `from` stands for.
std::vector<EntityOrPoint> threatsIn(const World& world, const Value& from) {
  std::vector<EntityOrPoint> threats;
  for (const Value& item :
       from.as<Value::List>() != nullptr ? *from.as<Value::List>() : Value::List(1, from)) {
    if (item.as<std::string>() == nullptr || !standsForMany(item)) {
      if (const std::optional<EntityOrPoint> threat = locateArgument(world, item)) threats.push_back(*threat);
      continue;
    }
    const std::string_view pattern = trim(*item.as<std::string>());
    bool isKnown = false;
    for (EntityIndex index = 0; index < world.entities().size(); ++index) {
      if (!matchesWildcard(pattern, world.roster().nameOf(idAt(index)))) continue;
      isKnown = true;
      if (world.exists(idAt(index)))
        threats.push_back({idAt(index), world.entities().bodies.position(index)});
    }
    if (!isKnown) throw Error(concat("No entity has had a name like ", quote(pattern), "."));
  }
  return threats;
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

void World::Flee(EntityId entity, const Value& from, double distance, const std::vector<Place>& places) {
  for (const Place& place : places) pointOf(place, tables_.sites);
  Fleeing flight{.distance = distance, .places = places};
  if (standsForMany(from)) {
    flight.threats = threatsIn(*this, from);
    std::erase_if(*flight.threats, [&](const EntityOrPoint& threat) { return threat.entity == entity; });
  } else if (const std::optional<EntityOrPoint> threat = locateArgument(*this, from)) {
    if (threat->entity == entity) throw Error("An entity cannot flee from itself.");
    flight.from = threat->entity;
    flight.threat = threat->point;
  } else if (places.empty()) {
    return;
  } else {
    flight.threats.emplace();
  }
  if (!exists(entity)) return;
  asOneCall([&] {
    state_.entities.components<Fleeing>().edit(entity) = std::move(flight);
    giveOrder(*context_, entity, Order::Flee, entities().bodies.position(indexOf(entity)));
    if (exists(entity)) steerFleeing(entity, state_.entities, context_->navigation);
  });
}

bool standsForMany(const Value& from) {
  if (const auto* name = from.as<std::string>()) return name->find('*') != std::string::npos;
  Vec2 point;
  const auto* list = from.as<Value::List>();
  // A list of numbers is meant as a point, even if it is a wrong one.
  return list != nullptr && !Decoder().read(from, point) &&
         (list->empty() || !std::all_of(list->begin(), list->end(),
                                        [](const Value& item) { return item.number().has_value(); }));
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
  add(row<&W::Flee>(
          "Flee", "Orders the entity to run until it is far enough away, or cornered.",
          {{"entity", "Its name or id."},
           {"from", "An entity or a point, a list of those, or a name with a *.", {.names = "Entity"}},
           {"distance", "In cm, along the path between them.", kAmount},
           {"places",
            "Points or sites. It makes for the nearest that it can reach first.",
            {.names = "Site", .format = 3},
            true}}),
      checkThreats);
}

}  // namespace aggroscope::sim
