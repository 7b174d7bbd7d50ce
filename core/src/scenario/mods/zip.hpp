#pragma once

#include <string_view>

#include "aggroscope/scenario/detail/mod.hpp"

namespace aggroscope::scenario {

/// Whether the bytes start as a zip does, and are more than a file's signature.
bool isZip(std::string_view bytes);

/// The files that the zip's central directory lists, with as much of each as `readMod` needs.
Reading<Files> unzip(const File& zip);

}  // namespace aggroscope::scenario
