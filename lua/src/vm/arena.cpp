#include "arena.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <functional>
#include <utility>

#include "aggroscope/base/assert.hpp"
#include "aggroscope/base/detail/sort.hpp"

namespace aggroscope::lua {

namespace {

constexpr std::uint32_t kGrain = 8;
constexpr std::uint32_t kSmallest = 16;
constexpr std::uint32_t kNone = 0;
constexpr std::uint32_t kFirstBlock = kGrain;
constexpr std::uint32_t kExactBelow = 512;
constexpr std::uint32_t kWorthSkipping = 256;
constexpr int kTriesInOwnBin = 16;

std::uint32_t blockSizeFor(std::size_t payload) {
  return std::max(kSmallest,
                  (static_cast<std::uint32_t>(payload) + Arena::kHeader + kGrain - 1) & ~(kGrain - 1));
}

/// Small sizes have a bin each; above them there are four bins to each power of two.
std::size_t binOf(std::uint32_t size) {
  if (size < kExactBelow) return size / kGrain;
  const auto doublings = static_cast<std::size_t>(std::countl_zero(kExactBelow) - std::countl_zero(size));
  const std::size_t quarter = (size >> doublings) / (kExactBelow / 4) - 4;
  return kExactBelow / kGrain + doublings * 4 + quarter;
}

}  // namespace

std::size_t Arena::Image::byteSize() const {
  return sizeof(Image) + spans_.size() * sizeof(Span) + bytes_.size();
}

Arena::Arena(std::size_t capacity, std::size_t reserve)
    : memory_(new std::byte[capacity]), capacity_(capacity) {
  index_.top = kFirstBlock;
  index_.ceiling = static_cast<Offset>(capacity - reserve);
}

void* Arena::allocate(std::size_t size) {
  if (size > capacity_) return nullptr;
  const Offset needed = blockSizeFor(size);
  Offset offset = findFree(needed);
  if (offset != kNone) {
    unlink(offset);
    trim(offset, needed);
  } else if (needed <= index_.ceiling - index_.top) {
    offset = index_.top;
    index_.top += needed;
    at(offset) = Block{.sizeBefore = index_.lastSize};
    setSize(offset, needed);
  } else {
    return nullptr;
  }
  return &memory_[offset + kHeader];
}

void* Arena::resize(void* memory, std::size_t size) {
  if (size > capacity_) return nullptr;
  const Offset offset = offsetOf(memory);
  const Offset needed = blockSizeFor(size);
  if (needed <= at(offset).size || growInPlace(offset, needed)) {
    trim(offset, needed);
    return memory;
  }
  void* moved = allocate(size);
  if (moved == nullptr) return nullptr;
  std::memcpy(moved, memory, at(offset).size - kHeader);
  free(offset);
  return moved;
}

void Arena::release(void* memory) {
  AGGROSCOPE_ASSERT(contains(memory) && offsetOf(memory) < index_.top && at(offsetOf(memory)).isFree == 0,
                    "Only a block that is in use can be released");
  free(offsetOf(memory));
}

bool Arena::contains(const void* memory) const {
  return std::less_equal<const void*>()(memory_.get(), memory) &&
         std::less<const void*>()(memory, memory_.get() + capacity_);
}

Arena::Image Arena::snapshot() const {
  std::vector<Image::Span> gaps{{index_.top, index_.top}};
  std::size_t kept = index_.top - kFirstBlock;
  for (std::size_t bin = binOf(kWorthSkipping); bin < kBinCount; ++bin) {
    for (Offset offset = index_.bins[bin]; offset != kNone; offset = at(offset).next) {
      gaps.push_back({offset + kSmallest, offset + at(offset).size});
      kept -= at(offset).size - kSmallest;
    }
  }
  stableSort(gaps, [](const auto& a, const auto& b) { return a.begin < b.begin; });

  Image image;
  image.index_ = index_;
  image.bytes_.reserve(kept);
  Offset begin = kFirstBlock;
  for (const Image::Span& gap : gaps) {
    image.spans_.push_back({begin, gap.begin});
    image.bytes_.insert(image.bytes_.end(), memory_.get() + begin, memory_.get() + gap.begin);
    begin = gap.end;
  }
  return image;
}

void Arena::restore(const Image& image) {
  index_ = image.index_;
  const std::byte* from = image.bytes_.data();
  for (const Image::Span& span : image.spans_) {
    std::copy_n(from, span.end - span.begin, memory_.get() + span.begin);
    from += span.end - span.begin;
  }
}

std::string_view Arena::validate() const {
  if (index_.top > index_.ceiling || index_.ceiling > capacity_) return "The top is above the ceiling.";
  std::vector<Offset> freeBlocks;
  Offset before = 0;
  for (Offset offset = kFirstBlock; offset != index_.top; offset += before) {
    const Block& block = at(offset);
    if (block.size < kSmallest || block.size % kGrain != 0 || block.size > index_.top - offset)
      return "The blocks do not tile the memory below the top.";
    if (block.sizeBefore != before) return "A block has the wrong size for the one below it.";
    if (block.isFree != 0) {
      const bool followsFree = !freeBlocks.empty() && freeBlocks.back() == offset - before;
      if (followsFree || offset + block.size == index_.top) return "A free block was not merged.";
      freeBlocks.push_back(offset);
    }
    before = block.size;
  }
  if (index_.lastSize != before) return "The size of the last block is wrong.";

  std::size_t listed = 0;
  for (std::size_t bin = 0; bin < kBinCount; ++bin) {
    if (((index_.occupied[bin / 64] >> (bin % 64)) & 1U) != (index_.bins[bin] == kNone ? 0U : 1U))
      return "A bin's bit does not say whether it is occupied.";
    for (Offset offset = index_.bins[bin], previous = kNone; offset != kNone;
         previous = std::exchange(offset, at(offset).next), ++listed) {
      if (!std::binary_search(freeBlocks.begin(), freeBlocks.end(), offset))
        return "A bin lists what is no free block.";
      if (at(offset).previous != previous || binOf(at(offset).size) != bin)
        return "A free block is linked wrongly.";
    }
  }
  return listed == freeBlocks.size() ? "" : "A free block is in no bin.";
}

Arena::Block& Arena::at(Offset offset) const {
  return *static_cast<Block*>(static_cast<void*>(&memory_[offset]));
}

Arena::Offset Arena::offsetOf(const void* memory) const {
  return static_cast<Offset>(static_cast<const std::byte*>(memory) - memory_.get()) - kHeader;
}

Arena::Offset Arena::findFree(Offset size) const {
  // A bin of mixed sizes may hold blocks that are too small. Any block of a higher bin will do.
  const std::size_t own = binOf(size);
  Offset offset = index_.bins[own];
  for (int tries = 0; offset != kNone && tries < kTriesInOwnBin; ++tries, offset = at(offset).next) {
    if (at(offset).size >= size) return offset;
  }
  std::uint64_t higher = ~std::uint64_t{1} << (own % 64);
  for (std::size_t word = own / 64; word < index_.occupied.size(); ++word, higher = ~std::uint64_t{0}) {
    const std::uint64_t bits = index_.occupied[word] & higher;
    if (bits != 0) return index_.bins[word * 64 + static_cast<std::size_t>(std::countr_zero(bits))];
  }
  return kNone;
}

bool Arena::growInPlace(Offset offset, Offset size) {
  const Offset end = offset + at(offset).size;
  if (end == index_.top) {
    if (size > index_.ceiling - offset) return false;
    index_.top = offset + size;
    setSize(offset, size);
    return true;
  }
  const Offset joined = at(offset).size + at(end).size;
  if (at(end).isFree == 0 || joined < size) return false;
  unlink(end);
  setSize(offset, joined);
  return true;
}

void Arena::setSize(Offset offset, Offset size) {
  at(offset).size = size;
  (offset + size == index_.top ? index_.lastSize : at(offset + size).sizeBefore) = size;
}

/// Gives back what a block in use holds beyond `size`.
void Arena::trim(Offset offset, Offset size) {
  const Offset spare = at(offset).size - size;
  if (spare < kSmallest) return;
  at(offset + size) = Block{};
  setSize(offset, size);
  setSize(offset + size, spare);
  free(offset + size);
}

void Arena::free(Offset offset) {
  Offset end = offset + at(offset).size;
  const Offset before = at(offset).sizeBefore;
  if (before != 0 && at(offset - before).isFree != 0) {
    offset -= before;
    unlink(offset);
  }
  if (end == index_.top) {
    index_.top = offset;
    index_.lastSize = at(offset).sizeBefore;
    return;
  }
  if (at(end).isFree != 0) {
    unlink(end);
    end += at(end).size;
  }
  setSize(offset, end - offset);
  link(offset);
}

void Arena::link(Offset offset) {
  Block& block = at(offset);
  const std::size_t bin = binOf(block.size);
  block.isFree = 1;
  block.previous = kNone;
  block.next = index_.bins[bin];
  if (block.next != kNone) at(block.next).previous = offset;
  index_.bins[bin] = offset;
  index_.occupied[bin / 64] |= std::uint64_t{1} << (bin % 64);
}

void Arena::unlink(Offset offset) {
  Block& block = at(offset);
  const std::size_t bin = binOf(block.size);
  block.isFree = 0;
  (block.previous == kNone ? index_.bins[bin] : at(block.previous).next) = block.next;
  if (block.next != kNone) at(block.next).previous = block.previous;
  if (index_.bins[bin] == kNone) index_.occupied[bin / 64] &= ~(std::uint64_t{1} << (bin % 64));
}

}  // namespace aggroscope::lua
