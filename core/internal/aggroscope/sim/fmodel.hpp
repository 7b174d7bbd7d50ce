#pragma once

#include "aggroscope/base/value.hpp"

// People get the game's own data by exporting it with FModel. An export is a list that holds an object with a
// `Type` and a `Name`. A table then has `Rows`, keyed by id, and a data asset such as the settings has
// `Properties`.
namespace aggroscope::sim {

/// The exported object, if the value is such an export or that object alone. Otherwise null.
const Value* findExportedObject(const Value& value);

/// An export as a part of a scenario: `{"tables": {"Aggro": export}}`, say, or `{"settings": export}`. Throws
/// `Error` if the value is no export, or is one of a table or an asset that is not simulated.
Value exportAsScenario(const Value& value);

}  // namespace aggroscope::sim
