#include "aggroscope/lua/reference.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "aggroscope/base/detail/text.hpp"
#include "lua/testbed.hpp"
#include "support/source_dir.hpp"

namespace aggroscope::test {
namespace {

/// Lua that uses the entry, or nothing for one that scripts do not reach by name.
std::string useOf(const lua::ReferenceEntry& entry) {
  if (entry.kind == "override point") return concat(entry.owner, '.', entry.name, " = function() end");
  if (entry.kind == "function" && entry.support == lua::Support::Simulated)
    return concat("assert(", entry.owner, '.', entry.name, ')');
  if (entry.kind == "event") return concat("inzoi.event.on('", entry.name, "', print)");
  return entry.owner == "inzoi.cli" ? concat("inzoi.cli.execute('", entry.name, "')") : "";
}

TEST_CASE("what the reference page calls simulated gives no warning, and the rest gives not-simulated") {
  int tried = 0;
  for (const lua::ReferenceEntry& entry : lua::referenceEntries()) {
    if (useOf(entry).empty()) continue;
    INFO(useOf(entry));
    Testbed bed;
    bed.lua(useOf(entry));
    CHECK(bed.codes() == (entry.support == lua::Support::Simulated ? "" : "not-simulated"));
    ++tried;
  }
  CHECK(tried > 100);
}

TEST_CASE("the hand-written editor definitions have every function of the entities and of time") {
  const std::string definitions = textOf("lua/definitions/inzoi.lua");
  for (const lua::ReferenceEntry& entry : lua::referenceEntries()) {
    if (entry.owner != "FB2Entity" && entry.owner != "FB2EntityManager" && entry.owner != "FB2TimeManager")
      continue;
    const char separator = entry.name.starts_with("Static") ? '.' : ':';
    CHECK_THAT(definitions, Catch::Matchers::ContainsSubstring(
                                concat("function ", entry.owner, separator, entry.name, '(')));
  }
}

}  // namespace
}  // namespace aggroscope::test
