#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "aggroscope/aggro/manager.hpp"

// The save of the C API and of `aggroscope/managers`: a signature, a version, the records' fields in order,
// and from version 2 a checksum of all that. Each number is eight little-endian bytes.
namespace aggroscope::aggro {

std::vector<std::uint8_t> saveBytes(const Manager& manager);

/// Keeps the settings. If the bytes are not a good save, it changes nothing and says why.
[[nodiscard]] std::string loadBytes(Manager& manager, std::span<const std::uint8_t> bytes);

}  // namespace aggroscope::aggro
