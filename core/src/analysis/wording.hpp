#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace aggroscope::analysis {

/// Holds named words, and fills them into sentences: `words("{self} is chasing {target}.")`.
class Wording {
 public:
  /// A later word replaces an earlier one of the same name.
  void set(std::string_view name, std::string_view word) { words_.emplace_back(name, word); }
  void set(std::string_view name, std::int64_t number);

  std::string operator()(std::string_view pattern) const;

 private:
  std::vector<std::pair<std::string_view, std::string>> words_;
};

/// `door "Front"`, or `doors "Front", "Back" and "Side"`.
std::string doorsNamed(const std::vector<std::string_view>& names);

/// A duration in the largest unit that divides it evenly: `40 steps`, `10 game minutes` or `3 game hours`.
std::string durationOf(std::int32_t steps);

}  // namespace aggroscope::analysis
