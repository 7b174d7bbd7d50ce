#include "request.hpp"

#include <array>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/detail/decoder.hpp"

namespace aggroscope::wasm {

void Request::read(std::string_view key, const sim::Type& type, void* object, const sim::Rules& rules,
                   const sim::Roster* roster) const {
  const Value* value = arguments.find(key);
  if (!rules.required && (value == nullptr || value->isNull())) return;
  sim::Decoder decoder;
  decoder.roster = roster;
  const sim::Decoder::PathScope place(decoder, key);
  decoder.read(type, value != nullptr ? *value : Value(), object, rules);
  decoder.throwIfFailed();
}

std::vector<std::string_view>& requestNames() {
  static std::vector<std::string_view> names;
  return names;
}

Answer::Answer(const Value& value) : bytes(scenario::toJson(value)) {}

std::vector<ProblemView> viewsOf(const scenario::Problems& problems) {
  std::vector<ProblemView> views;
  views.reserve(problems.size());
  for (const scenario::Problem& problem : problems) {
    views.push_back({problem, problem.isError() ? "error" : "warning"});
  }
  return views;
}

sim::Type describe(sim::Tag<ProblemView> /*tag*/) {
  using sim::orAbsent;
  using P = ProblemView;
  constexpr std::array<std::string_view, 2> kSeverities{"error", "warning"};
  return sim::record<P>(
      "Problem", {sim::oneOf(&P::severity, "severity", "Severity", kSeverities),
                  {&P::message, "message", "The cause, without the place."},
                  orAbsent<P, std::string>(&P::code, "code", "A warning's code, such as `unknown-key`."),
                  orAbsent<P, std::string>(&P::file, "file"),
                  orAbsent<P, std::string>(&P::path, "path", "A JSON path, such as `calls[2].args[0]`."),
                  orAbsent<P, int>(&P::line, "line", "Counted from 1, where the input was text."),
                  orAbsent<P, int>(&P::column, "column")});
}

}  // namespace aggroscope::wasm
