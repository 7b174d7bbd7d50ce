#include "recording_input.hpp"

#include <limits>

#include "../files.hpp"
#include "../inputs.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"

namespace aggroscope::cli {
namespace {

/// The text of each `.cfg` file, as a line.
std::vector<std::string> piecesIn(Platform& platform, const std::string& folder) {
  std::vector<std::string> pieces;
  for (const std::string& name : filesBelow(platform, folder)) {
    if (!endsWithIgnoringCase(name, ".cfg")) continue;
    pieces.push_back(scenario::decodeText(readFile(platform, joinPath(folder, name))).value.value_or("") +
                     '\n');
  }
  if (pieces.empty())
    throw Error("Expected a recording, or a folder with the probe's .cfg files, but this has none.");
  return pieces;
}

}  // namespace

ReadRecording readRecording(const Arguments& arguments, Platform& platform, recording::Listener& listener,
                            bool everyPart, const std::function<void()>& conclude) {
  const std::string& path = arguments.scenarios.front();
  const PathKind kind = path == "-" ? PathKind::File : platform.kindOf(path);
  if (kind == PathKind::Missing) throw Error(notFound(platform, path));
  const std::optional<int> part = arguments.count(kPartOption, std::numeric_limits<std::int32_t>::max());
  if (part == 0) throw Error("--part: Expected a number from 1, but found 0.");

  recording::Reader reader(listener, {path, part.value_or(0), readUnderlay(arguments, platform),
                                      readMods(arguments, platform), everyPart});
  // Only Lua can hang. Waiting for a pipe is no cause for a timeout.
  const auto watched = [&](const std::function<void()>& work) {
    const TimeoutGuard timeout(arguments, platform);
    work();
  };
  try {
    const auto feed = [&](std::string_view bytes) { watched([&] { reader.feed(bytes); }); };
    if (kind == PathKind::Folder) {
      for (const std::string& piece : piecesIn(platform, path)) feed(piece);
    } else {
      platform.streamFile(path, feed);
    }
    watched([&] { reader.finish(); });
  } catch (const FileError& error) {
    throw Error(concat(path, ": Cannot be read: ", error.what()));
  } catch (const Error& error) {
    throw Error(concat(path, ": ", error.what()));
  }
  if (scenario::hasErrors(reader.problems())) throw Error(scenario::describeErrors(reader.problems()));
  watched(conclude);
  return {reader.parts(), reader.problems()};
}

}  // namespace aggroscope::cli
