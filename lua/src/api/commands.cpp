// `inzoi.cli.execute`: the game's console commands about what we simulate, and stand-ins for the rest (G7).

#include <algorithm>
#include <array>
#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/plain.hpp"
#include "api/api.hpp"
#include "api/checks.hpp"
#include "api/stand_ins.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/globals.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// How far from another Zoi the commands put one that is to be "near" it, in cm.
constexpr double kNear = 100;

/// One command being run. Whatever throws `Error` makes the command fail with that message.
class CommandRun {
 public:
  CommandRun(lua_State* state, Value::Object arguments)
      : world(Context::of(state).world), state_(state), arguments_(std::move(arguments)) {}

  [[nodiscard]] const std::string* find(std::string_view key) const {
    for (const Value::Member& argument : arguments_) {
      if (equalsIgnoringCase(argument.key, key)) return argument.value.as<std::string>();
    }
    return nullptr;
  }

  [[nodiscard]] const std::string& text(std::string_view key) const {
    const std::string* value = find(key);
    if (value == nullptr) throw Error(concat(key, " is needed"));
    return *value;
  }

  [[nodiscard]] double number(std::string_view key, std::optional<double> fallback = {}) const {
    const std::string* text = find(key);
    const std::optional<double> value = text != nullptr ? parseNumber(*text) : fallback;
    if (!value) throw Error(concat(key, " must be a number"));
    return *value;
  }

  [[nodiscard]] EntityId entity(std::string_view key) const {
    const EntityId id = idOf(number(key));
    if (!world.exists(id)) throw Error(concat("there is no entity ", *find(key)));
    return id;
  }

  [[nodiscard]] EntityId entityOrPossessed() const {
    return find("entity_id") != nullptr ? entity("entity_id") : possessed();
  }

  [[nodiscard]] std::vector<EntityId> allPossessed() const {
    std::vector<EntityId> ids = world.entities().living();
    spend(state_, static_cast<std::int64_t>(ids.size() / 8));
    std::erase_if(ids, [&](EntityId id) { return !world.entities().status[sim::indexOf(id)].possessed; });
    return ids;
  }

  [[nodiscard]] EntityId possessed() const {
    const std::vector<EntityId> ids = allPossessed();
    if (ids.empty()) throw Error("no character is possessed");
    return ids.front();
  }

  [[nodiscard]] Vec2 besideOf(EntityId entity) const {
    return world.GetEntity(entity)->position + Vec2{kNear, 0};
  }

  /// Makes a world call, with its checks of the arguments. The command then has no data to give.
  Value make(std::string_view call, std::initializer_list<Value> arguments) const {
    sim::invoke(world, *sim::findCall(call), {arguments.begin(), arguments.size()});
    return {};
  }

  static EntityId idOf(double number) {
    return std::abs(number) < 1e15 ? static_cast<EntityId>(static_cast<std::int64_t>(number))
                                   : EntityId::Invalid;
  }

  sim::World& world;

 private:
  lua_State* state_;
  Value::Object arguments_;
};

Value getPossessed(const CommandRun& run) { return Value::Object{{"entity_id", toNumber(run.possessed())}}; }

Value possess(const CommandRun& run) {
  const EntityId chosen = run.entity("character_id");
  for (const EntityId other : run.allPossessed()) {
    if (other != chosen) run.make("SetPossessed", {other, false});
  }
  return run.make("SetPossessed", {chosen, true});
}

Value getSimulateState(const CommandRun& run) {
  const std::string* list =
      run.find("entity_ids") != nullptr ? run.find("entity_ids") : run.find("entity_id");
  if (list == nullptr) throw Error("entity_id or entity_ids is needed");
  Value::List results;
  for (std::string_view rest = *list; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(','));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const EntityId id = CommandRun::idOf(parseNumber(trim(word)).value_or(-1));
    const bool exists = run.world.exists(id);
    results.emplace_back(
        Value::Object{{"entity_id", toNumber(id)},
                      {"exists", exists},
                      {"simulated", exists && !run.world.entities().status[sim::indexOf(id)].parked}});
  }
  return Value::Object{{"results", std::move(results)}};
}

Value getEmotion(const CommandRun& run) {
  const EntityId entity = run.entityOrPossessed();
  return Value::Object{{"entity_id", toNumber(entity)},
                       {"emotion_type", orNone(run.world.GetEntity(entity)->emotion)}};
}

