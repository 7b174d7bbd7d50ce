#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "support/heap.hpp"
#include "support/recordings.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::vector<std::string> shove() {
  return {R"({"recording": 1})", R"({"t": 0, "entity": 7, "name": "Mína", "position": [0, 0]})",
          R"({"t": 0, "entity": 9, "position": [1000, 0]})",
          R"({"t": 1, "call": "AddAggro", "args": [7, 9, 50, "AttackedByOther"], "result": true})",
          R"({"t": 61, "aggro": 7, "entries": [{"TargetEntityId": 9, "Total": 40}]})"};
}

/// The one difference that `shove` has, which shows that all of it was read.
constexpr const char* kShoveDiffers = "A12: Mína's aggro on #9 is 40, where our rules give 47.";

std::string toUtf16(std::string_view utf8, bool bigEndian) {
  std::string bytes = bigEndian ? "\xFE\xFF" : "\xFF\xFE";
  for (std::size_t i = 0; i < utf8.size(); ++i) {
    char low = utf8[i];
    if (low == '\xC3') low = static_cast<char>(utf8[++i] + 0x40);
    bytes += bigEndian ? std::string{'\0', low} : std::string{low, '\0'};
  }
  return bytes;
}

TEST_CASE("format 1 of recordings stays readable") {
  const std::string text = textOf("tests/formats/recording-v1.jsonl");
  const Checked checked = check(text);
  CHECK(checked.complaints() == "");
  CHECK(checked.report.checked == 6);
  CHECK(checked.report.overridden == 1);

  Playback playback(text);
  CHECK(playback.held.lastStep() == 90);
  CHECK(playback.held.entities().recordedId(sim::idAt(0)) == Value("18446744073709551557"));
  playback.run.seek(61);
  const sim::World& world = playback.run.world();
  CHECK(world.aggro().GetTopEntry(world.roster().find("Mina"))->total == 90);
  CHECK(world.GetEntity(world.roster().find("Mina"))->position == Vec2{600, 0});
}

TEST_CASE("R5: a recording gives the same result however it was saved, and wherever its bytes are cut") {
  std::string log = "LogInit: starting {\n{\"t\": 1, \"of\": \"another tool\"}\n\xFF\xFE\xFA not text\n";
  std::string windows = "\xEF\xBB\xBF";
  for (const std::string& line : shove()) {
    log += concat("[12:00:01][  7]LogLua: AGGROSCOPE ", line, " \x1B[0m\nLogNet: ping\n");
    windows += line + "\r\n\r\n";
  }
  std::string unended = joinLines(shove());
  unended.pop_back();

  std::string oldMac = joinLines(shove());
  std::replace(oldMac.begin(), oldMac.end(), '\n', '\r');
  std::string tabsAndColons;
  std::string oneLine;
  for (const std::string& line : shove()) {
    tabsAndColons += concat(tabsAndColons.size() % 2 == 0 ? "AGGROSCOPE\t" : "AGGROSCOPE: ", line, '\n');
    oneLine += "AGGROSCOPE " + line;
  }

  for (const std::string& text : {joinLines(shove()), unended, windows, log, oldMac, toUtf16(oldMac, false),
                                  tabsAndColons, oneLine, "```\n" + unended + "\n```\n",
                                  toUtf16(joinLines(shove()), false), toUtf16(joinLines(shove()), true)}) {
    CHECK(recording::looksLikeRecording(text));
    for (const std::size_t pieceSize : {1U, 3U, 1000U}) {
      recording::Checker checker;
      recording::Reader reader(checker);
      for (std::size_t at = 0; at < text.size(); at += pieceSize) reader.feed(text.substr(at, pieceSize));
      reader.finish();
      CHECK(reader.problems().empty());
      CHECK_THAT((Checked{checker.report()}.complaints()), ContainsSubstring(kShoveDiffers));
    }
  }
  CHECK_FALSE(recording::looksLikeRecording(textOf("lua/mods/probe/test.json")));
}

TEST_CASE("R5: each kind of line break counts as one") {
  for (const char* lineBreak : {"\n", "\r", "\r\n"}) {
    std::string text;
    for (const std::string& line : shove()) text += line + lineBreak;
    CHECK(check(text).rules() == "A12@5");
    CHECK(check(toUtf16(text, true)).rules() == "A12@5");
  }
}

