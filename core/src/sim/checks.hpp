#pragma once

#include "aggroscope/sim/decoder.hpp"
#include "aggroscope/sim/setup.hpp"
#include "aggroscope/sim/timeline.hpp"

// The checks that a setup, a `Spawn` and a `Load` share.
namespace aggroscope::sim {

/// Fails unless the table has the row. An empty id passes.
template <class Row>
void checkReference(const Table<Row>& table, std::string_view what, std::string_view id, Decoder& decoder) {
  if (id.empty() || table.find(id) != nullptr) return;
  const bool listed = decoder.problems().size() < Decoder::kMostProblems;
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
void checkEntity(const EntitySpec& spec, const Table<Timeline>& timelines, Decoder& decoder);

/// Fails if that many entities are more than the limit. Returns whether they are within it.
bool checkHeadcount(std::int64_t count, Decoder& decoder);

}  // namespace aggroscope::sim
