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
struct CheckedFile {
  std::string file;
  std::string error{};
  ReadRecording read{};
  recording::CheckReport report{};
  std::optional<recording::Fit> fit{};
  std::string unknownKeys{};

  [[nodiscard]] ExitStatus status() const {
    if (!error.empty()) return kUnusable;
    return report.passes() ? kPassed : kFailed;
  }
};

std::string jsonOf(const CheckedFile& checked) {
  Value::Object members{{"file", checked.file}};
  const auto addMembersOf = [&](const Value& view) {
    members.insert(members.end(), view.as<Value::Object>()->begin(), view.as<Value::Object>()->end());
  };
  if (!checked.error.empty()) {
    members.push_back({"ok", false});
    members.push_back({"error", checked.error});
  } else {
    addMembersOf(inspect::toValue(checked.report));
    Value::List warnings;
    for (const scenario::Problem& warning : checked.read.warnings) {
      warnings.emplace_back(Value::Object{{"code", warning.code}, {"text", describe(warning)}});
    }
    members.push_back({"warnings", std::move(warnings)});
    if (checked.fit) addMembersOf(inspect::toValue(*checked.fit));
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
std::vector<std::string> linesOf(const CheckedFile& checked, Palette palette) {
  const recording::CheckReport& report = checked.report;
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
  for (const scenario::Problem& warning : checked.read.warnings) {
    addLabelled(Tone::Doubtful, "warning " + warning.code, describe(warning));
  }
  const auto noteIf = [&](bool applies, const std::string& text) {
    if (applies) addLabelled(Tone::Doubtful, "note", text);
  };
  if (report.checked == 0) {
    addLabelled(Tone::Bad, "nothing was checked",
                "The recording has no result and no aggro line to compare with our rules.");
  }
  noteIf(report.checked > 0 && !report.hasCalls,
         "It has no AddAggro call, so only caps, ranking and decay were checked.");
  noteIf(report.overridden > 0, concat("A mod's overrides had a hand in ", counted(report.overridden, "line"),
                                       ", which went unchecked. Give the mod with --mod to check them too."));
  noteIf(!checked.unknownKeys.empty(),
         concat("The check does not know these keys: ", checked.unknownKeys, '.'));
  noteIf(checked.read.parts > 1, concat("The file holds ", checked.read.parts,
                                        " recordings. All are checked, unless --part N picks one."));
  if (checked.fit) addFit(lines, *checked.fit, palette);
  return lines;
}

std::string textOf(const CheckedFile& checked, Palette palette) {
  if (!checked.error.empty()) return textReport({checked.file, kUnusable, checked.error}, palette);
  std::string text = textReport({checked.file, checked.status()}, palette);
  for (const std::string& line : linesOf(checked, palette)) text += concat("       ", line, '\n');
  return text;
}

std::string junitOf(const CheckedFile& checked) {
  Outcome outcome{checked.file, checked.status(), checked.error};
  if (checked.error.empty()) {
    for (const std::string& line : linesOf(checked, {}))
      outcome.error += concat(outcome.error.empty() ? "" : "\n", line);
  }
  Tally tally{};
  ++tally.at(outcome.status);
  return junitFile(tally, junitCase(outcome));
}

ExitStatus printCheck(const Arguments& arguments, Platform& platform) {
  CheckedFile checked{arguments.scenarios.front()};
  try {
    recording::Checker checker(lua::makeHost, true);
    KeyWatch keys(checker);
    checked.read = readRecording(arguments, platform, keys, /*everyPart=*/true, [&] {
      checked.unknownKeys = keys.list();
      checked.report = checker.report();
      if (arguments.has(kFitOption)) checked.fit = checker.fit();
    });
  } catch (const Error& error) {
    checked.error = error.what();
  }
  platform.print(arguments.has(kCheckJsonOption) ? jsonOf(checked)
                                                 : textOf(checked, {platform.showsColour()}));
  if (const auto path = arguments.text(kJunitOption)) writeFile(platform, *path, junitOf(checked));
  return checked.status();
}

}  // namespace

Command checkCommand() {
  return {.name = "check",
          .help = "Compare a recording of another program with our rules",
          .options = {kFitOption, kPartOption, kWithOption, kModOption, kCheckJsonOption, kJunitOption,
                      kTimeoutOption},
          .run = printCheck,
          .takesRecording = true};
}

}  // namespace aggroscope::cli
