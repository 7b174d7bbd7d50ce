#include "specs/runner.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/plain.hpp"
#include "api/values.hpp"
#include "context.hpp"
#include "hints.hpp"
#include "mods/modules.hpp"
#include "specs/chunks.hpp"
#include "warnings.hpp"

namespace aggroscope::lua {
namespace {

/// Where the registry keeps the table that runner.lua returns.
constexpr const char* kRunner = "spec runner";

/// Replaces the chunk on top of the stack's globals by the table at `index`.
int withGlobals(lua_State* state, int index) {
  lua_pushvalue(state, index);
  lua_setupvalue(state, -2, 1);
  return 1;
}

// The functions of runner.lua's `host`. Each has the spec's path as its upvalue.

int libraryChunk(lua_State* state) {
  return pushLibraryChunk(state, stringAt(state, 1)) ? withGlobals(state, 2) : 0;
}

int specChunk(lua_State* state) {
  pushSpecChunk(state, *Context::of(state).sources.findFile(stringAt(state, lua_upvalueindex(1))));
  return withGlobals(state, 1);
}

int nextInAnyOrder(lua_State* state) {
  luaL_checktype(state, 1, LUA_TTABLE);
  lua_settop(state, 2);
  return lua_next(state, 1) != 0 ? 2 : 0;
}

int placeOf(lua_State* state) {
  const Place place = placeOfFunction(state, 1);
  pushValue(state, Value::Object{{"source", place.file}, {"linedefined", place.line}});
  return 1;
}

/// The innermost line of this file that is running, or 0.
int runningLineOf(lua_State* state, std::string_view file) {
  constexpr int kLevelsSearched = 200;
  lua_Debug frame;
  for (int level = 0; level < kLevelsSearched && lua_getstack(state, level, &frame) != 0; ++level) {
    lua_getinfo(state, "Sl", &frame);
    if (*frame.source == '@' && frame.source + 1 == file) return frame.currentline;
  }
  return 0;
}

/// The message handler of a test. It runs while the stack that failed is still there.
int describeFailure(lua_State* state) {
  const std::string_view file = stringAt(state, lua_upvalueindex(1));
  Place place{std::string(file), runningLineOf(state, file)};
  luaL_tolstring(state, 1, nullptr);
  std::string_view message = stringAt(state, -1);
  std::string_view rest = message;
  if (const std::optional<Place> stated = takePlace(rest); stated && stated->file == file) {
    place = *stated;
    message = rest;
  }
  const bool isInOtherFile = runningPlace(state).file != file;
  constexpr std::size_t kLongestFailure = 3000;
  pushValue(state, Value::Object{
                       {"line", place.line},
                       {"text", concat(shorten(message, kLongestFailure),
                                       hintFor(message, Context::of(state).sources.lineOf(file, place.line)),
                                       isInOtherFile ? traceback(state) : "")}});
  return 1;
}

int fail(lua_State* state) {
  // If the handler itself failed, as when the stack is full, this is Lua's own message.
  const Value failure = readValue(state, 1);
  const Value* line = failure.find("line");
  const Value* text = line != nullptr ? failure.find("text") : &failure;
  warn(Context::of(state), Warning::TestFailed,
       {std::string(stringAt(state, lua_upvalueindex(1))),
        line != nullptr ? static_cast<int>(*line->number()) : 0},
       text->as<std::string>() != nullptr ? *text->as<std::string>() : "the test failed.");
  return 0;
}

void openRunner(lua_State* state, std::string_view file) {
  pushLibraryChunk(state, kRunnerModule);
  lua_newtable(state);
  for (const luaL_Reg& function : Functions{{"libraryChunk", served<libraryChunk>},
                                            {"specChunk", served<specChunk>},
                                            {"next", served<nextInAnyOrder>},
                                            {"placeOf", served<placeOf>},
                                            {"describeFailure", served<describeFailure>},
                                            {"fail", served<fail>}}) {
    pushString(state, file);
    lua_pushcclosure(state, function.func, 1);
    setField(state, function.name);
  }
  lua_pushglobaltable(state);
  lua_call(state, 2, 1);
  lua_getfield(state, -1, "globals");
  lua_setfield(state, LUA_REGISTRYINDEX, kSpecGlobals);
  lua_setfield(state, LUA_REGISTRYINDEX, kRunner);
}

void pushFromRunner(lua_State* state, const char* name) {
  lua_getfield(state, LUA_REGISTRYINDEX, kRunner);
  lua_getfield(state, -1, name);
  lua_remove(state, -2);
}

/// The runner catches a test's errors, so what comes out here is nearly always a limit (L17).
template <class Body>
void enterRunner(Context& context, std::string_view file, Body body) {
  std::optional<Failure> failure = context.machine.enter(body);
  if (!failure) return;
  const Place place = failure->place.file == file ? failure->place : Place{std::string(file)};
  reportFailure(context, std::move(*failure), {"the test", place, false});
  warn(context, Warning::TestFailed, place, "the test was stopped before its end.");
  context.registered.test = sim::TestState::Failed;
}

/// Runs the test until it asks for something or ends, and gives what it yielded.
Value::List resume(Context& context, const Value& refusal = {}) {
  Value::List request;
  enterRunner(context, context.sources.test()->file, [&](lua_State* state) {
    pushFromRunner(state, "resume");
    pushValue(state, refusal);
    lua_call(state, 1, 3);
    for (int index = 1; index <= 3; ++index)
      request.push_back(sim::toPlain(readValue(state, index), &context.world.roster()));
  });
  sim::TestState& test = context.registered.test;
  request.resize(3);
  if (test != sim::TestState::Running) return Value::List(3);
  if (request[0] == Value("passed")) test = sim::TestState::Passed;
  if (request[0] == Value("failed")) test = sim::TestState::Failed;
  if (request[0] == Value("pending")) test = sim::TestState::Pending;
  return request;
}

}  // namespace

std::vector<std::string> defineTests(Context& context, std::string_view file) {
  std::vector<std::string> names;
  enterRunner(context, file, [&](lua_State* state) {
    openRunner(state, file);
    pushFromRunner(state, "define");
    lua_call(state, 0, 0);
    pushFromRunner(state, "names");
    for (lua_Integer index = 1; lua_rawgeti(state, -1, index) != LUA_TNIL; ++index, lua_pop(state, 1))
      names.emplace_back(stringAt(state, -1));
  });
  return names;
}

std::optional<Start> beginTest(Context& context, std::string_view file, std::string_view name) {
  if (context.registered.test == sim::TestState::Failed) return std::nullopt;
  context.registered.test = sim::TestState::Running;
  enterRunner(context, file, [&](lua_State* state) {
    pushFromRunner(state, "begin");
    pushString(state, name);
    lua_call(state, 1, 1);
    if (lua_toboolean(state, -1) != 0) return;
    warn(context, Warning::TestFailed, {std::string(file)}, concat("there is no test ", quote(name), "."));
    context.registered.test = sim::TestState::Failed;
  });
  if (context.registered.test != sim::TestState::Running) return std::nullopt;
  Value::List request = resume(context);
  if (request[0] != Value("start")) return std::nullopt;
  return Start{std::move(request[1]), std::move(request[2])};
}

void continueTest(Context& context) {
  sim::World& world = context.world;
  const auto origin = world.attributeTo({sim::Origin::Kind::Lua});
  Value refusal;
  while (context.registered.test == sim::TestState::Running &&
         context.registered.testWaitsFor <= world.currentStep()) {
    const Value::List request = resume(context, std::exchange(refusal, {}));
    world.asOneCall([] {});  // Delivers the messages that the test sent last.
    if (const std::optional<double> steps = request[1].number(); steps && request[0] == Value("step")) {
      context.registered.testWaitsFor = world.currentStep() + static_cast<std::int64_t>(*steps);
    } else if (const auto* slot = request[1].as<std::string>();
               slot != nullptr && request[0] == Value("load")) {
      try {
        world.Load(*slot);
      } catch (const Error& error) {
        refusal = concat("sandbox.Load: ", error.what());
      }
    } else if (context.registered.test == sim::TestState::Running) {
      warn(context, Warning::TestFailed, {context.sources.test()->file},
           "the test called coroutine.yield outside a coroutine of its own.");
      context.registered.test = sim::TestState::Failed;
    }
  }
}

}  // namespace aggroscope::lua
