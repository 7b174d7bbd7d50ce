#include <algorithm>
#include <set>

#include "../files.hpp"
#include "../run/reports.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/inspect/recording_views.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "recording_input.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kFitOption{"--fit", "", "Also work out the settings that explain the recording"};
constexpr Option kCheckJsonOption{"--json", "", "Print one line of JSON in place of the report"};
constexpr std::size_t kMaxDifferencesShown = 30;
constexpr std::size_t kMaxKeysShown = 8;

/// Hands the lines on, and notes the first keys that the format does not have, since one may be a typo.
class KeyWatch : public recording::Listener {
 public:
  explicit KeyWatch(recording::Listener& next) : next_(next) {}

  void begin(const recording::Header& header, const recording::EntityDirectory& entities) override {
    keys_.clear();
    list_.clear();
    for (const Value::Member& member : header.unknownKeys) note(member.key, 0);
    next_.begin(header, entities);
  }

  void take(const recording::Line& line) override {
    for (const Value::Member& member : line.unknownKeys) note(member.key, line.number);
    next_.take(line);
  }

  [[nodiscard]] const std::string& list() const { return list_; }

 private:
  void note(const std::string& key, std::int64_t line) {
    if (keys_.size() == kMaxKeysShown || !keys_.insert(key).second) return;
    list_ += concat(list_.empty() ? "" : ", ", quote(key),
                    line == 0 ? " in the header" : concat(" at line ", line));
  }

  recording::Listener& next_;
  std::set<std::string> keys_;
  std::string list_;
};

/// All that the reports say.
struct Verdict {
  std::string file;
  std::string error{};
  ReadRecording read{};
  recording::CheckReport report{};
  std::optional<recording::Fit> fit{};
  std::string unknownKeys{};

  [[nodiscard]] ExitStatus status() const {
    if (!error.empty()) return kUnusable;
    return report.differenceCount > 0 || !report.scriptErrors.empty() ? kFailed : kPassed;
  }
};

std::string jsonOf(const Verdict& verdict) {
  Value::Object members{{"file", verdict.file}, {"ok", verdict.status() == kPassed}};
  const auto addMembersOf = [&](const Value& view) {
    members.insert(members.end(), view.as<Value::Object>()->begin(), view.as<Value::Object>()->end());
  };
  if (!verdict.error.empty()) {
    members.push_back({"error", verdict.error});
  } else {
    addMembersOf(inspect::toValue(verdict.report));
    Value::List warnings;
    for (const scenario::Problem& warning : verdict.read.warnings) {
      warnings.emplace_back(Value::Object{{"code", warning.code}, {"text", describe(warning)}});
    }
    members.push_back({"warnings", std::move(warnings)});
    if (verdict.fit) addMembersOf(inspect::toValue(*verdict.fit));
  }
  return scenario::toJson(members) + '\n';
}

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size() + 1), ' ');
  return text;
}

/// The entries that `other` does not have just so, each with its target and the keys that differ.
Value differingPart(const Value& value, const Value& other) {
  const auto* entries = value.as<Value::List>();
  const auto* others = other.as<Value::List>();
  if (entries == nullptr || others == nullptr) return value;
  Value::List differing;
  for (Value entry : *entries) {
    auto* keys = entry.as<Value::Object>();
    const auto twin = std::find_if(others->begin(), others->end(), [&](const Value& candidate) {
      const Value* target = keys == nullptr || keys->empty() ? nullptr : candidate.find(keys->front().key);
      return target != nullptr && *target == keys->front().value;
    });
    if (twin != others->end()) {
      const auto isShared = [&](const Value::Member& key) {
        return twin->find(key.key) != nullptr && *twin->find(key.key) == key.value;
      };
      keys->erase(std::remove_if(keys->begin() + 1, keys->end(), isShared), keys->end());
      if (keys->size() == 1) continue;
    }
    differing.push_back(std::move(entry));
  }
  return differing;
}

void addFit(std::vector<std::string>& lines, const recording::Fit& fit, Palette palette) {
  lines.push_back(palette.paint(Tone::Strong, "fitted:"));
  auto estimates = inspect::estimatesOf(fit);
  estimates.emplace_back("a minute's decay, near", fit.nearDecayPerMinute);
  estimates.emplace_back("a minute's decay, far", fit.farDecayPerMinute);
  for (const auto& [name, estimate] : estimates) {
    const std::string range = !estimate ? "the recording does not tell"
                              : estimate->min == estimate->max
                                  ? "exactly"
                                  : concat("from ", estimate->min, " to ", estimate->max);
    lines.push_back(concat("  ", padded(std::string(name), 24),
                           padded(estimate ? concat(estimate->value) : "?", 9),
                           palette.paint(Tone::Quiet, range)));
  }
  for (const std::string& remark : fit.remarks) lines.push_back("  " + remark);
}

