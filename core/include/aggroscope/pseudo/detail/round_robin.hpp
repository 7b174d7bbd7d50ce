#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/pseudo/task.hpp"

namespace aggroscope::pseudo {

/// A map whose items take turns under a cursor. Every operation costs the same however many there are, and
/// no removal makes the cursor pass over an item (P8).
template <class Key, class Mapped>
class RoundRobin {
 public:
  struct Item {
    Key key;
    Mapped value;
  };

  [[nodiscard]] const Mapped* find(const Key& key) const {
    const std::uint32_t place = placeOf(key);
    return place == kNoIndex ? nullptr : &items_[place].value;
  }

  /// The same, but without a search if the item is still at the index that `advance` gave.
  [[nodiscard]] Mapped* find(const Key& key, std::uint32_t likelyPlace) {
    const bool unmoved = likelyPlace < size() && items_[likelyPlace].key == key;
    const std::uint32_t place = unmoved ? likelyPlace : placeOf(key);
    return place == kNoIndex ? nullptr : &items_[place].value;
  }

  /// A new key goes to the end; a known one keeps its place.
  void put(const Key& key, Mapped value) {
    if (const std::uint32_t place = placeOf(key); place != kNoIndex) {
      items_[place].value = value;
    } else {
      index_.insert(hashOf(key), size());
      items_.push_back({key, value});
    }
  }

  /// Returns whether the key was there.
  bool erase(const Key& key) {
    std::uint32_t hole = placeOf(key);
    if (hole == kNoIndex) return false;
    index_.erase(hashOf(key), hole);
    // The last item fills the hole. It has not had its turn in this round, so it must not land behind the
    // cursor: a hole there is first swapped with the item just before the cursor.
    if (hole < cursor_) hole = move(--cursor_, hole);
    move(size() - 1, hole);
    items_.pop_back();
    if (cursor_ == size()) cursor_ = 0;
    return true;
  }

  /// Calls `look(item, index)` for the next `count` items, or for all if there are fewer. `look` must not
  /// change the map.
  template <class Look>
  void advance(std::uint32_t count, Look look) {
    for (count = (std::min)(count, size()); count > 0; --count) {
      look(items_[cursor_], cursor_);
      if (++cursor_ == size()) cursor_ = 0;
    }
  }

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(items_.size()); }
  [[nodiscard]] std::uint32_t cursor() const { return cursor_; }
  [[nodiscard]] std::size_t bytes() const { return items_.size() * sizeof(Item) + index_.bytes(); }

  void validate() const {
    AGGROSCOPE_ASSERT(cursor_ < size() || cursor_ == 0, "The cursor is past the last item");
    AGGROSCOPE_ASSERT(index_.size() == size(), "The index and the items differ in number");
    for (std::uint32_t place = 0; place < size(); ++place) {
      AGGROSCOPE_ASSERT(placeOf(items_[place].key) == place, "The index does not lead to an item");
    }
  }

 private:
  [[nodiscard]] std::uint32_t placeOf(const Key& key) const {
    return index_.find(hashOf(key), [&](std::uint32_t place) { return items_[place].key == key; });
  }

  /// Moves an item into the hole, and returns the index that it left empty.
  std::uint32_t move(std::uint32_t from, std::uint32_t hole) {
    if (from != hole) {
      items_[hole] = items_[from];
      index_.erase(hashOf(items_[hole].key), from);
      index_.insert(hashOf(items_[hole].key), hole);
    }
    return from;
  }

  std::vector<Item> items_;
  HashIndex index_;
  std::uint32_t cursor_ = 0;
};

/// A copy in ascending id, for callers whose result would depend on the order.
template <class Mapped>
std::vector<std::pair<EntityId, Mapped>> byEntity(const RoundRobin<EntityId, Mapped>& map) {
  std::vector<std::pair<EntityId, Mapped>> pairs;
  pairs.reserve(map.size());
  for (const auto& item : map.items()) pairs.emplace_back(item.key, item.value);
  stableSort(pairs, [](const auto& a, const auto& b) { return a.first < b.first; });
  return pairs;
}

}  // namespace aggroscope::pseudo
