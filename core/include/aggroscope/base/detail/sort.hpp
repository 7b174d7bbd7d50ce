#pragma once

#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace aggroscope {

/// Items that are known only by their indexes.
struct Sortable {
  [[nodiscard]] virtual bool isLess(std::size_t a, std::size_t b) const = 0;
  virtual void swap(std::size_t a, std::size_t b) = 0;

  void sort(std::size_t count);

 protected:
  ~Sortable() = default;
};

/// Does what `std::stable_sort` does, at about half of its speed. Each use of that adds 3 KB to the
/// WebAssembly, and all uses of this share one copy. So it is for whatever does not run at every step.
template <class T, class Less = std::less<>>
void stableSort(std::vector<T>& items, Less less = {}) {
  struct Items final : Sortable {
    Items(T* start, Less& order) : first(start), compare(order) {}
    [[nodiscard]] bool isLess(std::size_t a, std::size_t b) const override {
      return compare(std::as_const(first[a]), std::as_const(first[b]));
    }
    void swap(std::size_t a, std::size_t b) override { std::swap(first[a], first[b]); }

    T* first;
    Less& compare;
  };
  Items(items.data(), less).sort(items.size());
}

}  // namespace aggroscope
