#pragma once

#include <string>
#include <utility>

#include "aggroscope/scenario/scenario.hpp"
#include "command.hpp"

// The options that say which warnings fail a run.
namespace aggroscope::cli {

inline constexpr Option kStrictOption{"--strict", "", "Fail on any warning that the scenario does not allow"};
inline constexpr Option kAllowOption{
    "--allow", "CODE[:TEXT]",
    "Allow the warnings with this code, or those whose text holds TEXT; may be repeated", true};

inline void applyStrictness(const Arguments& arguments, scenario::Scenario& scenario) {
  scenario.strict = scenario.strict || arguments.has(kStrictOption);
  for (std::string& allowed : arguments.texts(kAllowOption))
    scenario.allowWarnings.push_back(std::move(allowed));
}

}  // namespace aggroscope::cli
