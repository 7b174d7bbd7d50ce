#include "trial.hpp"

#include <algorithm>

#include "aggroscope/analysis/verdict.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/warnings.hpp"

namespace aggroscope::study {
namespace {

constexpr std::size_t kMaxMoments = 48;

/// Mods treat their few main characters differently, so the first ids count as states of their own.
constexpr std::int64_t kIdsToldApart = 6;

/// How much it is worth to be the first run that reaches something. A mod's bugs are in its own lines, and
/// most often follow a rare event. New states are many, and few of them matter.
constexpr std::int64_t kNewLine = 100;
constexpr std::int64_t kNewEvent = 20;
constexpr std::int64_t kNewState = 1;

/// The coarse state of an entity that matters to what a mod or the manager does next.
std::uint64_t stateOf(const sim::World& world, EntityId id) {
  if (!world.exists(id)) return 0;
  const sim::EntityIndex index = sim::indexOf(id);
  const sim::StatusComponent& status = world.entities().status[index];
  std::uint64_t bits = static_cast<std::uint64_t>(world.actionOf(index)) + 1;
  const auto add = [&](bool flag) { bits = bits << 1U | (flag ? 1U : 0U); };
  add(status.possessed);
  add(status.enabled());
  add(world.isStunned(index));
  const aggro::Graph& graph = world.aggro().state().graph;
  const aggro::NodeIndex node = graph.find(id);
  const aggro::Entry* top = node == kNoIndex ? nullptr : aggro::topOf(graph.nodes()[node].entries);
  add(top != nullptr);
  add(top != nullptr && top->arrivalDeferred());
  return bits;
}

/// Watches one run for what is new.
class Scout {
 public:
  Scout(Trial& trial, Seen& seen) : trial_(trial), seen_(seen) {}

  void seeEvent(const sim::World& world, sim::EventId id) {
    const sim::Event& event = world.log()[id];
    if (event.type == sim::EventType::Spawned && event.step == 0) return;
    latest_ = {event.step, event.source, event.target};
    const std::uint64_t what =
        mix(static_cast<std::uint64_t>(event.type), static_cast<std::uint64_t>(event.why));
    note(kNewEvent, what);
    note(kNewState,
         mix(mix(what, static_cast<std::uint64_t>(event.origin.kind)), world.exists(event.target) ? 1 : 0));
    note(kNewState,
         mix(what, static_cast<std::uint64_t>(std::min(toNumber(event.source), kIdsToldApart)) + 1000));
    // Reservoir sampling: every event of the run has the same chance of being among the moments.
    const std::size_t place = ++events_ <= kMaxMoments ? events_ - 1 : random_.next() % events_;
    if (place == sample_.size()) sample_.emplace_back();
    if (place < sample_.size()) sample_[place] = latest_;
  }

  void seeLine(std::string_view file, int line) {
    note(kNewLine, mix(hashIgnoringCase(file), static_cast<std::uint64_t>(line)));
  }

  /// Most disturbances make no event, so what counts is the state in which each one found its entity.
  void seeStep(const sim::World& world, const std::vector<scenario::Call>& disturbances) {
    for (const scenario::Call& call : disturbances) {
      const auto* name = call.args.empty() ? nullptr : call.args.front().as<std::string>();
      if (call.step != world.currentStep() || name == nullptr) continue;
      const EntityId entity = world.roster().find(*name);
      latest_ = {call.step, entity};
      note(kNewState, mix(hashIgnoringCase(call.name), stateOf(world, entity)));
    }
    latest_ = {world.currentStep() + 1};
  }

  void finish(const sim::World& world) const {
    const auto momentOf = [&](const Observation& seen) {
      const auto nameOf = [&](EntityId id) {
        return world.entities().wasMade(id) ? std::string(world.roster().nameOf(id)) : "";
      };
      const Vec2 position =
          world.exists(seen.entity) ? world.entities().bodies.position(sim::indexOf(seen.entity)) : Vec2();
      return Moment{seen.step, nameOf(seen.entity), nameOf(seen.other), position};
    };
    for (const Observation& seen : news_) trial_.news.push_back(momentOf(seen));
    for (const Observation& seen : sample_) trial_.moments.push_back(momentOf(seen));
  }

 private:
  struct Observation {
    std::int32_t step = 0;
    EntityId entity = EntityId::Invalid;
    EntityId other = EntityId::Invalid;

    bool operator==(const Observation&) const = default;
  };

