#include "aggroscope/recording/record.hpp"

#include <optional>

#include "aggroscope/aggro/recorder.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/motion/steering.hpp"
#include "aggroscope/recording/limits.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mod_source.hpp"

namespace aggroscope::recording {
namespace {

/// Up to this many entities are recorded at every step, and a larger crowd in turns.
constexpr std::size_t kEntitiesPerStep = 256;

aggro::RecorderOptions optionsFor(const scenario::Scenario& scenario, const sim::World& world,
                                  std::span<const std::string> leftOut) {
  scenario::Scenario patched;
  patched.setup = scenario::prepare(scenario).valueOrThrow().setup;
  patched.setup.tables.timeline.clear();  // They name sites, which a recording does not have.
  const Value rules = toValue(patched);
  const Value* tables = rules.find("tables");
  const Value* plan = rules.find("plan");
  return {.source = scenario.title.empty() ? "Aggroscope " AGGROSCOPE_VERSION : scenario.title,
          .rate = kStepsPerRealSecond,
          .nameOf = [&world](EntityId entity) { return world.roster().label(entity); },
          .facingOf =
              [&world](EntityId entity) {
                return motion::degreesOf(world.entities().bodies.steering[sim::indexOf(entity)].facing);
              },
          .entitiesPerFrame = kEntitiesPerStep,
          .tables = tables != nullptr ? scenario::toJson(*tables) : "{}",
          .moreHeader = concat(plan != nullptr ? concat(R"("plan":)", scenario::toJson(*plan), ',') : "",  //
                               R"("scenario":)", scenario::toJson(toValueWithout(scenario, leftOut)))};
}

}  // namespace

std::string record(const scenario::Scenario& scenario, scenario::ScriptFactory scripts,
                   const std::function<void()>& onProgress, std::span<const std::string> leftOut) {
  std::string lines;
  std::optional<scenario::Simulation> run;
  std::optional<aggro::Recorder>
      recorder;  // After the run, so that it lets go of the manager while that still stands.
  sim::EntityIndex tracked = 0;
  const auto trackNewcomers = [&](const sim::World& world) {
    if (world.state().loadedAtStep == world.currentStep()) tracked = 0;
    for (; tracked < world.entities().size(); ++tracked) recorder->track(sim::idAt(tracked));
  };
  const auto attach = [&](sim::World& world) {
    recorder.emplace(
        world.aggro(), [&](std::string_view more) { lines += more; }, optionsFor(scenario, world, leftOut));
    trackNewcomers(world);
  };

  run.emplace(scenario, scenario::SimulationOptions{.scripts = std::move(scripts), .extend = attach});
  for (auto call = scenario.calls.begin();; run->step()) {
    trackNewcomers(run->world());
    recorder->sample();
    for (; call != scenario.calls.end() && call->step == run->currentStep(); ++call) {
      if (!call->note.empty()) recorder->note(call->note);
    }
    if (lines.size() > limits::kWrittenRecordingBytes) {
      throw Error(concat("At step ", run->currentStep(), " the recording passes the limit of ",
                         limits::kWrittenRecordingBytes >> 20U, " MiB. Record fewer steps."));
    }
    if (run->currentStep() == lastStep(scenario)) break;
    if (onProgress) onProgress();
  }
  recorder.reset();
  return lines;
}

}  // namespace aggroscope::recording
