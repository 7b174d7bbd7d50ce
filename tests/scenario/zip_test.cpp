#include <cstdint>

#include "aggroscope/base/detail/text.hpp"
#include "reading.hpp"

using namespace aggroscope;
using namespace aggroscope::scenario;
using namespace aggroscope::test;

namespace {

std::uint32_t checksumOf(std::string_view bytes) {
  std::uint32_t crc = ~0U;
  for (const char byte : bytes) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xEDB88320U);
  }
  return ~crc;
}

std::string littleEndian(std::uint64_t number, int width) {
  std::string bytes;
  for (; width > 0; --width, number >>= 8U) bytes += static_cast<char>(number);
  return bytes;
}

/// A zip whose files are stored as they are. `flags` is the general-purpose field of each entry.
std::string zipOf(const Files& files, unsigned flags = 0) {
  std::string entries;
  std::string directory;
  for (const auto& [path, text] : files) {
    const std::string header = littleEndian(20, 2) + littleEndian(flags, 2) + littleEndian(0, 6) +
                               littleEndian(checksumOf(text), 4) + littleEndian(text.size(), 4) +
                               littleEndian(text.size(), 4) + littleEndian(path.size(), 4);
    directory += concat("PK\1\2", littleEndian(20, 2), header, std::string(10, '\0'),
                        littleEndian(entries.size(), 4), path);
    entries += concat("PK\3\4", header, path, text);
  }
  return concat(entries, directory, "PK\5\6", littleEndian(0, 4), littleEndian(files.size(), 2),
                littleEndian(files.size(), 2), littleEndian(directory.size(), 4),
                littleEndian(entries.size(), 4), littleEndian(0, 2));
}

Reading<Files> readZip(std::string zip) { return readMod({{"a.zip", std::move(zip)}}); }
std::string zipErrors(std::string zip) { return describeErrors(readZip(std::move(zip)).problems); }

Files plainMod() { return {{"lua/B2/Main.lua", "print(1)"}, {"lua/lua_manifest.json", "{}"}}; }

}  // namespace

TEST_CASE("A zip gives the same mod as its folder") {
  CHECK(readZip(zipOf(plainMod())).value == plainMod());
  CHECK(readZip(zipOf({{"M/", ""},
                       {"M/lua/B2/Main.lua", "print(1)"},
                       {"M/lua/lua_manifest.json", "{}"},
                       {"__MACOSX/M/lua/B2/._Main.lua", "\xFF"},
                       {"M/icon.png", "\x89PNG..."}}))
            .value == plainMod());
}

TEST_CASE("The files of a zip inside the zip stay out of the mod, also when the outer one is cut short") {
  Files files = plainMod();
  files.push_back({"old.zip", zipOf({{"lua/B2/Old.lua", "error()"}})});
  const std::string zip = zipOf(files);
  CHECK(readZip(zip).value == plainMod());
  for (std::size_t length = kSignatureBytes + 1; length < zip.size(); ++length) {
    CAPTURE(length);
    CHECK_THAT(zipErrors(zip.substr(0, length)), says("damaged or cut short"));
  }
}

TEST_CASE("A changed byte in a zip never changes the text of a file") {
  const std::string zip = zipOf(plainMod());
  for (std::size_t at = 0; at < zip.size(); ++at) {
    CAPTURE(at);
    std::string changed = zip;
    changed[at] = static_cast<char>(changed[at] ^ 0x04);
    for (const File& file : readZip(changed).value.value_or(Files()))
      CHECK((file.text == "print(1)" || file.text == "{}"));
  }
  std::string edited = zip;
  CHECK_THAT(zipErrors(edited.replace(edited.find("(1)"), 3, "(2)")),
             says(R"(damaged, in "lua/B2/Main.lua")"));
}

TEST_CASE("A name in a code page is harmless around the mod, and refused inside it") {
  const std::string korean = "\xB8\xF0\xB5\xE5";  // In code page 949.
  CHECK(readZip(zipOf({{korean + "/lua/B2/Main.lua", "print(1)"}, {korean + "/lua/lua_manifest.json", "{}"}}))
            .value == plainMod());
  CHECK_THAT(zipErrors(zipOf({{"lua/B2/" + korean + ".lua", ""}})), says("does not hold this name in UTF-8"));
}

TEST_CASE("A zip that cannot be used says why") {
  CHECK_THAT(zipErrors(zipOf(plainMod(), 1)), says("is encrypted"));
  CHECK_THAT(zipErrors(zipOf({{"../lua/B2/Main.lua", ""}})), says("outside"));
  CHECK_THAT(zipErrors(zipOf({})), says("Found nothing of a mod"));
  std::string huge = zipOf(plainMod());
  CHECK_THAT(zipErrors(huge.replace(huge.find("PK\1\2") + 24, 4, littleEndian(1U << 30U, 4))),
             says("limit of 64 MiB"));
}
