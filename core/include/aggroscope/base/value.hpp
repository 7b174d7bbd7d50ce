#pragma once

#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"

namespace aggroscope {

/// One value of an enum: Lua sees the number, JSON the name. The name has static storage.
struct Enumerator {
  std::string_view name;
  int number = 0;

  friend bool operator==(const Enumerator&, const Enumerator&) = default;
};

/// A dynamically typed value. JSON documents, and the arguments and results of calls, are all made of these.
///
/// A *plain* value holds only what JSON has. The last four alternatives keep what Lua needs to make the
/// game's own types, and `sim::toPlain` turns them into their JSON forms.
class Value {
 public:
  struct Member;
  struct EntityMember;
  using List = std::vector<Value>;
  using Object = std::vector<Member>;  ///< In the order written.
  using EntityMap = std::vector<EntityMember>;
  using Variant = std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Object,  //
                               EntityId, Vec2, Enumerator, EntityMap>;

  // The constructors are implicit so that values read like literals. They are out of line because the
  // variant is slow to compile and large to inline.
  Value() noexcept;
  Value(bool flag);
  Value(std::int64_t integer);
  template <std::integral Integer>
  Value(Integer integer) : Value(static_cast<std::int64_t>(integer)) {}
  Value(double number);
  Value(std::string text);
  Value(std::string_view text);
  Value(const char* text);
  Value(List list);
  Value(Object object);
  Value(EntityId id);
  Value(Vec2 point);
  Value(Enumerator enumerator);
  Value(EntityMap map);

  Value(const Value& other);
  Value(Value&& other) noexcept;
  Value& operator=(const Value& other);
  Value& operator=(Value&& other) noexcept;
  ~Value();

  /// The alternative T, or null if the value is something else.
  template <class T>
  [[nodiscard]] const T* as() const {
    return std::get_if<T>(&data_);
  }
  template <class T>
  [[nodiscard]] T* as() {
    return std::get_if<T>(&data_);
  }

  [[nodiscard]] const Variant& variant() const { return data_; }
  [[nodiscard]] bool isNull() const { return data_.index() == 0; }

  /// An integer or a double, as a double.
  [[nodiscard]] std::optional<double> number() const;

  /// An object's member, ignoring letter case and spaces around its key, or null.
  [[nodiscard]] const Value* find(std::string_view key) const;
  [[nodiscard]] Value* find(std::string_view key);

  /// Exact and in order, except that 50 equals 50.0.
  [[nodiscard]] bool operator==(const Value& other) const;

 private:
  Variant data_;
};

struct Value::Member {
  std::string key;
  Value value;

  friend bool operator==(const Member&, const Member&) = default;
};

struct Value::EntityMember {
  EntityId key = EntityId::Invalid;
  Value value;

  friend bool operator==(const EntityMember&, const EntityMember&) = default;
};

/// Describes a value for an error message: `the text "abc"`, `the number 5`, `a list of 3`.
std::string summarize(const Value& value);

}  // namespace aggroscope
