#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/lua/tracing.hpp"

// A debugger that needs no breakpoints. A run is a pure function of its scenario, so each question about the
// past is answered by playing the scenario again. `onStep` is called at every step of such a replay.
namespace aggroscope::lua {

using OnStep = std::function<void()>;

/// All the Lua of one run.
struct Trace {
  static constexpr std::size_t kMaxPrints = 1000;

  std::vector<FileCoverage> coverage;
  std::vector<Print> prints;  ///< The first `kMaxPrints`.
  std::int64_t allPrints = 0;
};

Trace trace(const scenario::Scenario& scenario, const OnStep& onStep = {});

struct Variable {
  std::string name;
  std::string value;  ///< Spelt out.
};

/// One running function.
struct StackFrame {
  std::string function;
  std::string file;
  std::int32_t line = 0;
  std::vector<Variable> locals;
  std::vector<Variable> upvalues;  ///< The locals of the code around it that it uses.
};

/// The moment just before a line runs.
struct Visit {
  std::vector<StackFrame> stack;  ///< The innermost function first.
};

/// One time that a line ran.
struct Pass {
  std::int32_t step = 0;
  std::int64_t index = 0;  ///< Among the times of that step, from 0.
};

/// When one line ran, and what it saw at one step.
struct LineHistory {
  static constexpr std::size_t kMaxSteps = 100'000;
  static constexpr std::size_t kMaxVisits = 50;

  std::int64_t count = 0;             ///< How often it ran in all.
  std::vector<std::int32_t> steps{};  ///< The first `kMaxSteps` at which it did.
  std::int64_t countAtStep = 0;
  std::vector<Visit> visits{};   ///< Up to `kMaxVisits` of that step, from the one asked for.
  std::vector<Pass> failures{};  ///< In each of `steps`, the first pass that ended in an uncaught error.
};

/// Throws `Error` if the scenario has no such file.
LineHistory historyOf(const scenario::Scenario& scenario, std::string_view file, std::int32_t line,
                      std::optional<std::int32_t> step = {}, std::int32_t firstVisit = 0,
                      const OnStep& onStep = {});

/// What a watch shows at one step.
struct WatchValue {
  std::int32_t step = 0;
  std::string text{};              ///< The value as JSON, or the error.
  std::optional<double> number{};  ///< If the value is one, or a boolean.
  bool failed = false;
};

/// Works out a Lua expression, or a chunk that has a `return`, on a copy of the world as it stands.
WatchValue watch(scenario::Simulation& run, std::string_view expression);

/// The same over a whole run, at `mostSteps` evenly spaced steps at most, and at the last.
std::vector<WatchValue> watchOverRun(const scenario::Scenario& scenario, std::string_view expression,
                                     std::int32_t mostSteps, const OnStep& onStep = {});

sim::Type describe(sim::Tag<Trace>);
sim::Type describe(sim::Tag<Variable>);
sim::Type describe(sim::Tag<StackFrame>);
sim::Type describe(sim::Tag<Visit>);
sim::Type describe(sim::Tag<Pass>);
sim::Type describe(sim::Tag<LineHistory>);
sim::Type describe(sim::Tag<WatchValue>);

}  // namespace aggroscope::lua
