#include "recording_input.hpp"

#include <limits>

#include "../files.hpp"
#include "../inputs.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/page.hpp"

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

/// An exported page with a recording, if the path names one. It is read as its maker read it, unless the
/// options say otherwise.
std::optional<scenario::PageContent> readPage(const std::string& path, recording::ReadOptions& options,
                                              Platform& platform) {
  if (!endsWithIgnoringCase(path, ".html")) return std::nullopt;
  std::optional<scenario::PageContent> page = scenario::readShared(readFile(platform, path));
  if (!page) return page;
  if (page->recording.empty()) throw Error(path + ": This page holds a scenario. Give it to aggroscope run.");
  const Value* underlay = page->recordingView.find("with");
  if (underlay != nullptr && options.underlay.isNull()) options.underlay = *underlay;
  const Value* part = page->recordingView.find("part");
  if (part != nullptr && part->as<std::int64_t>() != nullptr && options.part == 0)
    options.part = static_cast<std::int32_t>(*part->as<std::int64_t>());
  return page;
}

}  // namespace

ReadRecording readRecording(const Arguments& arguments, Platform& platform, recording::Listener& listener,
                            bool everyPart, const std::function<void()>& conclude) {
  const std::string& path = arguments.scenarios.front();
  const PathKind kind = path == "-" ? PathKind::File : platform.kindOf(path);
  if (kind == PathKind::Missing) throw Error(notFound(platform, path));
  const std::optional<int> part = arguments.count(kPartOption, std::numeric_limits<std::int32_t>::max());
  if (part == 0) throw Error("--part: Expected a number from 1, but found 0.");

  recording::ReadOptions options{path, part.value_or(0), readUnderlay(arguments, platform),
                                 readMods(arguments, platform), everyPart};
  const std::optional<scenario::PageContent> page =
      kind == PathKind::File ? readPage(path, options, platform) : std::nullopt;
  recording::Reader reader(listener, std::move(options));
  // Only Lua can hang. Waiting for a pipe is no cause for a timeout.
  const auto watched = [&](const std::function<void()>& work) {
    const TimeoutGuard timeout(arguments, platform);
    work();
  };
  try {
    const auto feed = [&](std::string_view bytes) { watched([&] { reader.feed(bytes); }); };
    if (kind == PathKind::Folder) {
      for (const std::string& piece : piecesIn(platform, path)) feed(piece);
    } else if (page) {
      feed(page->recording);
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
