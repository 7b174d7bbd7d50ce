#pragma once

#include <optional>
#include <string>

#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/event.hpp"
#include "aggroscope/sim/plain.hpp"

namespace aggroscope::sim {

class World;

/// The one way to pick events, for `CountEvents`, `GetEvents`, measures and triggers. It matches as an
/// `expect` does, and its `source` and `target` may have a `*`. Null matches every event.
class EventFilter {
 public:
  /// Reports a misspelt key or value: that would match nothing, and `"expect": 0` would then pass. If the
  /// decoder has a roster, the entities must be in it.
  EventFilter(const Value& written, Decoder& decoder);

  /// For a filter that has been checked before.
  explicit EventFilter(const Value& written);

  [[nodiscard]] bool matches(const World& world, EventId id) const;

  [[nodiscard]] Range steps() const { return steps_; }

  /// A name that the source or the target of every match has, letter case aside. Empty if there is none.
  [[nodiscard]] const std::string& requiredName() const { return requiredName_; }

  /// The oldest format of scenarios that can hold it.
  [[nodiscard]] int format() const { return format_; }

 private:
  void read(const Value& written, Decoder& decoder);
  void readEntity(const Value::Member& member, std::string& name, Decoder& decoder);

  // These are tested first, since describing an event costs far more.
  Range steps_;
  std::optional<EventType> type_;
  std::string source_;
  std::string target_;
  std::string requiredName_;

  Value rest_ = Value::Object();
  int format_ = 1;
};

}  // namespace aggroscope::sim
