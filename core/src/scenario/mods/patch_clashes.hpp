#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/detail/mod.hpp"
#include "query.hpp"

namespace aggroscope::scenario {

/// Finds where two mods set one row or field differently (G28). It compares the patches as they are written,
/// so it also serves the tables that are not simulated.
class PatchClashes {
 public:
  /// Takes an entry, and gives a warning for each clash with another mod's earlier entries.
  Problems add(const Mod& mod, std::string_view file, const Query& query, bool overrides, const Value& value);

 private:
  struct Setting {
    const Mod* mod = nullptr;
    std::string file;
    std::vector<Query::Step> steps;
    Value value;
    bool isNewRow = false;
  };

  void addSetting(const std::string& table, Setting setting, Problems& clashes);

  std::map<std::string, std::vector<Setting>> byRow_;  ///< By table and first step, in lower case.
};

}  // namespace aggroscope::scenario
