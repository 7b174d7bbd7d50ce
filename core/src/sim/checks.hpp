#pragma once

#include <span>

#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/detail/timeline.hpp"
#include "aggroscope/sim/setup.hpp"

// Checks of input that several files share. A setup, a `Spawn` and a `Load` all use the first ones.
namespace aggroscope::sim {

class World;

/// Fails unless the table has the row. An empty id passes.
template <class Row>
void checkReference(const Table<Row>& table, std::string_view what, std::string_view id, Decoder& decoder) {
  if (id.empty() || table.find(id) != nullptr) return;
  const bool listed = decoder.problems().size() < Decoder::kMaxProblems;
  decoder.fail(concat("There is no ", what, " ", quote(id), ".", listed ? table.suggest(id) : ""));
}

/// The row's index. Throws `Error` if the table has no such row.
template <class Row>
std::uint32_t requireRow(const Table<Row>& table, std::string_view what, std::string_view id) {
  const std::uint32_t index = table.indexOf(id);
  if (index == kNoIndex) throw Error(concat("There is no ", what, " ", quote(id), ".", table.suggest(id)));
  return index;
}

void checkEntityName(std::string_view name, Decoder& decoder);

/// Checks a spec by itself. The caller must check that its names are free and that its messages' receivers
/// exist.
void checkEntity(const EntitySpec& spec, const Table<Timeline>& timelines, const Table<Site>& sites,
                 Decoder& decoder);

/// Fails for each site that the object names and the table lacks.
void checkSites(const Type& type, const void* object, const Table<Site>& sites, Decoder& decoder);

/// Fails if that many entities are more than the limit. Returns whether they are within it.
bool checkHeadcount(std::int64_t count, Decoder& decoder);

// The functions for `Call::check`. Each is defined beside its call, so that both read the arguments alike.
void checkSetting(std::span<const Value> arguments, Decoder& decoder);
void checkProperty(std::span<const Value> arguments, Decoder& decoder);
void checkFilter(std::span<const Value> arguments, Decoder& decoder);

/// Warns if the world's `SpreadOutMax` is none of the game's (G27).
void checkSpreadOutMax(World& world);

}  // namespace aggroscope::sim
