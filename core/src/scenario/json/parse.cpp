#include <algorithm>
#include <limits>
#include <nlohmann/json.hpp>

#include "../text_cursor.hpp"
#include "aggroscope/base/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "syntax_error.hpp"
#include "tidy.hpp"
#include "tokens.hpp"

namespace aggroscope::scenario {
namespace {

/// Builds a Value from the parser's events. The parser fixes the names of the methods.
class Builder final : public nlohmann::json::json_sax_t {
 public:
  explicit Builder(std::string_view text) : text_(text) {}

  bool null() override { return add({}); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(std::int64_t integer) override { return add(integer); }
  bool number_unsigned(std::uint64_t integer) override {
    constexpr std::uint64_t kMost = std::numeric_limits<std::int64_t>::max();
    return integer <= kMost ? add(integer) : add(static_cast<double>(integer));
  }
  bool number_float(double number, const std::string& /*text*/) override { return add(number); }
  bool string(std::string& text) override { return add(text); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool start_array(std::size_t /*size*/) override { return open(Value::List()); }
  bool end_array() override { return close(); }
  bool start_object(std::size_t /*size*/) override { return open(Value::Object()); }
  bool key(std::string& key) override {
    open_.back().as<Value::Object>()->push_back({key, {}});
    keyNumbers_.push_back(keysSeen_++);
    return true;
  }
  bool end_object() override {
    noteDuplicates(*open_.back().as<Value::Object>());
    return close();
  }

  bool parse_error(std::size_t bytesRead, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    problems_.push_back(explainSyntaxError(text_, bytesRead, error.what()));
    return false;
  }

  Reading<Value> finish() {
    reportDuplicates();
    return Reading<Value>::of(std::move(root_), std::move(problems_));
  }

 private:
  bool add(Value value) {
    if (open_.empty()) {
      root_ = std::move(value);
    } else if (auto* list = open_.back().as<Value::List>()) {
      list->push_back(std::move(value));
    } else {
      open_.back().as<Value::Object>()->back().value = std::move(value);
    }
    return true;
  }

  bool open(Value container) {
    open_.push_back(std::move(container));
    return true;
  }

  bool close() {
    Value container = std::move(open_.back());
    open_.pop_back();
    return add(std::move(container));
  }

  void noteDuplicates(const Value::Object& object) {
    const std::size_t first = keyNumbers_.size() - object.size();
    sortedKeys_.clear();
    for (std::size_t i = 0; i < object.size(); ++i)
      sortedKeys_.emplace_back(object[i].key, keyNumbers_[first + i]);
    keyNumbers_.resize(first);
    std::sort(sortedKeys_.begin(), sortedKeys_.end());
    for (std::size_t i = 1; i < sortedKeys_.size(); ++i) {
      if (sortedKeys_[i].first == sortedKeys_[i - 1].first) duplicates_.push_back(sortedKeys_[i].second);
    }
  }

  /// The parser tells no places, but the key with number N stands before the colon with number N.
  void reportDuplicates() {
    std::sort(duplicates_.begin(), duplicates_.end());
    duplicates_.resize(std::min(duplicates_.size(), kMostProblems));
    Tokens tokens(text_);
    TextCursor cursor(text_);
    std::size_t colons = 0;
    std::string_view key;
    for (const std::size_t number : duplicates_) {
      for (std::string_view token = tokens.next(); token != ":" || colons++ < number; token = tokens.next()) {
        key = token;
      }
      problems_.push_back({concat("The key ", shorten(key, 80), " is given twice; keep one.")});
      cursor.place(problems_.back(), tokens.offsetOf(key));
    }
  }

  std::string_view text_;
  Value root_;
  Value::List open_;
  Problems problems_;
  std::size_t keysSeen_ = 0;
  std::vector<std::size_t> keyNumbers_;  // Of the objects that are open.
  std::vector<std::size_t> duplicates_;
  std::vector<std::pair<std::string_view, std::size_t>> sortedKeys_;
};

Reading<Value> parseText(std::string text) {
  if (std::optional<Problem> refusal = tidyJson(text)) return {std::nullopt, {std::move(*refusal)}};
  Builder builder(text);
  const char* start = text.data();
  // The parser is asked for directly, since `sax_parse` would link the readers of five binary formats too.
  using Input = decltype(nlohmann::detail::input_adapter(start, start));
  nlohmann::detail::parser<nlohmann::json, Input>(Input(start, start + text.size())).sax_parse(&builder);
  return builder.finish();
}

}  // namespace

Reading<Value> parseJson(std::string_view bytes, std::string_view file) {
  Reading<std::string> text = decodeText(bytes, file);
  if (!text.value) return {std::nullopt, std::move(text.problems)};
  Reading<Value> reading = parseText(std::move(*text.value));
  for (Problem& problem : reading.problems) problem.file = file;
  return reading;
}

}  // namespace aggroscope::scenario
