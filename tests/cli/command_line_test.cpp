#include <algorithm>

#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/sim/plain.hpp"
#include "memory_platform.hpp"

using namespace aggroscope;
using namespace aggroscope::test;

namespace {

Value json(std::string_view text) { return scenario::parseJson(text).valueOrThrow(); }

std::string shove(const std::string& total) {
  return R"({"title": "A shove", "entities": [{"name": "Mina"}, {"name": "Jun", "position": [1000, 0]}], "calls": [
    {"step": 2, "call": "GetTopEntry", "args": ["Mina"], "expect": {"Total": )" +
         total + R"(}},
    {"step": 0, "call": "AddAggro", "args": ["Mina", "Jun", 50, "AttackedByOther"], "expect": true}]})";
}

MemoryPlatform machine() {
  MemoryPlatform platform;
  platform.files = {
      {"my tests/a.json", shove("50")},
      {"my tests/b.json", "{"},
      {"my tests/more/c.json", shove("25")},
      {"my tests/package.json", "{}"},
      {"my tests/Half/workspace/lua/lua_manifest.json", "{}"},
      {"my tests/Half/workspace/lua/B2/Main.lua", R"(
        FB2AggroManager.Override_AddAggro = function(source, target, value, reason)
          return FB2AggroManager:AddAggro(source, target, value // 2, reason)
        end
        FB2AggroManager.Override_RemoveAggro = function(source) end)"},
  };
  return platform;
}

}  // namespace

TEST_CASE("A failure shows the call, what was expected and what came") {
  MemoryPlatform cli = machine();
  CHECK(cli({"run", "my tests/a.json"}) == 0);
  CHECK_THAT(cli.out,
             says("PASS   my tests/a.json  A shove") && says("2 of 2 expectations held, 2 steps, hash "));
  CHECK(cli({"run", "my tests/more/c.json"}) == 1);
  CHECK_THAT(cli.out, says(R"(GetTopEntry("Mina") at step 2)") && says("my tests/more/c.json:2, calls[0]") &&
                          says(R"(expected  {"Total": 25})") && says("Total is 50, not 25"));
}

TEST_CASE("One bad scenario in a folder does not stop the others") {
  MemoryPlatform cli = machine();
  CHECK(cli({"run", "my tests/", "--junit", "r.xml"}) == 2);
  CHECK_THAT(cli.out,
             says("my tests/b.json:1:2: ") && says("3 scenarios: 1 passed, 1 failed, 1 could not be used"));
  CHECK_THAT(cli.files["r.xml"],
             says(R"(tests="3" failures="1" errors="1")") && says("<failure ") && says("<error "));
}

TEST_CASE("Paths work as shells on Windows pass them") {
  MemoryPlatform cli = machine();
  CHECK(cli({"run", "my tests/*.JSON"}) == 2);
  CHECK_THAT(cli.out, says("2 scenarios: 1 passed"));
  CHECK(cli({"run", "my tests/more", "--mod", "my tests/Half\""}) == 0);
}

TEST_CASE("--json prints one line for each scenario") {
  MemoryPlatform cli = machine();
  CHECK(cli({"run", "--json", "my tests/more"}) == 1);
  CHECK(sim::matches(
      json(
          R"({"file": "my tests/more/c.json", "ok": false, "steps": 2, "passed": 1, "warnings": [], "log": [],
    "failures": [{"index": 0, "step": 2, "call": "GetTopEntry", "expected": {"Total": 25}, "actual": {"Total": 50}}]})"),
      json(cli.out)));
  CHECK(cli({"run", "--json", "my tests/aa.json"}) == 2);
  CHECK(json(cli.out) ==
        Value(Value::Object{
            {"file", "my tests/aa.json"},
            {"ok", false},
            {"error", R"(my tests/aa.json: There is no such file or folder. Did you mean "a.json"?)"}}));
}

