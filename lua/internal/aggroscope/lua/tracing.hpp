#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

// Ways to see into a mod's Lua as it runs. None of them changes the run.
namespace aggroscope::lua {

/// One call of `print`.
struct Print {
  std::int32_t step = 0;
  std::string file{};  ///< Empty if no script is running.
  std::int32_t line = 0;
  std::string text{};  ///< With tables, ids and entries spelt out.
};

struct Tracer {
  scenario::LineListener onLine{};

  /// Called just before the `Log` event of the same `print`.
  std::function<void(Print)> onPrint{};
};

/// Like `makeHost`, but its hosts report to the tracer.
scenario::ScriptFactory tracedBy(Tracer tracer);

/// The same for lines alone, as a hunt wants it.
scenario::ScriptFactory reportingLines(scenario::LineListener onLine);

struct LineCount {
  std::int32_t line = 0;
  std::int64_t count = 0;
};

struct FileCoverage {
  std::string file;              ///< Its path in the scenario's `files`.
  std::vector<LineCount> lines;  ///< Each line that has code, and how often it ran.
};

/// Counts how often each line runs.
class Coverage {
 public:
  /// For `Tracer::onLine`. This object must outlive the run.
  [[nodiscard]] scenario::LineListener listener();

  /// For each Lua file that the game would load, whether or not it was. Test code is left out.
  [[nodiscard]] std::vector<FileCoverage> of(const scenario::Files& files) const;

 private:
  std::map<std::string, std::vector<std::int64_t>, std::less<>> counts_;  // By file, then by line.
};

/// The record of one file in an lcov tracefile.
std::string toLcov(const FileCoverage& coverage);

sim::Type describe(sim::Tag<Print>);
sim::Type describe(sim::Tag<LineCount>);
sim::Type describe(sim::Tag<FileCoverage>);

}  // namespace aggroscope::lua
