#pragma once

#include <cstddef>
#include <cstdio>

// Read by every file of the unedited Lua sources, as LUA_USER_H.

// Lua would take these seeds from addresses and the clock, which would change the order of `pairs` and
// `table.sort` from run to run.
#define luai_makeseed(L) 0x5EEDU
#define l_randomizePivot() 0x9E3779B9U

// Lua's default depends on the size of a pointer, and decides when a string buffer becomes an object.
#undef LUAL_BUFFERSIZE
#define LUAL_BUFFERSIZE 1024

// Floating-point numbers and pointers are printed in the same way by every build: see print_numbers.cpp.
int aggroscope_print(char* text, std::size_t size, const char* format, double number);
int aggroscope_print(char* text, std::size_t size, const char* format, const void* pointer);
template <class Item>
int aggroscope_print(char* text, std::size_t size, const char* format, Item item) {
  return std::snprintf(text, size, format, item);
}
#undef l_sprintf
#define l_sprintf aggroscope_print

// On Windows, Lua would take the C library to lack `%a`, and use a poorer form of its own.
#undef lua_number2strx
#define lua_number2strx(L, text, size, format, number) ((void)(L), l_sprintf(text, size, format, number))

// Error messages name a file in full, however deep in a mod it lies.
#undef LUA_IDSIZE
#define LUA_IDSIZE 256

// Endless recursion overflows the stack well before it fills the heap, with 32-bit and 64-bit pointers
// alike.
#undef LUAI_MAXSTACK
#define LUAI_MAXSTACK 500000

// Errors and yields are C++ exceptions, which are slow, so each is charged to the instruction budget that a
// thread's extra space points at. LUAI_TRY and luai_jmpbuf are unchanged, but must be defined along with it.
#define LUAI_THROW(L, jump) (**static_cast<long long**>(lua_getextraspace(L)) -= 20, throw(jump))
#define LUAI_TRY(L, jump, action)                 \
  try {                                           \
    action                                        \
  } catch (...) {                                 \
    if ((jump)->status == 0) (jump)->status = -1; \
  }
#define luai_jmpbuf int
