#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "aggroscope/inspect/object.hpp"
#include "aggroscope/inspect/views.hpp"

// What several views are made of.
namespace aggroscope::inspect {

/// `{id, name}`, or null for the invalid id.
Value named(const sim::Roster& roster, EntityId entity);

/// `[x, y]`
Value point(Vec2 position);

/// Null if it is empty.
Value textOrNull(std::string_view text);

/// `{total, offset, rows}`
Value page(std::size_t total, Range range, const std::function<Value(std::size_t)>& rowAt);

/// One entry of a source, with its reasons and flags.
Value entryView(const sim::World& world, EntityId source, const aggro::Entry& entry);

/// Null if the source holds no aggro on the target.
const aggro::Entry* entryOn(const sim::World& world, EntityId source, EntityId target);

bool containsIgnoringCase(std::string_view text, std::string_view part);

}  // namespace aggroscope::inspect
