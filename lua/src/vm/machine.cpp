#include "vm/machine.hpp"

// Lua's internals, for what its API cannot do: hence the pinned release.
#include <ldo.h>
#include <lstate.h>
#include <lstring.h>

#include <algorithm>
#include <exception>
#include <new>
#include <utility>

#include "aggroscope/base/detail/scoped_value.hpp"

namespace aggroscope::lua {
namespace {

/// Copying long strings takes no more instructions than copying short ones, so it is charged by length.
constexpr std::size_t kStringBytesPerInstruction = 512;
/// Lua answers a refused request with a full collection.
constexpr std::int64_t kEmergencyCollectionCost = kInstructionLimit / 50;

Failure failureAt(lua_State* state, Failure::Kind kind) {
  return {.kind = kind, .place = runningPlace(state), .traceback = traceback(state)};
}

std::string describeError(lua_State* state, int index) {
  if (lua_isstring(state, index) != 0) return lua_tostring(state, index);
  return std::string("error raised with a ") + luaL_typename(state, index) + " value for its message";
}

}  // namespace

Machine::Machine(void* owner) : owner_(owner) {
  running_ = lua_newstate(allocate, this);
  if (running_ == nullptr) throw std::bad_alloc();
  *static_cast<long long**>(lua_getextraspace(running_)) = &remaining_;
  lua_sethook(running_, hook, hookMask_, kHookInterval);
}

Machine& Machine::of(lua_State* state) { return *static_cast<Machine*>(G(state)->ud); }

void Machine::setObserver(Observer* observer) {
  observer_ = observer;
  if (observer != nullptr && observer->followsLines()) hookMask_ |= LUA_MASKLINE;
  lua_sethook(running_, hook, hookMask_, kHookInterval);
}

int Machine::serve(lua_State* state, lua_CFunction function) {
  const ScopedValue running(running_, state);
  spend(state, 1);
  std::string message;
  try {
    return function(state);
  } catch (const std::exception& error) {
    message = error.what();
  }
  lua_settop(state, 0);
  return luaL_error(state, "%s", message.c_str());
}

std::optional<Failure> Machine::enter(lua_CFunction run, void* body) {
  if (depth_ == 0) {
    remaining_ = kInstructionLimit;
    refusedSize_ = 0;
    limit_.reset();
  }
  lua_State* state = running_;
  if (limit_ || lua_checkstack(state, 4) == 0) return Failure{.kind = Failure::Kind::Interrupted};

  const std::int64_t before = remaining_;
  const int top = lua_gettop(state);
  lua_pushcfunction(state, noteError);
  lua_pushcfunction(state, runBody);
  lua_pushlightuserdata(state, body);
  lua_pushcfunction(state, run);
  ++depth_;
  const int status = lua_pcall(state, 2, 0, top + 1);
  --depth_;

  std::optional<Failure> failure;
  if (refusedSize_ != 0) reachLimit(state);
  if (limit_) {
    failure = blame(before - remaining_);
  } else if (status == LUA_ERRRUN && error_) {
    failure = std::move(error_);
  } else if (status != LUA_OK) {
    failure.emplace().message = describeError(state, -1);
  }
  if (failure) error_.reset();
  lua_settop(state, top);
  return failure;
}

void Machine::drop(Ref ref) {
  if (lua_checkstack(running_, 1) != 0) luaL_unref(running_, LUA_REGISTRYINDEX, ref);
}

int Machine::runBody(lua_State* state) {
  const lua_CFunction run = lua_tocfunction(state, 2);
  lua_pop(state, 1);
  return of(state).serve(state, run);
}

/// The message handler of an entry: it runs while the stack that failed is still there.
int Machine::noteError(lua_State* state) {
  if (Observer* observer = of(state).observer_) observer->onError(state);
  Failure failure = failureAt(state, Failure::Kind::Error);
  if (lua_isstring(state, 1) == 0) luaL_callmeta(state, 1, "__tostring");
  failure.message = describeError(state, -1);
  of(state).error_ = std::move(failure);
  return 1;
}

/// A limit is blamed on the innermost entry that used most of the budget, and not on whichever entry
/// happened to be running when it ran out.
Failure Machine::blame(std::int64_t spent) {
  const Failure interrupted{.kind = Failure::Kind::Interrupted};
  const bool full = limit_->kind == Failure::Kind::MemoryLimit;
  if (full) heap_.openReserve();
  const bool guilty = depth_ == 0 || full || spent > kInstructionLimit / 2;
  return guilty ? std::exchange(*limit_, interrupted) : interrupted;
}

void Machine::hook(lua_State* state, lua_Debug* frame) {
  Machine& self = of(state);
  if (frame->event == LUA_HOOKLINE) return self.observer_->onLine(state, *frame);
  self.spend(state, state->basehookcount);
  // A thread that was halted in an earlier entry still has the hook on every instruction.
  if (state->basehookcount != kHookInterval) lua_sethook(state, hook, self.hookMask_, kHookInterval);
}

void Machine::reachLimit(lua_State* state) {
  if (!limit_) limit_ = refusedSize_ != 0 ? refusal_ : failureAt(state, Failure::Kind::InstructionLimit);
  remaining_ = std::min(remaining_, -1LL);
}

void Machine::halt(lua_State* state) {
  reachLimit(state);
  // From here every instruction fails, so a `pcall` that catches the error gains nothing. Lua switches hooks
  // off inside a hook, so they are switched on again for any `__close` that runs. The error is raised as a
  // memory error, since that is the one kind for which `xpcall` calls no handler.
  lua_sethook(state, hook, hookMask_, 1);
  state->allowhook = 1;
  luaD_throw(state, LUA_ERRMEM);
}

void Machine::runOutOfMemory(lua_State* state) {
  if (!limit_) limit_ = failureAt(state, Failure::Kind::MemoryLimit);
  halt(state);
}

void* Machine::allocate(void* machine, void* memory, std::size_t oldSize, std::size_t size) {
  Machine& self = *static_cast<Machine*>(machine);
  if (size == 0) {
    if (memory != nullptr) self.heap_.release(memory);
    return nullptr;
  }
  // For a new block, Lua passes the type of the object in place of the old size.
  const bool isHashedBySerial = oldSize >= LUA_TTABLE && oldSize <= LUA_TTHREAD;
  void* granted = memory != nullptr  ? self.heap_.resize(memory, oldSize, size)
                  : isHashedBySerial ? self.heap_.allocateObject(size)
                                     : self.heap_.allocate(size);
  if (granted == nullptr || self.refusedSize_ != 0) {
    self.noteAllocation(granted != nullptr, size);
  } else if (memory == nullptr && oldSize == LUA_TSTRING) {
    self.remaining_ -= static_cast<std::int64_t>((size - sizelstring(0)) / kStringBytesPerInstruction);
  }
  return granted;
}

/// After a failed allocation Lua collects its garbage and asks again. Only if that fails too has the script
/// reached the memory limit.
void Machine::noteAllocation(bool granted, std::size_t size) {
  if (refusedSize_ == 0) {
    refusedSize_ = size;
    remaining_ -= kEmergencyCollectionCost;
    // While a stack is being moved, which is when Lua sets this flag, its frames cannot be read.
    const bool readable = G(running_)->gcstopem == 0;
    refusal_ =
        readable ? failureAt(running_, Failure::Kind::MemoryLimit) : Failure{Failure::Kind::MemoryLimit};
  } else if (granted && size == refusedSize_ && !limit_) {
    refusedSize_ = 0;
  } else {
    reachLimit(running_);
  }
}

}  // namespace aggroscope::lua
