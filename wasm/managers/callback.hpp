#pragma once

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "values.hpp"

// Calls out to JavaScript. None of them throws: `wasm/src/managers/native.ts` keeps the first error of a
// call, and throws it once the manager has finished.
namespace aggroscope::managers {

/// Has the call under way end in an `InputError`.
void fail(std::string_view message);

/// Hands the problem that was noted, if there is one, to `fail`. Returns whether there was.
bool reportProblem(std::string_view subject);

/// A function of the user's, or none. One that throws gives `undefined`.
class Callback {
 public:
  /// A number, or a value that outlives the call.
  struct Argument {
    Argument(double value) : number(value) {}
    Argument(int value) : number(value) {}
    Argument(const val& value) : handle(value.as_handle()) {}
    Argument(EntityId id);

    double number = 0;
    emscripten::EM_VAL handle = nullptr;
  };

  /// The owner's member of that name. It is a problem unless that is a function, or missing and not required.
  Callback(const val& owner, const char* name, bool required = false);

  explicit operator bool() const { return isSet_; }

  /// The quick way, for up to five arguments. Gives a number or a boolean as a number, and all else as NaN.
  double operator()(std::initializer_list<Argument> arguments) const {
    return isSet_ ? invoke(arguments) : NAN;
  }

  /// The general way, which takes several times as long. Without a result of type `T`, it gives `otherwise`.
  template <class T>
  T ask(T otherwise, const auto&... arguments) const {
    if (!isSet_) return otherwise;
    const val result = function_(toJs(arguments)...);
    T given = readAs<T>(result, "its result");
    return reportProblem(name_) ? otherwise : given;
  }

  /// Calls a required function with no arguments. Gives NaN for anything but a number.
  [[nodiscard]] double number() const;

  /// Takes the result as a position: two or three numbers, or nothing.
  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const;

 private:
  [[nodiscard]] double invoke(std::initializer_list<Argument> arguments) const;

  const char* name_;
  val function_;
  bool isSet_;
};

/// Positions in the user's typed array `positions`, at `dimensions` times the id. They are read where they
/// are, so there is no copy to keep up to date.
class PositionArray {
 public:
  explicit PositionArray(const val& host);

  [[nodiscard]] std::optional<Vec3> locate(EntityId entity) const;
  void locateAll(std::span<const EntityId> entities, std::span<std::optional<Vec3>> positions) const;

 private:
  val host_;
  std::int32_t dimensions_;
};

}  // namespace aggroscope::managers
