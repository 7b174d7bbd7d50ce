#include <algorithm>

#include "fuzz.hpp"

/// The input is a folder: each file is `@`, its path, a line break and its bytes.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  scenario::Files contents;
  for (std::string_view rest = test::asText(data, size); rest.starts_with('@');) {
    const std::string_view file = rest.substr(1, rest.find("\n@"));
    const std::size_t pathEnd = std::min(file.find('\n'), file.size());
    contents.push_back(
        {std::string(file.substr(0, pathEnd)), std::string(file.substr(std::min(pathEnd + 1, file.size())))});
    rest.remove_prefix(1 + file.size());
  }
  const auto mod = scenario::readMod(contents);
  if (!mod.value) return 0;
  for (const scenario::File& file : *mod.value) {
    test::require(('/' + file.path + '/').find("/../") == std::string::npos, "no path leads outside");
  }

  const std::vector<scenario::NamedMod> twice(2, {contents.front().path, *mod.value});
  auto reading = scenario::readScenario(Value::Object(), {}, twice);
  if (reading.value) test::exercise(std::move(*reading.value));
  return 0;
}
