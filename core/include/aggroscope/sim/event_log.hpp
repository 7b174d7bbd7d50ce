#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aggroscope/base/copy_on_write.hpp"
#include "aggroscope/sim/event.hpp"

namespace aggroscope::sim {

/// The newest events of a run. It is kept in pages that copies share, so a keyframe of it is cheap.
class EventLog {
 public:
  static constexpr EventId kCapacity = 250'000;
  static constexpr std::size_t kMostTextBytes = 8192;  ///< Of one event; more is cut.

  /// Older events also go once all texts together pass this.
  static constexpr std::size_t kTextBudget = std::size_t{32} << 20U;

  EventId append(const Event& event, std::string_view text = {});

  /// The events from `firstId` up to, but not including, `endId` are kept.
  [[nodiscard]] EventId firstId() const { return first_; }
  [[nodiscard]] EventId endId() const { return end_; }
  [[nodiscard]] bool has(EventId id) const { return id >= first_ && id < end_; }

  [[nodiscard]] const Event& operator[](EventId id) const { return pageOf(id).events[slotOf(id)]; }

  /// Of a `Log` or an `AggroRefused`; empty for the others.
  [[nodiscard]] std::string_view text(EventId id) const;

  /// The first kept event of this step or a later one, or `endId`.
  [[nodiscard]] EventId firstAtStep(std::int64_t step) const;

  /// Steps before this one have lost events.
  [[nodiscard]] std::int32_t firstWholeStep() const;

  /// Roughly the memory that this copy takes beyond what it shares with an earlier one.
  [[nodiscard]] std::size_t bytes(const EventLog* earlier) const;

 private:
  static constexpr std::size_t kPageSize = 512;

  struct Page {
    std::vector<Event> events;
    std::vector<std::pair<std::size_t, std::string>> texts;  ///< By slot, ascending.
    std::size_t textBytes = 0;
  };

  static std::size_t slotOf(EventId id) { return static_cast<std::size_t>(id) % kPageSize; }
  [[nodiscard]] const Page& pageOf(EventId id) const {
    return *pages_[static_cast<std::size_t>(id - base_) / kPageSize];
  }
  void turnPage();

  std::vector<CopyOnWrite<Page>> pages_;
  EventId base_ = 0;  // Of the first page.
  EventId first_ = 0;
  EventId end_ = 0;
  std::int32_t lastStepBeforeBase_ = -1;
  std::size_t textBytes_ = 0;
};

}  // namespace aggroscope::sim
