#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/scenario/simulation.hpp"

// Whether a run passes, and what its pass is worth. Every command, report and panel asks here.
namespace aggroscope::analysis {

/// The warning about a `Name*` that stood for nobody in the whole run.
inline constexpr std::string_view kMatchesNobody = "matches-nobody";

/// A warning, and what it means for the run.
struct JudgedWarning : sim::Warning {
  bool allowed = false;  ///< One of the scenario's `allowWarnings` covers it.
  bool fails = false;
};

/// One reason why a run does not pass.
struct RunFailure {
  enum class Kind : std::uint8_t { Refusal, Expect, Check, Measure, Warning };

  Kind kind = Kind::Expect;
  std::size_t index = 0;  ///< In the scenario's `calls` or `checks`, or in the verdict's `warnings`.
  std::string name;       ///< The call's index in its file, the check's name or the warning's code.
  std::optional<std::int32_t> step{};
  std::string text{};  ///< One line that stands alone.
};

struct Verdict {
  std::vector<RunFailure> failures;  ///< In order of kind, and then of the run.
  std::vector<JudgedWarning> warnings;
  std::vector<std::string> notes;  ///< What this run has left undecided.
  std::int64_t expectsHeld = 0;

  [[nodiscard]] bool passes() const { return failures.empty(); }

  /// A call was refused, so the scenario has not tested what it was meant to.
  [[nodiscard]] bool isUnusable() const {
    return !passes() && failures.front().kind == RunFailure::Kind::Refusal;
  }
};

/// Judges a run as far as it has been played. Its checks count only if they are given in `measured`.
Verdict judge(const scenario::Simulation& run, const Measurements& measured = {});

/// Why an `expect` that matched fails all the same, as a sentence: no event could match its filter. It is
/// empty for any other result.
std::string whyVacuous(const scenario::Call& call, const scenario::CallResult& result,
                       const sim::World& world);

/// How a call came out, with a vacuous `expect` as failed.
scenario::CallResult::Outcome outcomeOf(const scenario::Call& call, const scenario::CallResult& result,
                                        const sim::World& world);

/// A warning fails a run if it is a failure in Lua or the scenario is strict, unless it is allowed. Each
/// allowance is a `CODE`, or a `CODE:TEXT` for the warnings whose text holds TEXT, in any letter case.
JudgedWarning judge(sim::Warning warning, const scenario::Scenario& scenario);

/// The sentence of `reliesOn` for names that nothing could check (G25).
std::string describeUnchecked(std::span<const std::string> names);

/// What a pass rests on that may be otherwise in the game, a sentence for each: the stand-ins that Lua used,
/// the allowed warnings that were given, and the settings that the run changed though the game lacks them.
std::vector<std::string> reliesOn(const scenario::Simulation& run);

sim::Type describe(sim::Tag<JudgedWarning>);
sim::Type describe(sim::Tag<RunFailure::Kind>);
sim::Type describe(sim::Tag<RunFailure>);
sim::Type describe(sim::Tag<Verdict>);

}  // namespace aggroscope::analysis
