#pragma once

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "aggroscope/base/detail/force_inline.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/entity_id.hpp"
#include "aggroscope/base/math.hpp"

namespace aggroscope::aggro {

/// A number with two decimals, which is how a recording keeps centimetres and degrees.
struct Hundredths {
  Hundredths() = default;
  explicit Hundredths(double number) {
    const double scaled = std::clamp(number, -limits::kCoordinate, limits::kCoordinate) * 100;
    count = std::isnan(scaled) ? 0 : static_cast<std::int64_t>(scaled + std::copysign(0.5, scaled));
  }

  friend bool operator==(Hundredths, Hundredths) = default;

  std::int64_t count = 0;
};

struct RoundedPoint {
  RoundedPoint() = default;
  explicit RoundedPoint(const Vec3& point) : x(point.x), y(point.y), z(point.z) {}

  friend bool operator==(const RoundedPoint&, const RoundedPoint&) = default;

  Hundredths x, y, z;
};

/// Text that is written many thousand times a second: `add` makes room once for all its pieces, and uses no
/// temporary strings.
class LineBuffer {
 public:
  template <class... Pieces>
  AGGROSCOPE_FORCE_INLINE void add(const Pieces&... pieces) {
    const std::size_t needed = size_ + (mostBytesOf(pieces) + ...);
    if (needed > room_.size()) room_.resize(2 * needed);
    char* end = room_.data() + size_;
    ((end = put(end, pieces)), ...);
    size_ = static_cast<std::size_t>(end - room_.data());
  }

  [[nodiscard]] std::string_view text() const { return {room_.data(), size_}; }
  void clear() { size_ = 0; }

 private:
  static constexpr std::size_t kNumberBytes = 24;

  static constexpr std::size_t mostBytesOf(std::string_view text) { return text.size(); }
  static constexpr std::size_t mostBytesOf(std::int64_t /*number*/) { return kNumberBytes; }
  static constexpr std::size_t mostBytesOf(EntityId /*id*/) { return kNumberBytes; }
  static constexpr std::size_t mostBytesOf(Hundredths /*number*/) { return kNumberBytes; }
  static constexpr std::size_t mostBytesOf(const RoundedPoint& /*point*/) { return 3 * kNumberBytes; }

  AGGROSCOPE_FORCE_INLINE static char* put(char* out, std::string_view text) {
    return std::copy(text.begin(), text.end(), out);
  }
  static char* put(char* out, std::int64_t number) {
    // Most numbers fit in 32 bits, whose digits take less time.
    const auto narrow = static_cast<std::uint32_t>(number);
    char* const end = out + kNumberBytes;
    return (narrow == number ? std::to_chars(out, end, narrow) : std::to_chars(out, end, number)).ptr;
  }
  static char* put(char* out, EntityId id) { return put(out, toNumber(id)); }

  static char* put(char* out, Hundredths number) {
    if (number.count < 0) *out++ = '-';
    const std::int64_t size = std::abs(number.count);
    const auto fraction = static_cast<int>(size % 100);
    out = std::to_chars(out, out + kNumberBytes / 2, static_cast<std::uint32_t>(size / 100)).ptr;
    if (fraction == 0) return out;
    *out++ = '.';
    *out++ = static_cast<char>('0' + fraction / 10);
    *out++ = static_cast<char>('0' + fraction % 10);
    return out;
  }

  /// A point on the ground is written without its height.
  static char* put(char* out, const RoundedPoint& point) {
    out = put(put(put(put(out, "["), point.x), ","), point.y);
    if (point.z.count != 0) out = put(put(out, ","), point.z);
    return put(out, "]");
  }

  std::string room_;
  std::size_t size_ = 0;
};

}  // namespace aggroscope::aggro
