#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#include "aggroscope/base/detail/override_point.hpp"
#include "aggroscope/base/detail/scoped_value.hpp"
#include "callback.hpp"

namespace aggroscope::managers {

/// When a call may be made. In the middle of its own work, a manager holds references that a change would
/// spoil.
enum class Access : std::uint8_t {
  Query,         ///< At any time.
  Change,        ///< Also from an override, or from a callback that the manager is ready for.
  BetweenCalls,  ///< From no callback.
};

/// One object of `aggroscope/managers`. Its methods are a table, from which JavaScript makes its class.
class Binding {
 public:
  struct Method {
    const char* name;
    Access access;
    val (*run)(Binding&, const val& arguments);
  };

  Binding() = default;
  Binding(const Binding&) = delete;
  Binding& operator=(const Binding&) = delete;
  virtual ~Binding() = default;

  val call(std::size_t index, const val& arguments);
  [[nodiscard]] bool isBusy() const { return inside_ != Inside::Nothing; }

 protected:
  enum class Inside : std::uint8_t { Nothing, Manager, OpenCallback, NestedQuery };

  [[nodiscard]] virtual std::span<const Method> methods() const = 0;
  [[nodiscard]] bool allowsChange() const {
    return inside_ == Inside::Nothing || inside_ == Inside::OpenCallback;
  }
  [[nodiscard]] ScopedValue<Inside> enter() {
    return {inside_, allowsChange() ? Inside::Manager : Inside::NestedQuery};
  }

  /// While the result lives, JavaScript may change the manager, unless it was only let in to ask.
  [[nodiscard]] ScopedValue<Inside> open() const {
    return {inside_, inside_ == Inside::Manager ? Inside::OpenCallback : inside_};
  }

  /// Puts the function `overrides[name]` in place of the native body, or takes the last one off.
  template <class Result, class... Arguments>
  void setOverride(OverridePoint<Result(Arguments...)>& point, const val& overrides, const char* name) {
    const Callback body(overrides, name);
    point = nullptr;
    if (!body) return;
    point = [this, &point, body](Arguments... arguments) {
      const auto opened = open();
      if constexpr (std::is_void_v<Result>) {
        static_cast<void>(point);
        body.ask(Any(), arguments...);
      } else {
        const auto result = body.ask(std::optional<Result>(), arguments...);
        return result.value_or(point.nativeResult().value_or(Result()));
      }
    };
  }

 private:
  mutable Inside inside_ = Inside::Nothing;
};

/// What JavaScript needs to make a class.
struct BoundClass {
  std::span<const Binding::Method> (*methods)();
  std::unique_ptr<Binding> (*make)(const val& arguments);
  std::span<const char* const> overrides{};
};

extern const BoundClass kAggroManager;
extern const BoundClass kPseudoManager;
extern const BoundClass kPlanner;

template <class T>
[[gnu::noinline]] void readArgument(const val& arguments, int index, T& out) {
  constexpr const char* kWhat[] = {"argument 1", "argument 2", "argument 3", "argument 4"};
  read(arguments[index], out, kWhat[index]);
}

/// Makes the rows of the table of `Self`, whose member `subject` is the C++ object.
template <class Self>
class MethodsOf {
 public:
  template <auto Function>
  static constexpr Binding::Method row(const char* name, Access access) {
    return {name, access, [](Binding& binding, const val& arguments) {
              return call(static_cast<Self&>(binding), arguments, Function);
            }};
  }

 private:
  template <class T>
  using Stored = std::conditional_t<std::is_same_v<T, std::string_view>, std::string, std::remove_cvref_t<T>>;

  // Functions of one type share their copy of these.
  template <class Subject, class Result, class... Parameters>
  static val call(Self& self, const val& arguments, Result (Subject::*function)(Parameters...)) {
    return invoke<Stored<Parameters>...>(function, self.subject, arguments);
  }
  template <class Subject, class Result, class... Parameters>
  static val call(Self& self, const val& arguments, Result (Subject::*function)(Parameters...) const) {
    return invoke<Stored<Parameters>...>(function, self.subject, arguments);
  }
  template <class Result, class... Parameters>
  static val call(Self& self, const val& arguments, Result (*function)(Self&, Parameters...)) {
    return invoke<Stored<Parameters>...>(function, self, arguments);
  }

  template <class... Values>
  static val invoke(auto function, auto& owner, [[maybe_unused]] const val& arguments) {
    std::tuple<Values...> values;
    [[maybe_unused]] int next = 0;
    std::apply([&](auto&... value) { (readArgument(arguments, next++, value), ...); }, values);
    if (hasProblem()) return val::undefined();
    const auto run = [&](auto&... value) -> decltype(auto) { return std::invoke(function, owner, value...); };
    if constexpr (std::is_void_v<decltype(std::apply(run, values))>) {
      std::apply(run, values);
      return val::undefined();
    } else {
      return val(toJs(std::apply(run, values)));
    }
  }
};

/// The host's `now`. After a bad answer, the clock stands still.
class Clock {
 public:
  explicit Clock(const val& host) : now_(host, "now", true) {}

  [[nodiscard]] Ticks now() const;

 private:
  Callback now_;
  mutable Ticks last_ = 0;
};

/// Either manager's settings, with those that `changes` names replaced. After a problem they are as they
/// were.
template <class Settings>
Settings changed(const Settings& settings, const val& changes) {
  Settings result = settings;
  if (!isNothing(changes)) read(changes, result, "settings");
  noteProblem(problemWith(result));
  return hasProblem() ? settings : result;
}

/// The host, or an empty object after a problem.
val hostOf(const val& given);

/// An options object, or an empty one for nothing and after a problem.
val optionsOf(const val& given, std::initializer_list<std::string_view> keys);

}  // namespace aggroscope::managers
