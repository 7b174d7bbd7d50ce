#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "mods/sources.hpp"
#include "warnings.hpp"

// What the game would say of a name or a call (G25, G27). A run and `lint` both ask here.
namespace aggroscope::lua {

using scenario::GameApi;
using scenario::NameCheck;

/// Stands for a part of a text that is known only when the line runs.
inline constexpr char kUnknownText = '\x01';

/// `no-such-name`. The kind is `class`, `command` or `event`, or empty for a member such as
/// `FB2Entity.GetAge`.
[[nodiscard]] Complaint complainOfName(std::string_view kind, std::string_view name, const NameCheck& check);

/// For our own name of one of the game's enums.
[[nodiscard]] Complaint complainOfOurName(std::string_view name, std::string_view gameName);

/// For what a stand-in may be given for: a class, a command or an event, or a member of a class.
[[nodiscard]] NameCheck checkPart(const GameApi& api, std::string_view owner, std::string_view member = {});

/// Whether the key could be meant as the game's. Scripts keep fields of their own on its objects.
[[nodiscard]] bool mayBeGameMember(std::string_view owner, std::string_view key);

struct ArgumentCount {
  std::size_t given = 0;
  std::size_t lastNils = 0;  ///< Each of these may be meant as an argument or as none.
  bool isOpen = false;       ///< More may follow.
};

/// For the arguments beside `self`.
[[nodiscard]] std::optional<Complaint> checkArgumentCount(std::string_view function,
                                                          const scenario::GameMember& member,
                                                          ArgumentCount count);

/// Whether a call's first argument is the object that it is made on.
enum class Receiver : std::uint8_t { Given, Possible, Absent };

/// For all the arguments of a call of a class's function.
[[nodiscard]] std::optional<Complaint> checkMethodCall(std::string_view function,
                                                       const scenario::GameMember& member,
                                                       ArgumentCount count, Receiver receiver);

[[nodiscard]] Complaint complainOfDot(std::string_view function);
[[nodiscard]] Complaint complainOfTableOfArguments();

/// A line for `inzoi.cli.execute`: an id, and then `key=value` words. A value may be in quotes.
struct CommandLine {
  explicit CommandLine(std::string_view line);

  std::string_view id;
  Value::Object arguments;
  bool hasOtherWords = false;  ///< Such a word, or an unknown part, may supply any argument.
};

/// The `key=value` words of a text.
[[nodiscard]] Value::Object parseArguments(std::string_view text);

[[nodiscard]] bool isOfOtherSide(const scenario::GameCommand& command, Side side);

/// All that is wrong with running a real command in this way. Without a side, either may run it.
[[nodiscard]] std::vector<Complaint> checkCommand(const scenario::GameCommand& command,
                                                  const CommandLine& line, std::optional<Side> side);

/// For a real event that this side cannot listen to.
[[nodiscard]] std::optional<Complaint> checkSideOfEvent(std::string_view id, Side side);

}  // namespace aggroscope::lua
