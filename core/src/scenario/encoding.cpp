#include "aggroscope/scenario/encoding.hpp"

#include <utf8/checked.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <iterator>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "text_cursor.hpp"

namespace aggroscope::scenario {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

/// How many bytes at the start are valid UTF-8. Most text is ASCII, which needs no decoding.
std::size_t validLength(std::string_view text) {
  const char* const end = text.data() + text.size();
  const char* ascii =
      std::find_if(text.data(), end, [](char byte) { return static_cast<unsigned char>(byte) >= 0x80; });
  return static_cast<std::size_t>((ascii == end ? end : utf8::find_invalid(ascii, end)) - text.data());
}

/// Escapes, the marks that turn the direction of writing, and the two characters that XML forbids.
constexpr bool isControl(char32_t character) {
  if (character < 0x20) return character != '\n' && character != '\t';
  return (character >= 0x7F && character < 0xA0) || (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE || character == 0xFFFF;
}

enum class Encoding { Utf8, Utf16LittleEndian, Utf16BigEndian, Utf32 };

/// Without a mark, the zero byte of an ASCII first character gives UTF-16 away.
Encoding encodingOf(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) return Encoding::Utf32;
  if (bytes.starts_with("\xFF\xFE")) return Encoding::Utf16LittleEndian;
  if (bytes.starts_with("\xFE\xFF")) return Encoding::Utf16BigEndian;
  if (bytes.size() < 2 || (bytes[0] == 0) == (bytes[1] == 0)) return Encoding::Utf8;
  return bytes[1] == 0 ? Encoding::Utf16LittleEndian : Encoding::Utf16BigEndian;
}

/// Stops, and gives false, at half a character.
bool appendUtf16(std::string& text, std::string_view bytes, bool bigEndian) try {
  std::u16string units(bytes.size() / 2, u'\0');
  const auto byteAt = [&](std::size_t at) {
    return static_cast<unsigned char>(bytes[bigEndian ? at : at ^ 1U]);
  };
  for (std::size_t i = 0; i < units.size(); ++i)
    units[i] = static_cast<char16_t>(byteAt(2 * i) * 256 + byteAt(2 * i + 1));
  utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
  return bytes.size() % 2 == 0;
} catch (const utf8::exception&) {
  return false;
}

/// A tool that adds a mark to a file that has one leaves two.
void dropMarks(std::string& text) {
  std::string_view rest = text;
  while (rest.starts_with(kUtf8Mark)) rest.remove_prefix(kUtf8Mark.size());
  text.erase(0, text.size() - rest.size());
}

void unifyLineEnds(std::string& text) {
  std::size_t kept = std::min(text.find('\r'), text.size());
  for (std::size_t at = kept; at < text.size(); ++at) {
    if (text[at] == '\r' && text[at + 1] == '\n') continue;
    text[kept++] = text[at] == '\r' ? '\n' : text[at];
  }
  text.resize(kept);
}

}  // namespace

bool isUtf8(std::string_view bytes) { return validLength(bytes) == bytes.size(); }

std::string escapeControls(std::string_view text) {
  if (!isUtf8(text)) {
    std::string mended;
    utf8::replace_invalid(text.begin(), text.end(), std::back_inserter(mended));
    return escapeControls(mended);
  }
  std::string escaped;
  escaped.reserve(text.size());
  for (auto next = text.begin(); next != text.end();) {
    const char32_t character = utf8::unchecked::next(next);
    if (isControl(character)) {
      escaped += concat("\\u", formatHex(character).substr(12));
    } else {
      utf8::unchecked::append(character, std::back_inserter(escaped));
    }
  }
  return escaped;
}

Reading<std::string> decodeText(std::string_view bytes, std::string_view file) {
  Problem problem{.message = {}, .file = std::string(file)};
  const Encoding encoding = encodingOf(bytes);
  if (bytes.size() > limits::kFileBytes || encoding == Encoding::Utf32) {
    problem.message = encoding == Encoding::Utf32 ? "This is UTF-32. Save it as UTF-8."
                                                  : concat("The file is larger than the limit of ",
                                                           limits::kFileBytes >> 20U, " MiB.");
    return {std::nullopt, {problem}};
  }

  std::string text(encoding == Encoding::Utf8 ? bytes : "");
  if (encoding != Encoding::Utf8 && !appendUtf16(text, bytes, encoding == Encoding::Utf16BigEndian)) {
    problem.message = "Found half a UTF-16 character, so the file was cut short or damaged.";
  }
  dropMarks(text);
  unifyLineEnds(text);

  // Text with a zero in it could be taken for UTF-16 when it is read again, as from a link.
  const std::size_t valid = std::min(validLength(text), text.find('\0'));
  if (valid < text.size() && text[valid] == '\0') {
    problem.message = "Found a zero byte, so this is a binary or damaged file, not text.";
  } else if (valid < text.size()) {
    problem.message =
        concat("Found the byte 0x", formatHex(static_cast<unsigned char>(text[valid])).substr(14),
               ", which is not UTF-8. Save the file as UTF-8, not as ANSI or in a code page.");
  }
  if (problem.message.empty()) return {std::move(text), {}};
  TextCursor(text).place(problem, valid);
  return {std::nullopt, {problem}};
}

}  // namespace aggroscope::scenario
