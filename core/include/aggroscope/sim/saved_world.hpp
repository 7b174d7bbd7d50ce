#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/aggro/records.hpp"
#include "aggroscope/sim/entities.hpp"
#include "aggroscope/sim/setup.hpp"

// What a game would keep (W13, W14). It names rows and sites, so it loads into any world that has them.
namespace aggroscope::sim {

struct SavedChase {
  EntityId target = EntityId::Invalid;
  std::int32_t timer = 0;
  std::int32_t cooldown = 0;
  Vec2 aim;                    ///< Of an aggro chase.
  double arrivalDistance = 0;  ///< Of an aggro chase.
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
  std::optional<std::int32_t> hitReactionStepsLeft;  ///< 0 is its last step.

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
};

}  // namespace aggroscope::sim
