#include <algorithm>
#include <map>

#include "../mods/paths.hpp"
#include "../text_cursor.hpp"
#include "aggroscope/base/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "tokens.hpp"

namespace aggroscope::scenario {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

std::string_view parentOf(std::string_view path) {
  const std::size_t last = path.find_last_of(".[");
  return path.substr(0, last == kNowhere ? 0 : last);
}

std::string keyOf(std::string_view token) {
  if (token.find('\\') == kNowhere) return foldCase(trim(token.substr(1, token.size() - 2)));
  const Value key = parseJson(token).value.value_or("");
  return key.as<std::string>() == nullptr ? "" : foldCase(trim(*key.as<std::string>()));
}

/// Finds the offsets of some JSON paths in one pass, stepping over all that leads to none of them.
class PathFinder {
 public:
  explicit PathFinder(std::string_view text) : tokens_(text) {}

  void want(std::string_view path) {
    for (; !path.empty(); path = parentOf(path)) offsets_.emplace(foldCase(path), kNowhere);
  }

  void search() {
    const std::string_view first = tokens_.next();
    offsets_[""] = tokens_.offsetOf(first);
    visitInside(first, "");
  }

  [[nodiscard]] std::size_t offsetOf(std::string_view path) const {
    const std::size_t offset = offsets_.at(foldCase(path));
    return offset != kNowhere ? offset : offsetOf(parentOf(path));
  }

 private:
  void visitInside(std::string_view opening, const std::string& path) {
    if (!Tokens::opens(opening)) return;
    std::size_t index = 0;
    for (std::string_view start = tokens_.next(); !start.empty() && !Tokens::closes(start);
         start = tokens_.next()) {
      if (start == ",") continue;
      std::string_view value = start;
      if (opening == "{") {
        tokens_.next();
        value = tokens_.next();
        visit(concat(path, path.empty() ? "" : ".", keyOf(start)), start, value);
      }
      // A member is found by its number too, since a table may be written as an object.
      visit(concat(path, '[', index++, ']'), start, value);
      skip(value);
    }
  }

  /// A member starts at its key, and an element at its value.
  void visit(const std::string& path, std::string_view start, std::string_view value) {
    const auto wanted = offsets_.find(path);
    if (wanted == offsets_.end()) return;
    wanted->second = tokens_.offsetOf(start);
    const Tokens before = tokens_;
    visitInside(value, path);
    tokens_ = before;
  }

  void skip(std::string_view value) {
    for (std::size_t depth = Tokens::opens(value) ? 1 : 0; depth > 0 && !value.empty();) {
      value = tokens_.next();
      if (Tokens::opens(value)) ++depth;
      if (Tokens::closes(value)) --depth;
    }
  }

  Tokens tokens_;
  std::map<std::string, std::size_t> offsets_;
};

}  // namespace

void locate(Problems& problems, std::string_view bytes, std::string_view file) {
  std::vector<std::pair<std::size_t, Problem*>> places;
  for (Problem& problem : problems) {
    if (!problem.file.empty()) continue;
    problem.file = file;
    if (!bytes.empty()) places.emplace_back(0, &problem);
  }
  if (places.empty()) return;

  const std::string text = decodeText(bytes).value.value_or("");
  PathFinder finder(text);
  for (const auto& place : places) finder.want(place.second->path);
  finder.search();
  for (auto& [offset, problem] : places) offset = finder.offsetOf(problem->path);

  std::sort(places.begin(), places.end());
  TextCursor cursor(text);
  for (const auto& [offset, problem] : places) cursor.place(*problem, offset);
}

}  // namespace aggroscope::scenario
