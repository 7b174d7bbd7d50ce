#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"
#include "aggroscope/base/time.hpp"

// Self-contained copies of the manager's state, with the game's fields: what queries give and saves keep.
namespace aggroscope::aggro {

struct BucketRecord {
  std::string reason;
  std::int32_t value = 0;
  Ticks lastUpdateGameTimeTicks = 0;
  Vec3 originLocation;
  bool originCaptured = true;
};

/// The game's `FB2AggroEntry`.
struct EntryRecord {
  EntityId targetEntityId = EntityId::Invalid;
  std::vector<BucketRecord> reasons;  ///< From least to most recently added to.
  Ticks lastDecayGameTimeTicks = 0;
  bool arrivalFired = false;
  bool arrivalDeferred = false;
  bool chasingActionRunning = false;
  bool userAborted = false;
  bool pickupDecisionMade = false;
  EntityId pickupTargetEntityId = EntityId::Invalid;  ///< The object that it chose to pick up, if any (G20).

  // Ours.
  std::int32_t total = 0;
  std::string topReason;
  std::string deferredReason;
};

/// The game's `FB2AggroSourceState`.
struct SourceRecord {
  std::vector<EntryRecord> entries;  ///< In order of creation.
  std::int32_t topEntryIndexCache = -1;
  Vec3 walkBackLocation;
  bool walkBackCaptured = false;
};

/// All that the manager knows of one source.
struct SavedSource {
  EntityId id = EntityId::Invalid;
  SourceRecord aggro;
  EntityId lastTopTarget = EntityId::Invalid;  ///< As of the last `Update`.
  bool autonomyBlocked = false;
};

}  // namespace aggroscope::aggro
