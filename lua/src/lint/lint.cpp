#include "aggroscope/lua/lint.hpp"

#include <tuple>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/simulation.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "lint/reading.hpp"

namespace aggroscope::lua {
namespace {

/// Loading may fail only because the world is empty, and a patch may name a row or a field that the game has
/// and we lack.
bool isFaultOfMod(const sim::Warning& warning) {
  if (warning.code == sim::kLuaError) return warning.file.ends_with(scenario::kManifestPath);
  if (warning.code == "patch-skipped") return warning.subject == "Enabled";
  // Conflicts are reported whatever the order.
  return warning.code != "not-simulated" && warning.code != sim::kLuaLimit &&
         warning.code != "override-shadowed";
}

struct LintProblem : sim::Warning {};
struct LintResult {
  std::vector<LintProblem> problems;
  std::vector<std::string> uncheckedNames;
};

sim::Type describe(sim::Tag<LintProblem> /*tag*/) {
  using P = LintProblem;
  return sim::record<P>("LintProblem",
                        {{&P::code, "code"},
                         {&P::subject, "subject", "`CODE:SUBJECT` in `allowWarnings` covers it."},
                         {&P::text, "text", "It starts with the file and line."},
                         {&P::file, "file"},
                         {&P::line, "line", "0 if it is about the whole file."}});
}

sim::Type describe(sim::Tag<LintResult> /*tag*/) {
  return sim::record<LintResult>(
      "LintResult", {{&LintResult::problems, "problems"},
                     {&LintResult::uncheckedNames, "uncheckedNames", "The game may or may not have these."}});
}

}  // namespace

sim::Lint lint(const scenario::Scenario& scenario) {
  scenario::Scenario empty;
  empty.setup.tables = scenario.setup.tables;
  empty.files = scenario.files;
  empty.definitions = scenario.definitions;
  ModReading reading = readMods(Sources(scenario::prepare(empty).valueOrThrow().mods));
  std::vector<sim::Warning>& warnings = reading.lint.warnings;

  const scenario::Simulation loaded(std::move(empty), {.scripts = makeHost});
  const std::span<const sim::Warning> given = loaded.world().warnings();
  std::vector<sim::Warning> ofLoading(given.begin(), given.end());
  std::erase_if(ofLoading, [](const sim::Warning& warning) { return !isFaultOfMod(warning); });
  dropRepeats(ofLoading, warnings);
  warnings.insert(warnings.end(), ofLoading.begin(), ofLoading.end());
  warnings.insert(warnings.end(), reading.conflicts.begin(), reading.conflicts.end());
  std::erase_if(warnings,
                [&](const sim::Warning& warning) { return analysis::judge(warning, scenario).allowed; });
  stableSort(warnings, [](const sim::Warning& a, const sim::Warning& b) {
    return std::tie(a.file, a.line) < std::tie(b.file, b.line);
  });
  return std::move(reading.lint);
}

Value lintView(const sim::Lint& lint) {
  LintResult result{{}, lint.uncheckedNames};
  for (const sim::Warning& warning : lint.warnings) result.problems.push_back({warning});
  return sim::toView(result);
}

}  // namespace aggroscope::lua
