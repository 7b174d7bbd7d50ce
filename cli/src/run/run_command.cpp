#include <limits>
#include <new>

#include "../files.hpp"
#include "../source.hpp"
#include "../strictness.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/mod_source.hpp"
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

/// Plays the scenarios in turn. When one hangs, its thread is abandoned and a new `Batch` goes on with the
/// next. So each finished scenario is kept as a checkpoint (see `Platform::keepCheckpoint`): its status as a
/// digit, its JUnit case, its coverage and its events, with form feeds between the last three.
class Batch {
 public:
  Batch(const Arguments& arguments, Platform& platform, std::vector<std::string> checkpoints)
      : arguments_(arguments),
        platform_(platform),
        sources_(findSources(arguments.scenarios, platform)),
        options_{arguments.count(kStepsOption, limits::kSteps), arguments.has(kEventsOption),
                 sources_.size() > 1, arguments.has(kCoverageOption)},
        palette_{platform.showsColour()},
        checkpoints_(std::move(checkpoints)) {
    static_cast<void>(arguments.timeoutSeconds());  // A bad value is refused once, not for each scenario.
    if (arguments.has(kRecordOption) && sources_.size() > 1) {
      throw Error(concat("--record: Expected one scenario, but found ", sources_.size(), "."));
    }
  }

  void giveUpOnNext() {
    if (checkpoints_.size() < sources_.size())
      finishNext({sources_[checkpoints_.size()].name, kFailed, timeRanOut(arguments_)});
  }

  ExitStatus playTheRest() {
    std::string modError;
    try {
      mods_ = readMods(arguments_, platform_);
      underlay_ = readUnderlay(arguments_, platform_);
    } catch (const Error& error) {
      modError = error.what();
    }
    while (checkpoints_.size() < sources_.size()) {
      const Source& source = sources_[checkpoints_.size()];
      finishNext(modError.empty() ? playOne(source) : Outcome{source.name, kUnusable, modError});
    }
    return conclude();
  }

 private:
  Outcome playOne(const Source& source) try {
    Input input = load(source, mods_, platform_, underlay_);
    applySeed(arguments_, input);
    applySetValues(arguments_, input);
    applyStrictness(arguments_, input.scenario);
    if (const auto path = arguments_.text(kRecordOption)) {
      const std::vector<std::string> leftOut = pathsToLeaveOut(arguments_, mods_, input.scenario);
      writeFile(platform_, *path, recordingOf(input.scenario, leftOut));
      tellOfSource(*path, scenario::toValueWithout(input.scenario, leftOut), platform_);
    }
    const TimeoutGuard timeout(arguments_, platform_);
    return play(std::move(input), options_, platform_);
  } catch (const Error& error) {
    return {source.name, kUnusable, error.what()};
  } catch (const std::bad_alloc&) {
    return {source.name, kUnusable, source.name + ": Out of memory."};
  }

  /// A run is a pure function of its scenario, so the recording is made by a run of its own.
  [[nodiscard]] std::string recordingOf(scenario::Scenario scenario,
                                        const std::vector<std::string>& leftOut) const {
    scenario.steps = options_.steps.value_or(scenario.steps);
    const TimeoutGuard timeout(arguments_, platform_);
    return recording::record(
        scenario, lua::makeHost, [this] { platform_.progress(); }, leftOut);
  }

  /// Editors find a file by its path on disk, which for a mod is not its path inside the scenario.
  [[nodiscard]] std::string pathOnDisk(const std::string& file) const {
    const std::string inMod = file.substr(file.find(scenario::kSimulationCodeFolder));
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

  void finishNext(const Outcome& outcome) {
    platform_.print(arguments_.has(kJsonOption) ? jsonReport(outcome) : textReport(outcome, palette_));
    checkpoints_.push_back(concat(static_cast<int>(outcome.status),
                                  arguments_.has(kJunitOption) ? junitCase(outcome) : "", '\f',
                                  lcovOf(outcome.coverage), '\f', outcome.events));
    if (checkpoints_.size() < sources_.size()) platform_.keepCheckpoint(checkpoints_.back());
  }

  ExitStatus conclude() {
    Tally tally{};
    std::string cases;
    std::string lcov;
    std::string events;
    for (const std::string_view checkpoint : checkpoints_) {
      const std::size_t divider = checkpoint.find('\f');
      ++tally.at(static_cast<std::size_t>(checkpoint.front() - '0'));
      cases += checkpoint.substr(1, divider - 1);
      const std::size_t second = checkpoint.find('\f', divider + 1);
      lcov += checkpoint.substr(divider + 1, second - divider - 1);
      events += checkpoint.substr(second + 1);
    }
    if (checkpoints_.size() > 1 && !arguments_.has(kJsonOption))
      platform_.print(textSummary(tally, palette_));
    if (const auto path = arguments_.text(kJunitOption)) writeFile(platform_, *path, junitFile(tally, cases));
    if (const auto path = arguments_.text(kCoverageOption)) writeFile(platform_, *path, lcov);
    // A run that could not start does not wipe out the events of the last one.
    const bool hasRun = !events.empty() || tally[kUnusable] == 0;
    if (const auto path = arguments_.text(kEventsOption); path && hasRun) writeFile(platform_, *path, events);
    if (tally[kUnusable] > 0) return kUnusable;
    return tally[kFailed] > 0 ? kFailed : kPassed;
  }

  const Arguments& arguments_;
  Platform& platform_;
  std::vector<Source> sources_;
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
  return {.name = "run",
          .help = "Play scenarios and check what they expect",
          .mostScenarios = std::numeric_limits<std::size_t>::max(),
          .options = {kModOption, kWithOption, kSeedOption, kSetOption, kStepsOption, kStrictOption,
                      kAllowOption, kJsonOption, kEventsOption, kRecordOption, kSourceOption, kJunitOption,
                      kCoverageOption, kTimeoutOption},
          .run = run,
          .resume = resume};
}

}  // namespace aggroscope::cli
