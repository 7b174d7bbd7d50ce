#pragma once

#include <string>
#include <vector>

#include "aggroscope/scenario/scenario.hpp"
#include "command.hpp"

namespace aggroscope::cli {

/// One scenario that the user asked for, not yet read.
struct Source {
  enum class Kind { File, StandardInput, Link, Unusable };
  Kind kind = Kind::File;
  std::string name;       ///< As reports show it.
  std::string text = {};  ///< The link, or why it is unusable.
};

/// What the words for SCENARIO stand for, with folders opened. It throws nothing: `load` does, for each
/// alone.
std::vector<Source> findSources(const std::vector<std::string>& words, Platform& platform);

using scenario::NamedMod;

/// The mods that `--mod` names.
std::vector<NamedMod> readMods(const Arguments& arguments, Platform& platform);

/// All the files that `--with` names, as one underlay in which a later file lies above an earlier one. Null
/// if there are none.
Value readUnderlay(const Arguments& arguments, Platform& platform);

struct Input {
  std::string name;
  scenario::Scenario scenario;
  std::string bytes = {};  ///< Of its file, for `scenario::locate`. Empty for a link.
  Value view = {};         ///< Of its link, or null.
  Value made = {};         ///< Of its link, or null. Null too once the scenario is changed.
};

/// Reads a scenario and adds the mods and the underlay to it. Throws an `Error` that lists all that is wrong.
Input load(const Source& source, const std::vector<NamedMod>& mods, Platform& platform,
           const Value& underlay = {});

/// The same for a word that must stand for exactly one scenario.
Input loadOne(const std::string& word, const std::vector<NamedMod>& mods, Platform& platform,
              const Value& underlay = {});

/// Applies `--seed`, and `--set`.
void applySeed(const Arguments& arguments, Input& input);
void applySetValues(const Arguments& arguments, Input& input);

/// A command's one scenario, with `--mod`, `--with`, `--seed`, `--set` and `--steps` applied.
Input loadAsAsked(const Arguments& arguments, Platform& platform);

/// For a command whose output has no place for the warnings of reading the scenario.
void printReadingWarnings(const Input& input, Platform& platform);

}  // namespace aggroscope::cli
