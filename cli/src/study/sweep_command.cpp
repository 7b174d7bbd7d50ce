#include <limits>
#include <utility>

#include "../files.hpp"
#include "../inputs.hpp"
#include "../source.hpp"
#include "../strictness.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "aggroscope/study/reports.hpp"
#include "jobs.hpp"
#include "merge.hpp"
#include "sweep_reports.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kVaryOption{"--vary", "PATH=VALUES",
                             "Try each of 1,2,4 or of 1..6 or of 0..1:0.25; may be given more than once",
                             true};
constexpr Option kGoalOption{
    "--goal", "GOAL", "List the combinations that meet this, such as mean(escaped)=0.4..0.6; may be repeated",
    true};
constexpr Option kShardOption{"--shard", "I/N", "Play only the Ith of N shares of the runs"};
constexpr Option kMergeOption{"--merge", "",
                              "Play nothing, but read the shards' --json files, given in place of SCENARIO"};
constexpr Option kRowsOption{"--json", "", "Print one line of JSON for each run"};
constexpr Option kCsvOption{
    .flag = "--csv", .valueName = "FILE", .help = "Write one row for each run", .writes = true};
constexpr Option kHtmlOption{.flag = "--html",
                             .valueName = "FILE",
                             .help = "Write the charts, in which a point opens its run",
                             .writes = true};
constexpr Option kChecksOption{
    .flag = "--junit", .valueName = "FILE", .help = "Write the checks as JUnit XML", .writes = true};

/// Takes the rows in order. `--json` and `--csv` get them as they come, so that an interrupted sweep keeps
/// them.
class SweepOutput {
 public:
  SweepOutput(const study::Sweep& sweep, const Arguments& arguments, Platform& platform)
      : sweep_(sweep), arguments_(arguments), platform_(platform), csvPath_(arguments.text(kCsvOption)) {
    if (csvPath_) writeFile(platform_, *csvPath_, study::csvHeader(sweep));
  }

  void add(study::Row row) {
    if (arguments_.has(kRowsOption)) lines_ += sweep_.toLine(row) + '\n';
    if (csvPath_) csv_ += study::csvLine(sweep_, row);
    rows_.push_back(std::move(row));
  }

  [[nodiscard]] bool hasLinesToPrint() const { return !lines_.empty(); }
  [[nodiscard]] std::int64_t size() const { return std::ssize(rows_); }

  void flush() {
    if (!lines_.empty()) platform_.print(std::exchange(lines_, {}));
    if (csvPath_ && !csv_.empty()) appendToFile(platform_, *csvPath_, std::exchange(csv_, {}));
  }

  ExitStatus conclude() {
    flush();
    const study::Summary summary = study::summarize(sweep_, rows_);
    if (arguments_.has(kRowsOption)) {
      platform_.printError(goalsReport(sweep_, summary, {}));
      if (!rows_.empty() && rows_.front().run == 0)
        tellOfSource("The line of run 0", *sweep_.lineOf({}).definition.find("scenario"), platform_);
    } else {
      platform_.print(sweepTextReport(sweep_, summary, {platform_.showsColour()}));
    }
    if (const auto path = arguments_.text(kChecksOption))
      writeFile(platform_, *path, sweepJunitReport(sweep_, summary));
    if (const auto path = arguments_.text(kHtmlOption)) {
      writeFile(
          platform_, *path,
          study::htmlReport(sweep_, rows_, arguments_.text(kBaseOption).value_or(AGGROSCOPE_LINK_BASE)));
      if (sweep_.lacksSource()) {
        platform_.printError(
            concat(printable(*path),
                   " cannot open runs, since the shards leave out the mods. For that, add --mod.\n"));
      } else {
        tellOfSource(*path, sweep_.document(), platform_);
      }
    }
    return summary.ok ? kPassed : kFailed;
  }

 private:
  const study::Sweep& sweep_;
  const Arguments& arguments_;
  Platform& platform_;
  std::optional<std::string> csvPath_;
  std::vector<study::Row> rows_;
  std::string lines_;
  std::string csv_;
};

