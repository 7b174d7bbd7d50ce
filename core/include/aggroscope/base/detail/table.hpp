#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope {

/// A list of rows that are looked up by their `id`, ignoring letter case. A row's index never changes, so
/// state can store the index instead of the name.
template <class Row>
class Table {
 public:
  Table() = default;
  explicit Table(std::vector<Row> rows) {
    for (Row& row : rows) put(std::move(row));
  }

  /// Adds the row, or replaces the one with its id. Returns its index.
  std::uint32_t put(Row row) {
    std::uint32_t index = indexOf(row.id);
    if (index == kNoIndex) {
      index = size();
      index_.insert(hashIgnoringCase(row.id), index);
      rows_.emplace_back();
    }
    rows_[index] = std::move(row);
    return index;
  }

  /// The row's index, or kNoIndex.
  [[nodiscard]] std::uint32_t indexOf(std::string_view id) const {
    return index_.find(hashIgnoringCase(id),
                       [&](std::uint32_t index) { return equalsIgnoringCase(rows_[index].id, id); });
  }

  [[nodiscard]] const Row* find(std::string_view id) const {
    const std::uint32_t index = indexOf(id);
    return index == kNoIndex ? nullptr : &rows_[index];
  }

  /// ` Did you mean "X"?` for an id that is not in the table, or nothing.
  [[nodiscard]] std::string suggest(std::string_view id) const {
    constexpr std::size_t kMaxCompared = 2000;  // A refusal stays quick in a huge table.
    std::vector<std::string_view> ids;
    for (std::size_t i = 0; i < rows_.size() && i < kMaxCompared; ++i) ids.emplace_back(rows_[i].id);
    return didYouMean(id, ids);
  }

  [[nodiscard]] const Row& operator[](std::uint32_t index) const {
    AGGROSCOPE_ASSERT(index < size(), "The table has no such row");
    return rows_[index];
  }
  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(rows_.size()); }
  [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }

 private:
  std::vector<Row> rows_;
  HashIndex index_;
};

}  // namespace aggroscope
