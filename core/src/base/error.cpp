#include "aggroscope/base/error.hpp"

#include <cstdio>
#include <cstdlib>

namespace aggroscope {

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)

void throwError(const std::string& message) { throw Error(message); }

bool attempt(const std::function<void()>& work, std::string& problem) try {
  work();
  return true;
} catch (const Error& error) {
  problem = error.what();
  return false;
}

#else

void throwError(const std::string& message) {
  std::fputs(("aggroscope: " + message + '\n').c_str(), stderr);
  std::abort();
}

bool attempt(const std::function<void()>& work, std::string& /*problem*/) {
  work();
  return true;
}

#endif

}  // namespace aggroscope
