#include "hints.hpp"

#include <algorithm>
#include <array>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/game_api.hpp"

namespace aggroscope::lua {
namespace {

struct Hint {
  std::string_view symptom;  ///< Text that the error message must hold.
  std::string_view advice;
  std::string_view clue{};  ///< Text that the failing line, or the callback's name, must hold.
};

constexpr std::string_view kNoFiles =
    "Mods have no io, dofile or loadfile. Put data in a Lua file and require it.";
constexpr std::string_view kSmallOs = "In a mod, os has only time, clock, date and difftime.";
constexpr std::string_view kUseValue = "An entity id is not a number. Its number is id.Value.";
constexpr std::string_view kCallNum = "Num is a function: write list:Num().";

constexpr std::string_view kNilIndexed = "attempt to index a nil value";

constexpr auto kHints = std::to_array<Hint>({
    {"(global 'io')", kNoFiles},
    {"(global 'dofile')", kNoFiles},
    {"(global 'loadfile')", kNoFiles},
    {"(global 'debug')", "Mods have no debug library. An error that nothing catches comes with a traceback."},
    {"(global 'loadstring')", "In Lua 5.4, write load."},
    {"(global 'unpack')", "In Lua 5.4, write table.unpack."},
    {"(global 'M')", "Start the file with: local M = {}"},
    {"(global 'self')", "There is no self here. Add it as the function's first parameter."},
    {"(field 'execute')", kSmallOs},
    {"(field 'exit')", kSmallOs},
    {"(field 'getenv')", kSmallOs},
    {"on a FB1EntityId value", kUseValue},
    {"compare FB1EntityId with", kUseValue},
    {"with FB1EntityId", kUseValue},
    {"two FB1EntityId values", kUseValue},
    {"got FB1EntityId)", kUseValue},
    {"function value (field 'Num')", kCallNum},
    {"bad 'for' limit (number expected, got function)", kCallNum},
    {"on bad self", "Call this one with a dot, not a colon."},
    {"on a FVector value", "Arithmetic on whole vectors is not simulated. Work with X, Y and Z."},
    {"(for iterator", "Write pairs(x) or ipairs(x) after the in."},
    {"(local 'dt')", "Main's on_tick is handed (self, dt), and a bound script's (self, owner, dt)."},
    {"", "To run the game's own body, call the function without Override_.", "Manager:Override_"},
    {"call a nil value (upvalue",
     "There is no old function to keep. Inside an override, the manager's function of the same name runs the "
     "game's own body.",
     "Override_"},
    {kNilIndexed, "GetTopEntry gives nil for a source that holds no aggro.", "GetTopEntry("},
    {kNilIndexed, "FindCharacter gives nil for an entity that is not there.", "FindCharacter("},
    {kNilIndexed, "An array counts from 1 to Num(), and gives nil outside that.", ":Get("},
    {"stack overflow", "Look for a function that calls itself without end."},
    {"yield across a C-call boundary", "An override or a callback must return: it cannot yield."},
    {"yield from outside a coroutine",
     "A callback cannot wait. Start a coroutine and resume it from on_tick."},
    {"near '!'", "Lua writes != as ~=, and ! as not."},
    {"syntax error near '+'", "Lua has no += or ++: write x = x + 1."},
    {"near '//'", "A Lua comment starts with --."},
    {"near '<\\226>'", "There is a curly quote or a long dash here. Type a plain \" or -."},
    {"near '<\\194>'", "There may be a no-break space here, as pasted from a web page. Type a plain space."},
});

constexpr auto kGlobals = std::to_array<std::string_view>(
    {"FB2AggroManager", "FB2PseudoSimulationManager", "FB2EntityManager", "FB2TimeManager", "inzoi",
     "sandbox", "require", "print", "pairs", "ipairs", "tostring", "tonumber", "string", "table", "math"});

bool has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The `x` of `a nil value (field 'x')`, or empty.
std::string_view nilNamed(std::string_view message, std::string_view kind) {
  const std::string opening = concat("a nil value (", kind, " '");
  const std::size_t at = message.find(opening);
  if (at == std::string_view::npos) return {};
  message.remove_prefix(at + opening.size());
  return message.substr(0, message.find('\''));
}

std::string lettersOf(std::string_view name) {
  std::string letters;
  for (const char letter : name) {
    if (letter != '_') letters += lowerCase(letter);
  }
  return letters;
}

/// Whether two names differ in one place only: by a swap, or by up to two letters if they are long.
bool differInOneSpot(std::string_view a, std::string_view b) {
  const std::size_t width = b.size() < 5 ? 0 : b.size() < 10 ? 1 : 2;
  while (!a.empty() && !b.empty() && a.front() == b.front()) a.remove_prefix(1), b.remove_prefix(1);
  while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
  const bool swapped = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
  return swapped || std::max(a.size(), b.size()) <= width;
}

}  // namespace

std::string askIfTypo(std::string_view name, std::span<const std::string_view> known) {
  for (const std::string_view other : known) {
    if (scenario::isNearMiss(name, other)) return concat(" Did you mean ", quote(other), "?");
  }
  return {};
}

std::string adviseStandIn(std::string_view arguments) {
  return concat(" A file under sandbox/ can stand in for it: sandbox.provide(", arguments, ")");
}

std::string_view nameMeantBy(std::string_view name, std::span<const std::string_view> known) {
  const std::string_view nearest = nearestName(name, known);
  return !nearest.empty() && differInOneSpot(lettersOf(name), lettersOf(nearest)) ? nearest
                                                                                  : std::string_view();
}

std::string askIfMeant(std::string_view name, std::span<const std::string_view> known) {
  return nameMeantBy(name, known).empty() ? "" : didYouMean(name, known);
}

std::string hintFor(std::string_view message, std::string_view surroundings) {
  for (const Hint& hint : kHints) {
    if (has(message, hint.symptom) && has(surroundings, hint.clue)) return concat('\n', hint.advice);
  }
  if (const std::string_view name = nilNamed(message, "method");
      !name.empty() && has(surroundings, concat("self:", name))) {
    return concat("\nIn a callback, self is a table of its own and not M. Write M.", name, "(self, ...).");
  }
  if (const std::string_view name = nilNamed(message, "field");
      !name.empty() && has(surroundings, concat("self.", name))) {
    return concat("\nIn a callback, self starts empty and is not M. Set self.", name, " in on_begin.");
  }
  const std::string guess = askIfMeant(nilNamed(message, "global"), kGlobals);
  return guess.empty() ? guess : concat('\n', trim(guess));
}

}  // namespace aggroscope::lua
