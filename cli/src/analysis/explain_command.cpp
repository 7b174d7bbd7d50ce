#include "../inputs.hpp"
#include "../terminal.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/inspect/answers.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::cli {
namespace {

constexpr Option kEntityOption{"--entity", "NAME", "Whom to explain"};
constexpr Option kStepOption{"--step", "N", "At which step; by default a link's own, or else the last"};

std::int32_t stepOf(const Arguments& arguments, const Input& input) {
  const Value* linked = input.view.find("step");
  const double step = linked != nullptr ? linked->number().value_or(-1) : -1;
  const bool isUsable = step >= 0 && step <= limits::kSteps;
  return arguments.count(kStepOption, limits::kSteps)
      .value_or(isUsable ? static_cast<std::int32_t>(step) : lastStep(input.scenario));
}

analysis::Explanation explanationOf(const Arguments& arguments, Platform& platform) {
  const std::optional<std::string> name = arguments.text(kEntityOption);
  if (!name) throw Error("explain: Expected --entity NAME, to say whom to explain.");
  Input input = loadAsAsked(arguments, platform);
  const std::int32_t step = stepOf(arguments, input);

  const TimeoutGuard timeout(arguments, platform);
  scenario::Simulation run(std::move(input.scenario), {.scripts = lua::makeHost});
  for (; run.currentStep() < step; platform.progress()) run.step();
  const EntityId entity = run.world().roster().find(trim(*name));
  if (entity == EntityId::Invalid)
    throw Error(concat("--entity, at step ", step, ": ", run.world().roster().complainOf(trim(*name))));
  return analysis::explain(run, entity, {.onProgress = [&] { platform.progress(); }});
}

std::string textOf(const analysis::Explanation& explanation, Palette palette) {
  std::string text = concat(palette.paint(Tone::Quiet, concat("Step ", explanation.step, ':')), ' ',
                            palette.paint(Tone::Strong, printable(explanation.headline)), '\n');
  for (const std::string& reason : explanation.reasons) text += concat("  ", printable(reason), '\n');
  const auto addSection = [&](const std::string& title, const std::vector<Cells>& rows,
                              std::string_view alignments) {
    if (!rows.empty())
      text += concat('\n', palette.paint(Tone::Strong, printable(title)), '\n', tabulate(rows, alignments));
  };

  std::vector<Cells> future;
  for (const analysis::Prediction& next : explanation.predictions)
    future.push_back({concat("step ", next.step), next.text});
  if (!explanation.outlook.empty()) future.push_back({"", explanation.outlook});
  addSection("What comes next", future, "ll");

  for (const analysis::Account& account : explanation.accounts) {
    std::vector<Cells> items;
    for (const analysis::Item& item : account.items)
      items.push_back(
          {concat(item.amount > 0 ? "+" : "", item.amount), item.text, concat("step ", item.step)});
    addSection(concat(account.total, " aggro on ", account.target), items, "rll");
  }

  std::vector<Cells> causes;
  for (const analysis::Cause& cause : explanation.causes)
    causes.push_back({concat("step ", cause.step),
                      cause.origin.empty() ? cause.text : concat(cause.text, " From ", cause.origin, '.')});
  addSection("How it came about, the latest first", causes, "ll");
  return text;
}

ExitStatus explain(const Arguments& arguments, Platform& platform) {
  const analysis::Explanation explanation = explanationOf(arguments, platform);
  platform.print(arguments.has(kJsonOption) ? scenario::toJson(inspect::toValue(explanation)) + '\n'
                                            : textOf(explanation, {platform.showsColour()}));
  return kPassed;
}

}  // namespace

Command explainCommand() {
  return {.name = "explain",
          .help = "Say whom an entity chases and why, or why not, and what comes next",
          .options = {kEntityOption, kStepOption, kFilterOption, kModOption, kDefsOption, kWithOption,
                      kSeedOption, kSetOption, kJsonOption, kTimeoutOption},
          .run = explain};
}

}  // namespace aggroscope::cli
