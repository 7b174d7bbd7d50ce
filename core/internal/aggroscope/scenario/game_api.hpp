#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/scenario/detail/mod.hpp"

// What the game offers to mods, simulated or not: from our list of its names (G25), and from its own
// definitions if the user has them (G26).
namespace aggroscope::scenario {

struct GameParameter {
  std::string name;
  bool isRequired = true;
  std::string type{};
};

/// One way to call a function.
struct GameSignature {
  std::vector<GameParameter> parameters{};  ///< Without `self`.
  std::vector<std::string> results{};       ///< Their types, where those are known.
  bool isMethod = false;
  bool takesMore = false;  ///< It ends in `...`.
};

/// A function, a property or a value of an enum.
struct GameMember {
  std::vector<GameSignature> signatures{};
  std::string type{};  ///< Of a property, where it is known.
  std::optional<std::int64_t> number{};
};

/// A class, an enum, or a table such as `inzoi.cli`.
struct GameType {
  std::map<std::string, GameMember, std::less<>> members{};
  std::vector<std::string> parents{};
  std::vector<std::string> children{};
  bool isEnum = false;
  bool isWhole = false;  ///< It has no other members, beside those of its parents.
};
using GameTypes = std::map<std::string, GameType, std::less<>>;

struct GameCommand {
  enum class Scope : std::uint8_t { Simulation, Client, Either };

  std::string id;
  std::vector<GameParameter> parameters{};
  Scope scope = Scope::Either;
  bool isCheat = false;
};

/// Whether the game has a name.
struct NameCheck {
  enum class Result : std::uint8_t {
    Real,
    Missing,    ///< A whole list lacks it.
    Misspelt,   ///< It is one slip away from a real name.
    Unchecked,  ///< A partial list lacks it.
  };

  Result result = Result::Unchecked;
  std::string nearest{};               ///< The real name that was probably meant, if any.
  const GameMember* member = nullptr;  ///< Of a real member, unless only a subclass has it.

  [[nodiscard]] bool isWrong() const { return result == Result::Missing || result == Result::Misspelt; }
  /// ` Did you mean "X"?`, or nothing.
  [[nodiscard]] std::string suggestion() const;
};

class GameApi {
 public:
  /// What we know without the game's definitions.
  [[nodiscard]] static const GameApi& builtIn();

  /// The same, but with each type as these files for the Lua language server define it. Null if they
  /// define none.
  [[nodiscard]] static std::shared_ptr<const GameApi> withDefinitions(const Files& files);

  /// Those that it was made from, for a worker that has to make its own.
  [[nodiscard]] const Files& files() const { return files_; }
  [[nodiscard]] bool hasDefinitions() const { return definedTypes_ > 0; }
  [[nodiscard]] std::size_t definedTypes() const { return definedTypes_; }

  [[nodiscard]] const GameTypes& types() const { return types_; }
  [[nodiscard]] const GameType* findType(std::string_view name) const;
  /// A member of the type or of one of its parents, or null.
  [[nodiscard]] const GameMember* findMember(std::string_view type, std::string_view name) const;
  /// By its id or an alias, in any letter case.
  [[nodiscard]] const GameCommand* findCommand(std::string_view id) const;
  [[nodiscard]] std::span<const std::string_view> events() const { return events_; }

  [[nodiscard]] NameCheck checkType(std::string_view name) const;
  /// An object may be of a subclass, so a member of any subclass is real too.
  [[nodiscard]] NameCheck checkMember(std::string_view type, std::string_view name) const;
  /// For a member of an object whose class is not known. Only definitions can show it to be misspelt.
  [[nodiscard]] NameCheck checkMemberOfAny(std::string_view name) const;
  [[nodiscard]] NameCheck checkCommand(std::string_view id) const;
  [[nodiscard]] NameCheck checkEvent(std::string_view id) const;
  [[nodiscard]] NameCheck checkTable(std::string_view name) const;

 private:
  GameApi() = default;
  void linkChildren();

  Files files_;
  GameTypes types_;
  std::map<std::string, GameCommand, std::less<>> commands_;  ///< By each id and alias, in lower case.
  std::vector<std::string_view> wholeCommandGroups_;          ///< Such as `movement`.
  std::vector<std::string_view> events_;
  std::vector<std::string_view> tables_;
  std::vector<std::string> definedFamilies_;  ///< How the names of the defined types start, such as `FB2`.
  std::size_t definedTypes_ = 0;
};

/// The types that files for the Lua language server define. It passes over what it does not understand.
[[nodiscard]] GameTypes readDefinitions(const Files& files);

/// The folders that the text of a `.luarc.json` names as its library, as they are written.
[[nodiscard]] std::vector<std::string> libraryFoldersOf(std::string_view luarc);

/// Whether `name` differs from `real` only by a slip that would not make another real name. So `SetLocation`
/// is not taken for `GetLocation`, nor `GetHours` for `GetHour`.
[[nodiscard]] bool isNearMiss(std::string_view name, std::string_view real);

/// Whether it is spelt as the game's own types are: `FB2SiteManager`, `EB1GenderType`.
[[nodiscard]] bool looksLikeGameType(std::string_view name);

/// `FB2BuffComponent`, for the value `Buff` of `EB2ComponentType`.
[[nodiscard]] std::string componentClass(std::string_view type);

}  // namespace aggroscope::scenario
