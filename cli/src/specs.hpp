#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/lua/spec.hpp"
#include "inputs.hpp"

// Specs on the command line.
namespace aggroscope::cli {

/// Reads the spec at this path with the Lua modules beside it, and lists its tests.
lua::Spec openSpec(const std::string& path, const std::vector<NamedMod>& mods, Platform& platform,
                   const Value& underlay);

/// Whether `--filter` lets a test or a scenario through, by its name or its file's, in any letter case.
bool passesFilter(std::string_view filter, std::string_view file, std::string_view name);

/// The one test of these specs that the filter picks. Throws an `Error` that lists them if there are several.
Input loadTest(const std::vector<Source>& sources, std::string_view filter, const std::vector<NamedMod>& mods,
               Platform& platform, const Value& underlay);

/// If the input is a test, gives it its length, and has it open at the step where it fails.
void settleIfTest(Input& input, Platform& platform);

}  // namespace aggroscope::cli