/// Without `enable`, it only asks.
Value setAutonomy(const CommandRun& run) {
  const EntityId entity = run.entityOrPossessed();
  if (const std::string* enable = run.find("enable")) {
    const bool on = equalsIgnoringCase(*enable, "true") || *enable == "1";
    if (!on && !equalsIgnoringCase(*enable, "false") && *enable != "0")
      throw Error("enable must be true or false");
    run.make("SetAutonomy", {entity, on});
  }
  return Value::Object{
      {"entity_id", toNumber(entity)},
      {"enabled", static_cast<bool>(run.world.entities().status[sim::indexOf(entity)].autonomy)}};
}

Value getTime(const CommandRun& run) {
  const Ticks now = run.world.now();
  return Value::Object{{"day", now / kTicksPerDay},
                       {"day_of_week", now % kTicksPerWeek / kTicksPerDay},
                       {"hour", now % kTicksPerDay / kTicksPerHour},
                       {"minute", now % kTicksPerHour / kTicksPerMinute}};
}

Value getSimulation(const CommandRun& /*run*/) {
  return Value::Object{{"speed", 1},
                       {"is_paused", false},
                       {"real_seconds_per_game_minute", kStepsPerGameMinute / kStepsPerRealSecond}};
}

Value skipTime(const CommandRun& run) {
  return run.make("SkipTime",
                  {(run.number("days", 0) * 24 + run.number("hours", 0)) * 60 + run.number("minutes", 0)});
}

/// Without a day, it goes to the next time that the clock shows that hour and minute.
Value setTime(const CommandRun& run) {
  constexpr double kMinutesPerDay = 24 * 60;
  const double now = static_cast<double>(run.world.now()) / kTicksPerMinute;
  const double wanted = run.number("day", std::floor(now / kMinutesPerDay)) * kMinutesPerDay +
                        run.number("hour", 0) * 60 + run.number("minute", 0);
  if (wanted < now && run.find("day") != nullptr) throw Error("going back in time is not simulated");
  return run.make("SkipTime", {wanted - now + (wanted < now ? kMinutesPerDay : 0)});
}

Value teleport(const CommandRun& run) {
  const EntityId entity = run.entityOrPossessed();
  const std::string* destination = run.find("destination");
  if (destination == nullptr) return run.make("Teleport", {entity, Vec2{run.number("x"), run.number("y")}});
  if (const sim::Site* site = run.world.tables().sites.find(*destination))
    return run.make("Teleport", {entity, site->position});
  const Value point = parseArguments(*destination);
  if (point.find("X") == nullptr || point.find("Y") == nullptr)
    throw Error(concat("there is no site ", quote(*destination)));
  return run.make("Teleport", {entity, Value::List{*point.find("X"), *point.find("Y")}});
}

Value teleportToOther(const CommandRun& run) {
  const EntityId entity = run.entity("entity_id");
  return run.make("Teleport", {entity, run.besideOf(run.entity("target_entity_id"))});
}

Value teleportPlayer(const CommandRun& run) {
  return run.make("Teleport", {run.possessed(), run.besideOf(run.entity("entity_id"))});
}
Value approach(const CommandRun& run) {
  return run.make("WalkTo", {run.possessed(), run.besideOf(run.entity("entity_id"))});
}
Value summon(const CommandRun& run) {
  return run.make("Teleport", {run.entity("entity_id"), run.besideOf(run.possessed())});
}

Value saveConfig(const CommandRun& run) {
  return run.make("SetConfig", {run.text("mod_id"), run.text("section"), run.text("key"), run.text("value")});
}

/// Public mods tell a missing key from other failures by these very words.
Value loadConfig(const CommandRun& run) {
  std::optional<std::string> value =
      run.world.GetConfig(run.text("mod_id"), run.text("section"), run.text("key"));
  if (!value) throw Error("Key not found");
  return Value::Object{{"value", std::move(*value)}};
}

Value showToast(const CommandRun& run) {
  run.world.showToast(run.text("message"));
  return {};
}

struct Command {
  std::string_view id;
  Value (*run)(const CommandRun&);
};

