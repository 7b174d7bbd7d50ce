#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "../terminal.hpp"
#include "aggroscope/lua/tracing.hpp"

namespace aggroscope::cli {

/// Which lines of the mods ran, over all the runs of one command.
class TotalCoverage {
 public:
  /// Adds the records that `lua::toLcov` wrote for one run.
  void add(std::string_view lcov);

  [[nodiscard]] std::string lcov() const;

  /// Each file's share, and its lines that never ran. Empty if there is no line at all.
  [[nodiscard]] std::string report(Palette palette) const;

  /// Why it is less than this percentage. Empty if it is not.
  [[nodiscard]] std::string whyBelow(int percent) const;

 private:
  void add(lua::FileCoverage file);

  std::vector<lua::FileCoverage> files_;
};

}  // namespace aggroscope::cli
