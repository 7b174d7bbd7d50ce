#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>

#include "aggroscope/scenario/game_api.hpp"

// What can be known of a value without running the script, and what the game's API makes of such values.
namespace aggroscope::lua {

struct StaticValue {
  enum class Kind : std::uint8_t {
    Unknown,
    Nothing,  ///< Nil or false. A value that may be this or another counts as the other.
    Number,
    Table,      ///< One that the script makes.
    Text,       ///< `name`, in which `kUnknownText` may stand for parts.
    Global,     ///< The global `name`, or its `member`, if that is not the game's.
    Object,     ///< The game's type `name`, or an object of it.
    Member,     ///< The function or enum value `member` of the game's type `name`.
    Array,      ///< Of objects of the type `name`.
    Iterator,   ///< Over such an array.
    Function,   ///< One that the script defines.
    Parameter,  ///< The parameter `index` of such a function.
  };

  Kind kind = Kind::Unknown;
  std::string_view name{};
  std::string_view member{};
  const void* function = nullptr;
  int index = 0;
  bool isAlias = false;  ///< It was read from a local variable, or through `_G`.

  [[nodiscard]] bool isGlobal(std::string_view global, std::string_view key = {}) const {
    return kind == Kind::Global && name == global && member == key;
  }
  [[nodiscard]] bool isWholeText() const;

  friend bool operator==(const StaticValue&, const StaticValue&) = default;
};

/// What is known of a value that may be either.
[[nodiscard]] StaticValue either(const StaticValue& a, const StaticValue& b);

/// Works out the results of operations. They are valid as long as it is.
class Evaluator {
 public:
  explicit Evaluator(const scenario::GameApi& api) : api_(api) {}

  /// A value of a type as an annotation writes it, such as `FB2Entity[]` or `FB2Character|nil`.
  [[nodiscard]] StaticValue ofType(std::string_view type) const;
  [[nodiscard]] StaticValue member(const StaticValue& owner, std::string_view key) const;
  [[nodiscard]] StaticValue joined(std::span<const StaticValue> pieces);
  /// The first result of a call.
  [[nodiscard]] StaticValue result(const StaticValue& function, std::span<const StaticValue> arguments);

 private:
  StaticValue resultOfMember(const StaticValue& function, std::span<const StaticValue> arguments);
  StaticValue formatted(std::string_view pattern);
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  const scenario::GameApi& api_;
  std::deque<std::string> texts_;
};

}  // namespace aggroscope::lua
