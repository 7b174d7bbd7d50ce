#include "aggroscope/base/detail/sort.hpp"

#include <algorithm>
#include <numeric>

namespace aggroscope {

void Sortable::sort(std::size_t count) {
  std::size_t sorted = 1;
  while (sorted < count && !isLess(sorted, sorted - 1)) ++sorted;
  if (sorted >= count) return;

  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::vector<std::size_t> merged(count);
  for (std::size_t width = 1; width < count; width *= 2, order.swap(merged)) {
    const auto at = [&](std::size_t index) { return order.data() + std::min(index, count); };
    for (std::size_t first = 0; first < count; first += 2 * width) {
      std::merge(at(first), at(first + width), at(first + width), at(first + 2 * width), &merged[first],
                 [this](std::size_t a, std::size_t b) { return isLess(a, b); });
    }
  }
  // Each cycle of the order is followed once, and an index that is in place is marked by its own value.
  for (std::size_t first = 0; first < count; ++first) {
    std::size_t at = first;
    for (; order[at] != first; at = std::exchange(order[at], at)) swap(at, order[at]);
    order[at] = at;
  }
}

}  // namespace aggroscope
