#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/problem.hpp"

namespace aggroscope::scenario {

class GameApi;

struct File {
  std::string path;
  std::string text;

  friend bool operator==(const File&, const File&) = default;
};

/// A scenario's `files`, in UTF-8 with LF line ends. Its own mod has the paths `lua/lua_manifest.json`,
/// `lua/B2/...`, `lua/B1/...`, `sandbox/...`, `tests/...` and `..._patch.json`. Each further mod has the same
/// under `mods/<name>/`.
using Files = std::vector<File>;

inline constexpr std::string_view kManifestPath = "lua/lua_manifest.json";
inline constexpr std::string_view kSimulationCodeFolder = "lua/B2/";
inline constexpr std::string_view kClientCodeFolder = "lua/B1/";
inline constexpr std::string_view kSandboxFolder = "sandbox/";
inline constexpr std::string_view kSpecEnding = "_spec.lua";

/// One of a manifest's `bindings` (L2).
struct Binding {
  std::string type;
  std::string key;
  std::string script;
};

/// One `it` of a Lua spec.
struct Test {
  std::string file;  ///< The spec's path in `files`.
  std::string name;  ///< With the names of the `describe`s around it in front.

  friend bool operator==(const Test&, const Test&) = default;
};

/// One mod of a scenario, ready to load.
struct Mod {
  std::string root;               ///< Empty or `mods/<name>/`. Messages put it in front of a file's path.
  Files files;                    ///< In order of path. No two paths differ in letter case alone.
  std::vector<Binding> bindings;  ///< The simulation's: `bindings.B2`.
  std::vector<Binding> clientBindings;  ///< `bindings.B1`.
  std::optional<Test> test;             ///< The test that drives the run, if its spec is among these files.
  std::shared_ptr<const GameApi> definitions;  ///< Those of its scenario.
};

/// Whether `readMod` needs all of a file. Of any other file it needs only the first `kSignatureBytes`.
bool isModFile(std::string_view path);
inline constexpr std::size_t kSignatureBytes = 4;

/// Whether it is a spec, or Lua or JSON in a folder of tests. Only a spec's test loads such a file.
bool isTestFile(std::string_view path);
bool isSpec(std::string_view path);

/// A test file's path from its folder of tests on, as a scenario's `files` spell it.
std::string pathInTests(std::string_view path);

/// The files as a scenario's `files` key holds them.
Value filesToValue(const Files& files);

/// A folder or a zip with more files than this is refused, whatever kind of file they are.
inline constexpr std::size_t kMaxFolderFiles = 100'000;

/// The names of files and folders that belong to other tools. A final `*` stands for any ending.
inline constexpr std::array<std::string_view, 3> kClutter{".*", "node_modules", "__MACOSX"};

/// Whether a file or folder has one of those names.
bool isClutter(std::string_view name);

/// Picks one mod out of the raw files of a folder, in any of the game's layouts (L1). If the only file is a
/// zip, the mod is looked for inside it.
/// `withTests` keeps its specs too, with their modules and the scenarios that they name.
Reading<Files> readMod(const Files& contents, bool withTests = false);

/// A mod's files from `readMod`, with the name of its folder.
struct NamedMod {
  std::string name;
  Files files;
  std::shared_ptr<const GameApi> definitions = {};  ///< Those that its project names, if any.
};

/// Adds a mod's files from `readMod` to a scenario's. The mod will load after those that are already there.
void addMod(Files& files, std::string_view name, Files mod);

/// The same, but always under `mods/<name>/`, where `addMod` would make a first mod the scenario's own.
void addFurtherMod(Files& files, std::string_view name, Files mod);

/// The mods in loading order, with their manifests read.
std::vector<Mod> splitMods(const Files& files, Problems& problems);

}  // namespace aggroscope::scenario
