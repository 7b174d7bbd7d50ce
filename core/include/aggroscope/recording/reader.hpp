#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/recording/detail/entity_directory.hpp"
#include "aggroscope/recording/detail/line.hpp"

namespace aggroscope::recording {

/// Takes the lines of a recording as they are read.
class Listener {
 public:
  virtual ~Listener() = default;

  /// A recording begins, and takes the place of any earlier one in the file. The directory grows as lines are
  /// read, and lasts until the next call.
  virtual void begin(const Header& header, const EntityDirectory& entities) = 0;

  /// An `Error` thrown here becomes a problem of that line.
  virtual void take(const Line& line) = 0;
};

struct ReadOptions {
  std::string file{};  ///< The name that problems give.

  /// Which recording of the file to read, from 1. With 0 it is the last.
  std::int32_t part = 0;

  Value underlay{};  ///< What lies under the header's settings, tables and plan: see `scenario::layUnder`.
  std::vector<scenario::NamedMod> mods{};

  /// With `part` 0, the problems of the earlier recordings count too.
  bool everyPart = false;
};

/// Reads a recording, or a log that holds one, in pieces of any size. It keeps only the line that it is in
/// the middle of, and a name for each entity. A bad line is noted and left out, and reading goes on.
class Reader {
 public:
  /// The listener must outlive the reader.
  Reader(Listener& listener, ReadOptions options = {});
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader();

  /// Throws `Error` for a line past the limit of its length.
  void feed(std::string_view bytes);

  /// Says that the file has ended, so a last line without a line break can be read.
  void finish();

  /// Those of the recording that was taken. After `finish`, finding none is an error too.
  [[nodiscard]] const scenario::Problems& problems() const;

  /// How many recordings the file has had so far.
  [[nodiscard]] std::int32_t parts() const;

 private:
  class Lines;
  std::unique_ptr<Lines> lines_;
};

/// Whether a file that begins with these bytes is a recording, or a log that holds one, and not a scenario.
bool looksLikeRecording(std::string_view bytes);

}  // namespace aggroscope::recording
