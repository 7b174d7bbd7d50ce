#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/detail/keyframes.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::scenario {

/// The usual memory budget for keyframes, in bytes.
inline constexpr std::size_t kKeyframeBudget = std::size_t{256} << 20U;

using ScriptFactory = std::function<std::unique_ptr<sim::ScriptHost>(sim::World&, std::vector<Mod>)>;

/// Hears of each line of a mod that runs.
using LineListener = std::function<void(std::string_view file, int line)>;

class Simulation;
class Triggers;

struct SimulationOptions {
  /// Pass `lua::makeHost`. Without it the mods' patches apply, but no Lua runs.
  ScriptFactory scripts{};

  /// The memory for keyframes, in bytes. With 0 the run takes none, and seeking back replays it from the
  /// start.
  std::size_t keyframeBudget = 0;

  /// Sees each event as it happens, and again if its step is replayed. It must not change the run.
  std::function<void(const sim::World&, sim::EventId)> onEvent{};

  /// Called at each step that the run plays or jumps to, before that step's calls are made.
  std::function<void(const Simulation&)> onStep{};

  /// Adds your own systems and state to the world, and again whenever a seek or an edit builds a new one.
  std::function<void(sim::World&)> extend{};

  /// How many values, such as numbers and texts, `results()` holds before it lets long results go.
  std::size_t resultBudget = 1'000'000;
};

/// The result of one of the scenario's calls.
struct CallResult {
  enum class Outcome : std::uint8_t {
    Done,  ///< It has no `expect`.
    Passed,
    Failed,
    Error,  ///< It was refused, for instance for an unknown name. The run goes on.
  };

  Outcome outcome = Outcome::Done;
  Value actual{};  ///< What it returned, as a plain value.
  std::string error{};

  /// `actual` was let go to save memory. That happens only to a long result that no failure needs, once the
  /// results so far hold `SimulationOptions::resultBudget`.
  bool dropped = false;

  bool neverRan = false;  ///< It is a trigger, and the run ended without it. With an `expect`, it has failed.
};

/// A scenario being played: its world, the calls made so far, and the way back to any step.
///
/// It is always at some step, with all of that step's calls made. The state there depends only on the
/// scenario, not on the seeks that led to it.
class Simulation {
 public:
  /// Makes step 0's calls. Throws `Error` if the scenario cannot be prepared.
  explicit Simulation(Scenario scenario, SimulationOptions options = {});

  /// Goes on to the next step and makes its calls. Throws `Error` at the limit of steps or of the clock.
  void step();

  /// Goes back or forward.
  void seek(std::int32_t step);

  /// Does part of a seek: it plays at most `limit` steps, and returns whether it has reached the step.
  bool seekTowards(std::int32_t step, std::int32_t limit);

  /// Seeks to the scenario's last step, and plays on for as long as its test does.
  void finish();
  [[nodiscard]] bool isOver() const;

  /// Makes a call now and gives its plain result. Unless the call only reads, it is added to the scenario
  /// after this step's calls. Later calls stay, and the steps after this one will be played again. Throws
  /// `Error` if the call is refused.
  Value call(std::string_view name, Value::List arguments = {});

  /// Swaps in an edited scenario, keeping all that was played before the first difference. If that lies in
  /// the past, the run goes back to it or to a step shortly before. Throws `Error` and changes nothing if the
  /// scenario cannot be prepared.
  void replace(Scenario edited);

  /// Forgets what was played from `step` on, because one of your own systems would now do something else
  /// there. If that step is not in the future, the run goes back to before it.
  void replayFrom(std::int32_t step);

  /// Lends the world to `work`, to see what would happen with no further calls. The run stays as it was.
  void rehearse(const std::function<void(sim::World&)>& work) { world_->rehearse(work); }
  [[nodiscard]] bool peek(const std::function<void(sim::World&)>& work) { return world_->peek(work); }

  /// Plays on with the scenario's later calls, showing the world after each step, until `shouldContinue`
  /// gives false. The run is then put back as it was, and its observers have seen nothing.
  void lookAhead(const std::function<bool(const sim::World&)>& shouldContinue);

  [[nodiscard]] const Scenario& scenario() const { return scenario_; }
  [[nodiscard]] std::int32_t currentStep() const { return world_->currentStep(); }

  /// The reference is valid until the next `seek` or `replace`.
  [[nodiscard]] const sim::World& world() const { return *world_; }

  /// Result N belongs to `scenario().calls[N]`. There is one for each call made so far, and seeking back
  /// keeps them. The triggers get theirs once the last step has been played: that of their first run that
  /// failed, or else of their first run.
  [[nodiscard]] std::span<const CallResult> results() const { return results_; }

  /// The same for one call, but a trigger has its result as soon as it has run. Null if there is none yet.
  [[nodiscard]] const CallResult* resultOf(std::size_t call) const;

  /// The world at the horizon: the furthest step played since the last edit.
  [[nodiscard]] const sim::WorldState& furthest() const { return furthest_ ? *furthest_ : world_->state(); }

  [[nodiscard]] const Keyframes& keyframes() const { return keyframes_; }

  /// Counts the changes to the scenario.
  [[nodiscard]] std::int64_t revision() const { return revision_; }

 private:
  [[nodiscard]] std::unique_ptr<sim::World> buildWorld() const;
  void jumpNear(std::int32_t step);
  void enterStep();
  void reportTriggers();
  void keep(CallResult result);
  void dropResultsFrom(std::size_t call);
  void forgetFrom(std::size_t call, std::int32_t step);

  Scenario scenario_;
  SimulationOptions options_;
  std::unique_ptr<sim::World> world_;
  std::shared_ptr<Triggers> triggers_;
  std::size_t nextCall_ = 0;
  std::vector<CallResult> results_;
  std::size_t keptValues_ = 0;  // In all of `results_`.
  Keyframes keyframes_;
  std::optional<sim::WorldState> furthest_;  // Set only while the run is behind its horizon.
  std::int64_t revision_ = 0;
};

}  // namespace aggroscope::scenario
