#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "aggroscope/base/value.hpp"

// An exported page: the single-file inspector, with what it opens in `<meta>` tags. The tags hold only
// base64url, so no text of a scenario can become markup.
namespace aggroscope::scenario {

struct PageContent {
  std::string link = {};       ///< As `encodeLink` gives it, or empty.
  std::string recording = {};  ///< The bytes of one, or empty.
  Value recordingView = {};  ///< An object with any of `name`, `step`, `selected`, `camera`, `part`, `with`.
};

/// The inspector's HTML with this content, in place of any that it has. Throws `Error` if the HTML is not the
/// inspector's, or if the content is too large to be opened again.
std::string writePage(std::string_view inspector, const PageContent& content);

/// What an exported page holds, or the link in a text file, as it stands there. Gives nothing for any other
/// file. Throws `Error` for a page that is damaged.
std::optional<PageContent> readShared(std::string_view bytes);

}  // namespace aggroscope::scenario
