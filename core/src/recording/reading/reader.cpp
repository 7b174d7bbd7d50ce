#include "aggroscope/recording/reader.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "line_decoder.hpp"
#include "line_splitter.hpp"

namespace aggroscope::recording {
namespace {

/// A recording that is copied out of a bug report may still have its Markdown fence.
bool saysNothing(std::string_view line) { return line.empty() || line.starts_with("```"); }

constexpr std::string_view kLogMarker = "AGGROSCOPE {";
constexpr std::string_view kHeaderStart = R"({"recording")";

/// The JSON of a log's line, or nothing if the line is not ours.
std::string_view afterMarker(std::string_view line) {
  const std::size_t marker = line.find(kLogMarker);
  return marker == std::string_view::npos ? std::string_view() : line.substr(marker + kLogMarker.size() - 1);
}

}  // namespace

/// Picks out the lines that belong to the wanted recording, and hands them on.
class Reader::Lines {
 public:
  Lines(Listener& listener, ReadOptions options) : listener_(listener), options_(std::move(options)) {}

  void finish() {
    splitter.finish();
    if (cutLine_)
      report(*std::exchange(cutLine_, {}), "The last line is cut short, and is left out.", "cut-short");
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

  void takeLine(std::string_view line) {
    if (saysNothing(line)) return;
    if (layout_ == Layout::Unknown) {
      // Any header begins a plain file, even one that is spoilt.
      const bool plain = line.starts_with('{') && afterMarker(line).empty() && mayBeHeader(line);
      layout_ = plain ? Layout::Plain : Layout::Log;
    }
    // A followed file can be replaced by one of the other layout, so either may come at any time.
    const std::string_view logged =
        layout_ == Layout::Plain && line.starts_with('{') ? "" : afterMarker(line);
    if (!logged.empty()) return takeJson(logged, true);
    if (layout_ == Layout::Plain || line.starts_with(kHeaderStart)) takeJson(line, false);
  }

  static bool mayBeHeader(std::string_view line) {
    constexpr std::string_view kKey = R"("recording")";
    const auto alike = [](char a, char b) { return lowerCase(a) == b; };
    return std::search(line.begin(), line.end(), kKey.begin(), kKey.end(), alike) != line.end();
  }

  void takeJson(std::string_view text, bool logged) {
    const bool wanted = parts == 0 || (decoder_ && problems.size() < scenario::kMaxProblems);
    if (!wanted && !mayBeHeader(text)) return;
    const JsonLineParser::Parsed parsed = parser_.parse(text, logged);
    if (parsed.root != nullptr && isHeader(Json(parsed.root))) return beginPart(Json(parsed.root), logged);

    // After a crash, the next run may append its header to the line that was cut.
    const std::size_t header = parsed.root == nullptr ? text.rfind(kHeaderStart) : 0;
    const bool isGlued = header != 0 && header != std::string_view::npos;
    if (wanted) {
      if (cutLine_) report(*std::exchange(cutLine_, {}), "The line is cut short, but is not the last one.");
      if (parsed.root != nullptr) {
        takeContent(Json(parsed.root));
      } else if (parsed.cutShort || isGlued) {
        cutLine_ = splitter.lineNumber();
      } else {
        report(splitter.lineNumber(), parsed.error);
      }
    }
    if (isGlued) takeJson(text.substr(header), logged);
  }

  void takeContent(const Json& json) try {
    if (!decoder_) {
      // A log that has lost its beginning may still have a whole recording later on.
      if (problems.empty()) throw Error(R"(Expected a header first, such as {"recording": 1}.)");
      return;
    }
    Line line = decoder_->decode(json);
    line.number = splitter.lineNumber();
    listener_.take(line);
  } catch (const Error& error) {
    report(splitter.lineNumber(), error.what());
  }

  void beginPart(const Json& json, bool logged) try {
    ++parts;
    layout_ = logged ? Layout::Log : Layout::Plain;
    // The directory stays for the listener, but no more lines are read into it.
    if (decoder_) finished_ = std::move(decoder_);
    if (options_.part != 0 && parts != options_.part) return;
    problems.clear();
    cutLine_.reset();

    scenario::Reading<Header> header = decodeHeader(json, options_);
    for (scenario::Problem& problem : header.problems) {
      if (problem.file == options_.file)
        std::tie(problem.line, problem.column) = std::pair(lineOf(splitter.lineNumber()), 1);
      problems.push_back(std::move(problem));
    }
    if (!header.value) return;
    auto decoder = std::make_unique<LineDecoder>(header.value->rules.setup.settings);
    listener_.begin(*header.value, decoder->entities());
    decoder_ = std::move(decoder);
  } catch (const Error& error) {
    report(splitter.lineNumber(), error.what());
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
  std::unique_ptr<LineDecoder> decoder_;  // Only while the lines belong to a recording that is wanted.
  std::unique_ptr<LineDecoder> finished_;
  std::optional<std::int64_t> cutLine_;  // It is an error only if more of its recording follows.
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
    found = found || (!isOtherJson && afterMarker(line).starts_with(kHeaderStart));
  });
  splitter.feed(bytes);
  splitter.finish();
  return found;
}

}  // namespace aggroscope::recording
