#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace aggroscope::scenario {

/// The path with `/` between its parts, and without empty or `.` parts. It gives nothing if the path leads
/// outside its folder.
std::optional<std::string> cleanPath(std::string_view path);
inline constexpr std::string_view kPathLeadsOutside =
    "This path leads outside the mod. Expected one with no \"..\" part and no drive.";

inline constexpr std::string_view kPackagedSignature = "IZUI";
inline constexpr std::string_view kModIsPackaged =
    "This is a packaged mod (it begins with IZUI), which cannot be read. The source project is needed, with "
    "its "
    "workspace/lua folder.";

inline constexpr std::size_t kMaxFiles = 10'000;
inline constexpr std::string_view kTooManyFiles = "The files pass the limit of 10,000.";

enum class FileRole { None, Manifest, SimulationCode, ClientCode, Sandbox, Patch, Test };

/// What a clean path means in a mod's folder.
struct PlacedPath {
  FileRole role = FileRole::None;
  std::string_view folder;  ///< The folders above the mod's own layout, each with its `/`.
  std::string path;         ///< The rest, as a scenario's `files` spell it.
};

PlacedPath placePath(std::string_view cleanPath);

/// `mods/<name>/` if the path belongs to one of a scenario's added mods, and otherwise empty.
std::string_view rootOf(std::string_view path);
inline constexpr std::string_view kFurtherModsFolder = "mods/";

std::string_view fileNameOf(std::string_view path);

/// The part of a patch file's name before `_patch`, or nothing for any other file.
std::optional<std::string_view> patchedTableOf(std::string_view path);

/// A key under which names that differ in letter case alone are the same, as on Windows.
std::string foldCase(std::string_view text);

}  // namespace aggroscope::scenario
