#include "aggroscope/aggro/save_bytes.hpp"

#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "aggroscope/base/detail/bit_cast.hpp"

namespace aggroscope::aggro {
namespace {

constexpr std::uint64_t kSignature = 0x45'56'41'53'53'47'41;  // "AGSSAVE" and a zero byte.
constexpr std::uint64_t kVersion = 2;
constexpr std::size_t kNumberBytes = 8;
constexpr const char* kDamaged = "The save is damaged or cut short.";

/// FNV-1a, which changes whenever one byte does.
std::uint64_t checksumOf(std::span<const std::uint8_t> bytes) {
  std::uint64_t sum = 0xCBF29CE484222325U;
  for (const std::uint8_t byte : bytes) sum = (sum ^ byte) * 0x100000001B3U;
  return sum;
}

// Each record's fields are listed once, for writing and for reading.
void fields(auto& archive, Vec3& point) { archive(point.x, point.y, point.z); }

void fields(auto& archive, BucketRecord& bucket) {
  archive(bucket.reason, bucket.value, bucket.lastUpdateGameTimeTicks, bucket.originLocation);
}

void fields(auto& archive, EntryRecord& entry) {
  archive(entry.targetEntityId, entry.reasons, entry.lastDecayGameTimeTicks, entry.arrivalFired,
          entry.arrivalDeferred, entry.deferredReason, entry.chasingActionRunning, entry.userAborted,
          entry.pickupDecisionMade, entry.pickupTargetEntityId);
}

void fields(auto& archive, SavedSource& source) {
  archive(source.id, source.aggro.entries, source.aggro.walkBackLocation, source.aggro.walkBackCaptured,
          source.lastTopTarget, source.autonomyBlocked);
}

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

class ByteWriter {
 public:
  void operator()(auto&&... values) { (write(values), ...); }

  std::vector<std::uint8_t> bytes;

 private:
  void write(Whole auto value) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
      bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> shift));
    }
  }
  void write(double value) { write(bitCast<std::uint64_t>(value)); }
  void write(std::string& text) {
    write(text.size());
    bytes.insert(bytes.end(), text.begin(), text.end());
  }
  template <class Record>
  void write(std::vector<Record>& records) {
    write(records.size());
    for (Record& record : records) fields(*this, record);
  }
  void write(Vec3& point) { fields(*this, point); }
};

/// Once it has met damage, it reads only zeros.
class ByteReader {
 public:
  explicit ByteReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (read(values), ...); }
  [[nodiscard]] bool hasReadAll() const { return !damaged_ && rest_.empty(); }

 private:
  std::span<const std::uint8_t> take(std::uint64_t count) {
    damaged_ = damaged_ || count > rest_.size();
    if (damaged_) return {};
    const auto size = static_cast<std::size_t>(count);
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }
  std::uint64_t number() {
    const auto bytes = take(kNumberBytes);
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return value;
  }

  template <Whole T>
  void read(T& value) {
    const std::uint64_t bits = number();
    value = static_cast<T>(bits);
    damaged_ = damaged_ || static_cast<std::uint64_t>(value) != bits;
  }
  void read(double& value) { value = bitCast<double>(number()); }
  void read(std::string& text) {
    const auto bytes = take(number());
    text.assign(bytes.begin(), bytes.end());
  }
  template <class Record>
  void read(std::vector<Record>& records) {
    for (std::uint64_t left = number(); left > 0 && !damaged_; --left) fields(*this, records.emplace_back());
  }
  void read(Vec3& point) { fields(*this, point); }

  std::span<const std::uint8_t> rest_;
  bool damaged_ = false;
};

}  // namespace

std::vector<std::uint8_t> saveBytes(const Manager& manager) {
  ByteWriter write;
  write(kSignature, kVersion, manager.save());
  write(checksumOf(write.bytes));
  return std::move(write.bytes);
}

std::string loadBytes(Manager& manager, std::span<const std::uint8_t> bytes) {
  ByteReader read(bytes);
  std::uint64_t signature = 0;
  std::uint64_t version = 0;
  read(signature, version);
  if (signature != kSignature) return "These bytes are not a save of the aggro manager.";
  if (version > kVersion) return "The save is damaged, or was made by a newer version of the library.";
  std::vector<SavedSource> sources;
  read(sources);
  if (version != 1) {
    std::uint64_t checksum = 0;
    read(checksum);
    if (checksum != checksumOf(bytes.first(bytes.size() - kNumberBytes))) return kDamaged;
  }
  if (!read.hasReadAll()) return kDamaged;
  std::string problem;
  manager.tryLoad(manager.GetSetting(), sources, problem);
  return problem;
}

}  // namespace aggroscope::aggro
