#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/cli/platform.hpp"

/// The platform's file operations, with failures as an `Error` that names the file.
namespace aggroscope::cli {

/// One byte past the limit is enough to see that a file passes it.
inline constexpr std::size_t kMaxBytesRead = limits::kFileBytes + 1;

std::string readFile(Platform& platform, const std::string& path, std::size_t maxBytes = kMaxBytesRead);
void writeFile(Platform& platform, const std::string& path, std::string_view bytes);
void appendToFile(Platform& platform, const std::string& path, std::string_view bytes);

/// The files in and below a folder, relative to it and in order, without those that `scenario::isClutter`
/// names.
std::vector<std::string> filesBelow(Platform& platform, const std::string& folder);

/// The files that a path with one `*` in its last part stands for, since shells on Windows do not expand it.
std::vector<std::string> filesMatching(Platform& platform, const std::string& pattern);

bool endsWithIgnoringCase(std::string_view text, std::string_view ending);
std::string joinPath(std::string_view folder, std::string_view name);
std::string_view lastPartOf(std::string_view path);

/// The last part of the path, or for `.` and `..` the name of the folder that they stand for.
std::string ownNameOf(Platform& platform, const std::string& path);

/// The message for a missing path. It suggests the most similar name in the same folder.
std::string notFound(Platform& platform, const std::string& path);

}  // namespace aggroscope::cli
