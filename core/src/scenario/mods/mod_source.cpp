#include "aggroscope/scenario/mod_source.hpp"

#include <algorithm>
#include <cstdint>
#include <string_view>

#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::scenario {
namespace {

constexpr const char* kLeftOut = "leftOut";

Value placeholderFor(std::string_view text) {
  std::uint64_t hash = 0;
  for (const char byte : text) hash = mix(hash, static_cast<unsigned char>(byte));
  return Value::Object{{kLeftOut, formatHex(hash)}};
}

}  // namespace

std::vector<std::string> pathsOf(std::span<const NamedMod> mods, const Files& files) {
  std::vector<std::string> paths;
  for (const File& file : files) {
    const auto isIt = [&](const File& own) { return file.path.ends_with(own.path) && file.text == own.text; };
    const auto hasIt = [&](const NamedMod& mod) {
      return std::any_of(mod.files.begin(), mod.files.end(), isIt);
    };
    if (std::any_of(mods.begin(), mods.end(), hasIt)) paths.push_back(file.path);
  }
  return paths;
}

Value toValueWithout(const Scenario& scenario, std::span<const std::string> paths) {
  Value document = toValue(scenario);
  for (const File& file : scenario.files) {
    if (std::find(paths.begin(), paths.end(), file.path) != paths.end())
      *document.find("files")->find(file.path) = placeholderFor(file.text);
  }
  return document;
}

bool isLeftOut(const Value& written) { return written.find(kLeftOut) != nullptr; }

std::vector<std::string> leftOutOf(const Value& document) {
  std::vector<std::string> paths;
  const Value* files = document.find("files");
  if (files == nullptr || files->as<Value::Object>() == nullptr) return paths;
  for (const auto& [path, written] : *files->as<Value::Object>()) {
    if (isLeftOut(written)) paths.push_back(path);
  }
  return paths;
}

void putBack(Value& document, const Files& files) {
  if (leftOutOf(document).empty()) return;
  for (const File& file : files) {
    const Value placeholder = placeholderFor(file.text);
    for (Value::Member& member : *document.find("files")->as<Value::Object>()) {
      if (member.value == placeholder) member.value = file.text;
    }
  }
}

}  // namespace aggroscope::scenario
