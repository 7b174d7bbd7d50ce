#pragma once

#include <cstdint>

#include <optional>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/detail/measures.hpp"
#include "aggroscope/sim/event_filter.hpp"
#include "aggroscope/sim/world.hpp"

// What turns a stream of events into measures. Nothing here reads the log, so its limit binds none of them.
namespace aggroscope::analysis {

/// Stretches of steps, of which each entity has at most one open.
class Spans {
 public:
  /// Does nothing if the entity has one open.
  void open(EntityId entity, std::int32_t step);
  void close(EntityId entity, std::int32_t step);
  void closeAll(std::int32_t step);

  [[nodiscard]] std::int64_t longest() const { return longest_; }
  [[nodiscard]] std::int64_t total() const { return total_; }

 private:
  static constexpr std::int32_t kClosed = -1;

  std::vector<std::int32_t> openedAt_;  // By id. Events without a source share the place of the invalid id.
  std::int64_t longest_ = 0;
  std::int64_t total_ = 0;
};

/// One of a scenario's own measures, unless it is in Lua.
class EventMeasure {
 public:
  explicit EventMeasure(const scenario::Measure& measure);

  void read(const sim::World& world, sim::EventId id);

  /// Throws `Error` if a filter names an entity that the world has never had.
  [[nodiscard]] std::optional<double> valueAt(const sim::World& world) const;

 private:
  /// An event filter, as `CountEvents` takes one.
  struct Filter {
    explicit Filter(Value written);
    [[nodiscard]] bool matches(const sim::World& world, sim::EventId id) const;
    void checkNames(const sim::World& world) const;

    Value pattern;  // Null matches nothing here.
    sim::EventFilter filter;
  };

  enum class Kind : std::uint8_t { Count, First, Longest, Total };

  Kind kind_;
  Filter from_;
  Filter to_;
  std::int64_t count_ = 0;
  std::optional<double> first_;
  Spans spans_;
};

/// The measures that every run has.
class BuiltInMeasures {
 public:
  void read(const sim::Event& event);

  /// A load replaces chases and blocks without an event, so they are read from the world after one.
  void catchUpWithLoad(const sim::World& world);

  /// `name` is one of `scenario::kBuiltInMeasures`.
  [[nodiscard]] double valueAt(std::string_view name, std::int32_t step) const;

 private:
  void beginPursuit(EntityId chaser, EntityId target, std::int32_t step);
  void endPursuit(EntityId chaser, std::int32_t step);
  EntityId& targetOf(EntityId chaser);

  std::int64_t chases_ = 0;
  std::int64_t arrivals_ = 0;
  std::int64_t switches_ = 0;
  Spans pursuits_;
  Spans withoutAutonomy_;
  std::vector<EntityId> targets_;  // Of the open pursuits, by the chaser's id.
};

}  // namespace aggroscope::analysis
