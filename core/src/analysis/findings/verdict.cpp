#include "aggroscope/analysis/verdict.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "settings.hpp"

namespace aggroscope::analysis {
namespace {

bool holdsIgnoringCase(std::string_view text, std::string_view part) {
  const auto same = [](char a, char b) { return lowerCase(a) == lowerCase(b); };
  return part.empty() || std::search(text.begin(), text.end(), part.begin(), part.end(), same) != text.end();
}

bool isAllowed(const sim::Warning& warning, const scenario::Scenario& scenario) {
  return std::any_of(
      scenario.allowWarnings.begin(), scenario.allowWarnings.end(), [&](std::string_view allowed) {
        const std::size_t colon = allowed.find(':');
        const std::string_view text = colon == std::string_view::npos ? "" : allowed.substr(colon + 1);
        return equalsIgnoringCase(trim(allowed.substr(0, colon)), warning.code) &&
               (equalsIgnoringCase(warning.subject, trim(text)) ||
                holdsIgnoringCase(warning.text, trim(text)));
      });
}

/// The beginnings of the names that a call's `Name*` arguments ask for.
std::vector<std::string_view> wildcardsOf(const scenario::Call& call) {
  std::vector<std::string_view> prefixes;
  const sim::Call* known = sim::findCall(call.name);
  for (std::size_t i = 0; known != nullptr && i < std::min(call.args.size(), known->parameters.size()); ++i) {
    const sim::Type& type = *known->parameters[i].type;
    const auto* text = call.args[i].as<std::string>();
    const bool takesEntity =
        (type.kind == sim::Kind::Optional ? type.element->kind : type.kind) == sim::Kind::Entity;
    if (text != nullptr && takesEntity && trim(*text).ends_with('*'))
      prefixes.push_back(trim(*text).substr(0, trim(*text).size() - 1));
  }
  return prefixes;
}

/// Empty if somebody has had a name that begins so.
std::string whyNobodyMatches(std::string_view prefix, const sim::Entities& entities) {
  std::set<std::string> stems;
  for (sim::EntityIndex index = 0; index < entities.size(); ++index) {
    const std::string_view name = entities.roster().nameOf(sim::idAt(index));
    if (startsWithIgnoringCase(name, prefix)) return {};
    stems.insert(concat(name.substr(0, name.find_last_not_of("0123456789") + 1), '*'));
  }
  const std::string wildcard = concat(prefix, '*');
  return concat("nobody in this run has a name like ", quote(wildcard), '.',
                didYouMean(wildcard, std::vector<std::string_view>(stems.begin(), stems.end())));
}

/// A crowd may be empty for a while, so only the whole run shows that its name is wrong.
std::vector<sim::Warning> wildcardWarnings(const scenario::Simulation& run) {
  std::vector<sim::Warning> warnings;
  if (run.furthest().step < lastStep(run.scenario())) return warnings;
  std::set<std::uint64_t> settled;
  for (const bool wasMade : {true, false}) {
    for (std::size_t i = 0; i < run.results().size(); ++i) {
      if ((run.results()[i].actual != Value(Value::List())) != wasMade) continue;
      const scenario::Call& call = run.scenario().calls[i];
      for (const std::string_view prefix : wildcardsOf(call)) {
        if (!settled.insert(hashIgnoringCase(prefix)).second || wasMade) continue;
        const std::string why = whyNobodyMatches(prefix, run.furthest().entities);
        if (why.empty()) continue;
        warnings.push_back({.code = std::string(kMatchesNobody),
                            .text = concat("A call of ", call.name, " did nothing: ", why),
                            .step = call.step});
      }
    }
  }
  return warnings;
}

void judgeCalls(const scenario::Simulation& run, Verdict& verdict) {
  using Outcome = scenario::CallResult::Outcome;
  for (std::size_t i = 0; i < run.results().size(); ++i) {
    const scenario::Call& call = run.scenario().calls[i];
    const scenario::CallResult& result = run.results()[i];
    const auto fail = [&](RunFailure::Kind kind, std::string text) {
      verdict.failures.push_back({kind, i, concat(call.index), call.step, std::move(text)});
    };
    if (result.outcome == Outcome::Error) {
      fail(RunFailure::Kind::Refusal, concat("A call of ", call.name, " was refused: ", result.error));
    } else if (result.outcome == Outcome::Failed && result.neverRan) {
      fail(RunFailure::Kind::Expect,
           concat("The trigger of ", call.name, " never ran, so its expect fails: no event matched ",
                  scenario::toBriefJson(call.when), " in time."));
    } else if (result.outcome == Outcome::Failed) {
      const std::string part = scenario::firstMismatch(call.expect.value_or(Value()), result.actual);
      fail(RunFailure::Kind::Expect,
           concat("The expect of ", call.name, " fails: ",
                  !part.empty() ? part
                                : concat("it gives ", scenario::toBriefJson(result.actual), ", not ",
                                         scenario::toBriefJson(call.expect.value_or(Value()))),
                  '.'));
    } else if (result.outcome == Outcome::Passed) {
      std::string why = whyVacuous(call, result, run.world());
      if (why.empty()) {
        ++verdict.expectsHeld;
      } else {
        fail(RunFailure::Kind::Expect, std::move(why));
      }
    }
  }
}

void judgeChecks(const Measurements& measured, Verdict& verdict) {
  bool errorIsTold = measured.error.empty();
  for (std::size_t i = 0; i < measured.checks.size(); ++i) {
    const CheckResult& check = measured.checks[i];
    errorIsTold = errorIsTold || check.text == measured.error;
    if (check.failsRun()) {
      verdict.failures.push_back({RunFailure::Kind::Check, i, check.name, check.step,
                                  concat("The check ", quote(check.name), " fails. ", check.text)});
    } else if (!check.held) {
      verdict.notes.push_back(
          concat("The sometimes ", quote(check.name), " did not hold in this run. Only a sweep judges it."));
    }
  }
  if (!errorIsTold) verdict.failures.push_back({RunFailure::Kind::Measure, 0, "", {}, measured.error});
}

/// Only a strict run answers for the lines that it did not run (G28).
sim::Lint lintOf(const scenario::Simulation& run) {
  const sim::ScriptHost* scripts = run.world().scripts();
  return scripts != nullptr && run.scenario().strict ? scripts->lint() : sim::Lint();
}

bool failsAnyRun(const sim::Warning& warning) {
  return isLuaFailure(warning) || warning.code == sim::kNoSuchName || warning.code == sim::kListenerLeak;
}

void judgeWarnings(const scenario::Simulation& run, Verdict& verdict) {
  for (const sim::Warning& warning : run.furthest().warnings->warnings)
    verdict.warnings.push_back(judge(warning, run.scenario()));
  for (sim::Warning& warning : lintOf(run).warnings)
    verdict.warnings.push_back(judge(std::move(warning), run.scenario()));
  for (sim::Warning& warning : wildcardWarnings(run))
    verdict.warnings.push_back(judge(std::move(warning), run.scenario()));
  // A failure in Lua comes first, since it is often the cause of the rest.
  for (const bool isLua : {true, false}) {
    for (std::size_t i = 0; i < verdict.warnings.size(); ++i) {
      const sim::Warning& warning = verdict.warnings[i];
      if (!verdict.warnings[i].fails || failsAnyRun(warning) != isLua) continue;
      verdict.failures.push_back(
          {RunFailure::Kind::Warning, i, warning.code, warning.step,
           concat(isLua ? "" : concat("A strict run fails on the warning ", warning.code, ": "),
                  headlineOf(warning))});
    }
  }
}

}  // namespace

Verdict judge(const scenario::Simulation& run, const Measurements& measured) {
  Verdict verdict;
  judgeCalls(run, verdict);
  std::stable_partition(verdict.failures.begin(), verdict.failures.end(),
                        [](const RunFailure& failure) { return failure.kind == RunFailure::Kind::Refusal; });
  judgeChecks(measured, verdict);
  judgeWarnings(run, verdict);
  return verdict;
}

std::string whyVacuous(const scenario::Call& call, const scenario::CallResult& result,
                       const sim::World& world) {
  if (result.outcome != scenario::CallResult::Outcome::Passed || call.args.empty()) return {};
  const std::string why =
      foundNoEvent(call.name, result.actual) ? whyNoEventMatchesBy(call.step, call.args.front(), world) : "";
  return why.empty() ? "" : concat("The expect of ", call.name, " could not have failed: ", why);
}

scenario::CallResult::Outcome outcomeOf(const scenario::Call& call, const scenario::CallResult& result,
                                        const sim::World& world) {
  return whyVacuous(call, result, world).empty() ? result.outcome : scenario::CallResult::Outcome::Failed;
}

JudgedWarning judge(sim::Warning warning, const scenario::Scenario& scenario) {
  const bool allowed = isAllowed(warning, scenario);
  const bool fails = !allowed && (scenario.strict || failsAnyRun(warning));
  return {std::move(warning), allowed, fails};
}

std::string describeUnchecked(std::span<const std::string> names) {
  std::string list;
  for (const std::string& name : names) list += concat(list.empty() ? "" : ", ", name);
  return concat("unchecked names, which the game may lack: ", list);
}

std::vector<std::string> reliesOn(const scenario::Simulation& run) {
  std::vector<std::string> list;
  if (const sim::ScriptHost* scripts = run.world().scripts()) list = scripts->standInsUsed();
  if (const sim::Lint lint = lintOf(run); !lint.uncheckedNames.empty())
    list.push_back(describeUnchecked(lint.uncheckedNames));
  for (const JudgedWarning& given : judge(run).warnings) {
    if (given.allowed) list.push_back(concat("the allowed warning ", given.code, ": ", given.text));
  }
  for (const ChangedSetting& setting : changedSettings(run)) {
    if (!setting.field->rules.ours) continue;
    list.push_back(concat("the setting ", setting.field->name, " = ", scenario::toJson(setting.value),
                          ", which the game does not have"));
  }
  return list;
}

sim::Type describe(sim::Tag<RunFailure::Kind> /*tag*/) {
  using K = RunFailure::Kind;
  return sim::enumeration<K>("RunFailureKind", {{K::Refusal, "refusal"},
                                                {K::Expect, "expect"},
                                                {K::Check, "check"},
                                                {K::Measure, "measure"},
                                                {K::Warning, "warning"}});
}

sim::Type describe(sim::Tag<RunFailure> /*tag*/) {
  using F = RunFailure;
  return sim::record<F>(
      "RunFailure",
      {{&F::kind, "kind"},
       {&F::name, "name",
        "The call's index, the check's name or the warning's code: what shrink takes as `keep`."},
       {&F::step, "step", "Null if only the end of the run shows it."},
       {&F::text, "text"}});
}

sim::Type describe(sim::Tag<JudgedWarning> /*tag*/) {
  using W = JudgedWarning;
  return sim::record<W>("JudgedWarning",
                        {{&W::code, "code"},
                         {&W::text, "text"},
                         {&W::subject, "subject", "`CODE:SUBJECT` in `allowWarnings` covers it."},
                         {&W::step, "step"},
                         {&W::allowed, "allowed", "One of `allowWarnings` covers it."},
                         {&W::fails, "fails", "It fails the run."}});
}

sim::Type describe(sim::Tag<Verdict> /*tag*/) {
  using V = Verdict;
  return sim::record<V>("Verdict", {{&V::failures, "failures", "The run passes if there are none."},
                                    {&V::warnings, "warnings"},
                                    {&V::notes, "notes", "What this run has left undecided."},
                                    {&V::expectsHeld, "expectsHeld"}});
}

}  // namespace aggroscope::analysis
