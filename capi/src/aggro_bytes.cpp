#include "aggro_bytes.hpp"

#include <bit>
#include <cstddef>
#include <string>
#include <type_traits>
#include <utility>

#include "aggroscope/base/error.hpp"

namespace aggroscope::capi {
namespace {

constexpr std::uint64_t kSignature = 0x45'56'41'53'53'47'41;  // "AGSSAVE" and a zero byte.
constexpr std::uint64_t kVersion = 1;

// Each record's fields are listed once, for writing and for reading.
void fields(auto& archive, Vec3& point) { archive(point.x, point.y, point.z); }

void fields(auto& archive, aggro::BucketRecord& bucket) {
  archive(bucket.reason, bucket.value, bucket.lastUpdateGameTimeTicks, bucket.originLocation);
}

void fields(auto& archive, aggro::EntryRecord& entry) {
  archive(entry.targetEntityId, entry.reasons, entry.lastDecayGameTimeTicks, entry.arrivalFired,
          entry.arrivalDeferred, entry.deferredReason, entry.chasingActionRunning, entry.userAborted,
          entry.pickupDecisionMade, entry.pickupTargetEntityId);
}

void fields(auto& archive, aggro::SavedSource& source) {
  archive(source.id, source.aggro.entries, source.aggro.walkBackLocation, source.aggro.walkBackCaptured,
          source.lastTopTarget, source.autonomyBlocked);
}

template <class T>
concept Whole = std::is_integral_v<T> || std::is_enum_v<T>;

class ByteWriter {
 public:
  void operator()(auto&... values) { (write(values), ...); }

  std::vector<std::uint8_t> bytes;

 private:
  void write(Whole auto value) {
    for (unsigned shift = 0; shift < 64; shift += 8) {
      bytes.push_back(static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> shift));
    }
  }
  void write(double value) { write(std::bit_cast<std::uint64_t>(value)); }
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

class ByteReader {
 public:
  explicit ByteReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (read(values), ...); }
  [[nodiscard]] bool atEnd() const { return rest_.empty(); }

 private:
  std::span<const std::uint8_t> take(std::uint64_t count) {
    if (count > rest_.size()) throw Error("The save is cut short.");
    const auto size = static_cast<std::size_t>(count);
    return std::exchange(rest_, rest_.subspan(size)).first(size);
  }
  std::uint64_t number() {
    const auto bytes = take(8);
    std::uint64_t value = 0;
    for (unsigned i = 0; i < 8; ++i) value |= std::uint64_t{bytes[i]} << (8 * i);
    return value;
  }

  template <Whole T>
  void read(T& value) {
    const std::uint64_t bits = number();
    value = static_cast<T>(bits);
    if (static_cast<std::uint64_t>(value) != bits)
      throw Error("The save is damaged: a number is out of range.");
  }
  void read(double& value) { value = std::bit_cast<double>(number()); }
  void read(std::string& text) {
    const auto bytes = take(number());
    text.assign(bytes.begin(), bytes.end());
  }
  template <class Record>
  void read(std::vector<Record>& records) {
    for (std::uint64_t left = number(); left > 0; --left) fields(*this, records.emplace_back());
  }
  void read(Vec3& point) { fields(*this, point); }

  std::span<const std::uint8_t> rest_;
};

}  // namespace

std::vector<std::uint8_t> toBytes(std::vector<aggro::SavedSource> sources) {
  ByteWriter write;
  write(kSignature, kVersion, sources);
  return std::move(write.bytes);
}

std::vector<aggro::SavedSource> fromBytes(std::span<const std::uint8_t> bytes) {
  ByteReader read(bytes);
  std::uint64_t signature = 0;
  std::uint64_t version = 0;
  read(signature, version);
  if (signature != kSignature) throw Error("These bytes did not come from ags_aggro_save.");
  if (version != kVersion) throw Error("The save was made by a newer version of the library.");
  std::vector<aggro::SavedSource> sources;
  read(sources);
  if (!read.atEnd()) throw Error("The save is followed by other bytes.");
  return sources;
}

}  // namespace aggroscope::capi
