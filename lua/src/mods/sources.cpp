#include "mods/sources.hpp"

#include <algorithm>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::lua {
namespace {

constexpr std::string_view kExtension = ".lua";

std::string_view prefixOf(Side side) { return side == Side::Client ? "B1." : "B2."; }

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
  return name == module || name == concat(prefixOf(side), module);
}

Sources::Sources(std::vector<scenario::Mod> mods) : mods_(std::move(mods)) {
  for (const scenario::Mod& mod : mods_) {
    for (const scenario::File& file : mod.files) add(mod, file);
  }
}

void Sources::add(const scenario::Mod& mod, const scenario::File& file) {
  std::string_view path = file.path;
  if (!hasExtension(path)) return;
  path.remove_suffix(kExtension.size());
  const std::string name = mod.root + file.path;
  const auto isIn = [&](std::string_view folder) { return startsWithIgnoringCase(path, folder); };
  const Side side = isIn(scenario::kSandboxFolder) || scenario::isTestFile(file.path) ? Side::Test
                    : isIn(scenario::kClientCodeFolder)                               ? Side::Client
                                                                                      : Side::Simulation;
  if (side != Side::Test) {
    if (!isIn(folderOf(side))) return misplacedFiles_.push_back(name);
    path.remove_prefix(folderOf(side).size());
  }
  const std::string module = withDots(path);
  const std::string& key = findExactly(module, &mod, side == Side::Client) != nullptr ? name : module;
  byFile_.emplace(name, sources_.size());
  byModule_.emplace(folded(module), sources_.size());
  sources_.push_back({name, module, key, file.text, &mod, side});
}

const scenario::Test* Sources::test() const {
  const auto found =
      std::find_if(mods_.begin(), mods_.end(), [](const auto& mod) { return mod.test.has_value(); });
  return found == mods_.end() ? nullptr : &*found->test;
}

const scenario::GameApi& Sources::api() const {
  return !mods_.empty() && mods_.front().definitions ? *mods_.front().definitions
                                                     : scenario::GameApi::builtIn();
}

const Source* Sources::findFile(std::string_view file) const {
  const auto found = byFile_.find(file);
  return found == byFile_.end() ? nullptr : &sources_[found->second];
}

const Source* Sources::findExactly(std::string_view module, const scenario::Mod* mod, bool ofClient) const {
  const Source* first = nullptr;
  for (auto [entry, end] = byModule_.equal_range(folded(module)); entry != end; ++entry) {
    const Source& source = sources_[entry->second];
    if ((source.side == Side::Client) != ofClient) continue;
    if (source.mod == mod) return &source;
    if (first == nullptr) first = &source;
  }
  return first;
}

const Source* Sources::findModule(std::string_view name, const scenario::Mod* mod, Side side) const {
  if (const Source* source = findExactly(name, mod, side == Side::Client)) return source;
  if (side == Side::Test && name.starts_with(prefixOf(Side::Client))) side = Side::Client;
  if (!name.starts_with(prefixOf(side))) return nullptr;
  return findExactly(name.substr(prefixOf(side).size()), mod, side == Side::Client);
}

std::string Sources::adviseOnModule(std::string_view unknownName, Side side) const {
  const Side other = side == Side::Client ? Side::Simulation : Side::Client;
  if (const Source* source = findModule(unknownName, nullptr, other)) {
    return side == Side::Test
               ? concat(" Did you mean ", quote(concat(prefixOf(other), source->module)), "?")
               : concat(" ", source->file, " belongs to the other side, so copy it to ", folderOf(side), ".");
  }
  std::string_view bare =
      unknownName.substr(0, unknownName.size() - (hasExtension(unknownName) ? kExtension.size() : 0));
  const std::string name = withDots(bare);
  bare = name;
  for (const std::string_view folder : {std::string_view("lua."), prefixOf(side)}) {
    if (startsWithIgnoringCase(bare, folder)) bare.remove_prefix(folder.size());
  }
  std::vector<std::string_view> modules;
  for (const Source& source : sources_) {
    if (source.side == other) continue;
    // The usual slip is to leave the folder out.
    if (folded(source.module).ends_with(folded(concat('.', bare))))
      return concat(" Did you mean ", quote(source.module), "?");
    modules.push_back(source.module);
  }
  const std::string guess = didYouMean(bare, modules);
  return guess.empty()
             ? concat(" A module's name is its path below ", folderOf(side), ", with dots and without .lua.")
             : guess;
}

std::string_view Sources::lineOf(std::string_view file, int line) const {
  const Source* source = findFile(file);
  std::string_view text = source != nullptr && line > 0 ? source->text : "";
  for (; line > 1 && !text.empty(); --line)
    text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text.substr(0, text.find('\n'));
}

Side Sources::sideOf(std::string_view file) const {
  const Source* source = findFile(file);
  return source != nullptr ? source->side : Side::Test;
}

}  // namespace aggroscope::lua
