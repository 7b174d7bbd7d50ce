#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "aggroscope/analysis/findings.hpp"

namespace aggroscope::analysis {

/// How one check came out in one run.
struct CheckResult {
  std::string name;
  bool always = true;  ///< False for a `sometimes`.
  bool held = true;
  std::optional<std::int32_t> step{};  ///< At which a Lua `always` first failed, or a `sometimes` first held.
  std::string text{};                  ///< Why it did not hold.
  bool broken = false;                 ///< Its Lua or its measure failed, so it says nothing about the world.

  [[nodiscard]] bool failsRun() const { return !held && (always || broken); }
};

/// A run's measures and checks.
struct Measurements {
  std::vector<std::optional<double>> values;  ///< In the order of `scenario::measureNames`.
  std::vector<CheckResult> checks;
  std::string error{};  ///< Of the first measure whose Lua failed, or whose filter can never match.
};

/// The values as an object, by name.
Value measuresByName(const std::vector<std::string>& names, const std::vector<std::optional<double>>& values);

sim::Type describe(sim::Tag<CheckResult>);

/// Plays a scenario forwards, and works out its measures, checks and findings on the way. Their Lua runs on a
/// copy of the world, so the hash is that of a plain run.
///
///     MeteredRun run(scenario, {.scripts = lua::makeHost});
///     while (!run.isOver()) run.step();
///     run.measure();
class MeteredRun {
 public:
  /// Makes step 0's calls. `options.onStep` is not used. Throws `Error` if the scenario cannot be prepared,
  /// or if a check names a finding that does not exist.
  MeteredRun(scenario::Scenario scenario, scenario::SimulationOptions options);
  MeteredRun(const MeteredRun&) = delete;
  MeteredRun& operator=(const MeteredRun&) = delete;
  ~MeteredRun();

  void step();
  [[nodiscard]] bool isOver() const { return run_.isOver(); }

  /// As they stand if the run ends here. Throws `Error` if a filter names an entity that there never was.
  [[nodiscard]] Measurements measure();

  /// One for each check. Those in Lua are up to date at every step; the others need `measure`.
  [[nodiscard]] const std::vector<CheckResult>& checksSoFar() const { return checks_; }

  [[nodiscard]] const scenario::Simulation& simulation() const { return run_; }
  [[nodiscard]] const Findings& findings() const { return findings_; }

 private:
  struct Counters;

  scenario::SimulationOptions listening(scenario::SimulationOptions options);
  void finishStep();

  std::unique_ptr<Counters> counters_;
  std::vector<CheckResult> checks_;
  Findings findings_;
  scenario::Simulation run_;
};

/// Throws `Error` if a check names a finding that does not exist, since it would then always hold.
void checkFindingCodes(const std::vector<scenario::Check>& checks);

/// Why no event up to that step could match the filter, as the end of a sentence. Empty if one could.
std::string whyNoEventMatchesBy(std::int32_t step, const Value& filter, const sim::World& world);

/// What came of running Lua on a copy of the world.
struct LuaAnswer {
  Value value{};  ///< Plain.
  std::string error{};
};

/// Runs test code and puts the world back as it was.
LuaAnswer askLua(scenario::Simulation& run, std::string_view code);

}  // namespace aggroscope::analysis
