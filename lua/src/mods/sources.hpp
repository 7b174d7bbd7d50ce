#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/detail/mod.hpp"
#include "aggroscope/scenario/game_api.hpp"

namespace aggroscope::lua {

/// The file name that messages give to code from `RunLua` and the console.
inline constexpr std::string_view kConsoleFile = "RunLua";

/// What Lua calls the chunks of luassert and of the runner of specs, which are compiled without their names.
inline constexpr std::string_view kTestLibraryChunk = "=?";

/// Whose code it is. The game's two sides have globals and modules of their own (G23). Test code shares the
/// simulation's, and may do what either side may.
enum class Side : std::uint8_t { Simulation, Client, Test };

/// `lua/B2/` or `lua/B1/`.
[[nodiscard]] constexpr std::string_view folderOf(Side side) {
  return side == Side::Client ? scenario::kClientCodeFolder : scenario::kSimulationCodeFolder;
}

/// One Lua file under a mod's `lua/B2/`, `lua/B1/`, `sandbox/` or `tests/`.
struct Source {
  std::string file;    ///< As messages name it.
  std::string module;  ///< As `require` names it: `Guards.Roster`, `sandbox.setup`.
  std::string key;  ///< In `package.loaded`: the module, or the file if an earlier mod has that module too.
  std::string_view text;
  const scenario::Mod* mod = nullptr;
  Side side = Side::Simulation;

  [[nodiscard]] bool isTest() const { return side == Side::Test; }

  /// Whether the game finds the file by this name: its module, with or without `B2.` or `B1.` in front.
  [[nodiscard]] bool isSpelt(std::string_view name) const;
};

/// The Lua files of all mods. They never change.
class Sources {
 public:
  explicit Sources(std::vector<scenario::Mod> mods);
  Sources(const Sources&) = delete;
  Sources& operator=(const Sources&) = delete;

  [[nodiscard]] std::span<const scenario::Mod> mods() const { return mods_; }

  /// With the game's definitions, if the mods came with them.
  [[nodiscard]] const scenario::GameApi& api() const;

  /// In order of mod, then of path.
  [[nodiscard]] std::span<const Source> all() const { return sources_; }

  /// The files that end in `.lua` but lie where the game loads nothing, as messages name them.
  [[nodiscard]] std::span<const std::string> misplacedFiles() const { return misplacedFiles_; }

  /// The test that drives the run, or null.
  [[nodiscard]] const scenario::Test* test() const;

  [[nodiscard]] const Source* findFile(std::string_view file) const;

  /// The module of that name in `mod` or, failing that, in the first mod that has one. As on Windows, letter
  /// case is ignored and a slash may stand for a dot. The side's `B2.` or `B1.` may stand in front, and test
  /// code names a module of the client in that way.
  [[nodiscard]] const Source* findModule(std::string_view name, const scenario::Mod* mod, Side side) const;

  /// ` Did you mean...` or, with no likely module, a sentence on how modules are named.
  [[nodiscard]] std::string adviseOnModule(std::string_view unknownName, Side side) const;

  /// Empty if there is no such line.
  [[nodiscard]] std::string_view lineOf(std::string_view file, int line) const;

  /// What is no file of a mod, such as code from the console, is test code.
  [[nodiscard]] Side sideOf(std::string_view file) const;
  [[nodiscard]] bool isGameCode(std::string_view file) const { return sideOf(file) != Side::Test; }

 private:
  void add(const scenario::Mod& mod, const scenario::File& file);
  [[nodiscard]] const Source* findExactly(std::string_view module, const scenario::Mod* mod,
                                          bool ofClient) const;

  std::vector<scenario::Mod> mods_;
  std::vector<Source> sources_;
  std::vector<std::string> misplacedFiles_;
  std::map<std::string, std::size_t, std::less<>> byFile_;
  std::multimap<std::string, std::size_t> byModule_;
};

}  // namespace aggroscope::lua
