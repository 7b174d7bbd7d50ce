// `inzoi.event`, `inzoi.message`, and the events of our own log that tests listen to.

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "api/api.hpp"
#include "api/checks.hpp"
#include "api/game_names.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/globals.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// The event that the first argument names, as `gameEvents()` holds it. It is empty if the game has none.
std::string_view gameEventAt(lua_State* state) {
  if (lua_istable(state, 1))
    throw Error("inzoi.event's functions are called with a dot: inzoi.event.on(id, fn).");
  const std::span<const std::string_view> ids = gameEvents();
  const auto found = std::find(ids.begin(), ids.end(), checkString(state, 1));
  return found == ids.end() ? std::string_view() : *found;
}

std::string complainOfEvent(std::string_view id) {
  return concat("the game has no event ", quote(id), ".", didYouMean(id, gameEvents()));
}

/// Adds the second argument, and returns its handle to Lua.
int addHandler(lua_State* state, Handlers& handlers) {
  luaL_checktype(state, 2, LUA_TFUNCTION);
  lua_settop(state, 2);
  Context& context = Context::of(state);
  const std::int64_t handle = ++context.registered.lastSerial;
  const bool isOfTest = runningSide(state) == Side::Test;
  handlers.emplace(handle, Handler{keep(state), isOfTest, false, context.runningZoi});
  lua_pushinteger(state, handle);
  return 1;
}

bool removeHandler(Context& context, Handlers& handlers, std::int64_t handle) {
  const auto removed = handlers.extract(handle);
  if (removed) context.machine.drop(removed.mapped().function);
  return !removed.empty();
}

/// Warns if the Zoi's script adds the second argument again, when the last one outlived its binding (G22).
void checkForLeak(lua_State* state, std::string_view id, const Handlers& handlers) {
  Context& context = Context::of(state);
  if (!context.registered.hasRebound) return;
  const Place place = placeOfFunction(state, 2);
  for (const auto& listener : handlers) {
    if (!listener.second.outlivedBinding || listener.second.zoi != context.runningZoi) continue;
    pushKept(state, listener.second.function);
    const bool isSame = placeOfFunction(state, -1) == place;
    lua_pop(state, 1);
    if (!isSame) continue;
    return warn(state, Warning::ListenerLeak,
                concat("this listens to ", quote(id), " once more each time that the game begins the Zoi's ",
                       "script again. Keep the handle in self, and call inzoi.event.off in on_end."));
  }
}

/// For the function at that index of the stack.
std::string nameOfListener(lua_State* state, int index, std::string_view id) {
  return concat(placeOfFunction(state, index).text(), ": the listener of ", quote(id));
}

int listen(lua_State* state) {
  const std::string_view id = gameEventAt(state);
  if (id.empty()) {
    warn(state, complainOfName("event", stringAt(state, 1), apiOf(state).checkEvent(stringAt(state, 1))));
    lua_pushnil(state);
    return 1;
  }
  luaL_checktype(state, 2, LUA_TFUNCTION);
  checkArguments(state, "inzoi.event", "on");
  if (const std::optional<Complaint> complaint = checkSideOfEvent(id, runningSide(state))) {
    warn(state, *complaint);
    lua_pushnil(state);
    return 1;
  }
  if (std::count(kSimulatedEvents.begin(), kSimulatedEvents.end(), id) == 0 && !pushStandIn(state, id)) {
    warn(state, {Warning::NotSimulated, std::string(id),
                 concat("the event ", quote(id), " is not simulated, so only sandbox.emit raises it.",
                        adviseStandIn(quote(id) + ", {}"))});
  }
  Handlers& handlers = Context::of(state).registered.gameHandlers[id];
  checkForLeak(state, id, handlers);
  if (Context& context = Context::of(state); context.sources.isGameCode(placeOfFunction(state, 2).file))
    context.registered.listenersRun.try_emplace(nameOfListener(state, 2, id));
  return addHandler(state, handlers);
}

int stopListening(lua_State* state) {
  const std::string_view id = gameEventAt(state);
  Context& context = Context::of(state);
  if (!lua_isnil(state, 2) && lua_isinteger(state, 2) == 0) {
    throw Error(concat("inzoi.event.off needs the handle that inzoi.event.on gave, but got ",
                       describeValue(state, 2), "."));
  }
  const bool removed =
      !id.empty() && removeHandler(context, context.registered.gameHandlers[id], lua_tointeger(state, 2));
  lua_pushboolean(state, static_cast<int>(removed));
  return 1;
}

