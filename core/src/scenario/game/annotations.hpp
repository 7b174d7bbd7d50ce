#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aggroscope/scenario/game_api.hpp"

namespace aggroscope::scenario {

/// Reads the comments that start with `---@`, as the Lua language server documents them. Classes, fields and
/// aliases go straight into the types. The rest waits here for the statement that follows.
class Annotations {
 public:
  explicit Annotations(GameTypes& types) : types_(types) {}

  /// Takes a comment without its three dashes.
  void read(std::string_view comment);
  /// Forgets what no statement has taken.
  void clear();

  /// The class or enum that the next variable stands for, or empty.
  [[nodiscard]] const std::string& declaredType() const { return declared_; }
  /// What `---@type` says of the next variable, or empty.
  [[nodiscard]] std::string_view variableType() const { return variableType_; }

  /// The ways to call the next function, which has these parameters.
  [[nodiscard]] std::vector<GameSignature> signatures(const std::vector<std::string_view>& names,
                                                      bool hasColon) const;

 private:
  void readClass(std::string_view rest);
  void readField(std::string_view rest);
  void readResults(std::string_view rest);
  GameType& declare(std::string_view& rest);

  GameTypes& types_;
  std::string declared_;
  std::string_view variableType_;
  std::vector<GameParameter> parameters_;
  std::vector<std::string> results_;
  std::vector<GameSignature> overloads_;
};

/// Gives a member the type at the start of the text, which may be that of a function.
void setType(GameMember& member, std::string_view type);

/// A type's name without `inzoi.` or `UE.` in front, since scripts reach the same type through both.
[[nodiscard]] std::string_view withoutNamespace(std::string_view name);

[[nodiscard]] constexpr bool isNameLetter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
         (letter >= '0' && letter <= '9') || letter == '_' || static_cast<unsigned char>(letter) >= 0x80;
}

}  // namespace aggroscope::scenario
