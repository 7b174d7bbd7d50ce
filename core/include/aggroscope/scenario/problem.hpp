#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "aggroscope/base/error.hpp"

namespace aggroscope::scenario {

/// One thing wrong with an input.
struct Problem {
  std::string message;    ///< What was found and what would do, without the place.
  std::string path = {};  ///< A JSON path, such as `calls[2].args[0]`.
  std::string code = {};  ///< A warning's code, such as `unknown-key`. An error has none.
  std::string file = {};
  int line = 0;    ///< From 1, or 0 if the input was not text.
  int column = 0;  ///< From 1, in characters.

  [[nodiscard]] bool isError() const { return code.empty(); }
};

inline constexpr const char* kUnknownKey = "unknown-key";

using Problems = std::vector<Problem>;

/// A reader stops listing a file's problems at about this many.
inline constexpr std::size_t kMostProblems = 100;

bool hasErrors(const Problems& problems);

/// `cafe.json:4:31: calls[2].step: the message`, leaving out what is not known.
std::string describe(const Problem& problem);

/// The errors, one on each line, and with them the unknown keys, which are often their cause.
std::string describeErrors(const Problems& problems);

/// What comes of reading an input. There is a value exactly when none of the problems is an error.
template <class T>
struct Reading {
  std::optional<T> value;
  Problems problems;

  static Reading of(T value, Problems problems) {
    if (hasErrors(problems)) return {std::nullopt, std::move(problems)};
    return {std::move(value), std::move(problems)};
  }

  /// Throws an `Error` that lists all the errors, if there are any.
  T valueOrThrow() && {
    if (!value) throw Error(describeErrors(problems));
    return std::move(*value);
  }
};

}  // namespace aggroscope::scenario
