#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <vector>

#include "aggroscope/inspect/views.hpp"

namespace aggroscope::inspect {

/// An empty field lets every event through.
struct EventFilter {
  std::vector<sim::EventType> types{};
  EntityId entity = EntityId::Invalid;  ///< As the source or the target.
  std::string text{};                   ///< Part of the sentence or of the type's name, in any letter case.
  std::string partOfName{};             ///< Of the source or the target.

  friend bool operator==(const EventFilter&, const EventFilter&) = default;
};

/// Pages through the events of one run, up to its horizon. It remembers what the last filter matched, so a
/// further page, or the same page a step later, reads only the events that are new.
class EventBrowser {
 public:
  /// The run must outlive the browser.
  explicit EventBrowser(const scenario::Simulation& run) : run_(run) {}

  /// With no offset, the page that ends at the current step.
  Value page(const EventFilter& filter, Range range = {});

  /// Null if the log does not have it.
  [[nodiscard]] Value row(sim::EventId id) const;

  /// The event and what led to it, the latest first.
  [[nodiscard]] Value causes(sim::EventId id) const;

  /// The matching events as CSV, written so that a spreadsheet treats no cell as a formula.
  std::string toCsv(const EventFilter& filter);
  std::string toJsonLines(const EventFilter& filter);

 private:
  [[nodiscard]] const sim::WorldState& shown() const;
  [[nodiscard]] Value fieldsOf(sim::EventId id) const;
  [[nodiscard]] bool passes(const sim::WorldState& state, sim::EventId id) const;
  const std::deque<sim::EventId>& matches(const EventFilter& filter);

  const scenario::Simulation& run_;
  EventFilter filter_;
  std::int64_t revision_ = 0;
  sim::EventId readFrom_ = 0;
  sim::EventId readTo_ = 0;
  std::deque<sim::EventId> matches_;
};

}  // namespace aggroscope::inspect
