#include <algorithm>
#include <cctype>
#include <limits>
#include <memory>
#include <new>
#include <set>

#include "../files.hpp"
#include "../source.hpp"
#include "../specs.hpp"
#include "../strictness.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "coverage.hpp"
#include "reports.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kEventsOption{
    .flag = "--events", .valueName = "FILE", .help = "Write every event as JSON Lines", .writes = true};
constexpr Option kRecordOption{.flag = "--record",
                               .valueName = "FILE",
                               .help = "Write the run of one scenario as a recording",
                               .writes = true};
constexpr Option kCoverageOption{.flag = "--coverage",
                                 .valueName = "FILE",
                                 .help = "Write which lines of the mods ran, as lcov",
                                 .writes = true};

constexpr Option kConfigOption{"--config", "DIR",
                               "Write what one scenario stored with uimod.cfg_save, as the game would"};
constexpr Option kMinCoverageOption{"--min-coverage", "PERCENT", "Fail if fewer of the mods' lines ran"};

/// Writes `modId/section/key.cfg` for each value. A mod chooses those names, so none may lead anywhere else.
void writeConfig(const sim::ConfigStore& store, const std::string& folder, Platform& platform) {
  const auto isPlain = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_' || c == '-' || c == '/';
  };
  for (const sim::ConfigStore::Entry& entry : store.entries.rows()) {
    const std::string& id = entry.id;
    if (!std::all_of(id.begin(), id.end(), isPlain) || std::count(id.begin(), id.end(), '/') != 2 ||
        concat('/', id, '/').find("//") != std::string::npos)
      throw Error(concat("--config: ", quote(id),
                         " is no file's name. Expected three names of letters, digits, _ and -."));
  }
  for (const sim::ConfigStore::Entry& entry : store.entries.rows())
    writeFile(platform, joinPath(folder, entry.id + ".cfg"), entry.value);
}

/// A scenario, or one test of a spec.
struct Case {
  Source source;
  std::shared_ptr<lua::Spec> spec{};
  std::string test{};

  [[nodiscard]] Outcome endedBy(ExitStatus status, std::string error) const {
    return {source.name, status, std::move(error), test, spec != nullptr};
  }
};

/// Plays the scenarios and tests in turn. When one hangs, its thread is abandoned and a new `Batch` goes on
/// with the next. So each finished scenario is kept as a checkpoint (see `Platform::keepCheckpoint`): its
/// column of the tally as a digit, its JUnit case, its coverage and its events, with form feeds between the
/// last three.
class Batch {
 public:
  Batch(const Arguments& arguments, Platform& platform, std::vector<std::string> checkpoints)
      : arguments_(arguments),
        platform_(platform),
        palette_{platform.showsColour()},
        checkpoints_(std::move(checkpoints)) {
    // A bad value is refused once, not for each scenario.
    static_cast<void>(arguments.timeoutSeconds());
    minCoverage_ = arguments.count(kMinCoverageOption, 100);
    options_.steps = arguments.count(kStepsOption, limits::kSteps);
    findCases();
    for (const Option& option : {kRecordOption, kConfigOption}) {
      if (arguments.has(option) && cases_.size() > 1)
        throw Error(concat(option.flag, ": Expected one scenario, but found ", cases_.size(), "."));
    }
    options_.recordsEvents = arguments.has(kEventsOption);
    options_.notesIdleOverrides = !hasSpecs_;
    options_.namesFileInEvents = cases_.size() > 1;
    options_.recordsCoverage =
        arguments.has(kCoverageOption) || minCoverage_ || (hasSpecs_ && !arguments.has(kFilterOption));
  }

  void giveUpOnNext() {
    if (checkpoints_.size() < cases_.size())
      finishNext(cases_[checkpoints_.size()].endedBy(kFailed, timeRanOut(arguments_)));
  }

  ExitStatus playTheRest() {
    while (checkpoints_.size() < cases_.size()) finishNext(playOne(cases_[checkpoints_.size()]));
    return conclude();
  }

