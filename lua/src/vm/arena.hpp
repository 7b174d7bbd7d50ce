#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace aggroscope::lua {

/// An allocator over one fixed range of memory. The range never moves, so restoring a copy of it takes Lua
/// back in time, pointers and suspended coroutines included.
///
/// Each block records its own size and its lower neighbour's, so a freed block merges with free neighbours.
/// Free blocks are listed in bins by size. Memory from `top` up is never touched.
class Arena {
  using Offset = std::uint32_t;
  static constexpr std::size_t kBinCount = 192;

  /// Where the free memory is.
  struct Index {
    Offset top = 0;
    Offset ceiling = 0;   ///< How far `top` may rise.
    Offset lastSize = 0;  ///< Of the block that ends at `top`.
    std::array<Offset, kBinCount> bins{};
    std::array<std::uint64_t, kBinCount / 64> occupied{};
  };

 public:
  /// The bytes in front of each allocation.
  static constexpr Offset kHeader = 8;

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
    Index index_;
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
  void openReserve() { index_.ceiling = static_cast<Offset>(capacity_); }

  [[nodiscard]] bool contains(const void* memory) const;

  /// The last four bytes of an allocated block, for a caller that asked for that much extra.
  [[nodiscard]] static std::uint32_t& trailerOf(void* memory) {
    std::byte* start = static_cast<std::byte*>(memory) - kHeader;
    std::byte* end = start + static_cast<Block*>(static_cast<void*>(start))->size;
    return *static_cast<std::uint32_t*>(static_cast<void*>(end - sizeof(std::uint32_t)));
  }

  [[nodiscard]] Image snapshot() const;
  void restore(const Image& image);

  /// The first invariant that is broken, or nothing. It walks every block, so it is for tests and assertions.
  [[nodiscard]] std::string_view validate() const;

 private:
  struct Block {
    Offset size : 31;  ///< Including this header.
    Offset isFree : 1;
    Offset sizeBefore;  ///< The size of the block below, or 0 for the first block.
    // The links of a free block's bin. A block in use has its payload here.
    Offset next;
    Offset previous;
  };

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
  Index index_;
};

}  // namespace aggroscope::lua
