#pragma once

#include "../command.hpp"
#include "aggroscope/recording/reader.hpp"

namespace aggroscope::cli {

inline constexpr Option kPartOption{"--part", "N", "Take only the file's Nth recording"};

struct ReadRecording {
  std::int32_t parts = 0;
  scenario::Problems warnings;
};

/// Streams the command's recording, or the folder of the probe's pieces, into the listener, with `--with`,
/// `--mod` and `--part`, and then calls `conclude` while the recording's entities can still be looked up.
/// Throws an `Error` that lists the bad lines.
ReadRecording readRecording(const Arguments& arguments, Platform& platform, recording::Listener& listener,
                            bool everyPart, const std::function<void()>& conclude);

}  // namespace aggroscope::cli
