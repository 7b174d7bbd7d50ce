#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "aggroscope/aggro/manager.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/pseudo/manager.hpp"
#include "aggroscope/sim/detail/data_tables.hpp"
#include "aggroscope/sim/detail/event_log.hpp"
#include "aggroscope/sim/detail/script_host.hpp"
#include "aggroscope/sim/entities.hpp"

namespace aggroscope::sim {

struct SavedWorld;

struct SaveSlot {
  std::string id;
  std::shared_ptr<const SavedWorld> save;
};

/// What `uimod.cfg_save` has stored (G23). The game keeps each value in a file, outside any save.
struct ConfigStore {
  struct Entry {
    std::string id;  ///< `modId/section/key`.
    std::string value;
  };

  static constexpr std::size_t kMaxBytes = std::size_t{16} << 20U;

  Table<Entry> entries;
  std::size_t bytes = 0;
};

/// Whether a script overrides one call, and how often its override has run.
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

/// Everything in a world that changes, apart from its managers and scripts. It holds plain values, so a copy
/// is a snapshot. New world-wide state goes in `resources`.
struct WorldState {
  std::int32_t step = 0;
  Ticks clock = 0;
  std::int64_t seed = 1;
  Random random;
  std::string focus;  ///< The name of the entity that simulation levels follow, if any (P3).
  Entities entities;
  Resources resources;

  EventLog log;
  std::int32_t loadedAtStep = -1;   ///< The step of the last `Load`.
  EventId firstEventSinceLoad = 0;  ///< Earlier events belong to the world that the load replaced.
  CopyOnWrite<WarningList> warnings;
  CopyOnWrite<Table<SaveSlot>> slots;
  CopyOnWrite<ConfigStore> config;

  std::int32_t effectRuns = 0;                  ///< How many scripts the effects of this step have run (A19).
  std::vector<OverrideUse> overrides;           ///< By index in `calls()`.
  std::array<bool, kEventTypeCount> watched{};  ///< Whether scripts listen for each `EventType`.

  /// Entities' flags may still hold the answers of an override of `HasActiveChaseAggro` (A11).
  bool autonomyWasOverridden = false;

  /// The entity that `focus` names, or the invalid id if it does not exist.
  [[nodiscard]] EntityId focusEntity() const;

  /// A point within the radius. It depends only on the seed, the entity and the clock, so a change to one
  /// entity does not move all the others. Each `draw` gives another point.
  [[nodiscard]] Vec2 randomPointFor(EntityId entity, Vec2 centre, double radius,
                                    std::uint64_t draw = 0) const;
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
