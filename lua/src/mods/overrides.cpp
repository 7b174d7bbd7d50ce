#include "mods/overrides.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "mods/chase_action.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

using Outcome = sim::OverrideOutcome::Kind;

std::string pointName(const sim::Call& call) { return concat(kOverridePrefix, call.name); }

bool isChaseHook(const sim::Call& call) { return call.index >= sim::calls().size(); }
bool isPoint(const sim::Call* call) {
  return call != nullptr && (isChaseHook(*call) || call->isOverridePoint());
}
Manager ownerOf(const sim::Call& call) {
  return isChaseHook(call) ? Manager::ChaseAction : static_cast<Manager>(call.group);
}

std::string chunkFileOf(Manager manager) {
  return concat(scenario::kSimulationCodeFolder, manager == Manager::ChaseAction ? "Actions/" : "Systems/",
                nameOf(manager).substr(1), ".lua");
}

const sim::Call& callAt(std::uint16_t index) {
  return index < sim::calls().size() ? sim::calls()[index] : chaseHooks()[index - sim::calls().size()];
}

std::vector<const sim::Call*> pointsOf(Manager manager) {
  std::vector<const sim::Call*> points;
  for (const sim::Call& call : manager == Manager::ChaseAction ? chaseHooks() : sim::calls()) {
    if (isPoint(&call) && ownerOf(call) == manager) points.push_back(&call);
  }
  return points;
}

const sim::Call* pointNamed(Manager manager, std::string_view name) {
  for (const sim::Call* point : pointsOf(manager)) {
    if (name == pointName(*point)) return point;
  }
  return nullptr;
}

/// The call that a name such as `Override_AddAggro` or `overrideAddAggro` is about, if any.
const sim::Call* callMeantBy(std::string_view name) {
  const std::string_view rest = name.substr(kOverridePrefix.size() - 1);
  return sim::findCall(rest.substr(rest.starts_with('_') ? 1 : 0));
}

std::string explainUnknown(Manager manager, std::string_view name) {
  const std::string opening =
      concat(quote(name), " is no override point of ", nameOf(manager), ", so it never runs.");
  const sim::Call* meant = callMeantBy(name);
  if (isPoint(meant) && ownerOf(*meant) != manager)
    return concat(opening, " It belongs to ", nameOf(ownerOf(*meant)), ".");
  std::vector<std::string> points;
  for (const sim::Call* point : pointsOf(manager)) points.push_back(pointName(*point));
  const std::vector<std::string_view> names(points.begin(), points.end());
  const std::string guess = didYouMean(name, names);
  const bool fixed = meant != nullptr && !isPoint(meant);
  std::string text =
      concat(opening, fixed ? concat(" The game does not let ", meant->name, " be replaced.") : "", guess);
  for (std::size_t index = 0; guess.empty() && index < names.size(); ++index) {
    text +=
        concat(index == 0 ? " The points are " : ", ", names[index], index + 1 == names.size() ? "." : "");
  }
  return text;
}

/// Warns, and gives null, if the manager has no such override point here.
const sim::Call* findPoint(lua_State* state, Manager manager, std::string_view name, const Place& place) {
  const sim::Call* call = pointNamed(manager, name);
  if (call != nullptr) return call;
  if (pointsOf(manager).empty() || (manager == Manager::ChaseAction && name == kInheritedChaseHook)) {
    warn(Context::of(state), Warning::NotSimulated, place,
         concat("the override point ", quote(name), " of ", nameOf(manager),
                " is not simulated, so this never runs."));
  } else {
    warn(Context::of(state), Warning::OverrideUnknown, place, explainUnknown(manager, name));
  }
  return nullptr;
}

struct Declaration {
  std::size_t parameters = 0;
  bool takesAny = false;  ///< It has `...`.
  bool startsWithSelf = false;
};

Declaration declarationOf(lua_State* state, int index) {
  lua_Debug function;
  lua_pushvalue(state, index);
  const char* first = lua_getlocal(state, nullptr, 1);
  lua_getinfo(state, ">u", &function);
  return {function.nparams, function.isvararg != 0, first != nullptr && std::string_view(first) == "self"};
}

