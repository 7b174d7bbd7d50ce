#include <algorithm>
#include <utility>
#include <vector>

#include "../text_cursor.hpp"
#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/sort.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "reader.hpp"

namespace aggroscope::scenario {
namespace {

class ValueBuilder final : public JsonListener {
 public:
  void onScalar(Value value, std::size_t /*offset*/) override { add(std::move(value)); }
  void onListStart(std::size_t /*offset*/) override { open_.emplace_back(Value::List()); }
  void onObjectStart(std::size_t /*offset*/) override { open_.emplace_back(Value::Object()); }

  void onKey(std::string_view key, std::size_t offset) override {
    open_.back().as<Value::Object>()->push_back({std::string(key), {}});
    keyOffsets_.push_back(offset);
  }

  void onEnd() override {
    Value container = std::move(open_.back());
    open_.pop_back();
    if (const auto* object = container.as<Value::Object>()) findDuplicateKeys(*object);
    add(std::move(container));
  }

  Reading<Value> finish(std::string_view text) && {
    stableSort(duplicates_);
    duplicates_.resize(std::min(duplicates_.size(), kMaxProblems));
    Problems problems;
    TextCursor cursor(text);
    for (const auto& [offset, key] : duplicates_) {
      problems.push_back({concat("The key ", quote(key), " is given twice; keep one.")});
      cursor.place(problems.back(), offset);
    }
    return Reading<Value>::of(std::move(root_), std::move(problems));
  }

 private:
  void add(Value value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (auto* list = open_.back().as<Value::List>()) {
      list->push_back(std::move(value));
    } else {
      open_.back().as<Value::Object>()->back().value = std::move(value);
    }
  }

  void findDuplicateKeys(const Value::Object& object) {
    const std::size_t first = keyOffsets_.size() - object.size();
    sortedKeys_.clear();
    for (std::size_t i = 0; i < object.size(); ++i)
      sortedKeys_.emplace_back(object[i].key, keyOffsets_[first + i]);
    keyOffsets_.resize(first);
    std::sort(sortedKeys_.begin(), sortedKeys_.end());
    for (std::size_t i = 1; i < sortedKeys_.size(); ++i) {
      const auto& [key, offset] = sortedKeys_[i];
      if (key == sortedKeys_[i - 1].first) duplicates_.emplace_back(offset, key);
    }
  }

  Value root_;
  Value::List open_;                     // The lists and objects that have started and not ended.
  std::vector<std::size_t> keyOffsets_;  // Of the keys in those objects.
  std::vector<std::pair<std::size_t, std::string>> duplicates_;
  std::vector<std::pair<std::string_view, std::size_t>> sortedKeys_;  // Kept only to reuse its memory.
};

Reading<Value> parseText(std::string_view text, std::size_t mostNesting) {
  ValueBuilder builder;
  if (std::optional<Problem> mistake = readJson(text, mostNesting, builder))
    return {std::nullopt, {std::move(*mistake)}};
  return std::move(builder).finish(text);
}

}  // namespace

Reading<Value> parseJson(std::string_view bytes, std::string_view file) {
  return parseJson(bytes, file, limits::kNesting);
}

Reading<Value> parseJson(std::string_view bytes, std::string_view file, std::size_t mostNesting) {
  Reading<std::string> text = decodeText(bytes, file);
  if (!text.value) return {std::nullopt, std::move(text.problems)};
  Reading<Value> reading = parseText(*text.value, mostNesting);
  for (Problem& problem : reading.problems) problem.file = file;
  return reading;
}

}  // namespace aggroscope::scenario