/// The report below its first line.
std::vector<std::string> linesOf(const Verdict& verdict, Palette palette) {
  const recording::CheckReport& report = verdict.report;
  std::vector<std::string> lines{
      concat(counted(report.checked, "line"), " checked, ",
             report.differenceCount == 0 ? "no differences" : counted(report.differenceCount, "difference"))};
  const auto addLabelled = [&](Tone tone, const std::string& label, std::string_view text) {
    lines.push_back(concat(palette.paint(tone, label + ':'), ' ', printable(text)));
  };
  for (std::size_t i = 0; i < std::min(report.differences.size(), kMaxDifferencesShown); ++i) {
    const recording::Difference& difference = report.differences[i];
    addLabelled(Tone::Bad,
                concat("rule ", difference.rule, " at line ", difference.line, ", step ", difference.step),
                difference.text);
    const Value expected = differingPart(difference.expected, difference.recorded);
    const Value recorded = differingPart(difference.recorded, difference.expected);
    if (expected == recorded) continue;
    for (const auto& [label, value] : {std::pair("expected", &expected), {"recorded", &recorded}}) {
      lines.push_back(concat("  ", palette.paint(Tone::Quiet, padded(label, 10)),
                             printable(scenario::toBriefJson(*value))));
    }
  }
  if (const std::int64_t more = report.differenceCount - std::int64_t{kMaxDifferencesShown}; more > 0) {
    lines.push_back(
        palette.paint(Tone::Quiet, concat("and ", counted(more, "more difference"), ": --json lists them")));
  }
  for (const std::string& error : report.scriptErrors) addLabelled(Tone::Bad, "Lua failed", error);
  for (const scenario::Problem& warning : verdict.read.warnings) {
    addLabelled(Tone::Doubtful, "warning " + warning.code, describe(warning));
  }
  const auto noteIf = [&](bool applies, const std::string& text) {
    if (applies) addLabelled(Tone::Doubtful, "note", text);
  };
  noteIf(report.checked == 0, "The recording has no result and no aggro line to hold to the rules.");
  noteIf(report.checked > 0 && !report.hasCalls,
         "It has no AddAggro call, so only caps, ranking and decay were checked.");
  noteIf(report.overridden > 0, concat("A mod's overrides had a hand in ", counted(report.overridden, "line"),
                                       ", which went unchecked. Give the mod with --mod to check them too."));
  noteIf(!verdict.unknownKeys.empty(),
         concat("The check does not know these keys: ", verdict.unknownKeys, '.'));
  noteIf(verdict.read.parts > 1,
         concat("The file holds ", verdict.read.parts, " recordings. --part N chooses one."));
  if (verdict.fit) addFit(lines, *verdict.fit, palette);
  return lines;
}

std::string textOf(const Verdict& verdict, Palette palette) {
  if (!verdict.error.empty()) return textReport({verdict.file, kUnusable, verdict.error}, palette);
  std::string text = textReport({verdict.file, verdict.status()}, palette);
  for (const std::string& line : linesOf(verdict, palette)) text += concat("       ", line, '\n');
  return text;
}

std::string junitOf(const Verdict& verdict) {
  Outcome outcome{verdict.file, verdict.status(), verdict.error};
  if (verdict.error.empty()) {
    for (const std::string& line : linesOf(verdict, {}))
      outcome.error += concat(outcome.error.empty() ? "" : "\n", line);
  }
  Tally tally{};
  ++tally.at(outcome.status);
  return junitFile(tally, junitCase(outcome));
}

ExitStatus printCheck(const Arguments& arguments, Platform& platform) {
  Verdict verdict{arguments.scenarios.front()};
  try {
    recording::Checker checker(lua::makeHost);
    KeyWatch keys(checker);
    verdict.read = readRecording(arguments, platform, keys, [&] {
      verdict.unknownKeys = keys.list();
      verdict.report = checker.report();
      if (arguments.has(kFitOption)) verdict.fit = checker.fit();
    });
  } catch (const Error& error) {
    verdict.error = error.what();
  }
  platform.print(arguments.has(kCheckJsonOption) ? jsonOf(verdict)
                                                 : textOf(verdict, {platform.showsColour()}));
  if (const auto path = arguments.text(kJunitOption)) writeFile(platform, *path, junitOf(verdict));
  return verdict.status();
}

}  // namespace

Command checkCommand() {
  return {.name = "check",
          .help = "Hold a recording of another program to our rules",
          .options = {kFitOption, kPartOption, kWithOption, kModOption, kCheckJsonOption, kJunitOption,
                      kTimeoutOption},
          .run = printCheck,
          .takesRecording = true};
}

}  // namespace aggroscope::cli
