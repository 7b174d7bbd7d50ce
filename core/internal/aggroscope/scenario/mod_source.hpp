#pragma once

#include <span>
#include <string>
#include <vector>

#include "aggroscope/scenario/scenario.hpp"

// Recordings and sweeps get passed around, and a mod's source should not go along unasked. So in their copy
// of the scenario a file may be `{"leftOut": HASH}`, by which it is known again among the files of a mod.
namespace aggroscope::scenario {

/// The paths of those of a scenario's files that came from the mods.
std::vector<std::string> pathsOf(std::span<const NamedMod> mods, const Files& files);

/// The scenario's clean form, with the text of the files at those paths left out.
Value toValueWithout(const Scenario& scenario, std::span<const std::string> paths);

/// Whether what a clean form has for a file stands in the place of its text.
bool isLeftOut(const Value& written);

/// The paths of the files that are left out of a clean form.
std::vector<std::string> leftOutOf(const Value& document);

/// Puts back each left-out file whose very text is among `files`, under whatever path.
void putBack(Value& document, const Files& files);

}  // namespace aggroscope::scenario
