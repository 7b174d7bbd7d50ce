#pragma once

/// `AGGROSCOPE_ASSERT(index < size(), "The entity was never spawned")` states what the code assumes. It is
/// for mistakes in code; bad input throws `Error`.
///
/// Assertions are checked unless `NDEBUG` is defined. Define `AGGROSCOPE_ASSERTS` as 1 or 0 to choose
/// yourself.
#ifndef AGGROSCOPE_ASSERTS
#ifdef NDEBUG
#define AGGROSCOPE_ASSERTS 0
#else
#define AGGROSCOPE_ASSERTS 1
#endif
#endif

#if AGGROSCOPE_ASSERTS
#define AGGROSCOPE_ASSERT(condition, message) \
  ((condition) ? void() : ::aggroscope::failAssertion({#condition, message, __FILE__, __LINE__}))
#else
// The condition is compiled but not evaluated, so a variable that only it reads still counts as used.
#define AGGROSCOPE_ASSERT(condition, message) (true ? void() : static_cast<void>(condition))
#endif

namespace aggroscope {

struct FailedAssertion {
  const char* condition = nullptr;
  const char* message = nullptr;
  const char* file = nullptr;
  int line = 0;
};

/// A handler may log, break into a debugger or throw. If it returns, the program aborts.
using AssertHandler = void (*)(const FailedAssertion& failure);

/// Sets the handler for the whole process, and returns the previous one. The first prints to standard error.
AssertHandler setAssertHandler(AssertHandler handler);

[[noreturn]] void failAssertion(const FailedAssertion& failure);

}  // namespace aggroscope
