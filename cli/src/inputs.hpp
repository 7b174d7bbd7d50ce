#pragma once

#include <string>
#include <vector>

#include "aggroscope/scenario/scenario.hpp"
#include "command.hpp"

namespace aggroscope::cli {

inline constexpr Option kFilterOption{"--filter", "TEXT", "Take only the tests with this text in their name"};

/// One scenario that the user asked for, not yet read.
struct Source {
  enum class Kind { File, Spec, StandardInput, Link, Unusable };
  Kind kind = Kind::File;
  std::string name;       ///< As reports show it.
  std::string text = {};  ///< The link, or why it is unusable.
};

/// The scenarios that the SCENARIO arguments name, with folders and wildcards expanded. A bad argument
/// becomes an `Unusable` source and does not throw, so that the other scenarios still run.
std::vector<Source> findSources(const std::vector<std::string>& args, Platform& platform);

using scenario::NamedMod;

/// Reads the mod in a folder, a zip or a single patch. Throws an `Error` that names each file at fault.
NamedMod readMod(std::string path, Platform& platform, bool withTests = false);

/// The mods that `--mod` names.
std::vector<NamedMod> readMods(const Arguments& arguments, Platform& platform);

/// All the files that `--with` names, as one underlay in which a later file lies above an earlier one. Null
/// if there are none.
Value readUnderlay(const Arguments& arguments, Platform& platform);

/// A scenario that has been read.
struct Input {
  std::string name;
  scenario::Scenario scenario;
  std::string bytes = {};  ///< The file as it was read, for `scenario::locate`. Empty for a link.
  Value view = {};         ///< Where its link was looking, or null.
  Value made = {};         ///< The hash that its link's maker saw. Null once the scenario is changed.
};

/// Reads a scenario and adds the mods and the underlay to it. Throws an `Error` that lists all that is wrong.
Input load(const Source& source, const std::vector<NamedMod>& mods, Platform& platform,
           const Value& underlay = {});

/// The same for an argument that must stand for exactly one scenario or, with the filter, one test.
Input loadOne(const std::string& word, const std::vector<NamedMod>& mods, Platform& platform,
              const Value& underlay = {}, std::string_view filter = {});

/// Applies `--seed`, and `--set`.
void applySeed(const Arguments& arguments, Input& input);
void applySetValues(const Arguments& arguments, Input& input);

/// A command's one scenario, with `--mod`, `--with`, `--filter`, `--seed`, `--set` and `--steps` applied.
Input loadAsAsked(const Arguments& arguments, Platform& platform);

/// For a command whose output has no place for the warnings of reading the scenario.
void printReadingWarnings(const Input& input, Platform& platform);

}  // namespace aggroscope::cli
