#include "aggroscope/scenario/scenario.hpp"

#include <algorithm>
#include <set>

#include "../decoding.hpp"
#include "../mods/parts.hpp"
#include "../variation/random_values.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/guide.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "aggroscope/scenario/variation.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/event_filter.hpp"
#include "aggroscope/sim/format.hpp"
#include "aggroscope/sim/plain.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {

sim::Type describe(sim::Tag<Test> /*tag*/) {
  return sim::record<Test>(
      "Test", {{&Test::file, "file", "The spec's path in `files`.", {.required = true}},
               {&Test::name, "name", "With the names of its describes in front.", {.required = true}}});
}

namespace {

/// Each of `set`'s values costs a copy of the scenario.
constexpr std::size_t kMaxSetValues = 100;

/// A scenario with a member for each key of its file.
struct Document : Scenario {
  std::string schema;
  std::int32_t format = 1;
  Value part;  ///< A placeholder for each key that `parts.hpp` reads separately.
};

sim::Type describe(sim::Tag<Document> /*tag*/) {
  using D = Document;
  sim::Type type = sim::record<D>(
      "Scenario",
      {{&D::schema, "$schema", "For editors; it is not read."},
       {&D::format, "format", "The version of this format.", {.min = 1, .max = sim::kNewestFormat}},
       {&D::title, "title", "One line of plain text."},
       {&D::description, "description", "What to watch, in plain text."},
       {&D::guide, "guide", "Captions, each shown from a step or an event on.", {.format = 3}},
       {&D::controls,
        "controls",
        "Values that a reader may change with a slider or a choice.",
        {.format = 3}},
       {&D::steps,
        "steps",
        "How far a run goes; never less than the last call.",
        {.min = 0, .max = limits::kSteps}},
       {&D::strict, "strict", "Whether a warning that is not allowed fails the run."},
       {&D::allowWarnings,
        "allowWarnings",
        "Warnings that fail nothing: CODE, or CODE:TEXT for those whose text holds TEXT.",
        {.names = "Name"}},
       {&D::setup, "setup"},
       {&D::part, "files", "A mod: from path to text, or to a list of lines."},
       {&D::client,
        "client",
        "False leaves out the code under lua/B1/, for a test that plays its part.",
        {.format = 3}},
       {&D::test,
        "test",
        "The test of a Lua spec that drives the run, which lasts at least as long.",
        {.format = 3}},
       {&D::part, "saves", "From slot to save, ready for Load."},
       {&D::part, "calls", "They run in order of step, then of the file."},
       {&D::measures, "measures", "From name to a number to work out about the run.", {.format = 2}},
       {&D::checks, "checks", "What must hold in every run, or in some run of a sweep.", {.format = 2}},
       {&D::part, "set", "From path to value: changes to make, as with --set.", {.format = 2}}});

  // In the file, the setup's keys stand among the scenario's own.
  const auto setup = type.fields.begin() + (type.findField("setup") - type.fields.data());
  std::vector<sim::Field> inner = setup->type->fields;
  for (sim::Field& field : inner) field.offset += setup->offset;
  type.fields.insert(type.fields.erase(setup), inner.begin(), inner.end());
  return type;
}

Value takePart(Value& document, std::string_view key) {
  Value* part = document.find(key);
  return part == nullptr ? Value() : std::exchange(*part, Value());
}

/// The list item that a path lies in: `entities[2]` for `entities[2].messages[0].to`.
std::string_view itemOf(std::string_view path) { return path.substr(0, path.find(']')); }

/// Applies the patches to the setup's tables, and then validates the whole setup. An item that already has a
/// problem from reading gets no further problems for the fields that it lacks as a result.
std::vector<Mod> patchAndValidate(const Files& files, sim::WorldSetup& setup, Problems& problems) {
  std::set<std::string, std::less<>> unread;
  for (const Problem& problem : problems) {
    if (problem.isError()) unread.emplace(itemOf(problem.path));
  }
  std::vector<Mod> mods = splitMods(files, problems);
  const bool isPatched = applyPatches(mods, setup.tables, problems);

  sim::Decoder decoder;
  sim::validate(setup, decoder);
  for (Problem& problem : problemsOf(decoder)) {
    if (isPatched && problem.path.starts_with("tables."))
      problem.message += " (This is the table as patched.)";
    if (!unread.contains(itemOf(problem.path))) problems.push_back(std::move(problem));
  }
  return mods;
}

/// Tells the mods what the scenario's `client` and `test` mean for them.
void configureMods(const Scenario& scenario, std::vector<Mod>& mods, Problems& problems) {
  bool hasSpec = false;
  for (Mod& mod : mods) {
    if (!scenario.client) {
      mod.clientBindings.clear();
      std::erase_if(mod.files, [](const File& file) { return file.path.starts_with(kClientCodeFolder); });
    }
    for (const File& file : mod.files) {
      if (!scenario.test || mod.root + file.path != scenario.test->file || !isSpec(file.path)) continue;
      mod.test = scenario.test;
      hasSpec = true;
    }
  }
  if (scenario.test && !hasSpec)
    problems.push_back({concat("The files have no spec ", quote(scenario.test->file), "."), "test.file"});
  if (scenario.test && scenario.test->name.empty())
    problems.push_back({"Expected a test's name.", "test.name"});
}

void applySetValues(const Value& written, Scenario& scenario, Problems& problems) {
  const auto* values = written.as<Value::Object>();
  if (values == nullptr && !written.isNull())
    problems.push_back(
        {concat("Expected an object from path to value, but found ", summarize(written), "."), "set"});
  if (values == nullptr || hasErrors(problems)) return;
  if (values->size() > kMaxSetValues)
    return problems.push_back({concat("These pass the limit of ", kMaxSetValues, " values."), "set"});
  try {
    for (const auto& [path, value] : *values) setValue(scenario, path, value);
  } catch (const Error& error) {
    problems.push_back({error.what(), "set"});
  }
}

Reading<Scenario> read(Value document, std::span<const NamedMod> mods, std::string_view bytes,
                       std::string_view file) {
  if (std::optional<Problem> refusal = refuseBeforeDecoding(document)) {
    Problems problems = {std::move(*refusal)};
    locate(problems, bytes, file);
    return {std::nullopt, std::move(problems)};
  }

  Problems problems;
  Document scenario;
  scenario.randomValues = drawRandomValues(document, problems);
  if (hasErrors(problems)) {
    locate(problems, bytes, file);
    return {std::nullopt, std::move(problems)};
  }
  const Value setValues = takePart(document, "set");
  std::vector<Measure> measures = readMeasures(takePart(document, "measures"), problems);
  std::vector<Check> checks = readChecks(takePart(document, "checks"), measures, problems);
  scenario.files = readFiles(takePart(document, "files"), problems);
  scenario.saves = readSaves(takePart(document, "saves"), problems);
  scenario.calls = readCalls(takePart(document, "calls"), problems);
  sim::Decoder decoder;
  decoder.read(std::exchange(document, Value()), scenario);
  append(problems, problemsOf(decoder));
  scenario.measures = std::move(measures);
  scenario.checks = std::move(checks);
  for (const NamedMod& mod : mods) {
    // With several mods, each goes under its name, so that every message says which it means.
    (mods.size() > 1 ? addFurtherMod : addMod)(scenario.files, mod.name, mod.files);
    if (mod.definitions) scenario.definitions = mod.definitions;
  }

  if (hasErrors(problems)) checkEntityNames(scenario, problems);

  const std::size_t own = problems.size();
  sim::Tables unpatched = scenario.setup.tables;
  std::vector<Mod> allMods = patchAndValidate(scenario.files, scenario.setup, problems);
  configureMods(scenario, allMods, problems);
  scenario.setup.tables = std::move(unpatched);
  applySetValues(setValues, scenario, problems);
  if (!hasErrors(problems)) checkGuide(scenario, problems);

  locate(problems, bytes, file);
  scenario.warnings.assign(problems.begin(), problems.begin() + static_cast<std::ptrdiff_t>(own));
  stableSort(problems, [&](const Problem& a, const Problem& b) {
    return a.file == file && (b.file != file || std::pair(a.line, a.column) < std::pair(b.line, b.column));
  });
  return Reading<Scenario>::of(std::move(static_cast<Scenario&>(scenario)), std::move(problems));
}

/// `document` is the scenario as it is written, but for its format.
int oldestFormatFor(const Scenario& scenario, const Value& document) {
  int format = std::max(sim::formatOf(scenarioType(), document), scenario.randomValues.empty() ? 1 : 2);
  for (const Call& call : scenario.calls) format = std::max(format, formatOf(call));
  for (const Measure& measure : scenario.measures) {
    const Span span = measure.longest.value_or(measure.total.value_or(Span{measure.count, measure.first}));
    format = std::max({format, sim::EventFilter(span.from).format(), sim::EventFilter(span.to).format()});
  }
  if (const Value* saves = document.find("saves")) {
    for (const Value::Member& slot : *saves->as<Value::Object>())
      format = std::max(format, static_cast<int>(*slot.value.find(kSaveFormatKey)->number()));
  }
  return format;
}

}  // namespace

