#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/object.hpp"
#include "aggroscope/inspect/views.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/view.hpp"

// The pieces that several views share. Each field is explained where its struct is described.
namespace aggroscope::inspect {

struct Named {
  std::int64_t id = 0;
  std::string name{};
};

struct LeashView {
  Vec2 origin{};
  double radius = 0;
  bool exceeded = false;
};

struct ReasonView {
  std::string reason{};
  std::int32_t value = 0;
  aggro::Disposition disposition{};
  bool chases = false;
  std::optional<LeashView> leash{};
};

struct EntryView {
  Named source{};
  Named target{};
  std::int32_t total = 0;
  std::string topReason{};
  aggro::Disposition disposition{};
  std::vector<ReasonView> reasons{};
  bool top = false;
  bool chasing = false;
  bool arrivalFired = false;
  bool arrivalDeferred = false;
  bool userAborted = false;
};

struct Clock {
  std::int64_t day = 0;
  std::string_view weekday{};
  std::string time{};
};

struct RunStatus {
  std::int32_t step = 0;
  std::int32_t steps = 0;
  std::int32_t horizon = 0;
  Clock clock{};
  std::int64_t revision = 0;
  std::int64_t events = 0;
  std::int64_t warnings = 0;
  std::int32_t passed = 0;
  std::int32_t failed = 0;
};

sim::Type describe(sim::Tag<Named>);
sim::Type describe(sim::Tag<LeashView>);
sim::Type describe(sim::Tag<ReasonView>);
sim::Type describe(sim::Tag<EntryView>);
sim::Type describe(sim::Tag<Clock>);
sim::Type describe(sim::Tag<RunStatus>);

Named named(const sim::Roster& roster, EntityId entity);

/// Nothing for the invalid id.
std::optional<Named> namedIfAny(const sim::Roster& roster, EntityId entity);

EntryView entryView(const sim::World& world, EntityId source, const aggro::Entry& entry);
RunStatus statusOf(const scenario::Simulation& run);

/// The rows in `range` of a list of `total` rows. `rowAt` makes the row at an index.
template <class MakeRow>
auto page(std::size_t total, Range range, MakeRow rowAt) {
  const std::size_t first = std::min(static_cast<std::size_t>(range.offset.value_or(0)), total);
  const std::size_t end = first + std::min(static_cast<std::size_t>(range.limit), total - first);
  sim::Page<decltype(rowAt(first))> made{static_cast<std::int64_t>(total), static_cast<std::int64_t>(first)};
  for (std::size_t i = first; i < end; ++i) made.rows.push_back(rowAt(i));
  return made;
}

/// Null if the source holds no aggro on the target.
const aggro::Entry* entryOn(const sim::World& world, EntityId source, EntityId target);

/// An entity's components or, without an entity, the world's resources: an object with a member for each.
Value stateView(const sim::World& world, const sim::StateStore& store, EntityId entity = EntityId::Invalid);

bool containsIgnoringCase(std::string_view text, std::string_view part);

/// A number or a list that JavaScript needs too. The build writes them all into a module.
struct Constant {
  std::string_view name;
  Value value;
  std::string help;
};

/// What the codes and flag bits in a frame stand for.
std::vector<Constant> frameConstants();

}  // namespace aggroscope::inspect
