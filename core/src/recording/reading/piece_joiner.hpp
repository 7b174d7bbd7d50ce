#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "line_splitter.hpp"

namespace aggroscope::recording {

/// Puts together the pieces that the probe stores, one in each file. They come in the order of the files'
/// names. `docs/recordings.md` has their form.
class PieceJoiner {
 public:
  static constexpr std::string_view kMarker = "AGGROSCOPE_PIECE";

  PieceJoiner(std::function<void(std::string_view line)> takeLine,
              std::function<void(std::string message)> complain);

  /// Takes a line of a file that has the marker.
  void take(std::string_view line);

  /// Says that no more pieces will come.
  void finish();

  /// Of the joined line that was taken last, from 1.
  [[nodiscard]] std::int64_t lineNumber() const { return lines_.lineNumber(); }

 private:
  void skipTo(std::int64_t piece);

  std::function<void(std::string)> complain_;
  LineSplitter lines_;
  std::int64_t next_ = 1;
  std::int64_t total_ = 0;
  int linesToDrop_ = 0;  // A gap spoils the line before it and the line after it.
};

}  // namespace aggroscope::recording
