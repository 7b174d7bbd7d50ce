#pragma once

#include <cstddef>
#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"
#include "aggroscope/sim/saved_world.hpp"

namespace aggroscope::scenario {

/// The key by which a save is known, and which holds its version.
inline constexpr std::string_view kSaveFormatKey = "saveFormat";

/// A save as versioned JSON (W14), with every entity spelt out.
Value toValue(const sim::SavedWorld& world);

/// The content of a save file, or of a slot in a scenario's `saves`. It is `toValue`, except that a large
/// save has its entities and aggro compressed. Throws `Error` if even that could not be read back.
Value toFileValue(const sim::SavedWorld& world);

/// The same, compressed if the entities and aggro take more than `mostPlainBytes` of text.
Value toFileValue(const sim::SavedWorld& world, std::size_t mostPlainBytes);

/// Reads the bytes of a save file.
Reading<sim::SavedWorld> parseSave(std::string_view bytes, std::string_view file = {});

/// The same for JSON that is already parsed.
Reading<sim::SavedWorld> readSave(const Value& document);

/// The same for one of several saves that share `limits::kUnpackedSaveBytes`. It takes off what it unpacks.
Reading<sim::SavedWorld> readSave(const Value& document, std::size_t& unpackedBytesLeft);

}  // namespace aggroscope::scenario
