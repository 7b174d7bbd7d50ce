#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/random.hpp"
#include "aggroscope/pseudo/manager.hpp"
#include "aggroscope/sim/entities.hpp"
#include "aggroscope/sim/event_log.hpp"
#include "aggroscope/sim/script_host.hpp"
#include "aggroscope/sim/timeline.hpp"

namespace aggroscope::sim {

struct SavedWorld;

/// The tables of a world, but for the aggro manager's own. They never change.
struct Catalog {
  Table<Site> sites;
  Table<Timeline> timelines;
  Table<ScriptRow> scripts;
  Table<InteractionRow> interactions;
  Table<HowlingRow> howlings;
};

struct SaveSlot {
  std::string id;
  std::shared_ptr<const SavedWorld> save;
};

/// What scripts have made of one call.
struct OverrideUse {
  bool inForce = false;
  std::int64_t timesCalled = 0;
};

/// The warnings of a run, each given once.
struct WarningList {
  std::vector<Warning> warnings;
  std::vector<std::uint64_t> causes;  ///< The hash of each one's cause.
  HashIndex index;
};

/// All of a world that changes, outside its managers and scripts. It is plain values.
struct WorldState {
  std::int32_t step = 0;
  Ticks clock = 0;
  std::int64_t seed = 1;
  Random random;
  std::string focus;
  Entities entities;

  EventLog log;
  std::int32_t loadedAtStep = -1;   ///< Of the last `Load`.
  EventId firstEventSinceLoad = 0;  ///< Earlier events tell of the world that it replaced.
  CopyOnWrite<WarningList> warnings;
  CopyOnWrite<Table<SaveSlot>> slots;

  std::int32_t effectRuns = 0;         ///< In this step (A19).
  std::vector<OverrideUse> overrides;  ///< By index in `calls()`.
  std::array<bool, kEventTypeCount> watched{};
  bool autonomyWasOverridden = false;  ///< Its last answers may still stand in the flags (A11).
};

/// Everything about a world at one moment (W15). It is good only for the world that it came from.
struct Keyframe {
  WorldState world;
  aggro::Manager::State aggro;
  pseudo::Manager::State pseudo;
  std::shared_ptr<const ScriptHost::Snapshot> scripts;

  /// Roughly the memory that it takes beyond what it shares with the keyframe before it, if any.
  [[nodiscard]] std::size_t bytes(const Keyframe* earlier) const;
};

}  // namespace aggroscope::sim
