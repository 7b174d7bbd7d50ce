#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "aggroscope/scenario/problem.hpp"
#include "aggroscope/sim/detail/roster.hpp"
#include "aggroscope/sim/view.hpp"

namespace aggroscope::wasm {

/// What JavaScript sends: named arguments, and perhaps the bytes of a file.
struct Request {
  std::string_view name;
  Value arguments;
  std::string_view attachment;

  /// An argument, or `fallback` if it is missing or null. Throws `sim::InputError` if it will not do.
  template <class T>
  [[nodiscard]] T get(std::string_view key, T fallback, const sim::Rules& rules = {},
                      const sim::Roster* roster = nullptr) const {
    read(key, sim::typeOf<T>(), &fallback, rules, roster);
    return fallback;
  }

  [[nodiscard]] std::string text(std::string_view key) const { return get(key, std::string()); }

 private:
  void read(std::string_view key, const sim::Type& type, void* object, const sim::Rules& rules,
            const sim::Roster* roster) const;
};

/// The bytes that go back: a value as JSON, or text as it is.
struct Answer {
  Answer() = default;
  Answer(const Value& value);
  Answer(std::string text) : bytes(std::move(text)) {}

  std::string bytes;
};

/// One row of a table of requests.
template <class... Context>
struct Handler {
  std::string_view name;
  Answer (*answer)(Context&..., const Request&);
};

template <class Handlers, class... Context>
Answer dispatch(const Handlers& handlers, const Request& request, Context&... context) {
  for (const Handler<Context...>& handler : handlers) {
    if (handler.name == request.name) return handler.answer(context..., request);
  }
  throw std::logic_error("There is no such request.");
}

/// An input that was refused, with the place of each problem.
class Refusal : public Error {
 public:
  explicit Refusal(scenario::Problems found)
      : Error(scenario::describeErrors(found)), problems(std::move(found)) {}

  scenario::Problems problems;
};

template <class T>
T accept(scenario::Reading<T> reading) {
  if (!reading.value) throw Refusal(std::move(reading.problems));
  return std::move(*reading.value);
}

struct ProblemView : scenario::Problem {
  std::string_view severity;
};

sim::Type describe(sim::Tag<ProblemView>);
std::vector<ProblemView> viewsOf(const scenario::Problems& problems);

Answer compare(const Request& request);
Answer shrink(const Request& request);

/// The requests that need no simulation.
Answer answerForEngine(const Request& request);
Answer answerForStudies(const Request& request);

}  // namespace aggroscope::wasm
