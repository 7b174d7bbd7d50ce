#pragma once

#include <lauxlib.h>
#include <lua.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "vm/heap.hpp"
#include "vm/place.hpp"

namespace aggroscope::lua {

inline constexpr std::int64_t kInstructionLimit = 10'000'000;
/// Each Lua thread reports the instructions that it has run in batches of this many.
inline constexpr int kHookInterval = 100;

/// A value that the registry keeps alive.
using Ref = int;

/// Why a call from C++ into Lua (an "entry") did not run to its end.
struct Failure {
  enum class Kind : std::uint8_t {
    Error,
    InstructionLimit,
    MemoryLimit,
    Interrupted,  ///< A limit was passed, but an entry around this one or inside it is to blame.
  };
  Kind kind = Kind::Error;
  Place place;
  std::string message;
  std::string traceback;
};

/// Looks on while Lua runs. It must not allocate in Lua or call into it, so that the run stays the same.
class Observer {
 public:
  virtual ~Observer() = default;

  /// Whether it wants `onLine`, which slows Lua down.
  [[nodiscard]] virtual bool followsLines() const = 0;

  /// Before each line of Lua runs.
  virtual void onLine(lua_State* state, lua_Debug& frame) = 0;

  /// Just before `print` logs its line. Its arguments are on the stack.
  virtual void onPrint(lua_State* state) = 0;

  /// An error is leaving the script uncaught. The stack that failed is still there.
  virtual void onError(lua_State* /*state*/) {}
};

/// A Lua state with no libraries, held to the limits on instructions and memory (L17). It knows nothing of
/// the game.
class Machine {
 public:
  /// Our C++ functions get `owner` back from any Lua thread, through `of(state).owner()`.
  explicit Machine(void* owner);
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  /// The state is not closed: it owns nothing outside the heap, and no finalizer may run.
  ~Machine() = default;

  [[nodiscard]] static Machine& of(lua_State* state);
  [[nodiscard]] void* owner() const { return owner_; }

  /// Call it before the first entry. The observer may be null, and must outlive the machine.
  void setObserver(Observer* observer);
  [[nodiscard]] Observer* observer() const { return observer_; }

  /// The only way in: runs `body(lua_State*)` on an empty stack, under protection. An entry made from inside
  /// another shares its budget and its thread, so that Lua's own depth limit covers both.
  template <class Body>
  [[nodiscard]] std::optional<Failure> enter(Body body) {
    const lua_CFunction run = [](lua_State* state) {
      Body& toRun = *static_cast<Body*>(lua_touserdata(state, 1));
      lua_pop(state, 1);
      toRun(state);
      return 0;
    };
    return enter(run, &body);
  }

  /// Calls one of our functions for Lua. Lua's `pcall` would swallow a C++ exception and return junk, so one
  /// becomes a Lua error here.
  int serve(lua_State* state, lua_CFunction function);

  /// Charges work that the instruction count misses. Past a limit it raises an error that nothing can stop.
  void spend(lua_State* state, std::int64_t instructions) {
    remaining_ -= instructions;
    if (remaining_ < 0 || refusedSize_ != 0) halt(state);
  }
  [[noreturn]] void runOutOfMemory(lua_State* state);

  /// Releases a value that the registry keeps. It cannot fail, so it may be called outside `enter`.
  void drop(Ref ref);

  /// Only while no entry is running.
  [[nodiscard]] Heap::Image snapshot() const { return heap_.snapshot(); }
  void restore(const Heap::Image& image) { heap_.restore(image); }
  [[nodiscard]] Heap& heap() { return heap_; }

 private:
  static void* allocate(void* machine, void* memory, std::size_t oldSize, std::size_t size);
  static void hook(lua_State* state, lua_Debug* frame);
  static int noteError(lua_State* state);
  static int runBody(lua_State* state);

  std::optional<Failure> enter(lua_CFunction run, void* body);
  [[noreturn]] void halt(lua_State* state);
  void noteAllocation(bool granted, std::size_t size);
  void reachLimit(lua_State* state);
  Failure blame(std::int64_t spent);

  void* owner_;
  Observer* observer_ = nullptr;
  int hookMask_ = LUA_MASKCOUNT;
  Heap heap_;
  lua_State* running_ = nullptr;  ///< The thread that last called out of Lua, else the main one.

  // The rest is reset at each outermost entry, so a snapshot needs only the heap.
  int depth_ = 0;
  long long remaining_ = kInstructionLimit;
  std::size_t refusedSize_ = 0;  ///< The size of a failed allocation, until Lua's retry succeeds.
  Failure refusal_;              ///< Where that allocation was made.
  std::optional<Failure> limit_;
  std::optional<Failure> error_;
};

/// Every C++ function that Lua can call is registered through this.
template <lua_CFunction Function>
int served(lua_State* state) {
  return Machine::of(state).serve(state, Function);
}

}  // namespace aggroscope::lua
