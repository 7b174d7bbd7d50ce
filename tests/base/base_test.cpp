#include <algorithm>
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <limits>
#include <set>
#include <vector>

#include "aggroscope/base/detail/copy_on_write.hpp"
#include "aggroscope/base/detail/enum_array.hpp"
#include "aggroscope/base/detail/hash_index.hpp"
#include "aggroscope/base/detail/small_vector.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/table.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/base/value.hpp"
#include "support/dice.hpp"

namespace aggroscope::test {

enum class Suit : std::uint8_t { Clubs, Hearts, No2 };
static_assert(kEnumCount<Suit> == 3);

TEST_CASE("A failed assertion goes to the handler") {
  const AssertHandler before =
      setAssertHandler([](const FailedAssertion& failure) { throw Error(failure.message); });
  constexpr EnumArray<Suit, int> kScores{1, 2, 3};
  CHECK(kScores[Suit::No2] == 3);
  if (AGGROSCOPE_ASSERTS != 0) {
    CHECK_THROWS_WITH(kScores[static_cast<Suit>(3)], "The enum has no such value");
  }
  CHECK_THROWS_WITH(failAssertion({.message = "By hand"}), "By hand");
  setAssertHandler(before);
}

TEST_CASE("Random is SplitMix64, so a seed means the same everywhere") {
  Random random{0};
  CHECK(random.next() == 0xE220A8397B1DCDAFU);
  CHECK(random.next() == 0x6E789E6AA1B965F4U);
}

TEST_CASE("roundAmount takes halves up, and saturates") {
  CHECK(roundAmount(0.49999999999999994) == 0);
  CHECK(roundAmount(0.5) == 1);
  CHECK(roundAmount(2.5) == 3);
  CHECK(roundAmount(1e300) == std::numeric_limits<std::int32_t>::max());
}

TEST_CASE("HashIndex finds what a set does, with hashes that collide and wrap round") {
  const auto hashOf = [](std::uint32_t place) { return std::uint64_t{place % 7} - 3; };
  HashIndex index;
  std::set<std::uint32_t> expected;
  Dice dice(1);
  for (int i = 0; i < 3000; ++i) {
    const auto place = static_cast<std::uint32_t>(dice.between(0, 60));
    const std::uint32_t found =
        index.find(hashOf(place), [&](std::uint32_t other) { return other == place; });
    REQUIRE(found == (expected.contains(place) ? place : kNoIndex));
    if (expected.insert(place).second) {
      index.insert(hashOf(place), place);
    } else {
      index.erase(hashOf(place), place);
      expected.erase(place);
    }
  }
}

TEST_CASE("SmallVector keeps its order through growing, erasing, copying and moving") {
  const auto itemsOf = [](const auto& list) { return std::vector(list.begin(), list.end()); };
  SmallVector<int, 2> list;
  for (int i = 1; i <= 5; ++i) list.append(i);
  SmallVector<int, 2> large = list;
  while (list.size() > 2) list.erase(list.begin() + 1);
  const SmallVector<int, 2> small = list;
  list = std::move(large);
  list.append(6);
  CHECK(itemsOf(small) == std::vector{1, 5});
  CHECK(itemsOf(list) == std::vector{1, 2, 3, 4, 5, 6});
}

TEST_CASE("stableSort orders as std::stable_sort does") {
  Dice dice(1);
  for (int size = 0; size < 70; ++size) {
    std::vector<std::pair<int, int>> items(static_cast<std::size_t>(size));
    for (int i = 0; i < size; ++i) items[static_cast<std::size_t>(i)] = {dice.between(0, 9), i};
    auto expected = items;
    const auto byFirst = [](const auto& a, const auto& b) { return a.first < b.first; };
    std::stable_sort(expected.begin(), expected.end(), byFirst);
    stableSort(items, byFirst);
    REQUIRE(items == expected);
  }
}

TEST_CASE("CopyOnWrite shares until one side edits") {
  CopyOnWrite<int> original;
  CopyOnWrite<int> copy = original;
  CHECK(copy.sharesWith(original));
  copy.edit() = 5;
  CHECK(*original == 0);
}

TEST_CASE("A table ignores letter case, and a replaced row keeps its index") {
  struct Row {
    std::string id;
  };
  const Table<Row> table({{"Cafe"}, {"Park"}, {"CAFE"}});
  CHECK(table.size() == 2);
  CHECK(table[table.indexOf("cafe")].id == "CAFE");
  CHECK(table.indexOf("cafe") == 0);
  CHECK(table.find("Office") == nullptr);
  CHECK(table.suggest("Prak") == R"( Did you mean "Park"?)");
  CHECK(table.suggest("Office").empty());
}

TEST_CASE("Numbers are written short and read back exactly") {
  CHECK(formatNumber(0.1) == "0.1");
  CHECK(formatNumber(-300) == "-300");
  for (const double number : {1.0 / 3, 5e-324, 1.7976931348623157e308, 0.1 + 0.2}) {
    CHECK(parseNumber(formatNumber(number)) == number);
  }
  for (const char* text : {"", "1x", "1,5", "nan", "inf", "1e999", "0x10", "-"}) {
    CAPTURE(text);
    CHECK_FALSE(parseNumber(text).has_value());
  }
}

TEST_CASE("Text is cut and trimmed between UTF-8 characters") {
  CHECK(shorten("민아야", 7) == "민아...");
  CHECK(shorten("Mina", 4) == "Mina");
  CHECK(std::string(trim("\xC2\xA0 voilà\t\r\n")) == "voilà");
}

TEST_CASE("Values compare exactly, but for 50 and 50.0") {
  CHECK(Value(50) == Value(50.0));
  CHECK_FALSE(Value(1) == Value(true));
  CHECK_FALSE(Value(INT64_MAX) == Value(INT64_MAX - 1));
  CHECK(*Value(Value::Object{{" speed ", 3}}).find("Speed") == Value(3));
}

}  // namespace aggroscope::test
