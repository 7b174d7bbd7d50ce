#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <string_view>
#include <vector>

#include "aggroscope/base/value.hpp"

// A C++ type is described once, as a `Type`. Reading, writing, hashing, the inspector's forms and the
// generated schemas all walk that description. `sim/describe.hpp` makes one.
namespace aggroscope::sim {

enum class Kind : std::uint8_t {
  Nothing,  ///< The result of a function that has none.
  Any,      ///< A `Value`, as it is.
  Boolean,
  Integer,
  Number,
  Text,
  TimeOfDay,  ///< HHMM.
  Entity,
  Point,
  Enum,
  Optional,   ///< Null or an `element`.
  List,       ///< Of `element`.
  EntityMap,  ///< From entity to `element`. It is only ever written.
  Record,
};

/// What the simulation does with a field of one of the game's rows.
enum class Use : std::uint8_t {
  Simulated,
  Ignored,       ///< It is about something that a run does not have, such as animation.
  NotSimulated,  ///< It would change the run, so a row that sets it gets the warning `not-simulated`.
};

/// What a field allows beyond its type. On a list or an optional, they apply to the elements.
struct Rules {
  static constexpr double kUnbounded = std::numeric_limits<double>::infinity();

  double min = -kUnbounded;
  double max = kUnbounded;
  bool positive = false;
  bool saturates = false;  ///< An integer that cuts off fractions and clamps, in place of refusing (A2).

  /// Makes text a name: trimmed, limited in length, and `None` when empty. It says what is named: a table
  /// (`Aggro`, `Script`...), `Site`, `Entity`, `Setting`, `Property`, or just `Name`.
  std::string_view names{};

  bool required = false;
  bool ours = false;         ///< A field of a game's type that the game does not have.
  std::string_view alias{};  ///< Another key that is taken for it.

  /// The first format of scenarios and saves that has the key: see `format.hpp`. A key that came after format
  /// 1 adds nothing to the hash while it has its default, so older runs keep their hashes.
  int format = 1;

  Use use = Use::Simulated;
};

struct Type;

/// A member of a record, or a parameter of a call.
struct Field {
  std::string_view name;
  std::string_view help;
  const Type* type = nullptr;
  Rules rules{};
  std::ptrdiff_t offset = 0;  ///< In its record.

  [[nodiscard]] void* in(void* record) const { return static_cast<char*>(record) + offset; }
  [[nodiscard]] const void* in(const void* record) const { return static_cast<const char*>(record) + offset; }
};

struct Type {
  Kind kind = Kind::Nothing;
  std::string_view name{};                ///< Of a record or an enum; the game's, where it has one.
  std::vector<Field> fields{};            ///< Of a record.
  std::vector<Enumerator> enumerators{};  ///< Of an enum.
  bool open = false;  ///< The enum's last value stands for all of the game's that we do not know.
  const Type* element = nullptr;
  double min = -Rules::kUnbounded;  ///< Of an integer.
  double max = Rules::kUnbounded;

  /// A new object with its default values.
  std::shared_ptr<void> (*create)() = nullptr;

  // A leaf goes through a clean `Value`.
  Value (*get)(const void* object) = nullptr;
  void (*set)(void* object, const Value& clean) = nullptr;

  // An optional, a list and a map are all sequences.
  std::size_t (*size)(const void* object) = nullptr;
  void (*resize)(void* object, std::size_t count) = nullptr;
  void* (*at)(void* object, std::size_t index) = nullptr;
  EntityId (*keyAt)(const void* object, std::size_t index) = nullptr;

  /// By name or alias, ignoring letter case and spaces around it. Null if there is none.
  [[nodiscard]] const Field* findField(std::string_view key) const;
};

/// Picks the overload of `describe` for T.
template <class T>
struct Tag {};

template <class T>
const Type& typeOf() {
  static const Type type = describe(Tag<T>{});
  return type;
}

enum class Defaults : std::uint8_t { Write, Omit };

/// `object` is of that type. The result keeps entities, points and enums apart: see `toPlain`.
Value encode(const Type& type, const void* object, const Rules& rules = {},
             Defaults defaults = Defaults::Write);

template <class T>
Value encode(const T& object, Defaults defaults = Defaults::Write) {
  return encode(typeOf<T>(), &object, {}, defaults);
}

/// Folds every field into the hash. Text counts without its letter case, as names do everywhere.
std::uint64_t hash(std::uint64_t seed, const Type& type, const void* object);

}  // namespace aggroscope::sim