TEST_CASE("--steps lengthens a run, but skips no call") {
  MemoryPlatform cli = machine();
  cli({"run", "my tests/a.json", "--steps=40"});
  CHECK_THAT(cli.out, says(" 40 steps"));
  cli({"run", "my tests/a.json", "--steps", "1"});
  CHECK_THAT(cli.out, says(" 2 steps"));
}

TEST_CASE("Warnings fail a run when it is strict or Lua failed, unless they are allowed") {
  MemoryPlatform cli;
  const auto statusOf = [&](const std::string& scenario, bool strict = false) {
    cli.input = scenario;
    return strict ? cli({"run", "-", "--strict"}) : cli({"run", "-"});
  };
  CHECK(statusOf(R"({"titel": ""})") == 0);
  CHECK_THAT(cli.out, says("warning unknown-key"));
  CHECK(statusOf(R"({"titel": ""})", true) == 1);
  CHECK(statusOf(R"({"titel": "", "strict": true})") == 1);
  CHECK(statusOf(R"({"titel": "", "allowWarnings": ["unknown-key"]})", true) == 0);
  CHECK(statusOf(R"({"files": {"lua/B2/Main.lua": "x = "}})") == 1);
  CHECK(statusOf(R"({"files": {"lua/B2/Main.lua": "x = "}, "allowWarnings": ["lua-error"]})") == 0);
}

TEST_CASE("A call that is refused makes the scenario unusable, and is named with its line") {
  MemoryPlatform cli;
  cli.files["a.json"] =
      "{\"entities\": [{\"name\": \"Mina\"}],\n\"calls\": [{\"call\": \"Destroy\", \"args\": [\"Mnia\"]}]}";
  CHECK(cli({"run", "a.json"}) == 2);
  CHECK_THAT(cli.out, says("a.json:2:11: calls[0]") && says(R"(Did you mean "Mina"?)"));
}

TEST_CASE("--mod loads a folder, and overrides that were never called are listed") {
  MemoryPlatform cli = machine();
  CHECK(cli({"run", "--mod", "my tests/Half", "my tests/more/c.json", "--strict"}) == 0);
  CHECK_THAT(cli.out, says("FB2AggroManager.Override_RemoveAggro was never called") &&
                          !says("Override_AddAggro was never"));
  CHECK(cli({"run", "my tests/a.json", "--mod", "my tests/more"}) == 2);
  CHECK_THAT(cli.out, says("my tests/more: Found nothing of a mod"));
}

TEST_CASE("A link holds the mods, and runs to the same hash as an argument or from a pipe") {
  MemoryPlatform cli = machine();
  const auto hashOf = [&](const std::vector<std::string>& words) {
    CHECK(cli(words) == 0);
    return *json(cli.out).find("hash");
  };
  const std::string half = "my tests/Half";
  const Value hash = hashOf({"run", "my tests/more", "--mod", half, "--mod", half, "--json"});
  REQUIRE(cli({"link", "my tests/more", "--mod", half, "--mod", half, "--base",
               "https://example.org/#old"}) == 0);
  cli.input = cli.out;
  CHECK(cli.input.starts_with("https://example.org/#v1."));
  CHECK(hashOf({"run", cli.input, "--json"}) == hash);
  CHECK(hashOf({"run", "-", "--json"}) == hash);
  CHECK(cli({"run", cli.input.substr(0, 90)}) == 2);
  CHECK_THAT(cli.out, says("cut short"));
}

TEST_CASE("A link whose maker saw another hash says so") {
  MemoryPlatform cli;
  CHECK(cli({"run", scenario::encodeLink(
                        {json(shove("50")), json(R"({"step": 1})"), json(R"({"hash": "0"})")})}) == 0);
  CHECK_THAT(cli.out, says("replays the link differently"));
}

