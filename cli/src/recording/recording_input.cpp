#include "recording_input.hpp"

#include <limits>

#include "../files.hpp"
#include "../inputs.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::cli {

ReadRecording readRecording(const Arguments& arguments, Platform& platform, recording::Listener& listener,
                            const std::function<void()>& conclude) {
  const std::string& path = arguments.scenarios.front();
  const PathKind kind = path == "-" ? PathKind::File : platform.kindOf(path);
  if (kind == PathKind::Missing) throw Error(notFound(platform, path));
  if (kind == PathKind::Folder) throw Error(path + ": Expected a recording, but found a folder.");
  const std::optional<int> part = arguments.count(kPartOption, std::numeric_limits<std::int32_t>::max());
  if (part == 0) throw Error("--part: Expected a number from 1, but found 0.");

  recording::Reader reader(
      listener, {path, part.value_or(0), readUnderlay(arguments, platform), readMods(arguments, platform)});
  // Only Lua can hang. Waiting for a pipe is no cause for a timeout.
  const auto watched = [&](const std::function<void()>& work) {
    const TimeoutGuard timeout(arguments, platform);
    work();
  };
  try {
    platform.streamFile(path, [&](std::string_view bytes) { watched([&] { reader.feed(bytes); }); });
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
