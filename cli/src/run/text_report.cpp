#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mismatch.hpp"
#include "aggroscope/sim/warnings.hpp"
#include "reports.hpp"

namespace aggroscope::cli {
namespace {

using analysis::JudgedWarning;

constexpr std::string_view kIndent = "       ";

std::string showCall(const scenario::Call& call) {
  const std::string arguments = scenario::toSpacedJson(call.args);
  return concat(call.name, '(', shorten(arguments.substr(1, arguments.size() - 2), 200), ')');
}

class Report {
 public:
  Report(const Outcome& outcome, Palette palette) : outcome_(outcome), palette_(palette) {}

  std::string write() {
    constexpr std::array<std::string_view, 4> kVerdicts = {"PASS ", "FAIL ", "ERROR", "TO DO"};
    text_ = concat(palette_.paint(outcome_.isPending           ? Tone::Doubtful
                                  : outcome_.status == kPassed ? Tone::Good
                                                               : Tone::Bad,
                                  kVerdicts.at(columnOf(outcome_))),
                   "  ", palette_.paint(Tone::Strong, printable(outcome_.file)));
    if (!outcome_.title.empty()) text_ += concat("  ", printable(shorten(outcome_.title, 200)));
    text_ += '\n';

    if (!outcome_.hash.empty() && !outcome_.isTest) addFigures();
    if (!outcome_.error.empty()) addLine(printableLines(outcome_.error, kIndent));
    addSome(outcome_.failures, "failure", [&](const Failure& failure) { addFailure(failure); });
    addMeasuresAndChecks();
    // What fails the run must not be hidden behind warnings that do not. The allowed ones are under "relies
    // on".
    std::vector<JudgedWarning> warnings = outcome_.verdict.warnings;
    std::erase_if(warnings, [](const JudgedWarning& one) { return one.allowed; });
    std::stable_partition(warnings.begin(), warnings.end(),
                          [](const JudgedWarning& one) { return one.fails; });
    addSome(warnings, "warning", [&](const JudgedWarning& warning) { addWarning(warning); });
    for (const std::string& event : outcome_.lastEvents)
      addDetail(&event == outcome_.lastEvents.data() ? "after" : "", event);
    for (const analysis::Finding& finding : outcome_.findings) addFinding(finding);
    addSome(outcome_.reliesOn, "assumption",
            [&](const std::string& text) { addLabelled(Tone::Quiet, "relies on", text); });
    std::size_t printed = 0;
    addSome(outcome_.log, "printed line",
            [&](const std::string& /*line*/) { addPrint(outcome_.prints.at(printed++)); });
    for (const std::string& note : outcome_.verdict.notes) addLabelled(Tone::Doubtful, "note", note);
    for (const std::string& remark : outcome_.remarks) addLabelled(Tone::Doubtful, "note", remark);
    return std::move(text_);
  }

 private:
  void addLine(std::string_view line) { text_ += concat(kIndent, line, '\n'); }

  void addLabelled(Tone tone, std::string_view label, std::string_view text) {
    addLine(
        concat(palette_.paint(tone, concat(label, ':')), ' ', printableLines(text, concat(kIndent, "  "))));
  }

  template <class Item, class Add>
  void addSome(const std::vector<Item>& items, std::string_view noun, Add add) {
    for (std::size_t i = 0; i < std::min(items.size(), kMaxItemsShown); ++i) add(items[i]);
    if (items.size() <= kMaxItemsShown) return;
    const auto more = static_cast<std::int64_t>(items.size() - kMaxItemsShown);
    addLine(palette_.paint(Tone::Quiet,
                           concat("and ", counted(more, concat("more ", noun)), ": --json lists them")));
  }

  void addFigures() {
    std::string held;
    const auto add = [&](std::int64_t some, std::int64_t all, std::string_view noun) {
      if (all > 0) held += concat(held.empty() ? "" : ", ", some, " of ", counted(all, noun), " held");
    };
    add(outcome_.verdict.expectsHeld, outcome_.verdict.expectsHeld + std::ssize(outcome_.failures),
        "expectation");
    add(std::count_if(outcome_.checks.begin(), outcome_.checks.end(),
                      [](const analysis::CheckResult& check) { return check.held; }),
        std::ssize(outcome_.checks), "check");
    if (held.empty()) held = "nothing expected";
    addLine(palette_.paint(Tone::Quiet,
                           concat(held, ", ", counted(outcome_.steps, "step"), ", hash ", outcome_.hash)));
  }

