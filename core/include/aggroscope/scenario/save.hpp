#pragma once

#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"
#include "aggroscope/sim/saved_world.hpp"

namespace aggroscope::scenario {

/// The key by which a save is known, and which holds its version.
inline constexpr std::string_view kSaveFormatKey = "saveFormat";

/// A save as versioned JSON (W14): the content of a save file, and of a slot in a scenario's `saves`.
Value toValue(const sim::SavedWorld& world);

/// Reads the bytes of a save file.
Reading<sim::SavedWorld> parseSave(std::string_view bytes, std::string_view file = {});

/// The same for JSON that is already parsed.
Reading<sim::SavedWorld> readSave(const Value& document);

}  // namespace aggroscope::scenario
