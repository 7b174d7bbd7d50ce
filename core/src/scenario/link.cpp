#include "aggroscope/scenario/link.hpp"

#include <algorithm>
#include <charconv>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "packing.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::string_view kVersion = "v1.";

/// Undoes percent-encoding, also where a second program has encoded the `%` again.
std::string percentDecode(std::string_view text) {
  std::string plain;
  for (const char letter : text) {
    plain += letter;
    while (plain.size() >= 3 && plain[plain.size() - 3] == '%') {
      unsigned char byte = 0;
      const char* end = plain.data() + plain.size();
      if (std::from_chars(end - 2, end, byte, 16).ptr != end) break;
      plain.replace(plain.size() - 3, 3, 1, static_cast<char>(byte));
    }
  }
  return plain;
}

/// The part after the `#`, without the characters that mail, chat and Markdown add around and inside an
/// address.
std::string fragmentOf(std::string_view text) {
  std::string fragment = percentDecode(text);
  fragment.erase(0, fragment.rfind('#') + 1);
  std::erase_if(fragment, [](char letter) {
    return static_cast<unsigned char>(letter) <= ' ' || letter == '\\' || letter == '<';
  });
  fragment.erase(0, fragment.find_first_not_of("\"'`("));
  fragment.resize(std::min(fragment.find_first_of(">|&\"'`)]"), fragment.size()));
  return fragment;
}

/// The length of a leading `v<number>.`, or 0.
std::size_t versionLength(std::string_view fragment) {
  const std::size_t dot = fragment.find_first_not_of("0123456789", 1);
  return fragment.starts_with('v') && dot != std::string_view::npos && dot > 1 && fragment[dot] == '.'
             ? dot + 1
             : 0;
}

std::string tooLarge() {
  return concat("holds more than the limit of ", limits::kLinkBytes >> 20U, " MiB; share the file instead.");
}

std::string_view dataOf(std::string_view fragment) {
  if (fragment.starts_with("example=") || fragment.starts_with("src=")) {
    throw Error("This link only names a scenario and does not hold one; use the scenario's file.");
  }
  const std::size_t length = versionLength(fragment);
  if (length == 0 && !kVersion.starts_with(fragment)) {
    throw Error("This is not a link to a scenario; expected an address that ends in #v1.<data>.");
  }
  if (length > 0 && !fragment.starts_with(kVersion)) {
    throw Error(concat("This link has the form ", shorten(fragment.substr(0, length - 1), 10),
                       ", made by a newer version of Aggroscope; this one opens v1."));
  }
  return length == 0 ? std::string_view() : fragment.substr(length);
}

Unpacked unpackData(std::string_view data) {
  // A sentence may go on after the address, and some programs show a long one with an ellipsis.
  if (data.ends_with("\xE2\x80\xA6")) data.remove_suffix(3);
  data = data.substr(0, data.find_last_not_of(".,;:!?") + 1);
  return unpack(data, limits::kLinkBytes);
}

std::string textOf(std::string_view data) {
  Unpacked unpacked = unpackData(data);
  switch (unpacked.status) {
    case Unpacked::Status::CutShort:
      throw Error("This link was cut short; ask for all of it, or for the scenario's file.");
    case Unpacked::Status::Damaged:
      throw Error("This link is damaged; ask for it again, or for the scenario's file.");
    case Unpacked::Status::TooLarge:
      throw Error("This link " + tooLarge());
    case Unpacked::Status::Whole:
      break;
  }
  return std::move(unpacked.text);
}

/// Mail breaks a long link into lines, so at first the whole text is taken for the link. If that fails, the
/// text may be a message with a link in one piece.
std::string textOfLinkIn(std::string_view text) try {
  return textOf(dataOf(fragmentOf(text)));
} catch (const Error&) {
  const std::size_t start = text.find("#v1.");
  const std::size_t end = text.find_first_of(" \t\r\n", start);
  if (end == std::string_view::npos) throw;
  Unpacked unpacked = unpackData(dataOf(fragmentOf(text.substr(start, end - start))));
  if (unpacked.status != Unpacked::Status::Whole) throw;
  return std::move(unpacked.text);
}

Value takeObject(Value& content, std::string_view key) {
  Value* member = content.find(key);
  return member != nullptr && member->as<Value::Object>() != nullptr ? std::move(*member) : Value();
}

}  // namespace

std::string encodeLink(Link link) {
  Value::Object content;
  content.push_back({"scenario", std::move(link.scenario)});
  if (!link.view.isNull()) content.push_back({"view", std::move(link.view)});
  if (!link.made.isNull()) content.push_back({"made", std::move(link.made)});
  const std::string text = toJson(std::move(content));
  if (text.size() > limits::kLinkBytes) throw Error("A link to this scenario " + tooLarge());
  return concat(kVersion, pack(text));
}

Link decodeLink(std::string_view text) {
  if (text.size() > limits::kFileBytes) throw Error("This link " + tooLarge());
  Reading<Value> content = parseJson(textOfLinkIn(text), {}, kLinkNesting);
  if (!content.value) throw Error("This link is damaged: " + content.problems.front().message);
  Link link{takeObject(*content.value, "scenario"), takeObject(*content.value, "view"),
            takeObject(*content.value, "made")};
  if (link.scenario.isNull()) throw Error("This link is damaged: it holds no scenario.");
  return link;
}

bool looksLikeLink(std::string_view text) {
  constexpr std::size_t kLongestAddress = 2000;
  const std::string_view start = trim(text).substr(0, kLongestAddress);
  if (start.find('{') != std::string_view::npos || start.ends_with(".json"))
    return start.find("#src=") < start.find('{');
  return versionLength(fragmentOf(start)) > 0 || start.find("://") != std::string_view::npos ||
         start.starts_with('#');
}

}  // namespace aggroscope::scenario
