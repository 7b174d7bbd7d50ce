#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <type_traits>

#include "aggroscope/base/assert.hpp"

namespace aggroscope {

/// A vector of plain items whose first `N` need no allocation, for lists that are nearly always that short.
template <class T, std::uint32_t N>
class SmallVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  SmallVector() = default;
  SmallVector(const SmallVector& other) : size_(other.size_), capacity_((std::max)(N, other.size_)) {
    if (isOnHeap()) storage_.heap = new T[capacity_];
    std::copy(other.begin(), other.end(), begin());
  }
  SmallVector(SmallVector&& other) noexcept { swap(other); }
  SmallVector& operator=(const SmallVector& other) {
    SmallVector(other).swap(*this);
    return *this;
  }
  SmallVector& operator=(SmallVector&& other) noexcept {
    swap(other);
    return *this;
  }
  ~SmallVector() {
    if (isOnHeap()) delete[] storage_.heap;
  }

  [[nodiscard]] T* begin() { return isOnHeap() ? storage_.heap : storage_.local.data(); }
  [[nodiscard]] const T* begin() const { return isOnHeap() ? storage_.heap : storage_.local.data(); }
  [[nodiscard]] T* end() { return begin() + size_; }
  [[nodiscard]] const T* end() const { return begin() + size_; }
  [[nodiscard]] T& operator[](std::uint32_t index) { return begin()[index]; }
  [[nodiscard]] const T& operator[](std::uint32_t index) const { return begin()[index]; }
  [[nodiscard]] std::uint32_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  void append(T item) {
    if (size_ == capacity_) {
      T* larger = new T[capacity_ * std::size_t{2}];
      std::copy(begin(), end(), larger);
      if (isOnHeap()) delete[] storage_.heap;
      storage_.heap = larger;
      capacity_ *= 2;
    }
    begin()[size_++] = item;
  }

  /// Keeps the order of the others.
  void erase(T* item) {
    AGGROSCOPE_ASSERT(item >= begin() && item < end(), "The item is not in this vector");
    std::copy(item + 1, end(), item);
    --size_;
  }

 private:
  union Storage {
    std::array<T, N> local;
    T* heap;

    Storage() : local() {}
  };

  [[nodiscard]] bool isOnHeap() const { return capacity_ > N; }

  void swap(SmallVector& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    std::swap(storage_, other.storage_);
  }

  std::uint32_t size_ = 0;
  std::uint32_t capacity_ = N;
  Storage storage_;
};

}  // namespace aggroscope
