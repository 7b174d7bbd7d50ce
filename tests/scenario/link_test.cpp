#include "aggroscope/scenario/link.hpp"

#include "aggroscope/base/detail/limits.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

const Value kScenario = Value::Object{{"title", "미나 at the café"}, {"steps", 90}};

}  // namespace

TEST_CASE("A link gives back its scenario, view and maker") {
  const Link link = decodeLink("https://example.org/a/#" +
                               encodeLink({kScenario, json(R"({"step": 3})"), json(R"({"hash": "a"})")}));
  CHECK(link.scenario == kScenario);
  CHECK(link.view == json(R"({"step": 3})"));
  CHECK(link.made == json(R"({"hash": "a"})"));
}

TEST_CASE("A link opens however a chat or mail program passed it on") {
  const std::string data = encodeLink({kScenario}).substr(3);
  const std::string page = "https://example.org/";
  const auto texts = {
      "v1." + data,
      "<" + page + "#v1." + data + ">",
      " \"" + page + "#v1." + data + "\"\r\n",
      "[see](" + page + "#v1." + data + ").",
      "<" + page + "#v1." + data + "|a label>",
      page + "#v1." + data + "==.",
      "%3Chttps%3A%2F%2Fexample.org%2F%23v1%2E" + data + "%3E",
      page + "%2523v1." + data,
      page + "#v1." + data.substr(0, 20) + "\r\n" + data.substr(20),
  };
  for (const std::string& text : texts) {
    CAPTURE(text);
    CHECK(looksLikeLink(text));
    CHECK(decodeLink(text).scenario == kScenario);
  }
}

TEST_CASE("Files and JSON are not taken for links") {
  for (const char* text :
       {"tests/a.json", "v1.json", "examples", R"({"title": "https://example.org/#v1.a"})"}) {
    CAPTURE(text);
    CHECK_FALSE(looksLikeLink(text));
  }
}

TEST_CASE("A link that is cut short says so wherever it is cut") {
  const std::string link = '#' + encodeLink({kScenario});
  for (std::size_t length = 1; length < link.size(); ++length) {
    CHECK_THROWS_WITH(decodeLink(link.substr(0, length)), says("cut short"));
  }
  CHECK_THROWS_WITH(decodeLink(link.substr(0, 30) + "…"), says("cut short"));
}

TEST_CASE("A link that cannot be opened says why") {
  CHECK_THROWS_WITH(decodeLink("#v1._____w"), says("damaged"));
  CHECK_THROWS_WITH(decodeLink("#v1.ab*cd"), says("damaged"));
  CHECK_THROWS_WITH(decodeLink(encodeLink({"no object"})), says("holds no scenario"));
  CHECK_THROWS_WITH(decodeLink("#v2.abcd"), says("newer version"));
  CHECK_THROWS_WITH(decodeLink("https://example.org/#example=brawl"), says("only names a scenario"));
  CHECK_THROWS_WITH(decodeLink("https://example.org/"), says("not a link to a scenario"));
}

TEST_CASE("A decompression bomb is refused, and none is made") {
  // A DEFLATE block in which each zero bit pair repeats 258 bytes, so each further A adds 774.
  CHECK_THROWS_WITH(decodeLink("#v1.7cEBAQAAAICQ_q_uCAoA" + std::string(1'000'000, 'A')),
                    says("limit of 16 MiB"));
  CHECK_THROWS_WITH(encodeLink({std::string(limits::kLinkBytes, 'a')}), says("limit of 16 MiB"));
}

TEST_CASE("A scenario that is nested as deeply as a file may be travels in a link") {
  const std::string expect = std::string(61, '[') + std::string(61, ']');
  const Value scenario = json(R"({"calls": [{"call": "GetSetting", "expect": )" + expect + "}]}");
  CHECK(decodeLink(encodeLink({scenario})).scenario == scenario);
}
