#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::test {

inline constexpr const char* kMain = "lua/B2/Main.lua";
inline constexpr const char* kAggroChunk = "lua/B2/Systems/B2AggroManager.lua";
inline constexpr const char* kPseudoChunk = "lua/B2/Systems/B2PseudoSimulationManager.lua";
inline constexpr const char* kBound = "lua/B2/Bound.lua";

/// A manifest that binds `kBound`.
scenario::File manifest(std::string_view type, std::string_view key);

/// A small world with some Lua files: Mina (id 1), Jun (2) 1000 cm from her, Sora (3) of the group
/// ServiceNpc, Hana (4) at SLOD2, and Yuna (5), who is parked and has a timeline.
class Testbed {
 public:
  explicit Testbed(scenario::Files files = {}, std::size_t keyframeBudget = 0);
  explicit Testbed(std::initializer_list<scenario::File> files, std::size_t keyframeBudget = 0)
      : Testbed(scenario::Files(files), keyframeBudget) {}

  /// The result as JSON text. `arguments` are those of a JSON list, without its brackets.
  std::string call(std::string_view name, std::string_view arguments = {});
  std::string lua(std::string_view code);

  /// Mina takes 50 aggro on Jun.
  std::string shove();
  void step(int count = 1) { simulation.seek(simulation.currentStep() + count); }

  /// All that was printed, with a space for each tab and `|` between lines.
  [[nodiscard]] std::string printed() const;

  /// The codes of the warnings, with spaces between.
  [[nodiscard]] std::string codes() const;

  /// The texts of the warnings, a line after each.
  [[nodiscard]] std::string warnings() const;

  scenario::Simulation simulation;
};

}  // namespace aggroscope::test