  void addMeasuresAndChecks() {
    std::string measures;
    for (std::size_t i = 0; i < outcome_.ownMeasures; ++i) {
      const auto& [name, value] = outcome_.measures.as<Value::Object>()->at(i);
      measures += concat(i > 0 ? ", " : "", name, ' ', scenario::toJson(value));
    }
    if (!measures.empty()) addLabelled(Tone::Quiet, "measures", measures);
    for (const analysis::RunFailure& failure : outcome_.verdict.failures) {
      if (failure.kind == analysis::RunFailure::Kind::Measure) addLabelled(Tone::Bad, "failed", failure.text);
    }
    for (const analysis::CheckResult& check : outcome_.checks) {
      if (check.failsRun()) addLabelled(Tone::Bad, "failed check", concat(check.name, '\n', check.text));
      if (check.held) addLabelled(Tone::Quiet, "held", check.name);
    }
  }

  void addPrint(const lua::Print& print) {
    const std::string place = print.file.empty() ? "" : concat(", ", printable(print.file), ':', print.line);
    addLabelled(Tone::Quiet, concat("print at step ", print.step, place), print.text);
  }

  void addFailure(const Failure& failure) {
    const scenario::Call& call = failure.call;
    const std::string place = failure.line > 0 ? concat(outcome_.file, ':', failure.line, ", ") : "";
    addLabelled(Tone::Bad, "failed", concat(showCall(call), " at step ", call.step));
    addDetail("where", concat(place, "calls[", call.index, ']'));
    addDetail("note", shorten(call.note, 400));
    if (!failure.vacuity.empty()) return addDetail("why", failure.vacuity);
    const Value expected = call.expect.value_or(Value());
    addDetail("expected", scenario::toBriefJson(expected));
    addDetail("got", scenario::toBriefJson(failure.actual));
    addDetail("differs", scenario::firstMismatch(expected, failure.actual));
  }

  void addDetail(std::string label, std::string_view text) {
    label.resize(10, ' ');
    if (!text.empty()) addLine(concat("  ", palette_.paint(Tone::Quiet, label), printable(text)));
  }

  void addWarning(const JudgedWarning& warning) {
    if (warning.code == sim::kTestFailed)
      return addLabelled(Tone::Bad, concat("failed at step ", warning.step), warning.text);
    addLabelled(warning.fails ? Tone::Bad : Tone::Doubtful,
                concat(warning.fails ? "failed on warning " : "warning ", warning.code,
                       warning.step > 0 ? concat(" at step ", warning.step) : ""),
                warning.text);
  }

  void addFinding(const analysis::Finding& finding) {
    addLabelled(Tone::Doubtful, concat("finding ", finding.code, " at step ", finding.step), finding.text);
    std::string others;
    for (std::size_t i = 1; i < finding.entities.size(); ++i)
      others += concat(i > 1 ? ", " : "", finding.entities[i]);
    const std::int64_t unnamed = finding.count - std::ssize(finding.entities);
    addDetail("also", unnamed > 0 ? concat(others, " and ", unnamed, " more") : others);
    addDetail("cure", finding.cure);
  }

  const Outcome& outcome_;
  Palette palette_;
  std::string text_;
};

}  // namespace

std::string textReport(const Outcome& outcome, Palette palette) { return Report(outcome, palette).write(); }

std::string textSummary(const Tally& tally, std::string_view noun, Palette palette) {
  std::string text = concat('\n', counted(totalOf(tally), noun), ": ",
                            palette.paint(Tone::Good, concat(tally[kPassed], " passed")));
  if (tally[kFailed] > 0) text += concat(", ", palette.paint(Tone::Bad, concat(tally[kFailed], " failed")));
  if (tally[kPending] > 0)
    text += concat(", ", palette.paint(Tone::Doubtful, concat(tally[kPending], " pending")));
  if (tally[kUnusable] > 0)
    text += concat(", ", palette.paint(Tone::Bad, concat(tally[kUnusable], " could not be used")));
  return text + '\n';
}

}  // namespace aggroscope::cli
