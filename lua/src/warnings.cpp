#include "warnings.hpp"

#include <array>

#include "aggroscope/base/text.hpp"
#include "context.hpp"
#include "hints.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::array<std::string_view, 10> kCodes{
    "game-would-refuse", "not-simulated",     "unknown-key",      "unstable-order", "override-arguments",
    "override-result",   "override-shadowed", "override-unknown", "lua-error",      "lua-limit"};

/// A script can make up names without end. Each code has room beyond the one before it, so that a flood of
/// advice cannot hide a failure.
constexpr std::size_t kMostWarnings = 1000;
constexpr std::size_t kMoreForEachCode = 100;
constexpr std::size_t kLongestMessage = 2000;
constexpr std::size_t kLongestName = 100;

std::string describeLimit(const Machine& machine, Failure::Kind kind, const Errand& errand) {
  const std::string_view outcome = errand.isCallback ? " and is switched off. " : " and was stopped. ";
  if (kind == Failure::Kind::MemoryLimit && machine.heap().wasRefusedBySystem()) {
    return concat(errand.name, " needed more memory than the engine has left", outcome,
                  "Call dispose() on the simulations that are no longer needed.");
  }
  if (kind == Failure::Kind::MemoryLimit) {
    return concat(errand.name, " ran out of Lua's ", kMemoryLimit >> 20U, " MiB of memory", outcome,
                  "Look for a table or a string that only grows.");
  }
  return concat(errand.name, " ran past ", kInstructionLimit / 1'000'000, " million instructions", outcome,
                "Look for a loop that never ends, or spread the work over several steps.");
}

}  // namespace

void warn(Context& context, Warning warning, const Place& place, std::string_view text,
          std::string_view cause) {
  const auto code = static_cast<std::size_t>(warning);
  if (context.world.warnings().size() >= kMostWarnings + code * kMoreForEachCode) return;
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

void warnOfMissingPart(lua_State* state, std::string_view prefix, std::string_view name,
                       std::span<const std::string_view> known) {
  const std::string guess = askIfMeant(name, known);
  const std::string_view standIn = name.ends_with("Manager") || name.ends_with("System")
                                       ? " A file under sandbox/ can stand in for it with sandbox.provide."
                                       : " Check for nil, or try this part in the game.";
  warn(state, Warning::NotSimulated,
       concat(prefix, shorten(name, kLongestName), " is not simulated, and gives nil.",
              guess.empty() ? standIn : guess));
}

void warnOfMisspelling(lua_State* state, std::string_view owner, std::string_view name,
                       std::span<const std::string_view> known) {
  if (const std::string guess = askIfMeant(name, known); !guess.empty()) {
    warn(state, Warning::UnknownKey, concat(owner, " has no ", quote(name), ", so this gives nil.", guess));
  }
}

bool reportFailure(Context& context, Failure failure, const Errand& errand) {
  if (failure.kind == Failure::Kind::Interrupted) return false;
  std::string_view message = failure.message;
  // The message's own place is the better one: it has a syntax error's line, and follows `error`'s level.
  for (std::string_view rest = message; const std::optional<Place> place = takePlace(rest); message = rest) {
    if (place->file != kConsoleFile && context.sources.findFile(place->file) == nullptr) break;
    failure.place = *place;
  }
  if (failure.place.file.empty()) failure.place = errand.place;

  const bool pastLimit = failure.kind != Failure::Kind::Error;
  const std::string scene =
      concat(errand.name, ' ', context.sources.lineOf(failure.place.file, failure.place.line));
  const std::string text = (pastLimit ? describeLimit(context.machine, failure.kind, errand)
                                      : concat(errand.name, " failed: ", shorten(message, kLongestMessage))) +
                           hintFor(message, scene);
  // A message may hold a count or a name, and is still one mistake. Each piece of typed code is its own.
  const std::string cause = failure.place.file == kConsoleFile
                                ? concat(text, errand.isCallback ? 0 : context.world.log().endId())
                                : std::string(errand.name);
  warn(context, pastLimit ? Warning::LuaLimit : Warning::LuaError, failure.place, text + failure.traceback,
       cause);
  return pastLimit;
}

}  // namespace aggroscope::lua
