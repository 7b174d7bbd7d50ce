#include "aggroscope/scenario/problem.hpp"

#include <algorithm>
#include <iterator>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/describe.hpp"
#include "decoding.hpp"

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

Problems problemsOf(const sim::Decoder& decoder) {
  Problems problems;
  for (const sim::Problem& error : decoder.problems()) problems.push_back({error.text, error.path});
  for (const sim::Problem& key : decoder.unknownKeys()) problems.push_back({key.text, key.path, kUnknownKey});
  return problems;
}

void append(Problems& problems, Problems more) {
  problems.insert(problems.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

std::optional<Problem> refuseNewer(const Value& document, std::string_view key, int known) {
  double version = 0;
  if (const Value* written = document.find(key)) sim::Decoder().read(*written, version);
  if (version <= known) return std::nullopt;
  return Problem{concat("This is format ", version,
                        ", made by a newer version of Aggroscope; this one reads format ", known, "."),
                 std::string(key)};
}

}  // namespace aggroscope::scenario