/// Whether a function declares the right parameters for the `handed` arguments. Spare ones are harmless,
/// unless they show that it was written for another form.
bool fits(const sim::Call& call, Form form, const Declaration& declared, std::size_t handed) {
  if (declared.parameters <= handed)
    return declared.parameters == handed || declared.takesAny || form == Form::Global;
  return form == Form::Binding || !(declared.startsWithSelf || call.traits.isStatic);
}

void checkParameters(Context& context, const sim::Call& call, const Override& entry,
                     const Declaration& declared) {
  const bool bound = entry.form == Form::Binding;
  const std::size_t handed = call.parameters.size() + (entry.takesManager ? 1 : 0) + (bound ? 1 : 0);
  if (fits(call, entry.form, declared, handed)) return;
  const bool global = entry.form == Form::Global;
  std::string list = concat(bound ? ", self" : "", !entry.takesManager || global ? ""
                                                   : isChaseHook(call)           ? ", action"
                                                                                 : ", manager");
  for (const sim::Field& parameter : call.parameters) list += concat(", ", parameter.name);
  warn(context, Warning::OverrideArguments, entry.place,
       concat(pointName(call), " declares ",
              counted(static_cast<std::int64_t>(declared.parameters), "parameter"), ", but ",
              global  ? "on the manager"
              : bound ? "in a bound script"
                      : "in a chunk file",
              " it is handed ", handed, ". Write: function ", global ? nameOf(ownerOf(call)) : "M", '.',
              pointName(call), '(', list.erase(0, 2), ')'));
}

/// Whether the value on top of the stack is the value at `wanted`, or a table that holds it within `depth`
/// levels.
bool leadsTo(lua_State* state, int wanted, int depth) {
  if (lua_rawequal(state, -1, wanted) != 0) return true;
  if (depth == 0 || !lua_istable(state, -1)) return false;
  const int table = lua_gettop(state);
  bool found = false;
  for (lua_pushnil(state); !found && lua_next(state, table) != 0; lua_pop(state, 1)) {
    spend(state, 1);
    found = leadsTo(state, wanted, depth - 1);
  }
  lua_settop(state, table);
  return found;
}

/// Whether the function at `index` can call the override that it replaces, which makes the two a chain (G12).
/// A script must have fetched the old one, and kept it in a variable or table that the new one uses.
bool isChained(lua_State* state, int index, const Override& earlier) {
  if (!earlier.wasRead) return false;
  pushKept(state, earlier.function);
  const int wanted = lua_gettop(state);
  bool found = false;
  for (int upvalue = 1; !found && lua_getupvalue(state, index, upvalue) != nullptr; ++upvalue) {
    found = leadsTo(state, wanted, 2);
    lua_pop(state, 1);
  }
  lua_pop(state, 1);
  return found;
}

void takeOff(Context& context, const sim::Call& call) {
  if (const auto removed = context.registered.overrides.extract(call.index))
    context.machine.drop(removed.mapped().function);
  if (!isChaseHook(call)) context.world.setOverridden(call, false);
}

/// Puts the function at `index` in force.
void install(lua_State* state, const sim::Call& call, int index, Form form, Ref self) {
  Context& context = Context::of(state);
  const Declaration declared = declarationOf(state, index);
  Override entry{.self = self, .form = form, .place = placeOfFunction(state, index)};
  if (form == Form::Global) {
    entry.takesManager = declared.startsWithSelf || declared.parameters == call.parameters.size() + 1;
  } else {
    entry.takesManager = form == Form::Binding || !call.traits.isStatic;
  }
  checkParameters(context, call, entry, declared);

  std::map<std::uint16_t, Override>& overrides = context.registered.overrides;
  const Override earlier = overrides.contains(call.index) ? overrides.at(call.index) : Override();
  const bool isSameAgain = earlier.place == entry.place && form == Form::Global;
  if (earlier.function != LUA_NOREF && !isSameAgain && !isChained(state, index, earlier)) {
    warn(context, Warning::OverrideShadowed, entry.place,
         concat("this ", pointName(call), " replaces the one at ", earlier.place.text(),
                ", which no longer runs. A function has one override at a time: merge the two",
                earlier.form == Form::Global ? ", or keep the old one in a local and call it." : "."));
  }
  lua_pushvalue(state, index);
  entry.function = keep(state);
  entry.serial = ++context.registered.lastSerial;
  overrides[call.index] = entry;
  context.machine.drop(earlier.function);
  if (!isChaseHook(call)) context.world.setOverridden(call, true);
  if (form == Form::Global && context.sources.isGameCode(entry.place.file)) {
    context.registered.reliesOn.insert(
        concat("the global form of ", pointName(call),
               ", which is documented but has not been seen in the game. Return it from ",
               chunkFileOf(ownerOf(call))));
  }
}

