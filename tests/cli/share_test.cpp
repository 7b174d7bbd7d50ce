#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/page.hpp"
#include "memory_platform.hpp"

using namespace aggroscope;
using namespace aggroscope::test;

namespace {

constexpr std::string_view kHead = R"(<!doctype html><head><meta name="aggroscope-page" content="1">)";
constexpr std::string_view kRest = "<script>start()</script></head>";

MemoryPlatform withBug() {
  MemoryPlatform platform;
  platform.files = {
      {"inspector.html", std::string(kHead).append(kRest)},
      {"bug.json",
       R"({"title": "</script>\"><b>", "steps": 9, "entities": [{"name": "Mina"}, {"name": "Jun"}],
                         "calls": [{"call": "AddAggro", "args": ["Mina", "Jun", 5, "AttackedByOther"], "expect": false}]})"}};
  return platform;
}

}  // namespace

TEST_CASE("link opens at a step with a selection, and says when only its maker can open it") {
  MemoryPlatform run = withBug();
  REQUIRE(run({"link", "bug.json", "--step", "4", "--select", "mina"}) == 0);
  CHECK(scenario::toJson(scenario::decodeLink(run.out).view) == R"({"step":4,"selected":"Mina"})");
  CHECK_THAT(run.errors, says("aggroscope export"));
  CHECK(run({"link", "bug.json", "--base", "https://127.example.org/"}) == 0);
  CHECK(run.errors.empty());
  CHECK(run({"link", "bug.json", "--select", "Nina"}) == 2);
  CHECK_THAT(run.errors, says(R"(Did you mean "Mina"?)"));
}

TEST_CASE("A link is found in a message, but not in a scenario's comment") {
  MemoryPlatform run = withBug();
  REQUIRE(run({"link", "bug.json"}) == 0);
  const std::string link = run.out.substr(0, run.out.size() - 1);
  run.files["mail.txt"] = "# Hello\nSee " + link + ". It gives {\"a\": 1}, see #12.\n";
  CHECK(run({"run", "mail.txt"}) == 1);
  run.files["empty.json"] = "// From " + link + "\n{\"steps\": 1}";
  CHECK(run({"run", "empty.json"}) == 0);
}

TEST_CASE("An exported page holds its scenario as data, and runs as that test") {
  MemoryPlatform run = withBug();
  CHECK(run({"export", "bug.json", "--html", "bug.html"}) == 2);
  CHECK_THAT(run.errors, says("--page"));
  REQUIRE(run({"export", "bug.json", "--html", "bug.html", "--page", "inspector.html", "--step", "3"}) == 0);
  const std::string page = run.files["bug.html"];
  const std::string link = scenario::readShared(page).value().link;
  CHECK(link.find_first_of("<>\"& ") == std::string::npos);
  CHECK(page ==
        std::string(kHead) + R"(<meta name="aggroscope-link" content=")" + link + "\">" + std::string(kRest));
  CHECK(run({"run", "bug.html"}) == 1);
  CHECK_THAT(run.out, says("</script>\"><b>"));

  // A page that is made from another holds only the new scenario.
  run.files["other.json"] = R"({"steps": 1})";
  REQUIRE(run({"export", "other.json", "--html", "other.html", "--page", "bug.html"}) == 0);
  CHECK(run({"run", "other.html"}) == 0);
  CHECK(run({"run", "inspector.html"}) == 2);
  CHECK_THAT(run.out, says("with no scenario in it"));
  CHECK(run({"export", "bug.json", "--html", "inspector.html", "--page", "bug.json"}) == 2);
}

TEST_CASE("An exported page can hold a recording, which check takes back") {
  MemoryPlatform run = withBug();
  run({"run", "bug.json", "--record", "run.jsonl"});
  REQUIRE(run({"export", "run.jsonl", "--html", "run.html", "--page", "inspector.html", "--select", "Jun"}) ==
          0);
  const scenario::PageContent content = scenario::readShared(run.files["run.html"]).value();
  CHECK(content.recording == run.files["run.jsonl"]);
  CHECK(scenario::toJson(content.recordingView) == R"({"name":"run.jsonl","selected":"Jun"})");
  CHECK(run({"check", "run.html"}) == 0);
  CHECK(run({"run", "run.html"}) == 2);
  CHECK_THAT(run.out, says("This is a recording"));
}
