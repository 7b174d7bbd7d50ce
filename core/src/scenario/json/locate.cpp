#include <map>
#include <utility>

#include "../mods/paths.hpp"
#include "../text_cursor.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "reader.hpp"

namespace aggroscope::scenario {
namespace {

std::string_view parentOf(std::string_view path) {
  const std::size_t last = path.find_last_of(".[");
  return path.substr(0, last == std::string_view::npos ? 0 : last);
}

/// Finds where some JSON paths start, in one pass. A member starts at its key, and an element at its value.
class PathFinder final : public JsonListener {
 public:
  void want(std::string_view path) {
    for (; !path.empty(); path = parentOf(path)) offsets_.emplace(foldCase(path), std::string_view::npos);
  }

  /// The offset of a wanted path or, if the text lacks it, of its nearest parent.
  [[nodiscard]] std::size_t offsetOf(std::string_view path) const {
    const std::size_t offset = offsets_.at(foldCase(path));
    return offset != std::string_view::npos ? offset : offsetOf(parentOf(path));
  }

  void onScalar(Value /*value*/, std::size_t offset) override { startValue(offset); }
  void onListStart(std::size_t offset) override { open(true, offset); }
  void onObjectStart(std::size_t offset) override { open(false, offset); }
  void onEnd() override { open_.pop_back(); }

  void onKey(std::string_view key, std::size_t offset) override {
    // A member is found by its number too, since a table may be written as an object.
    startItem(offset);
    for (const std::string& path : open_.back().paths) {
      reach(concat(path, path.empty() ? "" : ".", foldCase(trim(key))), offset);
    }
  }

 private:
  struct Container {
    bool isList = false;
    std::vector<std::string> paths;  ///< The wanted paths that name it. Mostly there are none.
    std::size_t items = 0;
  };

  void reach(std::string path, std::size_t offset) {
    const auto wanted = offsets_.find(path);
    if (wanted == offsets_.end()) return;
    wanted->second = offset;
    itemPaths_.push_back(std::move(path));
  }

  void startItem(std::size_t offset) {
    Container& container = open_.back();
    itemPaths_.clear();
    for (const std::string& path : container.paths) reach(concat(path, '[', container.items, ']'), offset);
    ++container.items;
  }

  void startValue(std::size_t offset) {
    if (open_.empty()) {
      reach("", offset);
    } else if (open_.back().isList) {
      startItem(offset);
    }
  }

  void open(bool isList, std::size_t offset) {
    startValue(offset);
    open_.push_back({isList, std::exchange(itemPaths_, {})});
  }

  std::map<std::string, std::size_t> offsets_{{"", 0}};
  std::vector<Container> open_;
  std::vector<std::string> itemPaths_;  // The wanted paths that name the item being read.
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
  PathFinder finder;
  for (const auto& place : places) finder.want(place.second->path);
  readJson(text, limits::kNesting, finder);
  for (auto& [offset, problem] : places) offset = finder.offsetOf(problem->path);

  stableSort(places);
  TextCursor cursor(text);
  for (const auto& [offset, problem] : places) cursor.place(*problem, offset);
}

}  // namespace aggroscope::scenario