Place placeOfMember(lua_State* state, int index) {
  return lua_isfunction(state, index) ? placeOfFunction(state, index) : runningPlace(state);
}

void requireFunction(lua_State* state, std::string_view name, int index) {
  if (!lua_isfunction(state, index))
    throw Error(concat(name, " must be a function, not ", describeValue(state, index), "."));
}

/// Calls `visit(name)` with the value on top of the stack, for each override in the table on top of it.
template <class Visit>
void forEachOverride(lua_State* state, Visit visit) {
  for (const std::string_view name : namesIn(state, -1)) {
    if (!looksLikeOverride(name)) continue;
    pushString(state, name);
    lua_rawget(state, -2);
    if (lua_isfunction(state, -1) || name.starts_with(kOverridePrefix)) visit(name);
    lua_pop(state, 1);
  }
}

/// The result on top of the stack, if it is of the type that the call has.
std::optional<Value> readResult(lua_State* state, const sim::Type& type) {
  if (type.kind == sim::Kind::Boolean) {
    return lua_isboolean(state, -1) ? std::optional<Value>(lua_toboolean(state, -1) != 0) : std::nullopt;
  }
  int isInteger = 0;
  const lua_Integer number = lua_tointegerx(state, -1, &isInteger);
  if (lua_type(state, -1) != LUA_TNUMBER || isInteger == 0 || number != static_cast<std::int32_t>(number))
    return {};
  return Value(number);
}

void warnOfResult(lua_State* state, const sim::Call& call, const Place& place) {
  const std::string name = pointName(call);
  warn(Context::of(state), Warning::OverrideResult, place,
       concat(name, " must return ",
              call.result->kind == sim::Kind::Boolean ? "true or false" : "a 32-bit integer",
              ", but returned ", lua_isnil(state, -1) ? "nothing" : describeValue(state, -1),
              ". To pass the game's result on, write: return manager:", call.name, "(...)"),
       name);
}

}  // namespace

bool looksLikeOverride(std::string_view name) {
  if (!startsWithIgnoringCase(name, kOverridePrefix.substr(0, kOverridePrefix.size() - 1))) return false;
  return name.starts_with(kOverridePrefix) || callMeantBy(name) != nullptr;
}

bool assignOverride(lua_State* state, Manager manager, std::string_view name, int index) {
  const sim::Call* call = findPoint(state, manager, name, placeOfMember(state, index));
  if (call == nullptr) return false;
  if (lua_isnil(state, index)) {
    takeOff(Context::of(state), *call);
  } else {
    requireFunction(state, name, index);
    install(state, *call, index, Form::Global, LUA_NOREF);
  }
  return true;
}

int pushGlobalOverride(lua_State* state, Manager manager, std::string_view name) {
  std::map<std::uint16_t, Override>& overrides = Context::of(state).registered.overrides;
  const sim::Call* point = pointNamed(manager, name);
  const auto found = point != nullptr ? overrides.find(point->index) : overrides.end();
  if (found == overrides.end() || found->second.form != Form::Global) return 0;
  found->second.wasRead = true;
  pushKept(state, found->second.function);
  return 1;
}

