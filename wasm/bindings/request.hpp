#pragma once

#include <algorithm>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

/// The names of all requests. The build makes a TypeScript type of them, so a misspelt one does not compile.
std::vector<std::string_view>& requestNames();

/// A table of the requests that the engine, or with a `Context` one kind of session, answers. Defining one at
/// file scope is all that it takes.
template <class... Context>
class Requests {
 public:
  Requests(std::initializer_list<Handler<Context...>> rows) {
    for (const Handler<Context...>& row : rows) {
      all().push_back(row);
      requestNames().push_back(row.name);
    }
  }

  static const Handler<Context...>* find(std::string_view name) {
    const auto found =
        std::find_if(all().begin(), all().end(), [&](const auto& row) { return row.name == name; });
    return found == all().end() ? nullptr : &*found;
  }

  static Answer answer(Context&... context, const Request& request) {
    const Handler<Context...>* handler = find(request.name);
    if (handler == nullptr) throw std::logic_error("There is no such request.");
    return handler->answer(context..., request);
  }

 private:
  static std::vector<Handler<Context...>>& all() {
    static std::vector<Handler<Context...>> rows;
    return rows;
  }
};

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

}  // namespace aggroscope::wasm
