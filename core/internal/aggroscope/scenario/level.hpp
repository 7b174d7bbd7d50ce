#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

// Level files (N18): Tiled's `.tmx` and `.tmj`, LDtk's `.ldtk` and `.ldtkl`, and a map as text, which
// includes Moving AI's `.map`.
namespace aggroscope::scenario {

struct LevelOptions {
  std::vector<std::string> solid = {};  ///< Layers or groups. With none, their names decide.
  std::string level = {};               ///< Empty for the file's first.
  double cell = 100;                    ///< The side of a tile, in centimetres.

  /// Gives a file that the level refers to, by its path from the level's folder, or nothing if it is missing.
  /// Only LDtk's level files and Tiled's templates and tilesets are asked for.
  std::function<std::optional<std::string>(const std::string& path)> readFile = {};
};

struct LevelLayer {
  std::string name;  ///< After its groups, as in `House/Walls`.
  std::string kind;  ///< `tiles`, `IntGrid`, `auto-layer` or `objects`.
  bool solid = false;
};

/// The lists are filled in as far as the file could be read, so that a user can choose from them.
struct LevelReading : Reading<Value> {
  std::string level = {};
  std::vector<std::string> levels = {};
  std::vector<LevelLayer> layers = {};  ///< Of the level that was chosen.
};

/// Gives a scenario's document with the level as its `plan` and `sites`. `file` is the name that problems
/// give. If it ends in `.map`, the bytes are a map as text, whatever they start with.
LevelReading readLevel(std::string_view bytes, std::string_view file = {}, const LevelOptions& options = {});

inline constexpr std::size_t kLevelSampleBytes = 4096;

/// Whether a file is meant as a level, judged by its name or else by its first `kLevelSampleBytes`.
bool looksLikeLevel(std::string_view bytes, std::string_view file = {});

/// Gives a scenario's document the walls, doors and grid of what `readLevel` gave, in place of its own, and
/// adds or moves its sites. A door that both have keeps the document's `state` and `allow`.
void applyLevel(Value& document, const Value& level);

/// An underlay for which `layUnder` calls `applyLevel`.
Value underlayOfLevel(Value level);

}  // namespace aggroscope::scenario
