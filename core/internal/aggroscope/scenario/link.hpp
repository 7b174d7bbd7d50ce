#pragma once

#include <string>
#include <string_view>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/value.hpp"

namespace aggroscope::scenario {

/// A link's JSON has one more level than its scenario.
inline constexpr std::size_t kLinkNesting = limits::kNesting + 1;

/// What a link holds.
struct Link {
  Value scenario;   ///< Not yet checked: give it to `readScenario`.
  Value view = {};  ///< Null, or `{step, selected, camera, ...}`.
  Value made = {};  ///< Null, or `{version, hash}`: the state hash that its maker saw at `view.step`.
};

/// Gives `v1.<data>`, which follows the `#` of the page's address. Throws `Error` if it is too large to open.
std::string encodeLink(Link link);

/// Takes a whole address or only its fragment, also as chat programs wrap, break and percent-encode it.
/// Throws an `Error` that says whether it was cut short, damaged, too large or made by a newer version.
Link decodeLink(std::string_view text);

/// Whether a text is meant as a link, even a damaged one.
bool looksLikeLink(std::string_view text);

}  // namespace aggroscope::scenario
