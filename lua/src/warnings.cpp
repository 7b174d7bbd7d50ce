#include "warnings.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "context.hpp"
#include "hints.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::array<std::string_view, 12> kCodes{
    "game-would-refuse",  "not-simulated",   "unknown-key",       "unstable-order",
    "override-arguments", "override-result", "override-shadowed", "override-unknown",
    "listener-leak",      "lua-error",       "lua-limit",         "test-failed"};
static_assert(kCodes.size() == kEnumCount<Warning>);

/// A script can cause warnings without end, so they are cut off. Each later code in the list is cut off
/// later, so that a flood of advice cannot hide an error.
constexpr std::size_t kMaxWarnings = 1000;
constexpr std::size_t kMoreForEachCode = 100;
constexpr std::size_t kLongestMessage = 2000;

std::string describeLimit(Machine& machine, Failure::Kind kind, const Purpose& purpose) {
  const std::string_view outcome = purpose.isCallback ? " and is switched off. " : " and was stopped. ";
  if (kind == Failure::Kind::MemoryLimit && machine.heap().wasRefusedBySystem()) {
    return concat(purpose.name, " needed more memory than the engine has left", outcome,
                  "Call dispose() on the simulations that are no longer needed.");
  }
  if (kind == Failure::Kind::MemoryLimit) {
    return concat(purpose.name, " ran out of Lua's ", kMemoryLimit >> 20U, " MiB of memory", outcome,
                  "Look for a table or a string that only grows.");
  }
  return concat(purpose.name, " ran past ", kInstructionLimit / 1'000'000, " million instructions", outcome,
                "Look for a loop that never ends, or spread the work over several steps.");
}

}  // namespace

void warn(Context& context, Warning warning, const Place& place, std::string_view text,
          std::string_view cause) {
  const auto code = static_cast<std::size_t>(warning);
  if (warning == Warning::NotSimulated && !place.file.empty() && place.file == context.foreignFile) return;
  if (context.world.warnings().size() >= kMaxWarnings + code * kMoreForEachCode) return;
  const std::string where = place.file.empty() ? "" : place.text() + ": ";
  context.world.warn({.code = std::string(kCodes.at(code)),
                      .text = concat(where, text),
                      .file = place.file,
                      .line = place.line},
                     concat(where, cause.empty() ? text : cause));
}

void warn(lua_State* state, Warning warning, std::string_view text) {
  Context& context = Context::of(state);
  const Place place = runningPlace(state);
  if (warning == Warning::GameWouldRefuse && !context.sources.isGameCode(place.file)) return;
  warn(context, warning, place, text);
}

void noteFinding(Context& context, std::string_view code, const Place& place, std::string_view text) {
  constexpr std::size_t kMaxFindings = 100;
  std::vector<sim::Warning>& findings = context.registered.findings;
  sim::Warning finding{std::string(code), concat(place.text(), ": ", text), place.file, place.line,
                       context.world.currentStep()};
  const auto isSame = [&](const sim::Warning& other) { return other.text == finding.text; };
  if (findings.size() < kMaxFindings && std::none_of(findings.begin(), findings.end(), isSame))
    findings.push_back(std::move(finding));
}

void warnOfMisspelling(lua_State* state, std::string_view owner, std::string_view name,
                       std::span<const std::string_view> known) {
  if (const std::string guess = askIfMeant(name, known); !guess.empty()) {
    warn(state, Warning::UnknownKey, concat(owner, " has no ", quote(name), ", so this gives nil.", guess));
  }
}

bool reportFailure(Context& context, Failure failure, const Purpose& purpose) {
  if (failure.kind == Failure::Kind::Interrupted) return false;
  std::string_view message = failure.message;
  // Prefer the file and line at the start of the message. Only they are right for a syntax error, and for
  // `error(text, 2)`.
  for (std::string_view rest = message; const std::optional<Place> place = takePlace(rest); message = rest) {
    if (place->file != kConsoleFile && context.sources.findFile(place->file) == nullptr) break;
    failure.place = *place;
  }
  if (failure.place.file.empty()) failure.place = purpose.place;

  const bool pastLimit = failure.kind != Failure::Kind::Error;
  const std::string surroundings =
      concat(purpose.name, ' ', context.sources.lineOf(failure.place.file, failure.place.line));
  const std::string text =
      (pastLimit ? describeLimit(context.machine, failure.kind, purpose)
                 : concat(purpose.name, " failed: ", shorten(message, kLongestMessage))) +
      hintFor(message, surroundings);
  // Errors at one line of a file are reported once, even if their messages differ. Every error in code from
  // the console is reported.
  const std::string cause = failure.place.file == kConsoleFile
                                ? concat(text, purpose.isCallback ? 0 : context.world.log().endId())
                                : std::string(purpose.name);
  warn(context, pastLimit ? Warning::LuaLimit : Warning::LuaError, failure.place, text + failure.traceback,
       cause);
  return pastLimit;
}

}  // namespace aggroscope::lua
