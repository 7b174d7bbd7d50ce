#include "mods/overrides.hpp"

#include "aggroscope/base/text.hpp"
#include "api/api.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

using Outcome = sim::OverrideOutcome::Kind;

std::string pointName(const sim::Call& call) { return concat(kOverridePrefix, call.name); }

/// The call that a name such as `Override_AddAggro` or `overrideAddAggro` is about, if any.
const sim::Call* callMeantBy(std::string_view name) {
  const std::string_view rest = name.substr(kOverridePrefix.size() - 1);
  return sim::findCall(rest.substr(rest.starts_with('_') ? 1 : 0));
}

std::string explainUnknown(sim::CallGroup manager, std::string_view name) {
  const std::string opening =
      concat(quote(name), " is no override point of ", sim::nameOf(manager), ", so it never runs.");
  const sim::Call* meant = callMeantBy(name);
  if (meant != nullptr && meant->isOverridePoint() && meant->group != manager) {
    return concat(opening, " It belongs to ", sim::nameOf(meant->group), ".");
  }
  std::vector<std::string> points;
  for (const sim::Call& call : sim::calls()) {
    if (call.group == manager && call.isOverridePoint()) points.push_back(pointName(call));
  }
  const std::vector<std::string_view> names(points.begin(), points.end());
  const std::string guess = didYouMean(name, names);
  const bool fixed = meant != nullptr && !meant->isOverridePoint();
  std::string text =
      concat(opening, fixed ? concat(" The game does not let ", meant->name, " be replaced.") : "", guess);
  for (std::size_t index = 0; guess.empty() && index < names.size(); ++index) {
    text +=
        concat(index == 0 ? " The points are " : ", ", names[index], index + 1 == names.size() ? "." : "");
  }
  return text;
}

const sim::Call* findPoint(lua_State* state, sim::CallGroup manager, std::string_view name,
                           const Place& place) {
  const sim::Call* call = callMeantBy(name);
  if (call != nullptr && call->isOverridePoint() && call->group == manager && name == pointName(*call))
    return call;
  warn(Context::of(state), Warning::OverrideUnknown, place, explainUnknown(manager, name));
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

/// Spare parameters are harmless, unless they show that the override was written for another form.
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
  std::string list = concat(bound ? ", self" : "", entry.takesManager && !global ? ", manager" : "");
  for (const sim::Field& parameter : call.parameters) list += concat(", ", parameter.name);
  warn(context, Warning::OverrideArguments, entry.place,
       concat(pointName(call), " declares ",
              counted(static_cast<std::int64_t>(declared.parameters), "parameter"), ", but ",
              global  ? "on the manager"
              : bound ? "in a bound script"
                      : "in a chunk file",
              " it is handed ", handed, ". Write: function ", global ? sim::nameOf(call.group) : "M", '.',
              pointName(call), '(', list.erase(0, 2), ')'));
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
  lua_pushvalue(state, index);
  entry.function = keep(state);
  entry.serial = ++context.registered.lastSerial;

  const Override earlier = std::exchange(context.registered.overrides[call.index], entry);
  context.machine.drop(earlier.function);
  if (earlier.function != LUA_NOREF && (earlier.place != entry.place || form != Form::Global)) {
    warn(context, Warning::OverrideShadowed, entry.place,
         concat("this ", pointName(call), " replaces the one at ", earlier.place.text(),
                ", which no longer runs. A function has one override at a time: merge the two."));
  }
  context.world.setOverridden(call, true);
}

void takeOff(Context& context, const sim::Call& call) {
  context.machine.drop(std::exchange(context.registered.overrides[call.index], {}).function);
  context.world.setOverridden(call, false);
}

Place placeOfMember(lua_State* state, int index) {
  return lua_isfunction(state, index) ? placeOfFunction(state, index) : runningPlace(state);
}

void requireFunction(lua_State* state, std::string_view name, int index) {
  if (!lua_isfunction(state, index))
    throw Error(concat(name, " must be a function, not ", describeValue(state, index), "."));
}

/// Calls `visit(name)` with the value on top of the stack, for each override in the table that is there now.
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

bool assignOverride(lua_State* state, sim::CallGroup manager, std::string_view name, int index) {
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

int pushGlobalOverride(lua_State* state, const sim::Call& call) {
  const Override& entry = Context::of(state).registered.overrides[call.index];
  if (entry.function == LUA_NOREF || entry.form != Form::Global) return 0;
  pushKept(state, entry.function);
  return 1;
}

void takeOverrides(lua_State* state, sim::CallGroup manager, Ref self) {
  forEachOverride(state, [&](std::string_view name) {
    requireFunction(state, name, -1);
    if (const sim::Call* call = findPoint(state, manager, name, placeOfFunction(state, -1))) {
      install(state, *call, lua_gettop(state), self == LUA_NOREF ? Form::Chunk : Form::Binding, self);
    }
  });
}

void rejectOverrides(lua_State* state, std::string_view where) {
  Context& context = Context::of(state);
  forEachOverride(state, [&](std::string_view name) {
    const sim::Call* call = callMeantBy(name);
    const bool isPoint = call != nullptr && call->isOverridePoint();
    if (!lua_isfunction(state, -1)) return;
    const Place place = placeOfFunction(state, -1);
    if (isPoint && context.registered.overrides[call->index].place == place) return;
    warn(
        context, Warning::OverrideUnknown, place,
        concat(quote(name), " never runs: overrides are not taken from ", where, " here.",
               isPoint ? concat(" Write: ", sim::nameOf(call->group), ".", pointName(*call), " = function...")
                       : ""));
  });
}

std::vector<sim::OverrideSource> overridesInForce(const Context& context) {
  constexpr std::array<std::string_view, 3> kForms{"global", "chunk", "binding"};
  std::vector<sim::OverrideSource> inForce;
  for (const sim::Call& call : sim::calls()) {
    const Override& entry = context.registered.overrides[call.index];
    if (entry.function == LUA_NOREF) continue;
    inForce.push_back(
        {&call, kForms.at(static_cast<std::size_t>(entry.form)), entry.place.file, entry.place.line});
  }
  return inForce;
}

sim::OverrideOutcome runOverride(Context& context, const sim::Call& call, std::span<const Value> arguments) {
  const Override& entry = context.registered.overrides[call.index];
  const std::int64_t serial = entry.serial;
  sim::OverrideOutcome outcome;
  auto failure = context.machine.enter([&](lua_State* state) {
    // The first copy stays, since the override may take itself off.
    pushKept(state, entry.function);
    lua_pushvalue(state, 1);
    if (entry.form == Form::Binding) pushKept(state, entry.self);
    if (entry.takesManager) pushManager(state, static_cast<Manager>(call.group));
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
  if (reportFailure(context, std::move(*failure), {pointName(call), entry.place}) && entry.serial == serial) {
    takeOff(context, call);
  }
  return {.kind = Outcome::Failed};
}

}  // namespace aggroscope::lua
