#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "aggroscope/recording/detail/entity_directory.hpp"
#include "fitter.hpp"
#include "recorded_game.hpp"

namespace aggroscope::recording {

/// The rule that a line breaks, and how.
struct Violation {
  std::string_view rule;
  std::string text;
};

/// All that is needed to judge an `aggro` line.
struct CheckContext {
  const aggro::Manager& manager;
  const RecordedGame& game;
  const EntityDirectory& entities;
  const Header& header;
  Ticks updatedAt = 0;            ///< When the manager last updated.
  std::int64_t updates = 0;       ///< How often it has.
  std::int32_t largestTotal = 0;  ///< Of all earlier lines.
};

/// Compares one `aggro` line with what our manager holds for its source.
///
/// A recording may not say just when an entry decayed, or just how far its target was at that moment. A total
/// that differs from ours is then accepted if some moment and distance that the recording allows would give
/// it.
class SourceCheck {
 public:
  SourceCheck(const CheckContext& context, const AggroLine& line);

  /// The first violation that can be seen without knowing the calls: of a cap, of ranking or of decay.
  [[nodiscard]] std::optional<Violation> withoutCalls() const;

  /// The first difference in which entries there are and what they hold.
  [[nodiscard]] std::optional<Violation> ofValues() const;

  /// The first difference in the flags of chases and arrivals. Only for a line that has the same values as we
  /// do.
  [[nodiscard]] std::optional<Violation> ofFlags() const;

  /// A chaser that is within its arrival distance at every decay for too long has missed its arrival.
  [[nodiscard]] std::optional<Violation> ofMissedArrival() const;
  [[nodiscard]] bool isInReach(const aggro::Entry& entry) const;

  /// Whether the line says nothing that our manager does not already hold.
  [[nodiscard]] bool hasSameValues() const;

  void addSamples(Fitter& fitter) const;

 private:
  /// How often, and how far from its target, an entry may have decayed since the last line.
  struct DecayWindow {
    Interval minutes;
    Interval distance;
  };

  [[nodiscard]] DecayWindow windowOf(const EntryHistory& history, const RecordedEntry* recorded) const;
  [[nodiscard]] bool decayExplains(EntityId target, std::int32_t total, const RecordedEntry* recorded) const;
  [[nodiscard]] bool isLeashInDoubt(const EntryHistory& history) const;

  [[nodiscard]] std::optional<Violation> ofOwnConsistency(const RecordedEntry& recorded) const;
  [[nodiscard]] std::optional<Violation> ofRanking() const;
  [[nodiscard]] std::optional<Violation> ofEntry(const RecordedEntry& recorded) const;
  [[nodiscard]] std::optional<Violation> ofDetails(const RecordedEntry& recorded,
                                                   const aggro::Entry& ours) const;
  [[nodiscard]] Violation ofTotal(EntityId target, std::int32_t total) const;
  [[nodiscard]] Violation ofChase(const aggro::Entry& ours) const;

  [[nodiscard]] const aggro::Entry* ourEntryOn(EntityId target) const;
  [[nodiscard]] std::int32_t ourTotalOn(EntityId target) const;
  [[nodiscard]] std::string entryOn(EntityId target) const;
  [[nodiscard]] std::string nameOf(EntityId entity) const;

  const CheckContext& context_;
  const aggro::Manager& manager_;
  const AggroLine& line_;
  const RecordedEntity& source_;
  std::span<const aggro::Entry> ours_;
};

}  // namespace aggroscope::recording
