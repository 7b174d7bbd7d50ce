// Lua's own tables, unedited but for one macro. Lua hashes an object key by its address, which would make the
// order of `pairs` change from run to run. Here it is hashed by the serial number that `Heap` gave it.

#define LUA_CORE
#include <lstate.h>

#include "../src/vm/arena.hpp"

namespace {

unsigned hashOfKey(GCObject* object) {
  // A coroutine's block starts with its extra space.
  void* block = object->tt == LUA_VTHREAD ? lua_getextraspace(gco2th(object)) : object;
  return aggroscope::lua::Arena::trailerOf(block);
}

/// Built-in functions are bare pointers with no serial number. They share one chain, in order of insertion.
template <class Pointer>
unsigned hashOfKey(Pointer /*key*/) {
  return 0;
}

}  // namespace

#undef point2uint
#define point2uint(key) hashOfKey(key)
#include <ltable.c>  // NOLINT(bugprone-suspicious-include)
