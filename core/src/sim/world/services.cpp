#include "aggroscope/sim/services.hpp"

#include <algorithm>

#include "aggroscope/sim/detail/calls.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {
namespace {

/// Past this many warnings, only one with a new code is kept.
constexpr std::size_t kMaxWarnings = 1000;

}  // namespace

EventId EventRecorder::emit(Event event, std::string_view text) {
  event.step = state_.step;
  event.origin = origin_;
  event.followsLoad = state_.loadedAtStep >= 0 && state_.log.endId() == state_.firstEventSinceLoad;
  event.cause = cause_;
  const EventId id = state_.log.append(event, text);
  if (observer_) observer_(world_, id);
  if (state_.watched[static_cast<std::size_t>(event.type)]) scripts_.queueEvent(id);
  return id;
}

void EventRecorder::warn(Warning warning, std::string_view cause) {
  const std::uint64_t key =
      mix(hashIgnoringCase(warning.code), hashIgnoringCase(cause.empty() ? warning.text : cause));
  const WarningList& given = *state_.warnings;
  if (given.index.find(key, [&](std::uint32_t index) { return given.causes[index] == key; }) != kNoIndex)
    return;
  if (given.warnings.size() >= kMaxWarnings &&
      std::any_of(given.warnings.rbegin(), given.warnings.rend(),
                  [&](const Warning& old) { return old.code == warning.code; })) {
    return;
  }
  WarningList& list = state_.warnings.edit();
  const auto index = static_cast<std::uint32_t>(list.warnings.size());
  warning.step = state_.step;
  warning.text = shorten(warning.text, EventLog::kMaxTextBytes);
  if (warning.subject.empty()) warning.subject = warning.text;
  list.warnings.push_back(std::move(warning));
  list.causes.push_back(key);
  list.index.insert(key, index);
  emit({.type = EventType::Warning, .detail = index});
}

bool EffectQueue::mayDeepen(std::string_view kind, std::string_view id) {
  if (depth_.arrivals < kMaxDepth) return true;
  warnOfRunaway(concat(kind == "reason" ? "Arrivals" : "Howlings", " set each other off more than ",
                       kMaxDepth, " deep, lastly with ", kind, ' ', quote(id)));
  return false;
}

void EffectQueue::pushHowling(int chainDepth, std::function<void()> run) {
  queue_.push_back({events_.cause(), {chainDepth + 1, depth_.handlers}, std::move(run)});
}

void EffectQueue::pushArrival(EventId cause, std::string_view reason, std::function<void()> run) {
  if (!mayDeepen("reason", reason)) return;
  queue_.push_back({cause, {depth_.arrivals + 1, depth_.handlers}, std::move(run)});
}

void EffectQueue::pushHandler(EventId cause, std::function<void()> run) {
  if (depth_.handlers >= kMaxDepth) {
    return warnOfRunaway(concat("Lua's event handlers set each other off more than ", kMaxDepth, " deep"));
  }
  queue_.push_back({cause, {depth_.arrivals, depth_.handlers + 1}, std::move(run)});
}

void EffectQueue::runQueued() {
  const ScopedValue inside(callDepth_, 1);
  while (!queue_.empty()) {
    for (const Effect& effect : std::exchange(queue_, {})) {
      const ScopedValue depth(depth_, effect.depth);
      const auto cause = events_.causedBy(effect.cause);
      effect.run();
    }
  }
}

bool EffectQueue::spendRun() {
  if (isOutOfRuns()) return false;
  if (++state_.effectRuns <= kMaxRunsInAStep) return true;
  warnOfRunaway(concat("Effects ran more than ", kMaxRunsInAStep, " scripts in one step"));
  return false;
}

void EffectQueue::warnOfRunaway(std::string_view what) {
  events_.warn(
      {"runaway-arrivals", concat(what, ", so the rest were dropped. Break the loop with a condition.")},
      what.substr(0, what.find(',')));
}

void ScriptRelay::tell(const std::function<void(ScriptHost&)>& news) {
  if (!host_) return;
  effects_.holdingEffects([&] {
    const auto origin = events_.attributeTo({Origin::Kind::Lua});
    news(*host_);
  });
  effects_.flush();
}

void ScriptRelay::queueEvent(EventId event) {
  effects_.pushHandler(event, [this, event] {
    // By now the log may have dropped the event, or the scripts may have stopped watching.
    if (!state_.log.has(event) || !effects_.spendHandlerRun()) return;
    const EventType type = state_.log[event].type;
    if (!state_.watched[static_cast<std::size_t>(type)]) return;
    const Value described = describeEvent(world_, event);
    tell([&](ScriptHost& host) { host.onEvent(type, described); });
  });
}

void ScriptRelay::sendMessage(EntityId entity, std::string_view kind, std::string_view content,
                              MessageRoute route) {
  // The log keeps only the start of a long text. The scripts get all of it.
  const std::string loggedKind = shorten(kind, EventLog::kMaxTextBytes / 4);
  const EventId event = events_.emit({.type = EventType::LuaMessage,
                                      .target = entity,
                                      .detail = static_cast<std::uint32_t>(loggedKind.size()),
                                      .value = static_cast<int>(route)},
                                     concat(loggedKind, content.substr(0, EventLog::kMaxTextBytes + 1)));
  effects_.pushHandler(event,
                       [this, entity, route, kind = std::string(kind), content = std::string(content)] {
                         if (effects_.spendHandlerRun())
                           tell([&](ScriptHost& host) { host.onMessage(entity, kind, content, route); });
                       });
}

void ScriptRelay::endChaseAction(EntityId chaser, EntityId target, Why why,
                                 const std::function<void()>& original) {
  if (!watchesChases()) return original();
  const auto origin = events_.attributeTo({Origin::Kind::Lua});
  effects_.holdingEffects([&] { host_->onChaseEnded(chaser, target, why, original); });
}

OverrideOutcome ScriptRelay::runOverride(const Call& call, std::span<const Value> arguments) {
  AGGROSCOPE_ASSERT(host_ != nullptr, "Only a script host can put an override in force");
  ++state_.overrides[call.index].timesCalled;
  const auto origin = events_.attributeTo({Origin::Kind::Override, call.index});
  // The manager is in the middle of a call, even if C++ made it directly, so effects must go on waiting.
  return effects_.holdingEffects([&] { return host_->callOverride(call, arguments); });
}

void ScriptRelay::logOverride(const Call& call, std::span<const Value> arguments, bool ranNative) {
  const auto entityAt = [&](std::size_t index) {
    const auto* id = index < arguments.size() ? arguments[index].as<EntityId>() : nullptr;
    return id == nullptr ? EntityId::Invalid : *id;
  };
  events_.emit({.type = EventType::OverrideCalled,
                .source = entityAt(0),
                .target = entityAt(1),
                .detail = call.index,
                .value = ranNative ? 1 : 0});
}

}  // namespace aggroscope::sim