ExitStatus merge(const Arguments& arguments, Platform& platform) {
  for (const Option& option : {kSeedsOption, kVaryOption, kShardOption, kWithOption, kSeedOption, kSetOption,
                               kStepsOption, kStrictOption, kAllowOption}) {
    if (arguments.has(option))
      throw Error(concat(option.flag, " does not go with --merge, since the shards say what was run."));
  }
  scenario::Files modFiles;
  for (const NamedMod& mod : readMods(arguments, platform))
    modFiles.insert(modFiles.end(), mod.files.begin(), mod.files.end());
  MergedSweep merged = mergeShards(arguments.scenarios, modFiles, platform);
  if (arguments.has(kSourceOption)) merged.sweep.leaveOutOfLines({});
  if (arguments.has(kGoalOption)) merged.sweep.setGoals(arguments.texts(kGoalOption));
  SweepOutput output(merged.sweep, arguments, platform);
  for (study::Row& row : merged.rows) output.add(std::move(row));
  return output.conclude();
}

study::Sweep planSweep(const Arguments& arguments, Platform& platform) {
  if (arguments.scenarios.size() > 1)
    throw Error(concat("sweep: Found ", arguments.scenarios.size(),
                       " scenarios, but expected one. For the files of shards, add --merge."));
  Input input = loadAsAsked(arguments, platform);
  applyStrictness(arguments, input.scenario);
  std::vector<study::Axis> axes;
  for (const std::string& text : arguments.texts(kVaryOption)) axes.push_back(study::parseAxis(text));
  const Seeds seeds(arguments);
  study::Sweep sweep(input.scenario, std::move(axes), seeds.count, seeds.first);
  sweep.setGoals(arguments.texts(kGoalOption));
  sweep.leaveOutOfLines(pathsToLeaveOut(arguments, readMods(arguments, platform), input.scenario));
  return sweep;
}

ExitStatus sweep(const Arguments& arguments, Platform& platform) {
  if (arguments.has(kMergeOption)) return merge(arguments, platform);
  const study::Sweep sweep = planSweep(arguments, platform);
  const study::Shard shard = study::Shard::parse(arguments.text(kShardOption).value_or("1/1"));
  const std::int64_t runs = shard.sizeIn(sweep);
  checkJobOptions(arguments);
  platform.printError(concat("Playing ", runs < sweep.runs() ? concat(runs, " of ") : "",
                             counted(sweep.runs(), "run"), ".\n"));

  SweepOutput output(sweep, arguments, platform);
  ProgressBar bar(platform);
  const auto takeRow = [&](std::int32_t task, const std::string& line, const std::string& failure) {
    output.add(failure.empty() ? sweep.toRow(study::parseRowLine(line))
                               : study::Row{.run = shard.run(task), .error = failure});
  };
  const auto showProgress = [&] {
    if (output.hasLinesToPrint()) bar.clear();
    output.flush();
    bar.show(static_cast<double>(output.size()) / static_cast<double>(runs),
             concat(output.size(), " of ", runs));
    return true;
  };
  if (runs > 0)
    runJobs(arguments, platform, sweepJob(sweep, shard), static_cast<std::int32_t>(runs),
            {takeRow, showProgress});
  bar.clear();
  return output.conclude();
}

}  // namespace

Command sweepCommand() {
  return {.name = "sweep",
          .help = "Play a scenario with many seeds and values, and sum up its measures and checks",
          .mostScenarios = std::numeric_limits<std::size_t>::max(),
          .options = {kSeedsOption,  kVaryOption,   kGoalOption,  kJobsOption,   kShardOption,  kMergeOption,
                      kCsvOption,    kRowsOption,   kHtmlOption,  kBaseOption,   kChecksOption, kSourceOption,
                      kFilterOption, kModOption,    kDefsOption,  kWithOption,   kSeedOption,   kSetOption,
                      kStepsOption,  kStrictOption, kAllowOption, kTimeoutOption},
          .run = sweep};
}

}  // namespace aggroscope::cli
