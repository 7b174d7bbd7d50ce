#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/world.hpp"

// Tests that are written in Lua, as for busted. Each becomes a scenario whose `test` key names it, and from
// there on is a run like any other.
namespace aggroscope::lua {

struct SpecOptions {
  /// Reads a scenario that `sandbox.start` names and that is not among the files. Null if there is none.
  std::function<std::optional<std::string>(const std::string& path)> readFile{};
  Value underlay{};
  std::shared_ptr<const scenario::GameApi> definitions{};
};

class Spec {
 public:
  /// `files` has the mods, and `file` is the spec's path among them. Throws `Error` if it has no test.
  Spec(scenario::Files files, std::string file, SpecOptions options = {});

  /// In the order of the file. An error outside any test is listed as a test that fails.
  [[nodiscard]] const std::vector<std::string>& tests() const { return tests_; }

  /// The scenario that the test starts, with the mods and the test in it. It runs for as long as the test
  /// does. Throws `Error` if it cannot be read.
  [[nodiscard]] scenario::Scenario scenarioOf(const std::string& test);

 private:
  [[nodiscard]] scenario::File readStarted(const std::string& path) const;

  scenario::Files files_;
  std::string file_;
  SpecOptions options_;
  std::unique_ptr<sim::World> world_;  ///< An empty one, in which the spec has defined its tests.
  std::vector<std::string> tests_;
};

struct TestResult {
  std::string file;
  std::string name;
  std::string_view status = "passed";  ///< Or `failed`, or `pending`.
  std::int32_t step = 0;               ///< Of the first failure, or else the last.
  std::int32_t line = 0;               ///< The spec's line at which it failed, or 0.
  std::string text{};                  ///< That failure.
  std::int32_t warnings = 0;           ///< How many more would fail it under `--strict`.
};

using Heartbeat = std::function<void()>;

/// Plays a test's scenario, and gives it the `steps` that the test took, as a timeline or a hunt needs them.
TestResult settleTest(scenario::Scenario& scenario, const Heartbeat& onStep = {});

/// The scenario of one test of a spec among these files, which also hold the scenarios that it starts.
scenario::Scenario scenarioOfTest(const scenario::Scenario& holder, const scenario::Test& test);

/// Runs every test of every spec among the scenario's files.
std::vector<TestResult> runTests(const scenario::Scenario& holder, const Heartbeat& onStep = {});

sim::Type describe(sim::Tag<TestResult>);

}  // namespace aggroscope::lua
