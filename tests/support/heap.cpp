#include "support/heap.hpp"

#include <cstddef>
#include <cstdlib>
#include <new>

#ifdef __APPLE__
#include <malloc/malloc.h>
#else
#include <malloc.h>
#endif

namespace {

thread_local aggroscope::test::HeapUse use;

std::int64_t sizeOf(void* block) {
#if defined(__APPLE__)
  return static_cast<std::int64_t>(malloc_size(block));
#elif defined(_WIN32)
  return static_cast<std::int64_t>(_msize(block));
#else
  return static_cast<std::int64_t>(malloc_usable_size(block));
#endif
}

void* allocate(std::size_t size) noexcept {
  void* block = std::malloc(size == 0 ? 1 : size);
  if (block == nullptr) return nullptr;
  ++use.allocations;
  use.bytes += sizeOf(block);
  return block;
}

void release(void* block) noexcept {
  if (block != nullptr) use.bytes -= sizeOf(block);
  std::free(block);
}

}  // namespace

aggroscope::test::HeapUse aggroscope::test::heapUse() { return use; }

// Every form is replaced, since a sanitizer's own would not pair with ours.
void* operator new(std::size_t size) {
  if (void* block = allocate(size)) return block;
  throw std::bad_alloc();
}
void* operator new[](std::size_t size) { return operator new(size); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return allocate(size); }
void* operator new[](std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return allocate(size); }
void operator delete(void* block) noexcept { release(block); }
void operator delete[](void* block) noexcept { release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { release(block); }
void operator delete[](void* block, std::size_t /*size*/) noexcept { release(block); }
