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
  std::string message;    ///< What was found and what was expected, but not where.
  std::string path = {};  ///< A JSON path, such as `calls[2].args[0]`.
  std::string code = {};  ///< A warning's code, such as `unknown-key`. An error has none.
  std::string file = {};
  int line = 0;              ///< Counted from 1, or 0 if the input was not text.
  int column = 0;            ///< Counted from 1, in characters.
  std::string subject = {};  ///< What a warning is about. It defaults to the message.

  [[nodiscard]] bool isError() const { return code.empty(); }
};

inline constexpr const char* kUnknownKey = "unknown-key";

using Problems = std::vector<Problem>;

/// A reader stops listing a file's problems at about this many.
inline constexpr std::size_t kMaxProblems = 100;

bool hasErrors(const Problems& problems);

/// Formats a problem as `cafe.json:4:31: calls[2].step: the message`, leaving out what is not known.
std::string describe(const Problem& problem);

/// Lists the errors, one on each line. Warnings about unknown keys are included, since a misspelt key often
/// causes an error.
std::string describeErrors(const Problems& problems);

/// The result of reading an input. It has a value exactly when none of the problems is an error.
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