 private:
  void findCases() {
    std::string modError;
    try {
      mods_ = readMods(arguments_, platform_);
      underlay_ = readUnderlay(arguments_, platform_);
    } catch (const Error& error) {
      modError = error.what();
    }
    const std::string filter = arguments_.text(kFilterOption).value_or("");
    for (Source& source : findSources(arguments_.scenarios, platform_)) try {
        if (!modError.empty()) throw Error(modError);
        if (source.kind == Source::Kind::Spec) {
          hasSpecs_ = true;
          const auto spec = std::make_shared<lua::Spec>(openSpec(source.name, mods_, platform_, underlay_));
          for (const std::string& test : spec->tests()) {
            if (passesFilter(filter, source.name, test)) cases_.push_back({source, spec, test});
          }
        } else if (source.kind == Source::Kind::Unusable || passesFilter(filter, source.name, {})) {
          cases_.push_back({source});
        }
      } catch (const Error& error) {
        cases_.push_back({{Source::Kind::Unusable, source.name, error.what()}});
      }
    if (cases_.empty()) throw Error(concat("--filter: No test or file has ", quote(filter), " in its name."));
  }

  Outcome playOne(const Case& one) try {
    Input input = one.spec ? loadWatched(one) : load(one.source, mods_, platform_, underlay_);
    applySeed(arguments_, input);
    applySetValues(arguments_, input);
    applyStrictness(arguments_, input.scenario);
    if (const auto path = arguments_.text(kRecordOption)) {
      const std::vector<std::string> leftOut = pathsToLeaveOut(arguments_, mods_, input.scenario);
      writeFile(platform_, *path, recordingOf(input.scenario, leftOut));
      tellOfSource(*path, scenario::toValueWithout(input.scenario, leftOut), platform_);
    }
    Outcome outcome = [&] {
      const TimeoutGuard timeout(arguments_, platform_);
      return play(std::move(input), options_, platform_);
    }();
    if (const auto folder = arguments_.text(kConfigOption)) writeConfig(*outcome.config, *folder, platform_);
    return outcome;
  } catch (const Error& error) {
    return one.endedBy(kUnusable, error.what());
  } catch (const std::bad_alloc&) {
    return one.endedBy(kUnusable, one.source.name + ": Out of memory.");
  }

  /// Finding a test's scenario runs its Lua.
  [[nodiscard]] Input loadWatched(const Case& one) const {
    const TimeoutGuard timeout(arguments_, platform_);
    return {one.source.name, one.spec->scenarioOf(one.test)};
  }

  /// A run is a pure function of its scenario, so the recording is made by a run of its own.
  [[nodiscard]] std::string recordingOf(scenario::Scenario scenario,
                                        const std::vector<std::string>& leftOut) const {
    scenario.steps = options_.steps.value_or(scenario.steps);
    const TimeoutGuard timeout(arguments_, platform_);
    if (scenario.test) lua::settleTest(scenario, [this] { platform_.progress(); });
    return recording::record(
        scenario, lua::makeHost, [this] { platform_.progress(); }, leftOut);
  }

  /// Editors find a file by its path on disk, which for a mod is not its path inside the scenario.
  [[nodiscard]] std::string pathOnDisk(const std::string& file) const {
    const std::string inMod = file.substr(
        std::min(file.find(scenario::kSimulationCodeFolder), file.find(scenario::kClientCodeFolder)));
    const std::vector<std::string> folders = arguments_.texts(kModOption);
    for (std::size_t i = 0; i < mods_.size(); ++i) {
      if (file != inMod && file != concat("mods/", mods_[i].name, '/', inMod)) continue;
      for (const std::string& layout : {inMod, "workspace/" + inMod, inMod.substr(inMod.find('/') + 1)}) {
        if (platform_.kindOf(joinPath(folders[i], layout)) == PathKind::File)
          return joinPath(folders[i], layout);
      }
    }
    return file;
  }

