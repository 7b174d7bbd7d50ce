#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/copy_on_write.hpp"
#include "aggroscope/sim/event.hpp"

namespace aggroscope::sim {

/// The newest events of a run. It is kept in pages that copies share, so a keyframe of it is cheap.
class EventLog {
 public:
  static constexpr EventId kCapacity = 250'000;
  static constexpr std::size_t kMaxTextBytes = 8192;  ///< One event's text is cut off at this length.

  /// The oldest events are also dropped once all the texts together pass this many bytes.
  static constexpr std::size_t kTextBudget = std::size_t{32} << 20U;

  EventId append(const Event& event, std::string_view text = {});

  /// The events from `firstId` up to, but not including, `endId` are kept.
  [[nodiscard]] EventId firstId() const { return first_; }
  [[nodiscard]] EventId endId() const { return end_; }
  [[nodiscard]] bool has(EventId id) const { return id >= first_ && id < end_; }

  [[nodiscard]] const Event& operator[](EventId id) const { return pageOf(id).events[slotOf(id)]; }

  /// The text of an event that has one, such as a `Log`. It is empty for the others.
  [[nodiscard]] std::string_view text(EventId id) const;

  /// The first event in the log that happened at this step or later, or `endId` if there is none.
  [[nodiscard]] EventId firstAtStep(std::int64_t step) const;

  /// The first step whose events are all still in the log.
  [[nodiscard]] std::int32_t firstWholeStep() const;

  /// Roughly the memory that this copy takes beyond what it shares with an earlier one.
  [[nodiscard]] std::size_t bytes(const EventLog* earlier) const;

 private:
  static constexpr std::size_t kPageSize = 512;

  struct Page {
    std::vector<Event> events;
    /// Each with its event's index in the page, in ascending order.
    std::vector<std::pair<std::size_t, std::string>> texts;
    std::size_t textBytes = 0;
  };

  static std::size_t slotOf(EventId id) { return static_cast<std::size_t>(id) % kPageSize; }
  [[nodiscard]] const Page& pageOf(EventId id) const {
    AGGROSCOPE_ASSERT(id >= base_ && id < end_, "The log does not have this event");
    return *pages_[static_cast<std::size_t>(id - base_) / kPageSize];
  }
  void turnPage();

  std::vector<CopyOnWrite<Page>> pages_;
  EventId base_ = 0;  // The id of the first page's first event.
  EventId first_ = 0;
  EventId end_ = 0;
  std::int32_t lastStepBeforeBase_ = -1;
  std::size_t textBytes_ = 0;
};

}  // namespace aggroscope::sim
