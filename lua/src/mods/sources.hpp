#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/detail/mod.hpp"

namespace aggroscope::lua {

/// The file name that messages give to code from `RunLua` and the console.
inline constexpr std::string_view kConsoleFile = "RunLua";

/// One Lua file under a mod's `lua/B2/` or `sandbox/`.
struct Source {
  std::string file;    ///< As messages name it.
  std::string module;  ///< As `require` names it: `Guards.Roster`, `sandbox.setup`.
  std::string key;  ///< In `package.loaded`: the module, or the file if an earlier mod has that module too.
  std::string_view text;
  const scenario::Mod* mod = nullptr;
  bool testOnly = false;

  /// Whether the game finds the file by this name: its module, with or without `B2.` in front.
  [[nodiscard]] bool isSpelt(std::string_view name) const;
};

/// The Lua files of all mods. They never change.
class Sources {
 public:
  explicit Sources(std::vector<scenario::Mod> mods);
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;

  [[nodiscard]] std::span<const scenario::Mod> mods() const { return mods_; }

  /// In order of mod, then of path.
  [[nodiscard]] std::span<const Source> all() const { return sources_; }

  /// The files that end in `.lua` but lie where the game loads nothing, as messages name them.
  [[nodiscard]] std::span<const std::string> misplacedFiles() const { return misplacedFiles_; }

  [[nodiscard]] const Source* findFile(std::string_view file) const;

  /// The module of that name in `mod` or, failing that, in the first mod that has one. As on Windows, letter
  /// case is ignored, a slash may stand for a dot, and `B2.` may stand in front.
  [[nodiscard]] const Source* findModule(std::string_view name, const scenario::Mod* mod) const;

  /// ` Did you mean...` or, with no likely module, a sentence on how modules are named.
  [[nodiscard]] std::string adviseOnModule(std::string_view unknownName) const;

  /// Empty if there is no such line.
  [[nodiscard]] std::string_view lineOf(std::string_view file, int line) const;

  /// Whether the game would run this file.
  [[nodiscard]] bool isGameCode(std::string_view file) const;

 private:
  void add(const scenario::Mod& mod, const scenario::File& file);

  std::vector<scenario::Mod> mods_;
  std::vector<Source> sources_;
  std::vector<std::string> misplacedFiles_;
  std::map<std::string, std::size_t, std::less<>> byFile_;
  std::multimap<std::string, std::size_t> byModule_;
};

}  // namespace aggroscope::lua
