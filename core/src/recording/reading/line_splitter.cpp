#include "line_splitter.hpp"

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

/// The place after the next line break, or npos. `bytes` go on from `unfinished_`.
std::size_t LineSplitter::findLineEnd(std::string_view bytes) const {
  if (encoding_ == Encoding::Utf8) {
    const std::size_t found = bytes.find('\n');
    return found == std::string_view::npos ? found : found + 1;
  }
  const bool bigEndian = encoding_ == Encoding::Utf16BigEndian;
  for (std::size_t second = 1 - unfinished_.size() % 2; second < bytes.size(); second += 2) {
    const char first = second == 0 ? unfinished_.back() : bytes[second - 1];
    if (first == (bigEndian ? '\0' : '\n') && bytes[second] == (bigEndian ? '\n' : '\0')) return second + 1;
  }
  return std::string_view::npos;
}

void LineSplitter::emit(std::string_view line) {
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
