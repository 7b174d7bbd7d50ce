#include "piece_joiner.hpp"

#include <charconv>
#include <optional>
#include <utility>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::recording {
namespace {

/// Takes the text up to the next full stop off the front.
std::optional<std::string_view> takeField(std::string_view& text) {
  const std::size_t stop = text.find('.');
  if (stop == std::string_view::npos) return std::nullopt;
  return std::exchange(text, text.substr(stop + 1)).substr(0, stop);
}

std::optional<std::int64_t> wholeNumberIn(std::optional<std::string_view> digits, int base = 10) {
  std::uint32_t number = 0;
  if (!digits) return std::nullopt;
  const auto [end, error] = std::from_chars(digits->data(), digits->data() + digits->size(), number, base);
  if (error != std::errc() || end != digits->data() + digits->size()) return std::nullopt;
  return number;
}

std::optional<std::string> fromHex(std::optional<std::string_view> hex) {
  if (!hex || hex->size() % 2 != 0) return std::nullopt;
  std::string bytes;
  for (std::size_t at = 0; at < hex->size(); at += 2) {
    const std::optional<std::int64_t> byte = wholeNumberIn(hex->substr(at, 2), 16);
    if (!byte) return std::nullopt;
    bytes += static_cast<char>(*byte);
  }
  return bytes;
}

}  // namespace

PieceJoiner::PieceJoiner(std::function<void(std::string_view)> takeLine,
                         std::function<void(std::string)> complain)
    : complain_(std::move(complain)), lines_([this, takeLine = std::move(takeLine)](std::string_view line) {
        if (linesToDrop_ == 0) return takeLine(line);
        --linesToDrop_;
      }) {}

void PieceJoiner::take(std::string_view line) {
  std::string_view rest = line.substr(line.find(kMarker));
  const bool isTotal = takeField(rest) == concat(kMarker, 'S');
  const std::optional<std::int64_t> number = wholeNumberIn(takeField(rest));
  const std::optional<std::string> text = isTotal ? "" : fromHex(takeField(rest));
  if (!number || !text) return complain_(concat("A piece is damaged: ", quote(line), '.'));

  if (isTotal) {
    total_ = *number;
  } else if (*number < next_) {
    complain_(concat("Piece ", *number, " is there twice, or out of order."));
  } else {
    skipTo(*number);
    ++next_;
    lines_.feed(*text);
  }
}

void PieceJoiner::finish() {
  skipTo(total_ + 1);
  lines_.finish();
}

void PieceJoiner::skipTo(std::int64_t piece) {
  if (piece <= next_) return;
  complain_(piece == next_ + 1 ? concat("Piece ", next_, " is missing.")
                               : concat("Pieces ", next_, " to ", piece - 1, " are missing."));
  next_ = piece;
  linesToDrop_ = 2;
  lines_.feed(" \n");
}

}  // namespace aggroscope::recording
