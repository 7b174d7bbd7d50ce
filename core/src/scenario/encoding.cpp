#include "aggroscope/scenario/encoding.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "aggroscope/base/limits.hpp"
#include "aggroscope/base/text.hpp"
#include "text_cursor.hpp"

namespace aggroscope::scenario {
namespace {

using namespace std::string_view_literals;

constexpr char32_t kReplacementCharacter = 0xFFFD;
constexpr std::string_view kUtf8Mark = "\xEF\xBB\xBF";

constexpr bool isHighSurrogate(char32_t unit) { return unit >= 0xD800 && unit < 0xDC00; }
constexpr bool isLowSurrogate(char32_t unit) { return unit >= 0xDC00 && unit < 0xE000; }

/// Escapes, the marks that turn the direction of writing, and the two characters that XML forbids.
constexpr bool isControl(char32_t character) {
  if (character < 0x20) return character != '\n' && character != '\t';
  return (character >= 0x7F && character < 0xA0) || (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069) || character == 0xFFFE || character == 0xFFFF;
}

/// Takes the first character off a text that is not empty. A byte that is not UTF-8 gives U+FFFD.
char32_t takeCharacter(std::string_view& text) {
  constexpr std::array<char32_t, 5> kLeastOfLength = {0, 0, 0x80, 0x800, 0x10000};
  const std::string_view start = text;
  const auto lead = static_cast<unsigned char>(start.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;

  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length < 2 || length > 4 || length > start.size()) return kReplacementCharacter;
  char32_t character = lead & (0x7FU >> length);
  for (const char byte : start.substr(1, length - 1)) {
    if (!isContinuationByte(byte)) return kReplacementCharacter;
    character = (character << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  if (character < kLeastOfLength[length] || character > 0x10FFFF || isHighSurrogate(character) ||
      isLowSurrogate(character)) {
    return kReplacementCharacter;
  }
  text = start.substr(length);
  return character;
}

void appendCharacter(std::string& text, char32_t character) {
  if (character < 0x80) return text.push_back(static_cast<char>(character));
  unsigned following = character < 0x800 ? 1 : 2;
  if (character >= 0x10000) following = 3;
  text += static_cast<char>((0xFF80U >> following) | (character >> (6 * following)));
  while (following-- > 0) text += static_cast<char>(0x80U | ((character >> (6 * following)) & 0x3FU));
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
bool appendUtf16(std::string& text, std::string_view bytes, bool bigEndian) {
  const auto unitAt = [&](std::size_t at) -> char32_t {
    if (at + 1 >= bytes.size()) return 0;
    return static_cast<unsigned char>(bytes[at + (bigEndian ? 0 : 1)]) * 256U +
           static_cast<unsigned char>(bytes[at + (bigEndian ? 1 : 0)]);
  };
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t character = unitAt(at);
    if (isHighSurrogate(character) && isLowSurrogate(unitAt(at + 2))) {
      at += 2;
      character = 0x10000 + ((character - 0xD800) << 10U) + (unitAt(at) - 0xDC00);
    }
    if (isHighSurrogate(character) || isLowSurrogate(character)) return false;
    appendCharacter(text, character);
  }
  return bytes.size() % 2 == 0;
}

std::size_t lengthOfValidUtf8(std::string_view text) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) continue;
    std::string_view rest = text.substr(at);
    takeCharacter(rest);
    const std::size_t last = text.size() - rest.size() - 1;
    if (last == at) return at;
    at = last;
  }
  return text.size();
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

std::string escapeControls(std::string_view text) {
  std::string escaped;
  escaped.reserve(text.size());
  while (!text.empty()) {
    const char32_t character = takeCharacter(text);
    if (isControl(character)) {
      escaped += concat("\\u", formatHex(character).substr(12));
    } else {
      appendCharacter(escaped, character);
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
  const std::size_t valid = std::min(lengthOfValidUtf8(text), text.find('\0'));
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