constexpr auto kCommands = std::to_array<Command>({
    {"autonomy.set_enable", setAutonomy},
    {"character.possess", possess},
    {"emotion.get_current", getEmotion},
    {"entity.get_possessed", getPossessed},
    {"entity.get_simulate_state", getSimulateState},
    {"environment.get_simulation", getSimulation},
    {"environment.get_state", getTime},
    {"environment.get_time", getTime},
    {"environment.set_time", setTime},
    {"environment.time_skip", skipTime},
    {"movement.approach", approach},
    {"movement.summon", summon},
    {"movement.teleport", teleport},
    {"movement.teleport_npc_to", teleportToOther},
    {"movement.teleport_to", teleportPlayer},
    {"toast.show", showToast},
    {"uimod.cfg_load", loadConfig},
    {"uimod.cfg_save", saveConfig},
});

int pushOutcome(lua_State* state, bool success, std::string_view message, const Value& data = {}) {
  lua_pushboolean(state, static_cast<int>(success));
  pushString(state, message);
  data.isNull() ? lua_pushnil(state) : pushString(state, scenario::toJson(data));
  return 3;
}

/// Warns of what is wrong with a real command, and gives the game's reason if this side cannot run it (G23).
std::string whyRefused(lua_State* state, const scenario::GameCommand& command, const CommandLine& line) {
  Context& context = Context::of(state);
  std::optional<Side> side = runningSide(state);
  if (side == Side::Simulation && context.isClosing && isOfOtherSide(command, *side)) {
    context.registered.reliesOn.insert(
        "a command of the client in on_end, which one modder has seen to work");
    side.reset();
  }
  for (const Complaint& complaint : checkCommand(command, line, side)) warn(state, complaint);
  if (!side || !isOfOtherSide(command, *side)) return {};
  return concat(command.id, side == Side::Client ? " is B2-only" : " is B1-only");
}

/// Calls the stand-in on top of the stack with the arguments and the line. It may give a table for the JSON.
int runStandIn(lua_State* state, const Value& arguments) {
  pushValue(state, arguments);
  lua_pushvalue(state, 1);
  lua_call(state, 2, 3);
  if (lua_istable(state, -1)) {
    pushString(state, scenario::toJson(sim::toPlain(readValue(state, -1), nullptr)));
    lua_replace(state, -2);
  }
  return 3;
}

int executeCommand(lua_State* state) {
  const std::string_view text = checkString(state, 1);
  spend(state, static_cast<std::int64_t>(text.size()));
  if (lua_istable(state, 2)) warn(state, complainOfTableOfArguments());
  CommandLine line(text);
  line.hasOtherWords = line.hasOtherWords || lua_istable(state, 2);
  const scenario::GameCommand* real = apiOf(state).findCommand(line.id);
  const std::string_view id = real != nullptr ? std::string_view(real->id) : line.id;
  if (const std::string refusal = real != nullptr ? whyRefused(state, *real, line) : ""; !refusal.empty())
    return pushOutcome(state, false, refusal);
  if (pushProvided(state, id) || pushProvided(state, line.id)) return runStandIn(state, line.arguments);

  for (const Command& command : kCommands) {
    if (command.id != id) continue;
    try {
      return pushOutcome(state, true, "OK", command.run({state, std::move(line.arguments)}));
    } catch (const Error& error) {
      return pushOutcome(state, false, concat(id, ": ", error.what()));
    }
  }

  const NameCheck check = apiOf(state).checkCommand(id);
  if (check.isWrong()) {
    warn(state, complainOfName("command", id, check));
    return pushOutcome(state, false, concat("there is no command ", quote(id)));
  }
  if (askForAnything(state, id)) return runStandIn(state, line.arguments);
  const std::string message = concat("the command ", quote(id), " is not simulated");
  warnOfMissingPart(state, shorten(id, kLongestPartName), check, message + ", so this gives false.",
                    concat(quote(id), R"(, function(args) return true, "OK" end)"));
  return pushOutcome(state, false, message);
}

}  // namespace

std::vector<std::string_view> simulatedCommands() {
  std::vector<std::string_view> ids;
  ids.reserve(kCommands.size());
  for (const Command& command : kCommands) ids.push_back(command.id);
  return ids;
}

void openCommands(lua_State* state) {
  lua_newtable(state);
  setFunctions(state, {{"execute", served<executeCommand>}});
  guardNamespace(state, "inzoi.cli");
  setField(state, "cli");
}

}  // namespace aggroscope::lua
