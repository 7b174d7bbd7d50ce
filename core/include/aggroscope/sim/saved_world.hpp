#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/aggro/records.hpp"
#include "aggroscope/sim/entities.hpp"
#include "aggroscope/sim/setup.hpp"

// A save holds what a game would keep (W13, W14). It refers to rows and sites by name, so it loads into any
// world that has them. These structs are a stored format: new state goes in a component or a resource.
namespace aggroscope::sim {

struct SavedChase {
  EntityId target = EntityId::Invalid;
  std::int32_t timer = 0;
  std::int32_t cooldown = 0;
  Vec2 aim;                    ///< Only an aggro chase has one.
  double arrivalDistance = 0;  ///< Only an aggro chase has one.
};

struct SavedEntity {
  EntityId id = EntityId::Invalid;
  std::string name;
  std::string group = "Crowd";
  std::string emotion;

  Vec2 position;
  Vec2 facing{1, 0};
  Vec2 intent{1, 0};
  double speed = 300;
  double turnRate = 560;

  bool autonomy = true;
  bool possessed = false;
  pseudo::Level level = pseudo::Level::SLOD0;
  bool levelPinned = false;
  pseudo::EntityState state = pseudo::EntityState::Simulate;
  bool tickEnabled = true;
  std::int32_t outstandingSteps = 0;
  std::optional<std::int32_t> hitReactionStepsLeft;  ///< 0 means that this step is its last.

  std::optional<SavedChase> chase;
  std::optional<SavedChase> follow;
  Order order = Order::None;
  Vec2 destination;

  double wander = 0;
  Vec2 spawnPoint;
  std::optional<Vec2> wanderPoint;

  std::string timeline;
  std::string site;
  bool reachedSite = false;
  std::optional<Ticks> nextBoundary;
  std::vector<Message> messages;
  std::optional<Ticks> nextMessage;

  Value components;  ///< A plain object with a member for each component, or null.
};

struct SavedWorld {
  Ticks clock = 0;
  std::int64_t seed = 1;
  std::string random;  ///< 16 hex digits, since JSON's numbers cannot hold 64 bits.
  std::int32_t entitiesEverMade = 0;
  aggro::Settings settings;
  SimulationSettings simulation;
  double tickDisabledTaskSeconds = 0;
  std::vector<SavedEntity> entities;  ///< The living, in ascending id.
  std::vector<aggro::SavedSource> aggro;
  Value resources;  ///< A plain object with a member for each resource that is not at its default, or null.
};

/// The save without its two long lists, for code that takes those item by item.
inline SavedWorld withoutLists(SavedWorld save) {
  save.entities = {};
  save.aggro = {};
  return save;
}

}  // namespace aggroscope::sim
