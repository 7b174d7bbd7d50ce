#include "aggroscope/recording/reader.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "aggroscope/recording/limits.hpp"
#include "line_decoder.hpp"
#include "line_splitter.hpp"
#include "piece_joiner.hpp"

namespace aggroscope::recording {
namespace {

/// A recording that is copied out of a bug report may still have its Markdown fence.
bool saysNothing(std::string_view line) { return line.empty() || line.starts_with("```"); }

constexpr std::string_view kLogMarker = "AGGROSCOPE";
constexpr std::string_view kHeaderStart = R"({"recording")";

bool isMarked(std::string_view line) { return line.find(kLogMarker) != std::string_view::npos; }

/// A header may hold the probe's own source, marker and all.
bool isPiece(std::string_view line) {
  return line.find(PieceJoiner::kMarker) != std::string_view::npos &&
         line.find(kHeaderStart) == std::string_view::npos;
}

/// The line from the first JSON object that follows the marker, or nothing.
std::string_view afterMarker(std::string_view line) {
  for (std::size_t at = line.find(kLogMarker); at != std::string_view::npos;
       at = line.find(kLogMarker, at + 1)) {
    const std::size_t next = line.find_first_not_of(" \t:", at + kLogMarker.size());
    if (next != std::string_view::npos && line[next] == '{') return line.substr(next);
  }
  return {};
}

}  // namespace

/// Picks out the lines that belong to the wanted recording, and hands them on.
class Reader::Lines {
 public:
  Lines(Listener& listener, ReadOptions options) : listener_(listener), options_(std::move(options)) {}

  void finish() {
    splitter.finish();
    pieces_.finish();
    endPart();
    if (parts == 0 && headlessLine_)
      report(*headlessLine_, R"(Expected a header first, such as {"recording": 1}.)");
    if (parts == 0 && !scenario::hasErrors(problems)) {
      report(
          0,
          R"(Found no recording. Expected a first line such as {"recording": 1}, or a log with AGGROSCOPE lines.)");
    } else if (parts > 0 && parts < options_.part) {
      report(0,
             concat("There is no part ", options_.part, ": the file has ", counted(parts, "recording"), "."));
    }
  }

  LineSplitter splitter{[this](std::string_view line) { takeLine(line); }};
  scenario::Problems problems;
  std::int32_t parts = 0;

 private:
  enum class Layout : std::uint8_t { Unknown, Plain, Log };

  /// In the probe's pieces, it counts the lines that they join up to.
  [[nodiscard]] std::int64_t lineNumber() const {
    return pieces_.lineNumber() > 0 ? pieces_.lineNumber() : splitter.lineNumber();
  }

  void takeLine(std::string_view line) {
    if (saysNothing(line)) return;
    if (!(layout_ == Layout::Plain && line.starts_with('{')) && isPiece(line)) return pieces_.take(line);
    if (layout_ == Layout::Unknown) {
      // Any header begins a plain file, even one that is spoilt.
      const bool plain = line.starts_with('{') && afterMarker(line).empty() && mayBeHeader(line);
      layout_ = plain ? Layout::Plain : Layout::Log;
    }
    // A followed file can be replaced by one of the other layout, so either may come at any time.
    const bool isPlain = layout_ == Layout::Plain && line.starts_with('{');
    if (!isPlain && isMarked(line)) return takeLogged(line);
    if (layout_ == Layout::Plain || line.starts_with(kHeaderStart)) takeJson(line, false);
  }

  /// A logger that drops a line break puts several records on one line.
  void takeLogged(std::string_view line) {
    for (std::size_t records = 0; isMarked(line) || line.starts_with(R"({"t")"); ++records) {
      const std::string_view json = records > 0 && line.starts_with(R"({"t")") ? line : afterMarker(line);
      if (records == limits::kRecordsOnALine) {
        return report(lineNumber(), concat("The line is past the limit of ", records, " records."));
      }
      if (json.empty()) {
        const std::string message = concat("No JSON object follows ", kLogMarker, ", so it is left out.");
        if (isWanted()) report(lineNumber(), message, "skipped-line");
        return;
      }
      line = trim(takeJson(json, true));
    }
  }

  [[nodiscard]] bool isWanted() const {
    return (parts == 0 || decoder_) && problems.size() < scenario::kMaxProblems;
  }

  static bool mayBeHeader(std::string_view line) {
    constexpr std::string_view kKey = R"("recording")";
    const auto alike = [](char a, char b) { return lowerCase(a) == b; };
    return std::search(line.begin(), line.end(), kKey.begin(), kKey.end(), alike) != line.end();
  }

