#include "packing.hpp"

#include <zlib.h>

#include <array>
#include <cstdint>
#include <memory>
#include <new>
#include <optional>

namespace aggroscope::scenario {
namespace {

constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
constexpr int kRawDeflate = -MAX_WBITS;
constexpr int kZlibOrGzip = MAX_WBITS + 32;
constexpr int kMemoryLevel = 8;

/// Each digit's value plus 1, and 0 for any other byte. Plain base64 is taken too: it is what most tools
/// write.
constexpr std::array<std::uint8_t, 256> kDigitValues = [] {
  std::array<std::uint8_t, 256> values{};
  for (std::uint8_t i = 0; i < 64; ++i) values[static_cast<unsigned char>(kAlphabet[i])] = i + 1;
  values['+'] = values['-'];
  values['/'] = values['_'];
  return values;
}();

std::string toBase64Url(std::string_view bytes) {
  std::string text((bytes.size() * 4 + 2) / 3, '\0');
  char* next = text.data();
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char byte : bytes) {
    bits = (bits << 8U) | static_cast<unsigned char>(byte);
    for (held += 8; held >= 6; held -= 6) *next++ = kAlphabet[(bits >> (held - 6)) & 63U];
  }
  if (held > 0) *next = kAlphabet[(bits << (6 - held)) & 63U];
  return text;
}

/// The text may be padded.
std::optional<std::string> fromBase64Url(std::string_view text) {
  text = text.substr(0, text.find_last_not_of('=') + 1);
  std::string bytes(text.size() * 3 / 4, '\0');
  char* next = bytes.data();
  std::uint32_t bits = 0;
  unsigned held = 0;
  for (const char digit : text) {
    const std::uint32_t value = kDigitValues[static_cast<unsigned char>(digit)];
    if (value == 0) return std::nullopt;
    bits = (bits << 6U) | (value - 1);
    for (held += 6; held >= 8; held -= 8) *next++ = static_cast<char>(bits >> (held - 8));
  }
  return bytes;
}

void feed(z_stream& stream, std::string_view bytes) {
  stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
  stream.avail_in = static_cast<uInt>(bytes.size());
}

/// Lets `deflate` or `inflate` add a block to `out`, and gives its status.
int drain(z_stream& stream, int (*codec)(z_streamp, int), int flush, std::string& out) {
  std::array<char, 16384> block{};
  stream.next_out = reinterpret_cast<Bytef*>(block.data());
  stream.avail_out = block.size();
  const int status = codec(&stream, flush);
  out.append(block.data(), block.size() - stream.avail_out);
  return status;
}

using StreamGuard = std::unique_ptr<z_stream, int (*)(z_streamp)>;

}  // namespace

std::string pack(std::string_view text, Effort effort) {
  z_stream stream{};
  if (deflateInit2(&stream, effort == Effort::Fast ? Z_BEST_SPEED : Z_DEFAULT_COMPRESSION, Z_DEFLATED,
                   kRawDeflate, kMemoryLevel, Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  const StreamGuard guard(&stream, deflateEnd);
  feed(stream, text);
  std::string bytes;
  while (drain(stream, deflate, Z_FINISH, bytes) == Z_OK) {
  }
  return toBase64Url(bytes);
}

Unpacked unpack(std::string_view data, std::size_t maxBytes, Wrapping wrapping) {
  using Status = Unpacked::Status;
  const std::optional<std::string> bytes = fromBase64Url(data);
  if (!bytes) return {Status::Damaged, {}};
  if (wrapping == Wrapping::Uncompressed)
    return {bytes->size() > maxBytes ? Status::TooLarge : Status::Whole, *bytes};

  z_stream stream{};
  if (inflateInit2(&stream, wrapping == Wrapping::RawDeflate ? kRawDeflate : kZlibOrGzip) != Z_OK)
    throw std::bad_alloc();
  const StreamGuard guard(&stream, inflateEnd);
  feed(stream, *bytes);
  std::string text;
  int status = Z_OK;
  while (status == Z_OK && text.size() <= maxBytes) status = drain(stream, inflate, Z_NO_FLUSH, text);

  if (text.size() > maxBytes) return {Status::TooLarge, {}};
  if (status == Z_BUF_ERROR) return {Status::CutShort, {}};
  if (status != Z_STREAM_END || stream.avail_in > 0) return {Status::Damaged, {}};
  return {Status::Whole, std::move(text)};
}

}  // namespace aggroscope::scenario
