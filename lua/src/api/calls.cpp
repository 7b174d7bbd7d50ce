#include "api/calls.hpp"

#include <array>

#include "aggroscope/base/text.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/plain.hpp"
#include "api/values.hpp"
#include "context.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::size_t kMostParameters = 4;

/// `read(index, parameter)` gives one argument. As in any Lua function, further arguments are ignored.
template <class Read>
Value invoke(lua_State* state, const sim::Call& call, Read read) {
  std::array<Value, kMostParameters> arguments;
  std::size_t count = 0;
  for (const sim::Field& parameter : call.parameters) {
    const int index = static_cast<int>(count) + 1;
    if (!parameter.rules.required && lua_isnoneornil(state, index)) break;
    arguments.at(count++) = read(index, parameter);
  }
  try {
    return sim::invoke(Context::of(state).world, call, {arguments.data(), count});
  } catch (const Error& error) {
    const std::string_view message = error.what();
    throw Error(message.find(call.name) == std::string_view::npos ? concat(call.name, ": ", message)
                                                                  : error.what());
  }
}

}  // namespace

int callAsGame(lua_State* state, const sim::Call& call) {
  const Value result = invoke(state, call, [&](int index, const sim::Field& parameter) {
    return readGameValue(state, index, call.name, parameter);
  });
  if (call.result->kind == sim::Kind::Nothing) return 0;
  // Out-parameters come back as further results (L12).
  if (call.result->kind == sim::Kind::Record && call.result == &sim::typeOf<pseudo::RestoreResult>()) {
    for (const Value::Member& member : *result.as<Value::Object>()) pushValue(state, member.value);
    return static_cast<int>(call.result->fields.size());
  }
  pushGameValue(state, result, *call.result);
  return 1;
}

int callAsSandbox(lua_State* state, const sim::Call& call) {
  const Value result = invoke(state, call, [&](int index, const sim::Field& parameter) -> Value {
    Value value = readValue(state, index);
    if (const Value::List* list = value.as<Value::List>(); list != nullptr && list->empty())
      return Value::Object();
    // A filter is matched against events in their JSON form.
    if (parameter.type->kind != sim::Kind::Any) return value;
    return sim::toPlain(std::move(value), &Context::of(state).world.roster());
  });
  if (call.result->kind == sim::Kind::Nothing) return 0;
  pushValue(state, result);
  return 1;
}

}  // namespace aggroscope::lua