void takeOverrides(lua_State* state, Manager manager, Ref self) {
  forEachOverride(state, [&](std::string_view name) {
    requireFunction(state, name, -1);
    if (const sim::Call* call = findPoint(state, manager, name, placeOfFunction(state, -1))) {
      install(state, *call, lua_gettop(state), self == LUA_NOREF ? Form::Chunk : Form::Binding, self);
    }
  });
}

void rejectOverrides(lua_State* state, std::string_view where, std::string_view ownerWithPoints) {
  Context& context = Context::of(state);
  forEachOverride(state, [&](std::string_view name) {
    if (!lua_isfunction(state, -1)) return;
    const Place place = placeOfFunction(state, -1);
    const sim::Call* call = callMeantBy(name);
    if (call == nullptr) call = pointNamed(Manager::ChaseAction, name);
    for (const auto& inForce : context.registered.overrides) {
      if (inForce.second.place == place) return;  // The script has also assigned it to the manager.
    }
    if (!ownerWithPoints.empty() && !isPoint(call)) {
      return warn(
          context, Warning::NotSimulated, place,
          concat(ownerWithPoints, "'s override points are not simulated, so ", quote(name), " never runs."));
    }
    warn(context, Warning::OverrideUnknown, place,
         concat(quote(name), " never runs: overrides are not taken from ", where, " here.",
                isPoint(call) ? concat(" Put it in the table that ", chunkFileOf(ownerOf(*call)), " returns.")
                              : ""));
  });
}

void takeOffModsOverrides(Context& context) {
  for (const auto& [index, entry] : std::map(context.registered.overrides)) {
    if (entry.form != Form::Global || context.sources.isGameCode(entry.place.file))
      takeOff(context, callAt(index));
  }
}

std::vector<sim::OverrideSource> overridesInForce(const Context& context) {
  constexpr std::array<std::string_view, 3> kForms{"global", "chunk", "binding"};
  const std::map<std::uint16_t, std::int64_t>& counts = context.registered.overrideCalls;
  std::vector<sim::OverrideSource> inForce;
  for (const auto& [index, entry] : context.registered.overrides) {
    const sim::Call& call = callAt(index);
    inForce.push_back({&call, kForms.at(static_cast<std::size_t>(entry.form)), entry.place.file,
                       entry.place.line, nameOf(ownerOf(call)),
                       counts.contains(index) ? counts.at(index) : 0});
  }
  return inForce;
}

sim::OverrideOutcome runOverride(Context& context, const sim::Call& call, std::span<const Value> arguments,
                                 const std::function<void(lua_State*)>& pushOwner) {
  std::map<std::uint16_t, Override>& overrides = context.registered.overrides;
  // The override may take itself off, so `entry` is not used once it has been called.
  Override& entry = overrides.at(call.index);
  const std::int64_t serial = entry.serial;
  ++context.registered.overrideCalls[call.index];
  sim::OverrideOutcome outcome;
  auto failure = context.machine.enter([&](lua_State* state) {
    pushKept(state, entry.function);
    lua_pushvalue(state, 1);
    if (entry.form == Form::Binding) pushKept(state, entry.self);
    if (entry.takesManager) pushOwner ? pushOwner(state) : pushManager(state, ownerOf(call));
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      pushGameValue(state, arguments[index], *call.parameters[index].type);
    }
    lua_call(state, lua_gettop(state) - 2, 1);
    if (call.result->kind == sim::Kind::Nothing) return;
    if (std::optional<Value> result = readResult(state, *call.result)) {
      outcome.result = std::move(*result);
    } else {
      outcome.kind = Outcome::NoResult;
      warnOfResult(state, call, placeOfFunction(state, 1));
    }
  });
  if (!failure) return outcome;
  const auto current = overrides.find(call.index);
  const bool isStillInForce = current != overrides.end() && current->second.serial == serial;
  const Place place = isStillInForce ? current->second.place : Place();
  if (reportFailure(context, std::move(*failure), {pointName(call), place}) && isStillInForce)
    takeOff(context, call);
  return {.kind = Outcome::Failed};
}

}  // namespace aggroscope::lua
