#include "warnings.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "context.hpp"
#include "hints.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::array<std::string_view, 13> kCodes{
    "game-would-refuse", "not-simulated",     "unknown-key",      "unstable-order", "override-arguments",
    "override-result",   "override-shadowed", "override-unknown", "listener-leak",  "no-such-name",
    "lua-error",         "lua-limit",         "test-failed"};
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

sim::Warning warningAt(const Place& place, const Complaint& complaint) {
  return {.code = std::string(kCodes.at(static_cast<std::size_t>(complaint.code))),
          .text = concat(place.file.empty() ? "" : place.text() + ": ", complaint.text),
          .file = place.file,
          .line = place.line,
          .subject = complaint.subject};
}

void warn(Context& context, const Place& place, const Complaint& complaint, std::string_view cause) {
  const auto code = static_cast<std::size_t>(complaint.code);
  if (complaint.code == Warning::NotSimulated && !place.file.empty() && place.file == context.foreignFile)
    return;
  if (context.world.warnings().size() >= kMaxWarnings + code * kMoreForEachCode) return;
  context.world.warn(warningAt(place, complaint), concat(place.file.empty() ? "" : place.text() + ": ",
                                                         cause.empty() ? complaint.text : cause));
}

void warn(Context& context, Warning warning, const Place& place, std::string_view text,
          std::string_view cause) {
  warn(context, place, {warning, std::string(text.substr(0, text.find('\n'))), std::string(text)}, cause);
}

void warn(lua_State* state, const Complaint& complaint) {
  Context& context = Context::of(state);
  const Place place = runningPlace(state);
  if (complaint.code == Warning::GameWouldRefuse && !context.sources.isGameCode(place.file)) return;
  warn(context, place, complaint);
}

void warn(lua_State* state, Warning warning, std::string_view text) {
  warn(state, {warning, std::string(text), std::string(text)});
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
  const std::string guess = askIfMeant(name, known);
  if (guess.empty()) return;
  const auto isNear = [&](std::string_view real) { return scenario::isNearMiss(name, real); };
  const bool isSlip = owner != "sandbox" && std::any_of(known.begin(), known.end(), isNear);
  warn(state, {isSlip ? Warning::NoSuchName : Warning::UnknownKey, concat(owner, '.', name),
               concat(owner, " has no ", quote(name), ", so this gives nil.", guess)});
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