  void note(std::int64_t worth, std::uint64_t feature) {
    if (!seen_.insert(feature).second) return;
    if (worth > kNewState && trial_.promise <= kNewState) news_.clear();
    trial_.promise = std::max(trial_.promise, worth);
    const bool isWorthKeeping = worth > kNewState || trial_.promise == kNewState;
    if (isWorthKeeping && (news_.empty() || news_.back() != latest_)) news_.push_back(latest_);
  }

  Trial& trial_;
  Seen& seen_;
  Observation latest_;  // A line of Lua is put down to the event before it in its step.
  std::vector<Observation> news_;
  std::vector<Observation> sample_;
  std::size_t events_ = 0;
  Random random_;
};

/// Whether test code failed, or called one of the mod's functions itself. An override that it reaches through
/// a manager fails under its own name.
bool blamesTestCode(const sim::Warning& warning) {
  const bool isOfLua = isLuaFailure(warning) || !warning.file.empty();
  return warning.code == analysis::kMatchesNobody ||
         (isOfLua && warning.file.find(scenario::kSimulationCodeFolder) == std::string::npos &&
          warning.file.find(scenario::kClientCodeFolder) == std::string::npos) ||
         warning.text.find(": the code failed: ") != std::string::npos;
}

TrialFailure failureOf(const sim::Warning& warning, const std::string& text) {
  if (warning.line == 0)
    return {warning.code, warning.code, text, concat(warning.code, ':', headlineOf(warning))};
  const std::string place = concat(warning.file, ':', warning.line);
  return {concat(warning.code, " at ", place), warning.code, text,
          isLuaFailure(warning) ? place : concat(warning.code, ':', headlineOf(warning))};
}

/// Test code is written for the run as its author planned it, so in a disturbed run its errors are no faults.
void judgeTrial(analysis::MeteredRun& run, const std::vector<scenario::Call>& disturbances, Trial& trial) {
  using Kind = analysis::RunFailure::Kind;
  const bool isDisturbed = !disturbances.empty();
  const bool addsAggro = std::any_of(disturbances.begin(), disturbances.end(),
                                     [](const scenario::Call& call) { return call.name == "AddAggro"; });
  const scenario::Simulation& played = run.simulation();
  const analysis::Measurements measured = run.measure();
  analysis::Verdict verdict = analysis::judge(played, measured);
  if (verdict.isUnusable() && !isDisturbed) throw Error(verdict.failures.front().text);
  for (const analysis::RunFailure& failure : verdict.failures) {
    if (failure.kind == Kind::Warning && !(isDisturbed && blamesTestCode(verdict.warnings[failure.index])))
      trial.failures.push_back(failureOf(verdict.warnings[failure.index], failure.text));
    if (failure.kind == Kind::Check && !(isDisturbed && measured.checks[failure.index].broken))
      trial.failures.push_back({failure.name, failure.name, failure.text, failure.name});
  }
  std::erase_if(verdict.warnings, [&](const analysis::JudgedWarning& warning) {
    return warning.fails || (isDisturbed && blamesTestCode(warning));
  });
  trial.warnings = warningsIn(verdict);
  for (const analysis::Finding& finding : run.findings().of(played)) {
    if (finding.count == 0) continue;  // It is about what the scenario says, which `run` reports.
    // The game's own rules give these to whoever holds aggro that nothing clears, or on two targets alike.
    if (addsAggro && (finding.code == "idle-without-autonomy" || finding.code == "target-flipping")) continue;
    const std::string code(finding.code);
    trial.failures.push_back({code, code, finding.text, code, true});
  }
}

}  // namespace

Trial playTrial(const scenario::Scenario& scenario, const std::vector<scenario::Call>& disturbances,
                const HuntOptions& options, const ShouldContinue& shouldContinue, Seen* seen) {
  Trial trial;
  std::optional<Scout> scout;
  scenario::SimulationOptions watching;
  scenario::LineListener onLine;
  if (seen != nullptr) {
    Scout& own = scout.emplace(trial, *seen);
    watching.onEvent = [&own](const sim::World& world, sim::EventId id) { own.seeEvent(world, id); };
    onLine = [&own](std::string_view file, int line) { own.seeLine(file, line); };
  }
  if (options.scripts) watching.scripts = options.scripts(std::move(onLine));

  analysis::MeteredRun run(disturbed(scenario, disturbances), std::move(watching));
  for (;; run.step(), ++trial.steps) {
    if (scout) scout->seeStep(run.simulation().world(), disturbances);
    if (!shouldContinue()) return trial;
    if (run.isOver()) break;
  }
  if (scout) scout->finish(run.simulation().world());
  trial.entities = run.simulation().world().entities().size();
  judgeTrial(run, disturbances, trial);
  return trial;
}

}  // namespace aggroscope::study
