// The getters of `FB2TimeManager` (G7). Time here never pauses, and runs at the game's usual speed.

#include <array>

#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"

namespace aggroscope::lua {
namespace {

constexpr double kRealSecondsPerGameMinute = static_cast<double>(kStepsPerGameMinute) / kStepsPerRealSecond;

Ticks clockOf(lua_State* state) { return Context::of(state).world.now(); }

Value currentTicks(lua_State* state) { return clockOf(state); }
Value currentTime(lua_State* state) { return dateTimeOf(clockOf(state)); }
Value day(lua_State* state) { return clockOf(state) / kTicksPerDay; }
Value dayOfWeek(lua_State* state) { return clockOf(state) % kTicksPerWeek / kTicksPerDay; }
Value hour(lua_State* state) { return clockOf(state) % kTicksPerDay / kTicksPerHour; }
Value minute(lua_State* state) { return clockOf(state) % kTicksPerHour / kTicksPerMinute; }
Value playTime(lua_State* state) { return dateTimeOf(clockOf(state) - Context::of(state).start); }
Value dayOfArgument(lua_State* state) { return luaL_checkinteger(state, 1) / kTicksPerDay; }

/// As a timeline writes its times: 930 is half past nine.
Value timeForTimeline(lua_State* state) {
  const Ticks minutes = clockOf(state) % kTicksPerDay / kTicksPerMinute;
  return minutes / 60 * 100 + minutes % 60;
}

Value daysBetweenArguments(lua_State* state) {
  const lua_Integer from = luaL_checkinteger(state, 1) / kTicksPerDay;
  return luaL_checkinteger(state, 2) / kTicksPerDay - from;
}

Value realSecondsOfArgument(lua_State* state) {
  return static_cast<double>(luaL_checkinteger(state, 1)) / kTicksPerMinute * kRealSecondsPerGameMinute;
}

Value realSecondsSoFar(lua_State* state) {
  return Context::of(state).world.currentStep() * kRealSecondsPerStep;
}
Value secondsPerMinute(lua_State* /*state*/) { return kRealSecondsPerGameMinute; }
Value minutesPerSecond(lua_State* /*state*/) { return 1 / kRealSecondsPerGameMinute; }
Value usualSpeed(lua_State* /*state*/) { return 1.0; }
Value never(lua_State* /*state*/) { return false; }

struct TimeGetter {
  std::string_view name;
  Value (*get)(lua_State*);
};

constexpr auto kTimeGetters = std::to_array<TimeGetter>({
    {"GetCurrentTicks", currentTicks},
    {"GetCurrentTime", currentTime},
    {"GetDay", day},
    {"GetDayOfWeek", dayOfWeek},
    {"GetHour", hour},
    {"GetMinute", minute},
    {"GetPlayTime", playTime},
    {"GetPlayTimeSpan", playTime},
    {"GetRealElapsedTime", realSecondsOfArgument},
    {"GetRealTimeSecondToInGameMinuteRatio", minutesPerSecond},
    {"GetRealTimeSecondsPerGameMinute", secondsPerMinute},
    {"GetRelativeTimeScale", usualSpeed},
    {"GetTimeForTimeline", timeForTimeline},
    {"GetTimeScaleRawValue", usualSpeed},
    {"GetTimeScaleValue", usualSpeed},
    {"IsContainsPauseReason", never},
    {"IsPaused", never},
    {"StaticGetAccRealTime", realSecondsSoFar},
    {"StaticGetCurrentTicks", currentTicks},
    {"StaticGetCurrentTime", currentTime},
    {"StaticGetDayFromTicks", dayOfArgument},
    {"StaticGetPassedDayCount", daysBetweenArguments},
    {"StaticGetRealElapsedTime", realSecondsOfArgument},
    {"StaticIsPaused", never},
    {"StaticIsTriggerTimeScaleRabbitHole", never},
});

int callTimeGetter(lua_State* state) {
  const TimeGetter& getter = kTimeGetters.at(ownNumber(state));
  takeManager(state, Manager::Time, getter.name, getter.name.starts_with("Static"));
  pushValue(state, getter.get(state));
  return 1;
}

}  // namespace

Value dateTimeOf(Ticks ticks) { return Value::Object{{"Ticks", ticks}}; }

std::vector<std::string_view> timeGetters() {
  std::vector<std::string_view> names;
  names.reserve(kTimeGetters.size());
  for (const TimeGetter& getter : kTimeGetters) names.push_back(getter.name);
  return names;
}

void openTime(lua_State* state) {
  pushMembersOf(state, Manager::Time);
  for (std::size_t index = 0; index < kTimeGetters.size(); ++index) {
    pushNumbered(state, served<callTimeGetter>, index);
    setField(state, kTimeGetters.at(index).name);
  }
  lua_pop(state, 1);
}

}  // namespace aggroscope::lua
