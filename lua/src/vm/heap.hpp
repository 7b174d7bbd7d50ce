#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "vm/arena.hpp"

namespace aggroscope::lua {

inline constexpr std::size_t kMemoryLimit = std::size_t{64} << 20;

/// All the memory of one Lua state. WebAssembly pays for address space even when it is never touched, so the
/// heap starts as a small arena, and gets the rest of the limit as a second arena only when a script needs
/// it.
class Heap {
 public:
  struct Image {
    Arena::Image first;
    std::optional<Arena::Image> second;
    std::uint32_t objectsMade = 0;
    bool reserveIsOpen = false;

    [[nodiscard]] std::size_t byteSize() const {
      return first.byteSize() + (second ? second->byteSize() : 0);
    }
  };

  /// Each of these three gives null when there is no room.
  [[nodiscard]] void* allocate(std::size_t size);
  [[nodiscard]] void* resize(void* memory, std::size_t oldSize, std::size_t size);

  /// For a table, function, userdata or coroutine. Its block ends in a number that counts up as objects are
  /// made, which tables hash in place of its address.
  [[nodiscard]] void* allocateObject(std::size_t size);

  /// Numbers objects from 1 again, so that a script's own do not depend on how many the API is made of.
  void restartNumbering() { objectsMade_ = 0; }

  void release(void* memory) { arenaOf(memory).release(memory); }

  /// Releases the last MiB, which is held back so that other scripts can go on after one has used the rest.
  void openReserve();

  /// Whether the system had no memory for the second arena, the last time that it was needed.
  [[nodiscard]] bool wasRefusedBySystem() const { return refusedBySystem_; }

  [[nodiscard]] Image snapshot() const;
  void restore(const Image& image);

  /// As `Arena::validate`, for both arenas.
  [[nodiscard]] std::string_view validate() const;

 private:
  static constexpr std::size_t kSmallBytes = std::size_t{2} << 20;
  static constexpr std::size_t kReserveBytes = std::size_t{1} << 20;

  Arena& arenaOf(const void* memory) { return small_.contains(memory) ? small_ : *large_; }
  bool makeLargeArena();

  Arena small_{kSmallBytes};
  std::unique_ptr<Arena> large_;  ///< Once made it stays, because later keyframes point into it.
  Arena::Image emptyLarge_;
  std::uint32_t objectsMade_ = 0;
  bool reserveIsOpen_ = false;
  bool refusedBySystem_ = false;
};

}  // namespace aggroscope::lua