/// Calls each handler with its own copy of the event. A handler that is added or removed meanwhile is not
/// called.
void raise(Context& context, Handlers& handlers, std::string_view name, const Value& event) {
  const std::int64_t newest = context.registered.lastSerial;
  for (auto next = handlers.begin(); next != handlers.end() && next->first <= newest;) {
    const std::int64_t handle = next->first;
    const Ref function = next->second.function;
    const bool isFirstRun = !std::exchange(next->second.hasRun, true);
    auto failure = context.machine.enter([&](lua_State* state) {
      pushKept(state, function);
      if (isFirstRun) context.registered.listenersRun[nameOfListener(state, -1, name)] = true;
      pushValue(state, event);
      lua_call(state, 1, 0);
    });
    if (failure && reportFailure(context, std::move(*failure), {concat("the handler of ", name)})) {
      removeHandler(context, handlers, handle);
    }
    next = handlers.upper_bound(handle);
  }
}

void raiseGameEvent(Context& context, std::string_view id, Value::Object fields) {
  raise(context, context.registered.gameHandlers[id], id, std::move(fields));
}

/// `inzoi.message.send` and its two siblings. The entity is an id or its number.
template <sim::MessageRoute Route>
int sendMessage(lua_State* state) {
  checkArguments(state, "inzoi.message",
                 Route == sim::MessageRoute::Both         ? "send"
                 : Route == sim::MessageRoute::Simulation ? "send_to_sim"
                                                          : "send_to_client");
  const EntityId entity = readIdOrNumber(state, "inzoi.message");
  std::size_t kindLength = 0;
  std::size_t contentLength = 0;
  const char* kind = luaL_checklstring(state, 2, &kindLength);
  const char* content = luaL_optlstring(state, 3, "", &contentLength);
  // The message waits outside Lua's heap, so the instruction budget is what bounds that memory.
  constexpr std::size_t kCostOfMessage = 50;
  spend(state, static_cast<std::int64_t>(kCostOfMessage + kindLength + contentLength));
  Context::of(state).world.sendMessage(entity, {kind, kindLength}, {content, contentLength}, Route);
  return 0;
}

}  // namespace

int listenToWorld(lua_State* state) {
  checkString(state, 1);
  sim::EventType type{};
  sim::Decoder decoder;
  if (!decoder.read(Value(stringAt(state, 1)), type))
    throw Error("sandbox.on: " + decoder.problems().front().text);
  Context& context = Context::of(state);
  addHandler(state, context.registered.sandboxHandlers[type]);
  context.world.setWatched(type, true);
  return 0;
}

int emitGameEvent(lua_State* state) {
  const std::string_view id = gameEventAt(state);
  if (id.empty()) throw Error("sandbox.emit: " + complainOfEvent(stringAt(state, 1)));
  if (lua_isnoneornil(state, 2)) {
    lua_settop(state, 1);
    if (!pushProvided(state, id)) lua_newtable(state);
  }
  luaL_checktype(state, 2, LUA_TTABLE);
  Context& context = Context::of(state);
  raise(context, context.registered.gameHandlers[id], id, readValue(state, 2));
  return 0;
}

void dropModsHandlers(Context& context) {
  const auto dropFrom = [&](Handlers& handlers) {
    std::erase_if(handlers, [&](const auto& listener) {
      if (!listener.second.isOfTest) context.machine.drop(listener.second.function);
      return !listener.second.isOfTest;
    });
  };
  for (auto& event : context.registered.gameHandlers) dropFrom(event.second);
  for (auto& event : context.registered.sandboxHandlers) dropFrom(event.second);
}

void announceTime(Context& context) {
  constexpr std::int64_t kHoursPerDay = kTicksPerDay / kTicksPerHour;
  const std::int64_t hour = context.world.now() / kTicksPerHour;
  const std::int64_t before = std::exchange(context.registered.hour, hour);
  if (hour != before) raiseGameEvent(context, kHourChanged, {{"hour", hour % kHoursPerDay}});
  if (hour / kHoursPerDay != before / kHoursPerDay) {
    raiseGameEvent(context, kDayChanged,
                   {{"day_of_week", context.world.now() % kTicksPerWeek / kTicksPerDay}});
  }
}

void announceInteraction(Context& context, EntityId source, EntityId target, std::string_view interaction) {
  if (context.registered.gameHandlers[kInteractionStarted].empty()) return;
  raiseGameEvent(context, kInteractionStarted,
                 {{"entity_id", toNumber(source)},
                  {"target_entity_id", toNumber(target)},
                  {"interaction_bag_id", interaction}});
}

void announceWorldEvent(Context& context, sim::EventType type, const Value& event) {
  raise(context, context.registered.sandboxHandlers[type], sim::enumName(type), event);
}

void openEvents(lua_State* state) {
  lua_newtable(state);
  setFunctions(state, {{"on", served<listen>}, {"off", served<stopListening>}});
  guardNamespace(state, "inzoi.event");
  setField(state, "event");

  lua_newtable(state);
  setFunctions(state, {{"send", served<sendMessage<sim::MessageRoute::Both>>},
                       {"send_to_sim", served<sendMessage<sim::MessageRoute::Simulation>>},
                       {"send_to_client", served<sendMessage<sim::MessageRoute::Client>>}});
  guardNamespace(state, "inzoi.message");
  setField(state, "message");
}

}  // namespace aggroscope::lua
