#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "aggroscope/aggro/records.hpp"

// The bytes of `ags_aggro_save`: the records' fields in order, each number as eight little-endian bytes.
namespace aggroscope::capi {

std::vector<std::uint8_t> toBytes(std::vector<aggro::SavedSource> sources);

/// Throws `Error` if the bytes are not a whole save.
std::vector<aggro::SavedSource> fromBytes(std::span<const std::uint8_t> bytes);

}  // namespace aggroscope::capi