const sim::Type& scenarioType() { return sim::typeOf<Document>(); }

std::int32_t lastStep(const Scenario& scenario) {
  const auto end = std::partition_point(scenario.calls.begin(), scenario.calls.end(),
                                        [](const Call& call) { return !call.isTrigger(); });
  return std::max(scenario.steps, end == scenario.calls.begin() ? 0 : std::prev(end)->step);
}

Reading<Scenario> parseScenario(std::string_view bytes, std::string_view file, std::span<const NamedMod> mods,
                                const Value& underlay) {
  Reading<Value> document = parseJson(bytes, file);
  if (!document.value) return {std::nullopt, std::move(document.problems)};
  layUnder(*document.value, underlay);
  Reading<Scenario> reading = read(std::move(*document.value), mods, bytes, file);
  takeWarningsOf(underlay, reading.problems);
  if (reading.value) takeWarningsOf(underlay, reading.value->warnings);
  return reading;
}

Reading<Scenario> readScenario(Value document, std::string_view file, std::span<const NamedMod> mods) {
  return read(std::move(document), mods, {}, file);
}

Value toValue(const Scenario& scenario) {
  Document head;
  head.title = scenario.title;
  head.description = scenario.description;
  head.guide = scenario.guide;
  head.controls = scenario.controls;
  head.steps = scenario.steps;
  head.strict = scenario.strict;
  head.allowWarnings = scenario.allowWarnings;
  head.setup = scenario.setup;
  head.client = scenario.client;
  head.test = scenario.test;

  Value document = sim::toPlain(sim::encode(head, sim::Defaults::Omit));
  Value::Object& members = *document.as<Value::Object>();
  if (!scenario.files.empty()) members.push_back({"files", filesToValue(scenario.files)});
  if (!scenario.saves.empty()) members.push_back({"saves", savesToValue(scenario.saves)});
  if (!scenario.calls.empty()) members.push_back({"calls", callsToValue(scenario.calls)});
  if (!scenario.measures.empty()) members.push_back({"measures", measuresToValue(scenario.measures)});
  if (!scenario.checks.empty())
    members.push_back({"checks", sim::encode(scenario.checks, sim::Defaults::Omit)});
  restoreRandomValues(scenario, document);
  members.insert(members.begin(), {"format", oldestFormatFor(scenario, document)});
  return document;
}

Reading<Prepared> prepare(const Scenario& scenario) {
  Problems problems = scenario.warnings;
  Prepared prepared{scenario.setup, {}};
  prepared.mods = patchAndValidate(scenario.files, prepared.setup, problems);
  configureMods(scenario, prepared.mods, problems);
  for (Mod& mod : prepared.mods) mod.definitions = scenario.definitions;
  return Reading<Prepared>::of(std::move(prepared), std::move(problems));
}

}  // namespace aggroscope::scenario
