#include "../../lua/src/vm/arena.hpp"

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <random>

namespace aggroscope::lua {
namespace {

constexpr std::size_t kCapacity = std::size_t{1} << 20U;

/// Blocks that are each filled with a byte of their own, so that an overlap or a lost byte shows.
struct Tenants {
  struct Block {
    char* memory;
    std::size_t size;
    char fill;
  };

  void churn(Arena& arena, int rounds) {
    for (int round = 0; round < rounds; ++round) {
      if (round % 50 == 0) REQUIRE(arena.validate() == "");
      const std::size_t size = 1 + random() % (random() % 8 == 0 ? 20'000 : 200);
      const auto action = blocks.empty() ? 0 : random() % 3;
      if (action == 0) blocks.push_back({nullptr, 0, static_cast<char>(round)});
      if (action != 0) std::swap(blocks[random() % blocks.size()], blocks.back());
      Block& block = blocks.back();
      void* memory = action == 0   ? arena.allocate(size)
                     : action == 1 ? arena.resize(block.memory, size)
                                   : nullptr;
      if (memory != nullptr) {
        block.memory = static_cast<char*>(memory);
        if (size > block.size) std::memset(block.memory + block.size, block.fill, size - block.size);
        block.size = size;
        continue;
      }
      if (block.memory != nullptr) arena.release(block.memory);
      blocks.pop_back();
    }
  }

  [[nodiscard]] bool intact() const {
    return std::all_of(blocks.begin(), blocks.end(), [](const Block& block) {
      return std::string_view(block.memory, block.size).find_first_not_of(block.fill) ==
             std::string_view::npos;
    });
  }

  std::mt19937 random{7};
  std::vector<Block> blocks;
};

TEST_CASE("the arena keeps blocks apart, and is one piece again once they are freed") {
  Arena arena(kCapacity);
  Tenants tenants;
  for (int batch = 0; batch < 20; ++batch) {
    tenants.churn(arena, 2000);
    REQUIRE(tenants.intact());
  }
  for (const Tenants::Block& block : tenants.blocks) arena.release(block.memory);
  CHECK(arena.allocate(kCapacity) == nullptr);
  CHECK(arena.allocate(kCapacity - 64) != nullptr);
}

TEST_CASE("a restored arena has the same contents and goes on the same way") {
  Arena arena(kCapacity);
  Tenants tenants;
  tenants.churn(arena, 5000);
  const Arena::Image image = arena.snapshot();
  Tenants earlier = tenants;
  tenants.churn(arena, 5000);

  arena.restore(image);
  CHECK(earlier.intact());
  CHECK(arena.validate() == "");
  earlier.churn(arena, 5000);
  CHECK(earlier.intact());
  CHECK(std::equal(earlier.blocks.begin(), earlier.blocks.end(), tenants.blocks.begin(), tenants.blocks.end(),
                   [](const auto& a, const auto& b) { return a.memory == b.memory; }));
}

TEST_CASE("a snapshot leaves out large free blocks") {
  Arena arena(kCapacity);
  void* large = arena.allocate(kCapacity / 2);
  REQUIRE(arena.allocate(16) != nullptr);
  CHECK(arena.snapshot().byteSize() > kCapacity / 2);
  arena.release(large);
  CHECK(arena.snapshot().byteSize() < 2000);
}

}  // namespace
}  // namespace aggroscope::lua
