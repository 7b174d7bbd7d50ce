#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace aggroscope::recording {

/// Cuts a stream of bytes into lines of UTF-8. It takes UTF-16 too, which is what Windows PowerShell's `>`
/// writes.
class LineSplitter {
 public:
  /// A line has no line break, and is good only during the call.
  explicit LineSplitter(std::function<void(std::string_view line)> take) : take_(std::move(take)) {}

  /// Throws `Error` for a line past the limit of its length.
  void feed(std::string_view bytes);
  void finish();

  /// Of the line that was taken last, from 1.
  [[nodiscard]] std::int64_t lineNumber() const { return lineNumber_; }

 private:
  enum class Encoding : std::uint8_t { Unknown, Utf8, Utf16LittleEndian, Utf16BigEndian };

  [[nodiscard]] std::size_t findLineEnd(std::string_view bytes) const;
  void emit(std::string_view line);

  std::function<void(std::string_view)> take_;
  Encoding encoding_ = Encoding::Unknown;
  std::string unfinished_;
  std::int64_t lineNumber_ = 0;
  bool afterReturn_ = false;  // The last line ended in CR, so an LF that follows ends no other.
};

}  // namespace aggroscope::recording
