#pragma once

// Read by every file of the unedited Lua sources, as LUA_USER_H.

// Lua would take both from addresses and the time, and the order of `pairs` and `table.sort` with them.
#define luai_makeseed(L) 0x5EEDU
#define l_randomizePivot() 0x9E3779B9U

// Error messages name a file in full, however deep in a mod it lies.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256

// Endless recursion overflows the stack well before it fills the arena, with 32-bit and 64-bit pointers
// alike.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 500000

// Errors and yields travel as C++ exceptions, each as slow as hundreds of instructions, so each is charged to
// the budget that a thread's extra space points at. The other two are as Lua defines them, but come as a set.
#define LUAI_THROW(L, jump) (**static_cast<long long**>(lua_getextraspace(L)) -= 20, throw(jump))
#define LUAI_TRY(L, jump, action)                 \
  try {                                           \
    action                                        \
  } catch (...) {                                 \
    if ((jump)->status == 0) (jump)->status = -1; \
  }
#define luai_jmpbuf int
