#pragma once

#include "request.hpp"

namespace aggroscope::wasm {

/// The first file is the inspector's HTML, and the second the recording, which may be empty.
Answer writePage(const Request& request);

/// What an exported page or a text file holds: `{link, view}`, or null. With a view there is a recording,
/// which `recordingOfPage` gives.
Answer readShared(const Request& request);
Answer recordingOfPage(const Request& request);

}  // namespace aggroscope::wasm
