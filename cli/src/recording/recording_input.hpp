#pragma once

#include "../command.hpp"
#include "aggroscope/recording/reader.hpp"

namespace aggroscope::cli {

inline constexpr Option kPartOption{"--part", "N", "Take the file's Nth recording, and not its last"};

struct ReadRecording {
  std::int32_t parts = 0;
  scenario::Problems warnings;
};

/// Streams the command's recording into the listener, with `--with`, `--mod` and `--part`, and then calls
/// `conclude` while the recording's entities can still be looked up. Throws an `Error` that lists the bad
/// lines.
ReadRecording readRecording(const Arguments& arguments, Platform& platform, recording::Listener& listener,
                            const std::function<void()>& conclude);

}  // namespace aggroscope::cli
