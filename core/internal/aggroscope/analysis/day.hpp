#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/analysis/compare.hpp"

// What pseudo-simulation saves, and what it changes in the story (P17).
namespace aggroscope::analysis {

/// One way in which the cheap run's story departs from the full one's, with its worst case.
struct StoryDifference {
  enum class Kind : std::uint8_t { Schedule, Message, Arrival, Place };
  enum class Change : std::uint8_t { Missing, Extra, Late, Early };

  Kind kind = Kind::Schedule;
  Change change = Change::Missing;
  std::int64_t count = 0;
  std::int64_t of = 0;                  ///< How many of that kind the full run has.
  std::int64_t people = 0;              ///< How many it happens to.
  std::vector<std::string> entities{};  ///< The first ten of them, the worst first.
  std::int32_t step = 0;                ///< Of the worst case, in the cheap run unless it is missing there.
  std::int32_t stepsOff = 0;            ///< By how much that is late or early.
  std::string summary{};                ///< The counts, in words.
  std::string worst{};                  ///< The worst case, in words.
};

/// How often an entity ticked, summed over all entities.
struct EntityTicks {
  std::int64_t full = 0;
  std::int64_t cheap = 0;
};

/// Those of a row who are in one place during one column.
struct DayBand {
  std::int32_t column = 0;
  std::optional<std::int32_t> site{};  ///< Its index in `DayChart::sites`, or nothing for anywhere else.
  std::int32_t people = 0;
  double idle = 0;  ///< The share of their steps in which they did not tick.
};

struct DayRow {
  std::string name;  ///< Of a person or a crowd.
  std::int32_t people = 0;
  std::vector<DayBand> bands{};  ///< In order of column, then of site.
};

struct DayColumn {
  std::int32_t step = 0;  ///< Its last one, at which the places are taken.
  std::string time;
};

struct DayChart {
  std::vector<std::string> sites;
  std::vector<DayColumn> columns;
  std::vector<DayRow> rows;
};

struct FullComparison {
  std::int32_t steps = 0;
  EntityTicks ticks{};
  double saved = 0;                            ///< The share of the full run's ticks.
  std::vector<StoryDifference> differences{};  ///< What is missing comes first.
  std::vector<std::string> warnings{};  ///< The cheap run's first ten that are not allowed, as `code: text`.
  std::optional<DayChart> day{};        ///< Of the cheap run.
};

/// Plays the scenario beside itself with everyone always ticking at `SLOD0`. With `columns`, it also charts
/// the day in at most so many.
FullComparison compareAgainstFull(const scenario::Scenario& scenario, const CompareOptions& options = {},
                                  std::int32_t columns = 0);

sim::Type describe(sim::Tag<StoryDifference::Kind>);
sim::Type describe(sim::Tag<StoryDifference::Change>);
sim::Type describe(sim::Tag<StoryDifference>);
sim::Type describe(sim::Tag<EntityTicks>);
sim::Type describe(sim::Tag<DayBand>);
sim::Type describe(sim::Tag<DayRow>);
sim::Type describe(sim::Tag<DayColumn>);
sim::Type describe(sim::Tag<DayChart>);
sim::Type describe(sim::Tag<FullComparison>);

}  // namespace aggroscope::analysis