TEST_CASE("R5: no marked line is skipped in silence") {
  std::string log = "AGGROSCOPE {\"t\": 7, \"note\": \"of a run whose header is lost\"}\n";
  for (const std::string& line : shove()) log += concat("AGGROSCOPE ", line, '\n');
  const Checked checked = check(log + "AGGROSCOPE 62, \"gone\": true}\n");
  CHECK(checked.rules() == "A12@6");
  REQUIRE(checked.problems.size() == 2);
  CHECK((checked.problems[0].code == "skipped-line" && checked.problems[0].line == 1));
  CHECK((checked.problems[1].code == "skipped-line" && checked.problems[1].line == 7));
}

TEST_CASE("R5: the probe's pieces are joined, and any that is missing is named") {
  const std::string text = joinLines(shove());
  std::vector<std::string> files;
  for (std::size_t at = 0; at < text.size(); at += 50) {
    std::string hex;
    for (const unsigned char byte : text.substr(at, 50))
      hex += {"0123456789abcdef"[byte / 16], "0123456789abcdef"[byte % 16]};
    files.push_back(concat("AGGROSCOPE_PIECE.", files.size() + 1, '.', hex, '.'));
  }
  files.push_back(concat("AGGROSCOPE_PIECES.", files.size(), '.'));
  CHECK(recording::looksLikeRecording(files[0]));
  CHECK(check(joinLines(files)).problems.empty());
  CHECK(check(joinLines(files)).rules() == "A12@5");
  for (std::size_t lost = 0; lost + 1 < files.size(); ++lost) {
    std::vector<std::string> rest = files;
    rest.erase(rest.begin() + static_cast<std::ptrdiff_t>(lost));
    CHECK_THAT(describeErrors(check(joinLines(rest)).problems),
               ContainsSubstring(concat("Piece ", lost + 1, " is missing.")));
  }
  files[2].pop_back();
  CHECK_THAT(describeErrors(check(joinLines(files)).problems), ContainsSubstring("A piece is damaged"));
}

TEST_CASE("R5: a last line may be cut anywhere, and only the last") {
  const std::string last =
      R"({"t": 62.5e0, "entity": -7, "name": "a\u00e9\"", "position": [1, 2], "gone": false})";
  for (std::size_t kept = 1; kept < last.size(); ++kept) {
    INFO(last.substr(0, kept));
    const Checked checked = check(joinLines(shove()) + last.substr(0, kept));
    REQUIRE(checked.problems.size() == 1);
    CHECK(checked.problems[0].code == "cut-short");
    CHECK(checked.problems[0].line == 6);
    CHECK(checked.rules() == "A12@5");
  }
  const Checked inTheMiddle = check(joinLines(shove()) + "{\"t\": 62, \"no\n{\"t\": 63}\n");
  CHECK_THAT(describeErrors(inTheMiddle.problems),
             ContainsSubstring("line 6, column 1: The line is cut short, but is not the last"));
}

TEST_CASE("R5: the last recording of a file is taken, unless another is asked for") {
  const std::string crashed = joinLines(shove()) + R"({"t": 62, "ent)";
  const std::string text =
      crashed + joinLines({R"({"recording": 1})", R"({"t": -5, "aggro": 1, "entries": []})"});
  CHECK(check(text).complaints() == "");
  CHECK(check(text).report.checked == 1);
  CHECK(check(text, {.part = 1}).rules() == "A12@5");
  CHECK_FALSE(hasErrors(check(text, {.part = 1}).problems));
  CHECK_THAT(check(text, {.part = 3}).complaints(),
             ContainsSubstring("There is no part 3: the file has 2 recordings."));
}

