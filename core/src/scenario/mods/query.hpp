#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace aggroscope::scenario {

/// The patch that holds what `--set` and a scenario's `set` change in the tables.
inline constexpr std::string_view kPatchOfSetValues = "set_patch.json";

/// What a patch entry's `Query` selects, such as `Script[Id=Shove].Scripts[*].Executes[Command=AddAggro].F1`.
struct Query {
  struct Step {
    enum class Kind { Field, Every, Where };
    Kind kind = Kind::Every;
    std::string key;    ///< Of `.key` and `[key=value]`.
    std::string value;  ///< Of `[key=value]`.
  };

  std::string table;
  std::vector<Step> steps;
};

/// Throws an `Error` that says what was expected, and after what.
Query parseQuery(std::string_view text);

}  // namespace aggroscope::scenario
