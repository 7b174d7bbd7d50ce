#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/table.hpp"
#include "aggroscope/base/entity_id.hpp"

namespace aggroscope::sim {

/// The game's objects are entities, so ours have ids too. They lie beyond any that an entity can have.
constexpr EntityId objectIdAt(std::uint32_t index) {
  return static_cast<EntityId>(std::int64_t{limits::kEntities} + 1 + index);
}

/// For any id that is not an object's, this is larger than any index.
constexpr std::uint64_t objectIndexOf(EntityId id) {
  return static_cast<std::uint64_t>(id) - static_cast<std::uint64_t>(objectIdAt(0));
}

/// The name of every entity that there has been. Names ignore letter case. A name that is used again, after
/// its entity was destroyed, means the newer entity.
class Roster {
 public:
  /// Invalid if no entity has had the name.
  [[nodiscard]] EntityId find(std::string_view name) const;

  /// Empty if the id has had no name.
  [[nodiscard]] std::string_view nameOf(EntityId id) const;

  /// The name, or `#7` for an id that has none.
  [[nodiscard]] std::string label(EntityId id) const;

  /// The message for an unknown name: `No entity is named "X". Did you mean...`
  [[nodiscard]] std::string complainOf(std::string_view unknownName) const;

  /// Makes the entity, whose id counts from 1, the latest holder of the name.
  void assign(EntityId id, std::string name);

  /// Names the next object. `nameOf` and `label` know objects too, but `find` does not.
  void addObject(std::string name) { objects_.put({std::move(name)}); }
  [[nodiscard]] EntityId findObject(std::string_view name) const;

  /// A hash of which id has which name, so that a viewer can tell when to fetch the names again.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }

  /// Whether every id has the same name in both.
  [[nodiscard]] bool operator==(const Roster& other) const {
    return names_ == other.names_ && objects_.rows() == other.objects_.rows();
  }

  [[nodiscard]] std::size_t bytes() const { return names_.size() * sizeof(std::string) + index_.bytes(); }

 private:
  struct ObjectName {
    std::string id;

    friend bool operator==(const ObjectName&, const ObjectName&) = default;
  };

  [[nodiscard]] std::uint32_t placeOf(std::string_view name) const;

  std::vector<std::string> names_;
  HashIndex index_;
  Table<ObjectName> objects_;
  std::uint64_t digest_ = 0;
};

}  // namespace aggroscope::sim
