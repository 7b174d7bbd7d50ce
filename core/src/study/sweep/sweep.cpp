#include "aggroscope/study/sweep.hpp"

#include <algorithm>
#include <new>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "aggroscope/sim/describe.hpp"
#include "aggroscope/sim/detail/decoder.hpp"
#include "aggroscope/sim/view.hpp"

namespace aggroscope::study {

static sim::Type describe(sim::Tag<Axis> /*tag*/) {
  return sim::record<Axis>("Axis", {{&Axis::path, "path"}, {&Axis::values, "values"}});
}

namespace {

struct Definition {
  Value scenario;
  std::vector<Axis> axes;
  std::int32_t seeds = kDefaultSeeds;
  std::int64_t firstSeed = 1;
  std::vector<BriefWarning> warnings{};  ///< From reading the file. Its clean form would not give them again.
  std::vector<std::string> goals{};
};

sim::Type describe(sim::Tag<Definition> /*tag*/) {
  using D = Definition;
  return sim::record<D>("SweepDefinition", {{&D::scenario, "scenario"},
                                            {&D::axes, "vary"},
                                            {&D::seeds, "seeds"},
                                            {&D::firstSeed, "firstSeed"},
                                            {&D::warnings, "warnings"},
                                            {&D::goals, "goals"}});
}

template <class Described>
Described decode(const Value& value) {
  Described described;
  sim::Decoder decoder;
  decoder.read(value, described);
  decoder.throwIfFailed();
  return described;
}

std::int64_t countCombinations(const std::vector<Axis>& axes, std::int32_t seeds) {
  double combinations = 1;
  for (const Axis& axis : axes) {
    const auto hasSamePath = [&](const Axis& other) { return equalsIgnoringCase(other.path, axis.path); };
    if (std::count_if(axes.begin(), axes.end(), hasSamePath) > 1)
      throw Error(concat(quote(axis.path), " is varied twice. Give all its values in one list."));
    if (axis.values.empty()) throw Error(concat(quote(axis.path), " has no values to try."));
    combinations *= static_cast<double>(axis.values.size());
  }
  if (seeds < 1) throw Error("A sweep needs at least one seed.");
  if (combinations > kMaxCombinations || combinations * seeds > kMaxRuns) {
    throw Error(concat("This sweep is ", combinations * seeds, " runs in ", combinations,
                       " combinations, past the limit of ", kMaxRuns, " runs and ", kMaxCombinations,
                       " combinations. Use fewer seeds or values."));
  }
  return static_cast<std::int64_t>(combinations);
}

/// An `expect` is written for one seed, and a check that ran is summed up by itself, so neither counts here.
std::string failureOf(const analysis::Verdict& verdict, const analysis::Measurements& measured) {
  using Kind = analysis::RunFailure::Kind;
  for (const analysis::RunFailure& failure : verdict.failures) {
    const bool isCheckThatRan = failure.kind == Kind::Check && !measured.checks[failure.index].broken;
    if (failure.kind != Kind::Expect && !isCheckThatRan) return failure.text;
  }
  return {};
}

std::vector<BriefWarning> warningsFromReading(const scenario::Scenario& scenario) {
  std::vector<BriefWarning> warnings;
  warnings.reserve(scenario.warnings.size());
  for (const scenario::Problem& warning : scenario.warnings)
    warnings.push_back({warning.code, describe(warning)});
  return warnings;
}

/// What reports need of a scenario. The rest may not be readable without its mods' patches.
Value outlineOf(const Value& document) {
  Value::Object outline;
  for (const char* key : {"title", "measures", "checks"}) {
    if (const Value* part = document.find(key)) outline.push_back({key, *part});
  }
  return outline;
}

}  // namespace

// Through the clean form, so that the sweep is the same here as wherever its definition is sent.
Sweep::Sweep(const scenario::Scenario& scenario, std::vector<Axis> axes, std::int32_t seeds,
             std::int64_t firstSeed)
    : Sweep(toValue(scenario), warningsFromReading(scenario), std::move(axes), seeds, firstSeed) {
  useDefinitions(scenario.definitions);
}

Sweep::Sweep(Value document, std::vector<BriefWarning> warnings, std::vector<Axis> axes, std::int32_t seeds,
             std::int64_t firstSeed)
    : document_(std::move(document)),
      scenario_(scenario::readScenario(lacksSource() ? outlineOf(document_) : document_).valueOrThrow()),
      axes_(std::move(axes)),
      seeds_(seeds),
      firstSeed_(firstSeed),
      combinations_(countCombinations(axes_, seeds)),
      measureNames_(scenario::measureNames(scenario_.measures)) {
  scenario_.warnings.clear();
  for (BriefWarning& warning : warnings)
    scenario_.warnings.push_back({.message = std::move(warning.text), .code = std::move(warning.code)});
  analysis::checkFindingCodes(scenario_.checks);
  if (!lacksSource()) {
    document_ = toValue(scenario_);
    for (const Axis& axis : axes_) {
      for (const Value& value : axis.values) {
        scenario::Scenario trial = scenario_;
        setValue(trial, axis.path, value);
      }
    }
  }
  documentInLines_ = document_;
  std::uint64_t hash = 0;
  for (const char byte : AGGROSCOPE_VERSION + scenario::toJson(definition()))
    hash = mix(hash, static_cast<unsigned char>(byte));
  id_ = formatHex(hash);
}

Sweep Sweep::fromDefinition(const Value& definition, const scenario::Files& modFiles) {
  auto read = decode<Definition>(definition);
  Value document = read.scenario;
  scenario::putBack(document, modFiles);
  Sweep sweep(std::move(document), std::move(read.warnings), std::move(read.axes), read.seeds,
              read.firstSeed);
  sweep.documentInLines_ = std::move(read.scenario);
  sweep.setGoals(read.goals);
  return sweep;
}

Sweep Sweep::fromFirstLine(const RowLine& line, const scenario::Files& modFiles) {
  Sweep sweep = fromDefinition(line.definition, modFiles);
  sweep.id_ = line.study;
  return sweep;
}

Value Sweep::definitionWith(Value document) const {
  Definition definition{std::move(document), axes_, seeds_, firstSeed_, warningsFromReading(scenario_)};
  for (const Goal& goal : goals_) definition.goals.push_back(goal.text);
  return sim::encode(definition);
}

void Sweep::leaveOutOfLines(std::span<const std::string> paths) {
  documentInLines_ = lacksSource() ? document_ : scenario::toValueWithout(scenario_, paths);
}

bool Sweep::lacksSource() const { return !scenario::leftOutOf(document_).empty(); }

void Sweep::setGoals(std::span<const std::string> texts) {
  if (texts.size() > scenario::kMaxMeasures)
    throw Error(concat("The goals pass the limit of ", scenario::kMaxMeasures, '.'));
  std::vector<Goal> goals;
  goals.reserve(texts.size());
  for (const std::string& text : texts) goals.push_back(parseGoal(text, measureNames_));
  goals_ = std::move(goals);
}

RunKey Sweep::keyOf(std::int64_t run) const {
  Value::Object set(axes_.size());
  auto rest = static_cast<std::size_t>(run / seeds_);
  for (std::size_t i = axes_.size(); i-- > 0; rest /= axes_[i].values.size())
    set[i] = {axes_[i].path, axes_[i].values[rest % axes_[i].values.size()]};
  return {seedOf(run), std::move(set)};
}

scenario::Scenario Sweep::scenarioOf(std::int64_t run) {
  if (lacksSource()) throw Error("This sweep was written without its mods' source, so it cannot be played.");
  const RunKey key = keyOf(run);
  if (run / seeds_ != lastCombination_) {
    scenario::Scenario combined = scenario_;
    for (const auto& [path, value] : *key.set.as<Value::Object>()) setValue(combined, path, value);
    combined_.emplace(std::move(combined));
    lastCombination_ = run / seeds_;
  }
  scenario::Scenario seeded = combined_->withSeed(key.seed);
  seeded.definitions = scenario_.definitions;
  return seeded;
}

Row Sweep::play(std::int64_t run, const scenario::ScriptFactory& scripts,
                const std::function<void()>& onStep) try {
  analysis::MeteredRun metered(scenarioOf(run), {.scripts = scripts});
  while (!metered.isOver()) {
    if (onStep) onStep();
    metered.step();
  }
  analysis::Measurements measured = metered.measure();
  const scenario::Simulation& played = metered.simulation();
  const analysis::Verdict verdict = analysis::judge(played, measured);
  Row row{.run = run, .hash = played.world().GetStateHash(), .error = failureOf(verdict, measured)};
  row.warnings = warningsIn(verdict);
  row.measures = std::move(measured.values);
  row.checks = std::move(measured.checks);
  for (const analysis::Finding& finding : metered.findings().of(played))
    row.findings.emplace_back(finding.code);
  return row;
} catch (const Error& error) {
  return {.run = run, .error = error.what()};
} catch (const std::bad_alloc&) {
  return {.run = run, .error = "Out of memory."};
}

RowLine Sweep::lineOf(const Row& row) const {
  RunKey key = keyOf(row.run);
  return {id_,
          row.run,
          runs(),
          key.seed,
          std::move(key.set),
          row.hash,
          analysis::measuresByName(measureNames_, row.measures),
          row.findings,
          row.warnings,
          row.checks,
          row.error,
          row.run == 0 ? definitionWith(documentInLines_) : Value()};
}

std::string Sweep::toLine(const Row& row) const { return scenario::toJson(sim::encode(lineOf(row))); }

RowLine parseRowLine(std::string_view text) try {
  return decode<RowLine>(scenario::parseJson(text).valueOrThrow());
} catch (const Error&) {
  throw Error("Expected a whole line of what sweep --json prints.");
}

Row Sweep::toRow(RowLine line) const {
  if (line.study != id_)
    throw Error(
        "This run is of another study: its scenario, its options or the release of Aggroscope differ.");
  if (line.run < 0 || line.run >= runs() ||
      line.checks.size() != (line.hash.empty() ? 0 : scenario_.checks.size()))
    throw Error("This line has been changed since the sweep wrote it.");
  Row row{line.run,
          std::move(line.hash),
          {},
          std::move(line.findings),
          std::move(line.checks),
          std::move(line.error),
          std::move(line.warnings)};
  row.measures.reserve(measureNames_.size());
  for (const std::string& name : measureNames_) {
    const Value* value = line.measures.find(name);
    if (value != nullptr && !value->isNull() && !value->number())
      throw Error(concat("The measure ", quote(name),
                         " is no number: this line has been changed since the sweep wrote it."));
    row.measures.push_back(value != nullptr ? value->number() : std::nullopt);
  }
  return row;
}

sim::Type describe(sim::Tag<RunKey> /*tag*/) {
  return sim::record<RunKey>("RunKey",
                             {{&RunKey::seed, "seed", "The run's seed."},
                              sim::holding(&RunKey::set, "set", "JsonObject", "From varied path to value.")});
}

sim::Type describe(sim::Tag<RowLine> /*tag*/) {
  using L = RowLine;
  return sim::record<L>(
      "SweepRow",
      {{&L::study, "study", "The same in all rows of one sweep.", {.required = true}},
       {&L::run, "run", "Its number, from 0.", {.required = true}},
       {&L::runs, "runs", "How many the whole sweep has."},
       {&L::seed, "seed", "Its seed."},
       sim::holding(&L::set, "set", "JsonObject", "From varied path to value."),
       {&L::hash, "hash", "Empty if the run did not reach its end."},
       sim::holding(&L::measures, "measures", "Record<string, number | null>"),
       {&L::findings, "findings", "Their codes."},
       {&L::warnings, "warnings", "The first 20 that the scenario does not allow."},
       {&L::checks, "checks", "How each check came out."},
       {&L::error, "error", "Why it failed or did not end, apart from its checks."},
       {&L::definition, "definition", "The whole sweep. It is null in all rows but that of run 0."}});
}

}  // namespace aggroscope::study