TEST_CASE("R5: a bad line is an error with its number") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"t=62", "Expected one JSON object"},
      {"[62]", "Expected an object"},
      {R"({"t": 62} {"t": 63})", "Expected one JSON object"},
      {R"({"note": "when?"})", R"(Expected a "t")"},
      {R"({"t": 60})", "t goes back from 61 to 60"},
      {R"({"t": 1e9})", "longer than 100000000 game seconds"},
      {R"({"t": 62, "entity": 1.5})", "entity: Expected a 64-bit integer or text"},
      {R"({"t": 62, "entity": 99999999999999999999})", "entity: Expected a 64-bit integer or text"},
      {R"({"t": 62, "entity": 7, "position": [1]})", "position: Expected 2 or 3 numbers"},
      {R"({"t": 62, "entity": 7, "position": [1, 1e10]})", "position: Expected a number from"},
      {R"({"t": 62, "entity": 7, "aggro": 7})", "A line is of one kind"},
      {R"({"t": 62, "call": "AddAgro", "args": []})", R"(Did you mean "AddAggro"?)"},
      {R"({"t": 62, "call": "Teleport", "args": [7, [0, 0]]})", "only the calls of the two managers"},
      {R"({"t": 62, "call": "AddAggro", "args": [7, 9]})", "args: Expected those of AddAggro("},
      {R"({"t": 62, "aggro": 7})", R"(Expected "entries")"},
      {R"({"t": 62, "aggro": 7, "entries": [{"Total": 5}]})", "needs a TargetEntityId"},
      {R"({"t": 62, "aggro": 7, "entries": [{"TargetEntityId": 9}, {"TargetEntityId": "9"}]})", "one target"},
      {R"({"t": 62, "settings": {"MaxAggro": 0}})", "MaxAggro"},
      {R"({"t": 62, "deep": )" + std::string(100, '[') + std::string(100, ']') + "}", "levels of nesting"},
  };
  for (const auto& [line, message] : cases) {
    INFO(line);
    const Checked checked = check(joinLines(shove()) + line + "\n{\"t\": 70}\n", {.file = "game.log"});
    CHECK(checked.problems.size() == 1);
    CHECK_THAT(describeErrors(checked.problems),
               ContainsSubstring("game.log:6") && ContainsSubstring(message));
  }
}

TEST_CASE("R1: a file needs a header that this release can read") {
  CHECK_THAT(check("").complaints(), ContainsSubstring("Found no recording"));
  CHECK_THAT(check(textOf("examples/brawl.json")).complaints(), ContainsSubstring("Found no recording"));
  CHECK_THAT(check("x AGGROSCOPE {\"t\": 0}\n").complaints(), ContainsSubstring("Expected a header first"));
  CHECK_THAT(check(R"({"recording": 2})").complaints(), ContainsSubstring("newer version"));
  CHECK_THAT(check(R"({"recording": 1, "settings": {"MaxAggro": "lots"}})").complaints(),
             ContainsSubstring("settings.MaxAggro"));
}

TEST_CASE("R3: ids that differ in their last digit are two entities, and every name is usable and unique") {
  const Playback playback(
      joinLines({R"({"recording": 1})", R"({"t": 0, "entity": 9007199254740992, "name": "Guard"})",
                 R"({"t": 0, "entity": 9007199254740993, "name": "guard"})",
                 R"({"t": 0, "entity": -9223372036854775808, "name": "None"})",
                 R"({"t": 0, "entity": "a*", "name": ""})", R"({"t": 0, "entity": "door"})"}));
  std::string names;
  for (const EntityId entity : playback.run.world().entities().living())
    names += playback.run.world().roster().label(entity) + '|';
  CHECK(names == "Guard|guard (#9007199254740993)|None (#-9223372036854775808)|(#a_)|door|");
}

TEST_CASE("a line past the limit is refused before it has been read whole") {
  recording::Checker checker;
  recording::Reader reader(checker);
  const std::string piece(limits::kFileBytes / 2 + 1, 'x');
  reader.feed(piece);
  CHECK_THROWS_WITH(reader.feed(piece), ContainsSubstring("Line 1 is past the limit of 64 MiB"));
}

TEST_CASE("checking holds no more memory after a long recording than after a short one") {
  recording::Checker checker;
  recording::Reader reader(checker);
  reader.feed("{\"recording\": 1}\n");
  int t = 0;
  const auto play = [&](int rounds) {
    for (; rounds > 0; --rounds, t += 7) {
      reader.feed(concat("{\"t\":", t, R"(,"call":"AddAggro","args":[1,2,9,"CallToEat"],"result":true})",
                         "\n{\"t\":", t, R"(,"aggro":1,"entries":[{"TargetEntityId":2,"Total":)", 1 + t % 50,
                         "}]}\n"));
    }
  };
  play(1500);
  CHECK(heapUsedBy([&] { play(1500); }).bytes < 10'000);
  CHECK(checker.report().differenceCount > 2000);
  CHECK(checker.report().differences.size() == recording::CheckReport::kMaxDifferences);
}

}  // namespace
}  // namespace aggroscope::test
