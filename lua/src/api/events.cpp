#include "api/events.hpp"

#include <algorithm>

#include "aggroscope/base/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

enum GameEvent : std::uint8_t { kHourChanged, kDayChanged, kInteractionStarted };
constexpr std::array<std::string_view, kGameEventCount> kGameEvents{"time.hour_changed", "time.day_changed",
                                                                    "interaction.started"};

Handlers* findGameHandlers(lua_State* state) {
  if (lua_istable(state, 1))
    throw Error("inzoi.event's functions are called with a dot: inzoi.event.on(id, fn).");
  const auto index = static_cast<std::size_t>(
      std::find(kGameEvents.begin(), kGameEvents.end(), checkString(state, 1)) - kGameEvents.begin());
  return index < kGameEventCount ? &Context::of(state).registered.gameHandlers.at(index) : nullptr;
}

/// Adds the second argument, and returns its handle to Lua.
int addHandler(lua_State* state, Handlers& handlers) {
  luaL_checktype(state, 2, LUA_TFUNCTION);
  lua_settop(state, 2);
  const std::int64_t handle = ++Context::of(state).registered.lastSerial;
  handlers.emplace(handle, keep(state));
  lua_pushinteger(state, handle);
  return 1;
}

bool removeHandler(Context& context, Handlers& handlers, std::int64_t handle) {
  const auto removed = handlers.extract(handle);
  if (removed) context.machine.drop(removed.mapped());
  return !removed.empty();
}

int listen(lua_State* state) {
  if (Handlers* handlers = findGameHandlers(state)) return addHandler(state, *handlers);
  const std::string_view id = stringAt(state, 1);
  const std::string guess = didYouMean(id, kGameEvents);
  warn(state, Warning::NotSimulated,
       concat("the event ", quote(id), " is not simulated, so this gives nil and the function never runs.",
              guess.empty() ? concat(" The events here are ", kGameEvents[0], ", ", kGameEvents[1], " and ",
                                     kGameEvents[2], ".")
                            : guess));
  lua_pushnil(state);
  return 1;
}

int stopListening(lua_State* state) {
  Handlers* handlers = findGameHandlers(state);
  if (!lua_isnil(state, 2) && lua_isinteger(state, 2) == 0) {
    throw Error(concat("inzoi.event.off needs the handle that inzoi.event.on gave, but got ",
                       describeValue(state, 2), "."));
  }
  const bool removed =
      handlers != nullptr && removeHandler(Context::of(state), *handlers, lua_tointeger(state, 2));
  lua_pushboolean(state, static_cast<int>(removed));
  return 1;
}

/// Calls those that listen now and still do when their turn comes, each with a table of its own.
void raise(Context& context, Handlers& handlers, std::string_view name, const Value& event) {
  const std::int64_t newest = context.registered.lastSerial;
  for (auto next = handlers.begin(); next != handlers.end() && next->first <= newest;) {
    const std::int64_t handle = next->first;
    const Ref function = next->second;
    auto failure = context.machine.enter([&](lua_State* state) {
      pushKept(state, function);
      pushValue(state, event);
      lua_call(state, 1, 0);
    });
    if (failure && reportFailure(context, std::move(*failure), {concat("the handler of ", name)})) {
      removeHandler(context, handlers, handle);
    }
    next = handlers.upper_bound(handle);
  }
}

void raise(Context& context, GameEvent event, Value::Object fields) {
  raise(context, context.registered.gameHandlers[event], kGameEvents[event], std::move(fields));
}

}  // namespace

int listenToWorld(lua_State* state) {
  checkString(state, 1);
  sim::EventType type{};
  sim::Decoder decoder;
  if (!decoder.read(Value(stringAt(state, 1)), type))
    throw Error("sandbox.on: " + decoder.problems().front().text);
  Context& context = Context::of(state);
  addHandler(state, context.registered.sandboxHandlers.at(static_cast<std::size_t>(type)));
  context.world.setWatched(type, true);
  return 0;
}

void announceTime(Context& context) {
  constexpr std::int64_t kHoursPerDay = kTicksPerDay / kTicksPerHour;
  const std::int64_t hour = context.world.now() / kTicksPerHour;
  const std::int64_t before = std::exchange(context.registered.hour, hour);
  if (hour != before) raise(context, kHourChanged, {{"hour", hour % kHoursPerDay}});
  if (hour / kHoursPerDay != before / kHoursPerDay) {
    raise(context, kDayChanged, {{"day_of_week", context.world.now() % kTicksPerWeek / kTicksPerDay}});
  }
}

void announceInteraction(Context& context, EntityId source, EntityId target, std::string_view interaction) {
  if (context.registered.gameHandlers[kInteractionStarted].empty()) return;
  raise(context, kInteractionStarted,
        {{"entity_id", toNumber(source)},
         {"target_entity_id", toNumber(target)},
         {"interaction_bag_id", interaction}});
}

void announceWorldEvent(Context& context, sim::EventType type, const Value& event) {
  raise(context, context.registered.sandboxHandlers.at(static_cast<std::size_t>(type)), sim::enumName(type),
        event);
}

void openEvents(lua_State* state) {
  lua_newtable(state);
  setFunctions(state, {{"on", served<listen>}, {"off", served<stopListening>}});
  guardNamespace(state, "inzoi.event.");
  setField(state, "event");
}

}  // namespace aggroscope::lua
