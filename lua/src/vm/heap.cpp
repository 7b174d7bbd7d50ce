#include "vm/heap.hpp"

#include <cstring>
#include <new>

#include "aggroscope/base/assert.hpp"

namespace aggroscope::lua {

void* Heap::allocate(std::size_t size) {
  if (void* memory = small_.allocate(size)) return memory;
  return large_ || makeLargeArena() ? large_->allocate(size) : nullptr;
}

void* Heap::resize(void* memory, std::size_t oldSize, std::size_t size) {
  if (void* resized = arenaOf(memory).resize(memory, size)) return resized;
  void* moved = allocate(size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, memory, oldSize);
  release(memory);
  return moved;
}

void* Heap::allocateObject(std::size_t size) {
  void* memory = allocate(size + sizeof(objectsMade_));
  if (memory != nullptr) Arena::trailerOf(memory) = ++objectsMade_;
  return memory;
}

void Heap::openReserve() {
  reserveIsOpen_ = true;
  if (large_) large_->openReserve();
}

bool Heap::makeLargeArena() {
  try {
    large_ = std::make_unique<Arena>(kMemoryLimit - kSmallBytes, kReserveBytes);
    emptyLarge_ = large_->snapshot();
    if (reserveIsOpen_) large_->openReserve();
  } catch (const std::bad_alloc&) {
    large_.reset();
  }
  refusedBySystem_ = !large_;
  return !refusedBySystem_;
}

std::string_view Heap::validate() const {
  const std::string_view problem = small_.validate();
  return problem.empty() && large_ ? large_->validate() : problem;
}

Heap::Image Heap::snapshot() const {
  Image image{.first = small_.snapshot(), .objectsMade = objectsMade_, .reserveIsOpen = reserveIsOpen_};
  if (large_) image.second = large_->snapshot();
  return image;
}

void Heap::restore(const Image& image) {
  small_.restore(image.first);
  if (large_) large_->restore(image.second ? *image.second : emptyLarge_);
  objectsMade_ = image.objectsMade;
  reserveIsOpen_ = false;
  if (image.reserveIsOpen) openReserve();
  AGGROSCOPE_ASSERT(validate().empty(), "A restored heap is sound");
}

}  // namespace aggroscope::lua
