#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

#include "aggroscope/base/detail/scoped_value.hpp"
#include "aggroscope/sim/detail/event_recorder.hpp"

// Two services of the library's own systems. Neither holds anything between calls that a keyframe would need.
namespace aggroscope::sim {

/// Work that waits until the outermost call or the phase is over, so that it never sees half-changed state
/// (A19): what an arrival does, and the handlers of scripts. It also stops effects that set each other off
/// without end.
class EffectQueue {
 public:
  static constexpr int kMaxDepth = 16;
  static constexpr std::int32_t kMaxRunsInAStep = 100'000;

  EffectQueue(WorldState& state, EventRecorder& events) : state_(state), events_(events) {}

  /// Runs `work` as a call, but leaves its effects in the queue.
  template <class Work>
  auto holdingEffects(Work work) {
    const ScopedValue depth(callDepth_, callDepth_ + 1);
    return work();
  }

  /// Runs all that is queued, unless a call is under way.
  void flush() {
    if (!queue_.empty() && !isInsideCall()) runQueued();
  }
  [[nodiscard]] bool isInsideCall() const { return callDepth_ > 0; }

  /// Each queues `run`, whose events will have the given `cause`. Past `kMaxDepth` effects of its kind in a
  /// chain, it is dropped with a warning.
  void pushArrival(EventId cause, std::string_view reason, std::function<void()> run);
  void pushHandler(EventId cause, std::function<void()> run);

  /// How many arrivals and howlings have led to what is running now.
  [[nodiscard]] int chainDepth() const { return depth_.arrivals; }

  /// Whether that chain may grow by one more, such as a `"howling"` with this id. If not, it gives the
  /// warning.
  [[nodiscard]] bool mayDeepen(std::string_view kind, std::string_view id);

  /// Queues the sounding of a howling that was added at that `chainDepth`, perhaps in an earlier step.
  void pushHowling(int chainDepth, std::function<void()> run);

  /// Counts one run of a script against this step's allowance. False means that it must not run.
  [[nodiscard]] bool spendRun();
  [[nodiscard]] bool isOutOfRuns() const { return state_.effectRuns > kMaxRunsInAStep; }

  /// The same for a handler. Only handlers that other handlers set off can multiply, so only those count.
  [[nodiscard]] bool spendHandlerRun() { return depth_.handlers <= 1 || spendRun(); }

 private:
  void runQueued();

  /// How many effects of each kind led to an effect, itself included.
  struct Depth {
    int arrivals = 0;
    int handlers = 0;
  };

  struct Effect {
    EventId cause = kNoEvent;
    Depth depth;
    std::function<void()> run;
  };

  void warnOfRunaway(std::string_view what);

  WorldState& state_;
  EventRecorder& events_;
  std::vector<Effect> queue_;
  Depth depth_;  // Of the effect that is running.
  int callDepth_ = 0;
};

/// Passes the world's news and overridden calls to the script host, if there is one.
class ScriptRelay {
 public:
  ScriptRelay(const World& world, WorldState& state, EventRecorder& events, EffectQueue& effects)
      : world_(world), state_(state), events_(events), effects_(effects) {}

  void attach(std::unique_ptr<ScriptHost> host) { host_ = std::move(host); }
  [[nodiscard]] ScriptHost* host() const { return host_.get(); }

  /// Runs `news` as one call that is attributed to Lua. Without a host it does nothing.
  void tell(const std::function<void(ScriptHost&)>& news);

  /// Queues the event for the scripts that watch its type.
  void queueEvent(EventId event);

  /// Logs a Lua message and queues it for the entity's scripts (G6).
  void sendMessage(EntityId entity, std::string_view kind, std::string_view content, MessageRoute route);

  /// Whether a script has a hook of the chase action, and whether its `OnTick` lets the chaser aim (G24).
  [[nodiscard]] bool watchesChases() const { return host_ && host_->watchesChases(); }
  [[nodiscard]] bool isAiming(EntityId chaser) const { return !watchesChases() || host_->isAiming(chaser); }

  /// Runs the hook for the end of a chase in place of `original`, or else `original`.
  void endChaseAction(EntityId chaser, EntityId target, Why why, const std::function<void()>& original);

  /// Runs the override that a script has put in force, and afterwards logs that it ran.
  [[nodiscard]] OverrideOutcome runOverride(const Call& call, std::span<const Value> arguments);
  void logOverride(const Call& call, std::span<const Value> arguments, bool ranNative);

  /// Who ticked in this step, in ascending id. It is filled in the main phase, and only if there is a host.
  std::vector<Tick> ticked;

 private:
  const World& world_;
  WorldState& state_;
  EventRecorder& events_;
  EffectQueue& effects_;
  std::unique_ptr<ScriptHost> host_;
};

}  // namespace aggroscope::sim
