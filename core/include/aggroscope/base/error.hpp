#pragma once

#include <functional>
#include <stdexcept>
#include <string>

namespace aggroscope {

/// A request that cannot be met. The message is written for the user, and nothing was changed.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws an `Error`. The layers that stand alone throw only through this, so that they also compile without
/// exceptions. There it prints the message and aborts, so use their `create` and `try...` functions instead.
[[noreturn]] void throwError(const std::string& message);

/// Runs `work`. If that throws an `Error`, it returns false and `problem` has the message. With this, code
/// that is compiled without exceptions can call any function of a library that was compiled with them:
///
///     if (!attempt([&] { world.Load("slot"); }, problem)) log(problem);
bool attempt(const std::function<void()>& work, std::string& problem);

}  // namespace aggroscope
