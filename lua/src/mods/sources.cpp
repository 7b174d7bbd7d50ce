#include "mods/sources.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::string_view kExtension = ".lua";
constexpr std::string_view kClientCodeFolder = "lua/B1/";
constexpr std::string_view kSimulationPrefix = "B2.";

bool hasExtension(std::string_view path) {
  return path.size() > kExtension.size() &&
         equalsIgnoringCase(path.substr(path.size() - kExtension.size()), kExtension);
}

std::string withDots(std::string_view path) {
  std::string name(path);
  std::replace_if(
      name.begin(), name.end(), [](char letter) { return letter == '/' || letter == '\\'; }, '.');
  return name;
}

std::string folded(std::string_view name) {
  std::string key = withDots(name);
  std::transform(key.begin(), key.end(), key.begin(), lowerCase);
  return key;
}

}  // namespace

bool Source::isSpelt(std::string_view name) const {
  return name == module || name == concat(kSimulationPrefix, module);
}

Sources::Sources(std::vector<scenario::Mod> mods) : mods_(std::move(mods)) {
  for (const scenario::Mod& mod : mods_) {
    for (const scenario::File& file : mod.files) add(mod, file);
  }
}

void Sources::add(const scenario::Mod& mod, const scenario::File& file) {
  std::string_view path = file.path;
  if (!hasExtension(path) || startsWithIgnoringCase(path, kClientCodeFolder)) return;
  path.remove_suffix(kExtension.size());
  const std::string name = mod.root + file.path;
  const bool testOnly = startsWithIgnoringCase(path, scenario::kSandboxFolder);
  if (startsWithIgnoringCase(path, scenario::kSimulationCodeFolder)) {
    path.remove_prefix(scenario::kSimulationCodeFolder.size());
  } else if (!testOnly) {
    misplacedFiles_.push_back(name);
    return;
  }
  const std::string module = withDots(path);
  const std::string& key = byModule_.contains(folded(module)) ? name : module;
  byFile_.emplace(name, sources_.size());
  byModule_.emplace(folded(module), sources_.size());
  sources_.push_back({name, module, key, file.text, &mod, testOnly});
}

const Source* Sources::findFile(std::string_view file) const {
  const auto found = byFile_.find(file);
  return found == byFile_.end() ? nullptr : &sources_[found->second];
}

const Source* Sources::findModule(std::string_view name, const scenario::Mod* mod) const {
  auto range = byModule_.equal_range(folded(name));
  if (range.first == range.second && name.starts_with(kSimulationPrefix))
    range = byModule_.equal_range(folded(name.substr(kSimulationPrefix.size())));
  if (range.first == range.second) return nullptr;
  const auto own = std::find_if(range.first, range.second,
                                [&](const auto& entry) { return sources_[entry.second].mod == mod; });
  return &sources_[(own == range.second ? range.first : own)->second];
}

std::string Sources::adviseOnModule(std::string_view unknownName) const {
  std::string_view bare =
      unknownName.substr(0, unknownName.size() - (hasExtension(unknownName) ? kExtension.size() : 0));
  const std::string name = withDots(bare);
  bare = name;
  for (const std::string_view folder : {"lua.", "B2."}) {
    if (startsWithIgnoringCase(bare, folder)) bare.remove_prefix(folder.size());
  }
  std::vector<std::string_view> modules;
  for (const Source& source : sources_) {
    // The usual slip is to leave the folder out.
    if (folded(source.module).ends_with(folded(concat('.', bare))))
      return concat(" Did you mean ", quote(source.module), "?");
    modules.push_back(source.module);
  }
  const std::string guess = didYouMean(bare, modules);
  return guess.empty() ? " A module's name is its path below lua/B2/, with dots and without .lua." : guess;
}

std::string_view Sources::lineOf(std::string_view file, int line) const {
  const Source* source = findFile(file);
  std::string_view text = source != nullptr && line > 0 ? source->text : "";
  for (; line > 1 && !text.empty(); --line)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find('\n'));
}

bool Sources::isGameCode(std::string_view file) const {
  const Source* source = findFile(file);
  return source != nullptr && !source->testOnly;
}

}  // namespace aggroscope::lua
