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
  Nothing,  ///< The result type of a function that returns nothing.
  Any,      ///< A `Value`, as it is.
  Boolean,
  Integer,
  Number,
  Text,
  TimeOfDay,  ///< Written as the number HHMM.
  Entity,
  Point,
  Enum,
  Optional,   ///< Null or an `element`.
  List,       ///< Of `element`.
  EntityMap,  ///< A map from entity to `element`. It can be written, but not read.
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
  /// An integer drops its fraction and is clamped to its range, instead of being refused (A2).
  bool saturates = false;

  /// Marks the text as a name, which is trimmed, limited in length, and written as `None` when empty. The
  /// value says what it names: a row of a table (`Aggro`, `Script`...), a `Site`, an `Entity`, a `Setting`, a
  /// `Property`, or for anything else `Name`.
  std::string_view names{};

  bool required = false;
  bool ours = false;         ///< We added this field: the game's type does not have it.
  std::string_view alias{};  ///< Another key that is accepted for the field.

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
  std::ptrdiff_t offset = 0;  ///< In bytes, from the start of its record.

  [[nodiscard]] void* in(void* record) const { return static_cast<char*>(record) + offset; }
  [[nodiscard]] const void* in(const void* record) const { return static_cast<const char*>(record) + offset; }
};

struct Type {
  Kind kind = Kind::Nothing;
  std::string_view name{};                ///< A record's or an enum's name, as in the game.
  std::vector<Field> fields{};            ///< Of a record.
  std::vector<Enumerator> enumerators{};  ///< Of an enum.
  bool open = false;  ///< The enum's last value stands for all of the game's that we do not know.
  const Type* element = nullptr;
  double min = -Rules::kUnbounded;  ///< Of an integer.
  double max = Rules::kUnbounded;

  /// A new object with its default values.
  std::shared_ptr<void> (*create)() = nullptr;

  // A leaf is a type with no parts, such as a number. It is read and written as a `Value`. `set` takes only
  // one that the decoder has checked and converted.
  Value (*get)(const void* object) = nullptr;
  void (*set)(void* object, const Value& clean) = nullptr;

  // These give access to the elements of an optional, a list or a map.
  std::size_t (*size)(const void* object) = nullptr;
  void (*resize)(void* object, std::size_t count) = nullptr;
  void* (*at)(void* object, std::size_t index) = nullptr;
  EntityId (*keyAt)(const void* object, std::size_t index) = nullptr;

  /// Finds a field by its name or alias, ignoring letter case and spaces around the key. Null if there is
  /// none.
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

/// Turns an object of that type into a `Value`. Entities, points and enums keep their own kinds in it;
/// `toPlain` turns those into JSON's.
Value encode(const Type& type, const void* object, const Rules& rules = {},
             Defaults defaults = Defaults::Write);

template <class T>
Value encode(const T& object, Defaults defaults = Defaults::Write) {
  return encode(typeOf<T>(), &object, {}, defaults);
}

/// True only if `encode` would give the same for both objects. It is much faster than encoding them.
bool equal(const Type& type, const void* a, const void* b);

/// Adds every field of the object to a running hash. Letter case in text is ignored, as it is in names
/// everywhere.
std::uint64_t hash(std::uint64_t seed, const Type& type, const void* object);

}  // namespace aggroscope::sim
