#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/scenario.hpp"
#include "command.hpp"

// Nobody's source leaves unannounced.
namespace aggroscope::cli {

inline constexpr Option kSourceOption{"--source", "",
                                      "Put the source of each --mod into the recording or the rows too"};

/// The scenario's files that came from the mods, unless `--source` asks for them.
std::vector<std::string> pathsToLeaveOut(const Arguments& arguments, std::span<const scenario::NamedMod> mods,
                                         const scenario::Scenario& scenario);

/// Says on standard error that an output holds the text of a scenario's files, if its clean form has any.
void tellOfSource(std::string_view output, const Value& document, Platform& platform);

}  // namespace aggroscope::cli