TEST_CASE("--events writes every event as a line, and a failure to write or run loses nothing") {
  MemoryPlatform cli = machine();
  CHECK(cli({"run", "my tests/a.json", "--events", "e.jsonl"}) == 0);
  const std::string events = cli.files["e.jsonl"];
  CHECK(sim::matches(json(R"({"step": 0, "type": "Spawned", "source": "Mina"})"),
                     json(events.substr(0, events.find('\n')))));
  CHECK_THAT(events, says(R"("type":"ChaseStarted")"));

  CHECK(cli({"run", "my tests/b.json", "--events", "e.jsonl"}) == 2);
  CHECK(cli({"run", "my tests/a.json", "--events", "my tests/a.json"}) == 2);
  CHECK(cli.files["e.jsonl"] == events);
  CHECK(cli.files["my tests/a.json"] == shove("50"));
  cli.diskIsFull = true;
  CHECK(cli({"run", "my tests/a.json", "--events", "e.jsonl"}) == 2);
  CHECK_THAT(cli.errors, says("e.jsonl: Cannot be written: no space left"));
}

TEST_CASE("A stranger's text stays text in the terminal, in JSON and in JUnit") {
  MemoryPlatform cli;
  cli.input = R"json({"title": "\u001b[2J\u009b\u202e</testcase>&\"\uffff\nPASS", "\u001b": 1,
    "calls": [{"call": "RunLua", "args": ["print('\\27]0;x\\7\\r\\255<b>]]>')"], "expect": "\u001b", "note": "\u001b"}]})json";
  const auto isInert = [](const std::string& text) {
    return std::none_of(text.begin(), text.end(), [](char byte) {
      return (byte >= 0 && byte < ' ' && byte != '\n') || byte == '\x9B' || byte == '\xFF';
    });
  };
  CHECK(cli({"run", "-", "--junit", "r.xml", "--events", "e"}) == 1);
  CHECK((isInert(cli.out) && isInert(cli.files["r.xml"]) && isInert(cli.files["e"])));
  CHECK_THAT(cli.out, says(R"(\u001b[2J\u009b\u202e)") && !says("\nPASS"));
  CHECK_THAT(cli.files["r.xml"],
             says("&lt;/testcase&gt;&amp;&quot;") && says("&lt;b&gt;]]&gt;") && !says("\xEF\xBF\xBF"));
  cli({"run", "-", "--json"});
  CHECK(isInert(cli.out));
}

TEST_CASE("After the watchdog has struck, the batch goes on with the next scenario") {
  MemoryPlatform cli = machine();
  const std::vector<std::string> words = {
      "run", "my tests/a.json", "my tests/b.json", "my tests/a.json", "--timeout", "2", "--junit", "r.xml"};
  cli(words);
  cli.out.clear();
  CHECK(cli::runCommandLine(words, cli, std::vector{cli.checkpoints.at(0)}) == 1);
  CHECK(cli.out.starts_with("FAIL   my tests/b.json\n       Time ran out after 2 s"));
  CHECK_THAT(cli.files["r.xml"], says(R"(tests="3" failures="1" errors="0")"));
}

TEST_CASE("Words that make no sense get the nearest that do") {
  MemoryPlatform cli = machine();
  const auto complaint = [&](const std::vector<std::string>& words) {
    CHECK(cli(words) == 2);
    return cli.errors;
  };
  CHECK_THAT(complaint({}),
             says("Expected one of run, lint, explain, compare, shrink, sweep, hunt, check, import, link"));
  CHECK_THAT(complaint({"rnu", "a"}), says(R"(Did you mean "run"?)"));
  CHECK_THAT(complaint({"run", "a", "--stirct"}), says(R"(Did you mean "--strict"?)"));
  CHECK_THAT(complaint({"run"}), says("expected a file"));
  CHECK_THAT(complaint({"run", "a", "--steps", "1.5"}), says("whole number"));
  CHECK_THAT(complaint({"run", "a", "--timeout", "soon"}), says("number of seconds"));
  CHECK_THAT(complaint({"run", "a", "--junit"}), says("--junit"));
  CHECK_THAT(complaint({"link", "my tests"}), says("Found 3 scenarios"));
  CHECK(cli({"help", "run"}) == 0);
  CHECK_THAT(cli.out, says("--junit FILE"));
}
