#include "aggroscope/base/assert.hpp"

#include <atomic>
#include <cstdio>
#include <cstdlib>

namespace aggroscope {
namespace {

void printFailure(const FailedAssertion& failure) {
  std::fprintf(stderr, "%s:%d: assertion failed: %s (%s)\n", failure.file, failure.line, failure.message,
               failure.condition);
}

std::atomic<AssertHandler> assertHandler = printFailure;

}  // namespace

AssertHandler setAssertHandler(AssertHandler handler) { return assertHandler.exchange(handler); }

void failAssertion(const FailedAssertion& failure) {
  if (const AssertHandler handler = assertHandler) handler(failure);
  std::abort();
}

}  // namespace aggroscope
