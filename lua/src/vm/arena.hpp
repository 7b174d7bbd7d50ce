#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace aggroscope::lua {

/// One fixed block that holds all of a Lua state. It never moves, so putting a copy of it back takes Lua back
/// in time, pointers and suspended coroutines included.
///
/// Blocks carry boundary tags, so a freed one merges with its free neighbours. Free blocks wait in bins by
/// size, and everything from `top` up is untouched and costs no physical memory.
class Arena {
  using Offset = std::uint32_t;
  static constexpr std::size_t kBinCount = 192;

  struct Books {
    Offset top = 0;
    Offset ceiling = 0;   ///< How far `top` may rise.
    Offset lastSize = 0;  ///< Of the block that ends at `top`.
    std::array<Offset, kBinCount> bins{};
    std::array<std::uint64_t, kBinCount / 64> occupied{};
  };

 public:
  /// A copy of the arena without its large free blocks. It fits only the arena that it came from.
  class Image {
   public:
    [[nodiscard]] std::size_t byteSize() const;

   private:
    friend class Arena;
    struct Span {
      Offset begin;
      Offset end;
    };
    Books books_;
    std::vector<Span> spans_;
    std::vector<std::byte> bytes_;
  };

  /// `capacity` is less than 2 GiB. The last `reserve` bytes of it are held back until `openReserve`.
  explicit Arena(std::size_t capacity, std::size_t reserve = 0);

  /// Memory aligned to 8 bytes, or null when no free block is large enough.
  [[nodiscard]] void* allocate(std::size_t size);
  /// As `realloc`: null leaves the block as it was. Shrinking never fails.
  [[nodiscard]] void* resize(void* memory, std::size_t size);
  void release(void* memory);
  void openReserve() { books_.ceiling = static_cast<Offset>(capacity_); }

  [[nodiscard]] Image snapshot() const;
  void restore(const Image& image);

 private:
  struct Block;

  [[nodiscard]] Block& at(Offset offset) const;
  [[nodiscard]] Offset offsetOf(const void* memory) const;
  [[nodiscard]] Offset findFree(Offset size) const;
  [[nodiscard]] bool growInPlace(Offset offset, Offset size);
  void setSize(Offset offset, Offset size);
  void trim(Offset offset, Offset size);
  void free(Offset offset);
  void link(Offset offset);
  void unlink(Offset offset);

  std::unique_ptr<std::byte[]> memory_;  ///< A vector would touch every page.
  std::size_t capacity_;
  Books books_;
};

}  // namespace aggroscope::lua
