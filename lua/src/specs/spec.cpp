#include "aggroscope/lua/spec.hpp"

#include <algorithm>

#include "aggroscope/analysis/meter.hpp"
#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "aggroscope/sim/view.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "context.hpp"
#include "observed_host.hpp"
#include "specs/runner.hpp"

namespace aggroscope::lua {
namespace {

/// Puts each member of `changes` in place of the document's own. Lua's `{}` is read as a list, and stands for
/// a key that is left out.
void change(Value& document, const Value& changes) {
  if (changes.as<Value::Object>() == nullptr || document.as<Value::Object>() == nullptr) return;
  Value::Object& members = *document.as<Value::Object>();
  for (const Value::Member& member : *changes.as<Value::Object>()) {
    std::erase_if(members, [&](const Value::Member& old) { return equalsIgnoringCase(old.key, member.key); });
    if (member.value != Value(Value::List())) members.push_back(member);
  }
}

/// Adds the files that a started scenario has of its own.
void addOwnFiles(scenario::Files& files, Value own, std::string_view scenarioName) {
  const Value alone = Value::Object{{"files", std::move(own)}};
  for (scenario::File& file : scenario::readScenario(alone, scenarioName).valueOrThrow().files) {
    const auto same = std::find_if(files.begin(), files.end(), [&](const scenario::File& other) {
      return equalsIgnoringCase(other.path, file.path);
    });
    if (same == files.end()) {
      files.push_back(std::move(file));
    } else if (same->text != file.text) {
      throw Error(concat(scenarioName, ": Both this scenario and the mod have ", file.path,
                         ". Put the scenario's under mods/NAME/."));
    }
  }
}

/// The files that the tests of this spec run with. Those of a further mod leave out the open scenario's own.
scenario::Files filesFor(const scenario::Scenario& holder, std::string_view spec) {
  scenario::Files files = holder.files;
  if (spec.starts_with("mods/"))
    std::erase_if(files, [](const scenario::File& file) { return !file.path.starts_with("mods/"); });
  return files;
}

}  // namespace

Spec::Spec(scenario::Files files, std::string file, SpecOptions options)
    : files_(std::move(files)), file_(std::move(file)), options_(std::move(options)) {
  const auto isThisSpec = [&](const scenario::File& one) { return one.path == file_; };
  if (!scenario::isSpec(file_) || std::none_of(files_.begin(), files_.end(), isThisSpec))
    throw Error(concat("There is no spec ", quote(file_), "."));

  scenario::Problems ignored;  // Each test's own run reports them.
  std::vector<scenario::Mod> mods = scenario::splitMods(files_, ignored);
  mods.front().test = {file_, {}};
  world_ = std::make_unique<sim::World>(
      sim::WorldSetup(),
      sim::WorldOptions{.scripts = [&](sim::World& world) { return makeHost(world, std::move(mods)); }});
  Context& context = contextOf(*world_->scripts());
  const std::size_t earlierWarnings = world_->warnings().size();
  tests_ = world_->asOneCall([&] { return defineTests(context, file_); });
  if (context.registered.test == sim::TestState::Failed) {
    const auto isCause = [](const sim::Warning& one) { return one.code.starts_with("lua-"); };
    const std::span<const sim::Warning> warnings = world_->warnings().subspan(earlierWarnings);
    const auto cause = std::find_if(warnings.begin(), warnings.end(), isCause);
    throw Error(cause != warnings.end() ? cause->text : file_ + ": It did not load to its end.");
  }
  if (tests_.empty())
    throw Error(file_ + R"(: Found no test. Expected one such as: it("works", function() ... end))");
}

scenario::File Spec::readStarted(const std::string& path) const {
  std::string written = path;
  std::replace(written.begin(), written.end(), '\\', '/');
  if (written.starts_with("./")) written.erase(0, 2);
  const std::string root = file_.substr(0, file_.size() - scenario::pathInTests(file_).size());
  for (const std::string& place : {root + written, file_.substr(0, file_.rfind('/') + 1) + written}) {
    for (const scenario::File& file : files_) {
      if (equalsIgnoringCase(file.path, place)) return file;
    }
  }
  if (std::optional<std::string> bytes = options_.readFile ? options_.readFile(written) : std::nullopt)
    return {written, std::move(*bytes)};
  throw Error(
      concat(file_, ": sandbox.start finds no scenario ", quote(path),
             ". Expected a path from the mod's folder, such as \"tests/town.json\", or from the spec's."));
}

scenario::Scenario Spec::scenarioOf(const std::string& test) {
  Start start;
  world_->rehearse([&](sim::World& world) {
    world.asOneCall([&] { start = beginTest(contextOf(*world.scripts()), file_, test).value_or(Start()); });
  });

  scenario::File started{file_ + ", sandbox.start"};
  Value document = Value::Object();
  if (const auto* path = start.scenario.as<std::string>()) {
    started = readStarted(*path);
    document = scenario::parseJson(started.text, started.path).valueOrThrow();
  } else if (const auto* list = start.scenario.as<Value::List>(); list != nullptr && !list->empty()) {
    throw Error(started.path +
                ": Expected a scenario's keys, such as { entities = { ... } }, but found a list.");
  }
  change(document, start.scenario);
  change(document, start.changes);
  scenario::layUnder(document, options_.underlay);

  // Reading needs only the patches. The other files are known to be sound, and may be long.
  scenario::Files files = files_;
  if (Value* own = document.find("files")) addOwnFiles(files, std::move(*own), started.path);
  scenario::Files patches;
  std::copy_if(files.begin(), files.end(), std::back_inserter(patches), [](const scenario::File& file) {
    return scenario::isModFile(file.path) &&
           equalsIgnoringCase(file.path.substr(file.path.rfind('.')), ".json");
  });
  change(document,
         Value::Object{{"files", scenario::filesToValue(patches)}, {"steps", 0}, {"test", Value::List()}});
  scenario::Reading<scenario::Scenario> reading = scenario::readScenario(std::move(document), started.path);
  if (!reading.value) scenario::locate(reading.problems, started.text, started.path);

  scenario::Scenario scenario = std::move(reading).valueOrThrow();
  scenario.title = test;
  scenario.description.clear();
  scenario.files = std::move(files);
  scenario.test = {file_, test};
  scenario.definitions = options_.definitions;
  // They are that scenario's own test, and need not hold once this one has interfered.
  for (scenario::Call& call : scenario.calls) call.expect.reset();
  return scenario;
}

TestResult settleTest(scenario::Scenario& scenario, const Heartbeat& onStep) {
  AGGROSCOPE_ASSERT(scenario.test.has_value(), "Only the scenario of a test can be settled");
  analysis::MeteredRun run(scenario, {.scripts = makeHost});
  for (; !run.isOver(); run.step()) {
    if (onStep) onStep();
  }
  scenario.steps = run.simulation().currentStep();

  TestResult result{.file = scenario.test->file, .name = scenario.test->name, .step = scenario.steps};
  const analysis::Verdict verdict = analysis::judge(run.simulation(), run.measure());
  for (const analysis::JudgedWarning& warning : verdict.warnings)
    result.warnings += warning.allowed || warning.fails ? 0 : 1;
  if (!verdict.passes()) {
    result.status = "failed";
    result.step = verdict.failures.front().step.value_or(result.step);
    result.text = verdict.failures.front().text;
    for (const analysis::JudgedWarning& warning : verdict.warnings) {
      if (warning.code != sim::kTestFailed || result.line != 0) continue;
      result.line = warning.line;
      if (warning.text.starts_with(result.text)) result.text = warning.text;
    }
  } else if (run.simulation().world().scripts()->testState() == sim::TestState::Pending) {
    result.status = "pending";
  }
  return result;
}

scenario::Scenario scenarioOfTest(const scenario::Scenario& holder, const scenario::Test& test) {
  return Spec(filesFor(holder, test.file), test.file, {.definitions = holder.definitions})
      .scenarioOf(test.name);
}

std::vector<TestResult> runTests(const scenario::Scenario& holder, const Heartbeat& onStep) {
  std::vector<TestResult> results;
  const auto attempt = [&](const std::string& file, const std::string& name, auto work) {
    if (onStep) onStep();
    try {
      work();
    } catch (const Error& error) {
      results.push_back({.file = file, .name = name, .status = "failed", .text = error.what()});
    }
  };
  for (const scenario::File& file : holder.files) {
    if (!scenario::isSpec(file.path)) continue;
    std::optional<Spec> spec;
    attempt(file.path, {}, [&] {
      spec.emplace(filesFor(holder, file.path), file.path, SpecOptions{.definitions = holder.definitions});
    });
    if (!spec) continue;
    for (const std::string& name : spec->tests()) {
      attempt(file.path, name, [&] {
        scenario::Scenario scenario = spec->scenarioOf(name);
        results.push_back(settleTest(scenario, onStep));
      });
    }
  }
  return results;
}

sim::Type describe(sim::Tag<TestResult> /*tag*/) {
  using R = TestResult;
  return sim::record<R>(
      "TestResult", {{&R::file, "file", "The spec's path in the scenario's files."},
                     {&R::name, "name", "Empty if the spec could not be loaded."},
                     {&R::status, "status", "passed, failed or pending."},
                     {&R::step, "step", "Of its first failure, or else its last."},
                     {&R::line, "line", "The spec's line at which it failed, or 0."},
                     {&R::text, "text", "That failure."},
                     {&R::warnings, "warnings", "How many warnings would also fail it in a strict run."}});
}

}  // namespace aggroscope::lua
