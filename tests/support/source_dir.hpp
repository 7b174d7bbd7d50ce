#pragma once

#include <filesystem>
#include <string>

namespace aggroscope::test {

/// The root of the checkout, for tests that read its files.
std::string sourceDir();

/// The bytes of a file. A relative path starts at the root of the checkout.
std::string textOf(const std::filesystem::path& path);

}  // namespace aggroscope::test
