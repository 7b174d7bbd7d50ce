#include <cstdlib>
#include <limits>

#include "aggroscope/base/detail/limits.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;
using namespace std::string_literals;

namespace {

std::string errorsOf(std::string_view bytes) { return describeErrors(parseJson(bytes, "a.json").problems); }

}  // namespace

TEST_CASE("JSON reads the same in every encoding") {
  const Value clean = Value::Object{{"name", "미나 é 😀"}};
  const std::u16string wide = u"{\r\n\"name\": \"미나 é 😀\"}\r\n";
  CHECK(json("\xEF\xBB\xBF{\"name\": \"미나 é 😀\"}") == clean);
  for (const bool bigEndian : {false, true}) {
    CHECK(json(utf16(u"\uFEFF" + wide, bigEndian)) == clean);
    CHECK(json(utf16(wide, bigEndian)) == clean);
  }
}

TEST_CASE("Comments, trailing commas and no-break spaces are taken, but not inside text") {
  CHECK(json("// head\n{\"a\": [1, 2, /* ] */ ],\xC2\xA0\"b\"/**/: \"// \\\" ,]\", } // tail") ==
        Value(Value::Object{{"a", Value::List{1, 2}}, {"b", "// \" ,]"}}));
  CHECK(json("```json\n[1]\n```\n") == json("[1]"));
  CHECK_FALSE(parseJson("[,]").value);
  CHECK_FALSE(parseJson("[1,,]").value);
}

TEST_CASE("A syntax error names the line, the column, what was found and what would do") {
  CHECK(errorsOf("{\r\n  \"미나\": 1 \"b\": 2}") == R"(a.json:2:11: Expected a comma or }, but found: "b")");
  CHECK(errorsOf("{'a': 1}") == "a.json:1:2: Expected a key in straight double quotes, but found: 'a'");
  CHECK(errorsOf("[1 2]") == "a.json:1:4: Expected a comma or ], but found: 2");
  CHECK(errorsOf("{} x") == "a.json:1:4: Expected the end of the file, but found: x");
  CHECK_THAT(errorsOf("[tru]"), says("a.json:1:2: Expected a value") && says("found: tru"));
  CHECK_THAT(errorsOf("[1, True]"), says("a.json:1:5: Expected a value") && says("found: True"));
  CHECK_THAT(errorsOf("[1., 2]"), says("a.json:1:2: Expected a finite number"));
  CHECK_THAT(errorsOf("[1, 0830]"), says("a.json:1:5: Expected a finite number") && says("found: 0830"));
  CHECK_THAT(errorsOf("[1e999]"), says("a.json:1:2: Expected a finite number"));
  CHECK_THAT(errorsOf(R"(["lua\B2"])"), says(R"(write a backslash as \\)"));
  CHECK_THAT(errorsOf(R"({"lua\B2": 1})"), says(R"(write a backslash as \\)"));
  CHECK_THAT(errorsOf("[\"a\nb\"]"), says("a.json:1:2: Expected a closing quote on the same line"));
  CHECK_THAT(errorsOf("[\"a\tb\"]"), says("write a tab as"));
  CHECK_THAT(errorsOf(R"(["\udc00"])"), says("a.json:1:2: Expected text with sound escapes"));
  CHECK_THAT(errorsOf("[1 / 2]"), says("a.json:1:4: Expected a comment that starts with"));
  CHECK_THAT(errorsOf("[1 /* 2]"), says("This comment never ends"));
  CHECK_THAT(errorsOf(" // nothing"), says("Expected JSON, but found nothing."));
}

TEST_CASE("Numbers are read exactly") {
  CHECK(
      toJson(json("[-0, 9223372036854775807, 9223372036854775808, 1E2, 2.2250738585072011e-308, 1e-999]")) ==
      toJson(Value::List{0, std::numeric_limits<std::int64_t>::max(), 0x1p63, 100.0, 0x0.fffffffffffffp-1022,
                         0.0}));
  for (const char* text :
       {"-0.5", "0.000123", "-12.5e+3", "1.25E-007", "0.0e99", "4.9e-324", "1.7976931348623157e308",
        "0.1000000000000000055511151231257827", "5e-99999999999999999999"}) {
    CAPTURE(text);
    CHECK(json(text).number() == std::strtod(text, nullptr));
  }
}

