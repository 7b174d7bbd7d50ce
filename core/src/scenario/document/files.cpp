#include <algorithm>
#include <set>

#include "../mods/paths.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/mod_source.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {
namespace {

std::optional<std::string> textOf(const Value& written, std::string_view path) {
  if (const auto* text = written.as<std::string>()) return *text;
  if (written.as<Value::Object>() != nullptr && foldCase(path).ends_with(".json"))
    return toReadableJson(written);
  const auto* lines = written.as<Value::List>();
  if (lines == nullptr) return std::nullopt;
  std::string text;
  for (const Value& line : *lines) {
    if (line.as<std::string>() == nullptr) return std::nullopt;
    text.append(&line == lines->data() ? "" : "\n").append(*line.as<std::string>());
  }
  return text;
}

Value linesOf(std::string_view text) {
  constexpr std::ptrdiff_t kMaxLines = 100'000;  // Well within the limit on a list.
  const std::ptrdiff_t breaks = std::count(text.begin(), text.end(), '\n');
  if (breaks == 0 || breaks > kMaxLines) return text;
  Value::List lines;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines.emplace_back(text.substr(start, end - start));
    start = end + 1;
  }
  return lines;
}

/// Throws an `Error` for a file that cannot be used.
File readFile(const Value::Member& member, bool& isLoaded) {
  const std::optional<std::string> path = cleanPath(member.key);
  if (!path) throw Error(std::string(kPathLeadsOutside));
  const std::string_view root = rootOf(*path);
  const PlacedPath placed = placePath(std::string_view(*path).substr(root.size()));
  isLoaded = placed.role != FileRole::None && placed.folder.empty();

  if (isLeftOut(member.value)) {
    throw Error(
        "This file's text was left out, to keep a mod's source private. With --source, a sweep or a "
        "recording holds it.");
  }
  const std::optional<std::string> text = textOf(member.value, *path);
  if (!text)
    throw Error(concat("Expected text or a list of lines, but found ", summarize(member.value), "."));
  if (text->starts_with(kPackagedSignature)) throw Error(std::string(kModIsPackaged));
  return {isLoaded ? concat(root, placed.path) : *path, decodeText(*text).valueOrThrow()};
}

}  // namespace

Files readFiles(const Value& written, Problems& problems) {
  const auto* members = written.as<Value::Object>();
  if (members == nullptr) {
    if (written.isNull()) return {};
    problems.push_back(
        {concat("Expected an object from path to text, but found ", summarize(written), "."), "files"});
    return {};
  }

  if (members->size() > kMaxFiles) {
    problems.push_back({std::string(kTooManyFiles), "files"});
    return {};
  }

  Files files;
  std::set<std::string> seen;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const Value::Member& member : *members) {
    const std::string place = concat("files.", shorten(trim(member.key), 256));
    try {
      bool isLoaded = false;
      files.push_back(readFile(member, isLoaded));
      if (!seen.insert(foldCase(files.back().path)).second)
        throw Error("This file is given twice; keep one.");
      if (!isLoaded && warnings++ < kMaxProblems) {
        problems.push_back(
            {"Nothing loads this file. Expected a path like lua/B2/Main.lua, lua/lua_manifest.json, "
             "sandbox/setup.lua or Aggro_patch.json.",
             place, kUnknownKey});
      }
    } catch (const Error& error) {
      problems.push_back({error.what(), place});
      if (++errors == kMaxProblems) break;
    }
  }
  return files;
}

Value filesToValue(const Files& files) {
  Value::Object members;
  for (const File& file : files) members.push_back({file.path, linesOf(file.text)});
  return members;
}

}  // namespace aggroscope::scenario
