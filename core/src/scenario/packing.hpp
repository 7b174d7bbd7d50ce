#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace aggroscope::scenario {

enum class Effort { Small, Fast };

/// Compresses text with raw DEFLATE, and encodes the result as base64url without padding.
std::string pack(std::string_view text, Effort effort = Effort::Small);

struct Unpacked {
  enum class Status { Whole, CutShort, Damaged, TooLarge };
  Status status = Status::Whole;
  std::string text;
};

/// What lies under the base64. Links and saves are raw DEFLATE, and Tiled writes the others.
enum class Wrapping { RawDeflate, ZlibOrGzip, Uncompressed };

/// Undoes `pack`, and stops as soon as the text passes `maxBytes`.
Unpacked unpack(std::string_view data, std::size_t maxBytes, Wrapping wrapping = Wrapping::RawDeflate);

}  // namespace aggroscope::scenario
