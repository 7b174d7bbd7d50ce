#include "aggroscope/scenario/page.hpp"

#include <algorithm>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "packing.hpp"

namespace aggroscope::scenario {
namespace {

/// The build puts this in the single file's head. The content follows it.
constexpr std::string_view kMarker = R"(<meta name="aggroscope-page" content="1">)";
constexpr std::string_view kTagStart = R"(<meta name="aggroscope-)";

std::string tagOf(std::string_view name, std::string_view data) {
  return concat(kTagStart, name, R"(" content=")", data, "\">");
}

/// Where the content's tags start and end, if the text is the inspector's.
std::optional<std::pair<std::size_t, std::size_t>> findTags(std::string_view html) {
  const std::size_t marker = html.substr(0, 1000).find(kMarker);
  if (marker == std::string_view::npos || !trim(html).starts_with('<')) return std::nullopt;
  const std::size_t start = marker + kMarker.size();
  std::size_t end = start;
  while (html.substr(end).starts_with(kTagStart)) end = std::min(html.find('>', end), html.size() - 1) + 1;
  return std::pair(start, end);
}

std::string_view dataOfTag(std::string_view tags, std::string_view name) {
  const std::string opening = concat(kTagStart, name, R"(" content=")");
  const std::size_t at = tags.find(opening);
  if (at == std::string_view::npos) return {};
  tags.remove_prefix(at + opening.size());
  return tags.substr(0, tags.find('"'));
}

std::string unpackTag(std::string_view data) {
  Unpacked unpacked = unpack(data, limits::kFileBytes);
  if (unpacked.status != Unpacked::Status::Whole) throw Error("This page was cut short or is damaged.");
  return std::move(unpacked.text);
}

/// A message or a bug report may have JSON after its link, and a scenario may have a link in a comment.
bool holdsLink(std::string_view text) {
  const std::size_t brace = text.find('{');
  if (brace == std::string_view::npos && looksLikeLink(text)) return true;
  return text.find("#v1.") < brace && !trim(text).starts_with('/');
}

}  // namespace

std::string writePage(std::string_view inspector, const PageContent& content) {
  const auto tags = findTags(inspector);
  if (!tags)
    throw Error("Expected the inspector as one file, aggroscope.html, of this release or a later one.");
  std::string page(inspector.substr(0, tags->first));
  // Encoding it anew is what keeps a caller's text out of the markup.
  if (!content.link.empty()) page += tagOf("link", encodeLink(decodeLink(content.link)));
  if (!content.recording.empty() && content.recording.size() <= limits::kFileBytes)
    page += tagOf("view", pack(toJson(content.recordingView))) + tagOf("recording", pack(content.recording));
  page += inspector.substr(tags->second);
  if (std::max(page.size(), content.recording.size()) > limits::kFileBytes)
    throw Error(concat("A page holds at most ", limits::kFileBytes >> 20U, " MiB. Share the file instead."));
  return page;
}

std::optional<PageContent> readShared(std::string_view bytes) {
  // Most files are scenarios, which need not be decoded to see that they are neither.
  if (bytes.starts_with('{')) return std::nullopt;
  const std::string html = decodeText(bytes).value.value_or(std::string());
  const auto found = findTags(html);
  if (!found) return holdsLink(html) ? std::optional(PageContent{html}) : std::nullopt;
  const std::string_view tags = std::string_view(html).substr(found->first, found->second - found->first);
  PageContent content{std::string(dataOfTag(tags, "link"))};
  if (const std::string_view recording = dataOfTag(tags, "recording"); !recording.empty()) {
    content.recording = unpackTag(recording);
    content.recordingView = parseJson(unpackTag(dataOfTag(tags, "view"))).valueOrThrow();
    if (content.recordingView.as<Value::Object>() == nullptr) content.recordingView = Value::Object();
  }
  if (content.link.empty() && content.recording.empty())
    throw Error("This is the inspector itself, with no scenario in it.");
  return content;
}

}  // namespace aggroscope::scenario
