// The whole Embind surface of `aggroscope/managers`.
#include "binding.hpp"

#include <emscripten/bind.h>

#include <cstdlib>

// These two would bring in `printf`, and only a bug reaches either. Embind calls the second to name a type
// that was never bound.
extern "C" void __cxa_pure_virtual() { std::abort(); }
extern "C" int siprintf(char* /*text*/, const char* /*format*/, ...) { std::abort(); }

namespace aggroscope::managers {

val Binding::call(std::size_t index, const val& arguments) {
  const Method& method = methods()[index];
  val result = val::undefined();
  if (method.access == Access::BetweenCalls && isBusy()) {
    noteProblem("a callback or an override may not call it. Wait until your own call has returned.");
  } else if (method.access == Access::Change && !allowsChange()) {
    noteProblem("only fireArrival and the overrides may change the manager while it works.");
  } else {
    const auto entered = enter();
    result = method.run(*this, arguments);
  }
  reportProblem(method.name);
  return result;
}

Ticks Clock::now() const {
  const double seconds = now_.number();
  if (seconds >= 0 && seconds <= kMaxSeconds) return last_ = ticksOf(seconds);
  fail("now must give the game's clock in seconds, from 0 to 1e11.");
  return last_;
}

val hostOf(const val& given) {
  if (!isNothing(given)) return given;
  refuse("the host", "an object", given);
  return val::object();
}

val optionsOf(const val& given, std::initializer_list<std::string_view> keys) {
  return !isNothing(given) && hasOnlyKeys(given, keys, "the options") ? given : val::object();
}

namespace {

const BoundClass& classNamed(const std::string& name) {
  return name == "AggroManager" ? kAggroManager : name == "PseudoManager" ? kPseudoManager : kPlanner;
}

val describe(const val& name) {
  const BoundClass& bound = classNamed(name.as<std::string>());
  std::vector<std::string_view> methods;
  for (const Binding::Method& method : bound.methods()) methods.emplace_back(method.name);
  val description = val::object();
  description.set("methods", toJs(methods));
  description.set("overrides",
                  toJs(std::vector<std::string_view>(bound.overrides.begin(), bound.overrides.end())));
  return description;
}

/// JavaScript holds an object by its address. Embind's classes would add 3 KB to the download.
Binding* bindingAt(std::uintptr_t address) {
  return reinterpret_cast<Binding*>(address);  // NOLINT(performance-no-int-to-ptr)
}

std::uintptr_t make(const val& name, const val& arguments) {
  const auto className = name.as<std::string>();
  std::unique_ptr<Binding> made = classNamed(className).make(arguments);
  return reportProblem(className) ? 0 : reinterpret_cast<std::uintptr_t>(made.release());
}

val call(std::uintptr_t address, std::size_t method, const val& arguments) {
  return bindingAt(address)->call(method, arguments);
}

bool isBusy(std::uintptr_t address) { return bindingAt(address)->isBusy(); }
void destroy(std::uintptr_t address) { delete bindingAt(address); }

}  // namespace

// Strings come as `val`. Embind keeps a `std::string` argument in one place for each function, so a callback
// that called the same function again would free it twice.
EMSCRIPTEN_BINDINGS(managers) {
  emscripten::function("describe", &describe);
  emscripten::function("make", &make);
  emscripten::function("call", &call);
  emscripten::function("isBusy", &isBusy);
  emscripten::function("destroy", &destroy);
}

}  // namespace aggroscope::managers
