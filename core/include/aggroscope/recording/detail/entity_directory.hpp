#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/detail/roster.hpp"

namespace aggroscope::recording {

/// Numbers a recording's entities from 1, as a world does, and gives each a name that a scenario could have.
class EntityDirectory {
 public:
  /// `key` is the recorded id as text, so that a number keeps every digit. Throws `Error` past the limits.
  EntityId findOrAdd(std::string_view key, bool isNumber);

  /// A name that is taken or not allowed gets the recorded id added, as in `Guard (#12)`.
  void rename(EntityId entity, std::string_view name);

  [[nodiscard]] std::size_t size() const { return keys_.size(); }
  [[nodiscard]] const sim::Roster& roster() const { return roster_; }

  /// The id as it was recorded, or null for the invalid id. A number that JavaScript would round is given as
  /// text.
  [[nodiscard]] Value recordedId(EntityId entity) const;

 private:
  struct Key {
    std::string text;
    bool isNumber = false;
  };

  [[nodiscard]] const Key& keyOf(EntityId entity) const;

  std::vector<Key> keys_;
  HashIndex index_;
  sim::Roster roster_;
};

}  // namespace aggroscope::recording