TEST_CASE("A file that is cut short says so wherever it is cut") {
  const std::string whole = R"({"a": [1.5, true, null], "b": {"c": "d\n\u00e9"}})";
  for (std::size_t length = 1; length < whole.size(); ++length) {
    CAPTURE(length);
    CHECK_THAT(errorsOf(whole.substr(0, length)), says("cut short"));
  }
}

TEST_CASE("Every duplicate key is named") {
  CHECK(errorsOf("{\"a\": {\"b\": \":\", \"b\": 2},\n \"b\": 1, \"a\": 3}") ==
        "a.json:1:18: The key \"b\" is given twice; keep one.\n"
        "a.json:2:10: The key \"a\" is given twice; keep one.");
}

TEST_CASE("Text that is not Unicode is refused with its place") {
  CHECK_THAT(errorsOf("{\n\"a\": \"Ren\xE9\"}"),
             says("a.json:2:10: Found the byte 0xe9, which is not UTF-8"));
  CHECK_THAT(errorsOf("\"\xC0\x80\""), says("not UTF-8"));
  CHECK_THAT(errorsOf("\"\xED\xA0\x80\""), says("not UTF-8"));
  CHECK_THAT(errorsOf(utf16("[1]"s) + '\n'), says("half a UTF-16 character"));
  CHECK_THAT(errorsOf("\xFF\xFE\0\0{\0\0\0"s), says("UTF-32"));
  CHECK_THAT(errorsOf("{} \0x"s), says("zero byte"));
}

TEST_CASE("JSON past a limit is refused") {
  const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };
  CHECK(parseJson(nested(64)).value);
  CHECK_THAT(errorsOf(nested(65)), says("a.json:1:65") && says("limit of 64"));
  CHECK_THAT(errorsOf(std::string(limits::kFileBytes + 1, ' ')), says("limit of 64 MiB"));

  std::string list = "[0";
  for (int i = 0; i < limits::kEntities; ++i) list += ",0";
  CHECK_THAT(errorsOf(list + "]"), says("limit of 1,000,000"));
}

TEST_CASE("A JSON path is found in the text, or else its nearest parent") {
  Problems problems = {
      {"", "calls[1].args[1]"}, {"", "calls[0].step"}, {"", "files.lua/B2/Main.lua"}, {"", ""}};
  locate(problems,
         " {\"Calls\": [{\"note\": \"]\"}, // [\n  {\"args\": [[1], 2]}],\n \"files\": "
         "{\"lua\\/B2/Main.lua\": 5}}",
         "a.json");
  CHECK(listed(problems) ==
        "a.json:2:18: calls[1].args[1]: \na.json:1:13: calls[0].step: \n"
        "a.json:3:12: files.lua/B2/Main.lua: \na.json:1:2: \n");
}

TEST_CASE("Written JSON reads back exactly, and holds nothing that a terminal obeys") {
  const Value value =
      Value::List{0.1, 1e300, -5, 9007199254740993, 1.0 / 3, "é\"\\\n\x1B\xC2\x9B\0"s, Value(), true};
  CHECK(toJson(value) ==
        R"([0.1,1e+300,-5,9007199254740993,0.3333333333333333,"é\"\\\n\u001b\u009b\u0000",null,true])");
  CHECK(json(toJson(value)) == value);
  CHECK(toJson(Value::List{"\xFF", std::numeric_limits<double>::infinity()}) == "[\"\xEF\xBF\xBD\",null]");
}

TEST_CASE("Readable JSON has one row on each line") {
  const std::string text = R"({
  "settings": {"MaxAggro": 5},
  "tables": {
    "Aggro": [
      {"Id": "A", "OnArrivedScriptIdList": ["x", "y"]},
      {"Id": "B"}
    ]
  }
}
)";
  CHECK(toReadableJson(json(text)) == text);
}