  [[nodiscard]] std::string lcovOf(std::vector<lua::FileCoverage> coverage) const {
    std::string records;
    for (lua::FileCoverage& file : coverage) {
      file.file = printable(pathOnDisk(file.file));
      records += lua::toLcov(file);
    }
    return records;
  }

  /// Most of a spec's tests rely on the same things, which the terminal shows only once.
  std::string textOf(Outcome outcome) {
    if (outcome.isTest)
      std::erase_if(outcome.reliesOn, [&](const std::string& text) { return !shown_.insert(text).second; });
    return textReport(outcome, palette_);
  }

  void finishNext(const Outcome& outcome) {
    platform_.print(arguments_.has(kJsonOption) ? jsonReport(outcome) : textOf(outcome));
    checkpoints_.push_back(concat(columnOf(outcome), arguments_.has(kJunitOption) ? junitCase(outcome) : "",
                                  '\f', lcovOf(outcome.coverage), '\f', outcome.events));
    if (checkpoints_.size() < cases_.size()) platform_.keepCheckpoint(checkpoints_.back());
  }

  ExitStatus conclude() {
    Tally tally{};
    std::string cases;
    TotalCoverage coverage;
    std::string events;
    for (const std::string_view checkpoint : checkpoints_) {
      const std::size_t divider = checkpoint.find('\f');
      ++tally.at(static_cast<std::size_t>(checkpoint.front() - '0'));
      cases += checkpoint.substr(1, divider - 1);
      const std::size_t second = checkpoint.find('\f', divider + 1);
      coverage.add(checkpoint.substr(divider + 1, second - divider - 1));
      events += checkpoint.substr(second + 1);
    }
    if (!arguments_.has(kJsonOption)) platform_.print(coverage.report(palette_));
    if (checkpoints_.size() > 1 && !arguments_.has(kJsonOption))
      platform_.print(textSummary(tally, hasSpecs_ ? "test" : "scenario", palette_));
    const std::string shortfall = minCoverage_ ? coverage.whyBelow(*minCoverage_) : "";
    if (!shortfall.empty()) platform_.printError(shortfall + '\n');
    if (const auto path = arguments_.text(kJunitOption)) writeFile(platform_, *path, junitFile(tally, cases));
    if (const auto path = arguments_.text(kCoverageOption)) writeFile(platform_, *path, coverage.lcov());
    // A run that could not start does not wipe out the events of the last one.
    const bool hasRun = !events.empty() || tally[kUnusable] == 0;
    if (const auto path = arguments_.text(kEventsOption); path && hasRun) writeFile(platform_, *path, events);
    if (tally[kUnusable] > 0) return kUnusable;
    return tally[kFailed] > 0 || !shortfall.empty() ? kFailed : kPassed;
  }

  const Arguments& arguments_;
  Platform& platform_;
  std::vector<Case> cases_;
  bool hasSpecs_ = false;
  std::optional<int> minCoverage_;
  std::set<std::string> shown_;
  std::vector<NamedMod> mods_;
  Value underlay_;
  PlayOptions options_;
  Palette palette_;
  std::vector<std::string> checkpoints_;
};

ExitStatus run(const Arguments& arguments, Platform& platform) {
  return Batch(arguments, platform, {}).playTheRest();
}

ExitStatus resume(const Arguments& arguments, Platform& platform, std::vector<std::string> checkpoints) {
  Batch batch(arguments, platform, std::move(checkpoints));
  batch.giveUpOnNext();
  return batch.playTheRest();
}

}  // namespace

Command runCommand() {
  return {
      .name = "run",
      .help = "Play scenarios and specs, and check what they expect",
      .mostScenarios = std::numeric_limits<std::size_t>::max(),
      .options = {kFilterOption, kModOption, kDefsOption, kWithOption, kSeedOption, kSetOption, kStepsOption,
                  kStrictOption, kAllowOption, kJsonOption, kEventsOption, kRecordOption, kSourceOption,
                  kJunitOption, kConfigOption, kCoverageOption, kMinCoverageOption, kTimeoutOption},
      .run = run,
      .resume = resume};
}

}  // namespace aggroscope::cli