  /// Gives what is left of the line.
  std::string_view takeJson(std::string_view text, bool logged) {
    const bool wanted = isWanted();
    if (!wanted && !mayBeHeader(text)) return {};
    const JsonLineParser::Parsed parsed = parser_.parse(text, logged);
    if (parsed.root != nullptr && isHeader(Json(parsed.root))) {
      // A header may hold a scenario, whose run depends on every digit.
      const JsonLineParser::Parsed exact = parser_.parseExactly(text, logged);
      exact.root != nullptr ? beginPart(Json(exact.root), logged) : report(lineNumber(), exact.error);
      return exact.rest;
    }

    // After a crash, the next run may append its header to the line that was cut.
    const std::size_t header = parsed.root == nullptr ? text.rfind(kHeaderStart) : 0;
    const bool isGlued = header != 0 && header != std::string_view::npos;
    if (wanted) {
      if (cutLine_) report(*std::exchange(cutLine_, {}), "The line is cut short, but is not the last one.");
      if (parsed.root != nullptr) {
        takeContent(Json(parsed.root));
      } else if (parsed.cutShort || isGlued) {
        cutLine_ = lineNumber();
      } else {
        report(lineNumber(), parsed.error);
      }
    }
    return isGlued ? takeJson(text.substr(header), logged) : parsed.rest;
  }

  void takeContent(const Json& json) try {
    if (!decoder_) {
      // A log that has lost its beginning may still have a whole recording later on.
      if (!headlessLine_) headlessLine_ = lineNumber();
      return;
    }
    Line line = decoder_->decode(json);
    line.number = lineNumber();
    listener_.take(line);
  } catch (const Error& error) {
    report(lineNumber(), error.what());
  }

  void endPart() {
    if (cutLine_)
      report(*std::exchange(cutLine_, {}), "The last line is cut short, and is left out.", "cut-short");
  }

  void beginPart(const Json& json, bool logged) try {
    endPart();
    ++parts;
    layout_ = logged ? Layout::Log : Layout::Plain;
    // The directory stays for the listener, but no more lines are read into it.
    if (decoder_) finished_ = std::move(decoder_);
    if (options_.part != 0 && parts != options_.part) return;
    // A bad line before the first header belongs to no recording, so it spoils none.
    if (parts == 1) {
      for (scenario::Problem& problem : problems) {
        if (problem.line > 0) problem.code = "skipped-line";
      }
    } else if (!options_.everyPart) {
      problems.clear();
    }
    if (parts == 1 && headlessLine_) {
      report(*headlessLine_,
             "The lines from here to the first header belong to no recording, and are left out.",
             "skipped-line");
    }

    scenario::Reading<Header> header = decodeHeader(json, options_);
    for (scenario::Problem& problem : header.problems) {
      if (problem.file == options_.file)
        std::tie(problem.line, problem.column) = std::pair(lineOf(lineNumber()), 1);
      problems.push_back(std::move(problem));
    }
    if (!header.value) return;
    auto decoder = std::make_unique<LineDecoder>(header.value->rules.setup.settings);
    listener_.begin(*header.value, decoder->entities());
    decoder_ = std::move(decoder);
  } catch (const Error& error) {
    report(lineNumber(), error.what());
  }

  static int lineOf(std::int64_t number) {
    return static_cast<int>(std::min<std::int64_t>(number, std::numeric_limits<int>::max()));
  }

  void report(std::int64_t line, std::string message, std::string code = {}) {
    problems.push_back({.message = std::move(message),
                        .code = std::move(code),
                        .file = options_.file,
                        .line = lineOf(line),
                        .column = line > 0 ? 1 : 0});
  }

  Listener& listener_;
  ReadOptions options_;
  Layout layout_ = Layout::Unknown;
  JsonLineParser parser_;
  PieceJoiner pieces_{[this](std::string_view line) {
                        if (!line.empty()) takeJson(line, true);
                      },
                      [this](std::string message) { report(0, std::move(message)); }};
  std::unique_ptr<LineDecoder> decoder_;  // Only while the lines belong to a recording that is wanted.
  std::unique_ptr<LineDecoder> finished_;
  std::optional<std::int64_t> headlessLine_;  // The first that came before any header.
  std::optional<std::int64_t> cutLine_;       // It is an error only if more of its recording follows.
};

Reader::Reader(Listener& listener, ReadOptions options)
    : lines_(std::make_unique<Lines>(listener, std::move(options))) {}
Reader::~Reader() = default;

void Reader::feed(std::string_view bytes) { lines_->splitter.feed(bytes); }
void Reader::finish() { lines_->finish(); }
const scenario::Problems& Reader::problems() const { return lines_->problems; }
std::int32_t Reader::parts() const { return lines_->parts; }

bool looksLikeRecording(std::string_view bytes) {
  bool first = true;
  bool found = false;
  bool isOtherJson = false;
  JsonLineParser parser;
  LineSplitter splitter([&](std::string_view line) {
    if (saysNothing(line) || found) return;
    if (std::exchange(first, false) && line.starts_with('{')) {
      const JsonLineParser::Parsed parsed = parser.parse(line, false);
      found = line.starts_with(kHeaderStart) || (parsed.root != nullptr && isHeader(Json(parsed.root)));
      isOtherJson = !found;  // A scenario may hold the probe's own source, marker and all.
    }
    found = found || (!isOtherJson && (isPiece(line) || afterMarker(line).starts_with(kHeaderStart)));
  });
  splitter.feed(bytes);
  splitter.finish();
  return found;
}

}  // namespace aggroscope::recording
