#include "aggroscope/scenario/problem.hpp"

#include <algorithm>

#include "aggroscope/base/text.hpp"

namespace aggroscope::scenario {

bool hasErrors(const Problems& problems) {
  return std::any_of(problems.begin(), problems.end(), [](const Problem& one) { return one.isError(); });
}

std::string describe(const Problem& problem) {
  std::string text = problem.file;
  if (problem.line > 0) {
    text += text.empty() ? concat("line ", problem.line, ", column ", problem.column)
                         : concat(':', problem.line, ':', problem.column);
  }
  if (!text.empty()) text += ": ";
  if (!problem.path.empty()) text += problem.path + ": ";
  return text + problem.message;
}

std::string describeErrors(const Problems& problems) {
  std::string text;
  if (!hasErrors(problems)) return text;
  for (const Problem& problem : problems) {
    if (problem.isError() || problem.code == kUnknownKey)
      text += concat(text.empty() ? "" : "\n", describe(problem));
  }
  return text;
}

}  // namespace aggroscope::scenario
