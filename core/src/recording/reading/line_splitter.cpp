#include "line_splitter.hpp"

#include <algorithm>
#include <utility>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"

namespace aggroscope::recording {
namespace {

constexpr std::string_view kLittleEndianMark = "\xFF\xFE";
constexpr std::string_view kBigEndianMark = "\xFE\xFF";
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

}  // namespace

void LineSplitter::feed(std::string_view bytes) {
  if (encoding_ == Encoding::Unknown) {
    const std::string start = concat(unfinished_, bytes.substr(0, 2)).substr(0, 2);
    if (start.size() < 2) return void(unfinished_ = start);
    encoding_ = start == kLittleEndianMark || start[1] == '\0' ? Encoding::Utf16LittleEndian
                : start == kBigEndianMark || start[0] == '\0'  ? Encoding::Utf16BigEndian
                                                               : Encoding::Utf8;
    feed(std::exchange(unfinished_, {}));
  }
  while (!bytes.empty()) {
    const std::size_t end = findLineEnd(bytes);
    const std::string_view piece = bytes.substr(0, end);
    bytes.remove_prefix(piece.size());
    if (unfinished_.size() + piece.size() > limits::kFileBytes) {
      throw Error(
          concat("Line ", lineNumber_ + 1, " is past the limit of ", limits::kFileBytes >> 20U, " MiB."));
    }
    if (end == std::string_view::npos) {
      unfinished_ += piece;
    } else if (unfinished_.empty()) {
      emit(piece);
    } else {
      emit(std::exchange(unfinished_, {}).append(piece));
    }
  }
}

void LineSplitter::finish() {
  if (encoding_ != Encoding::Utf8) unfinished_.resize(unfinished_.size() / 2 * 2);
  if (!unfinished_.empty()) emit(std::exchange(unfinished_, {}));
}

/// The place after the next CR or LF, or npos. `bytes` go on from `unfinished_`.
std::size_t LineSplitter::findLineEnd(std::string_view bytes) const {
  if (encoding_ == Encoding::Utf8) {
    // Searching in windows keeps a file that has only one of the two from being searched to its end each
    // time.
    constexpr std::size_t kWindow = 512;
    for (std::size_t start = 0; start < bytes.size(); start += kWindow) {
      const std::string_view window = bytes.substr(start, kWindow);
      const std::size_t lineFeed = window.find('\n');
      const std::size_t found = std::min(lineFeed, window.substr(0, lineFeed).find('\r'));
      if (found != std::string_view::npos) return start + found + 1;
    }
    return std::string_view::npos;
  }
  for (std::size_t second = 1 - unfinished_.size() % 2; second < bytes.size(); second += 2) {
    char low = second == 0 ? unfinished_.back() : bytes[second - 1];
    char high = bytes[second];
    if (encoding_ == Encoding::Utf16BigEndian) std::swap(low, high);
    if (high == '\0' && (low == '\n' || low == '\r')) return second + 1;
  }
  return std::string_view::npos;
}

void LineSplitter::emit(std::string_view line) {
  const char last = line[line.size() - (encoding_ == Encoding::Utf16LittleEndian ? 2 : 1)];
  const bool isOneCharacter = line.size() == (encoding_ == Encoding::Utf8 ? 1U : 2U);
  if (std::exchange(afterReturn_, last == '\r') && last == '\n' && isOneCharacter) return;
  ++lineNumber_;
  std::string decoded;
  if (encoding_ != Encoding::Utf8) {
    const std::string_view mark = encoding_ == Encoding::Utf16BigEndian ? kBigEndianMark : kLittleEndianMark;
    decoded = scenario::decodeText(concat(mark, line)).value.value_or("\xEF\xBF\xBD");
    line = decoded;
  }
  while (line.starts_with(kUtf8Mark)) line.remove_prefix(kUtf8Mark.size());
  take_(trim(line));
}

}  // namespace aggroscope::recording
