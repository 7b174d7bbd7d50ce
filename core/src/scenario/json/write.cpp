#include <algorithm>
#include <cmath>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"

namespace aggroscope::scenario {
namespace {

void writeText(std::string& out, std::string_view text) { out += escapeControls(quoteJson(text)); }

void writeScalar(std::string& out, const Value& value) {
  if (const auto* text = value.as<std::string>()) {
    writeText(out, *text);
  } else if (const auto* flag = value.as<bool>()) {
    out += *flag ? "true" : "false";
  } else if (const auto* integer = value.as<std::int64_t>()) {
    appendText(out, *integer);
  } else if (const auto* real = value.as<double>(); real != nullptr && std::isfinite(*real)) {
    appendText(out, *real);
  } else {
    out += "null";
  }
}

/// Whether a value should be spread over several lines: a list of objects or of long texts, or an object that
/// holds such a list.
bool deservesLines(const Value& value) {
  constexpr std::size_t kLongestOnOneLine = 60;
  if (const auto* object = value.as<Value::Object>()) {
    return std::any_of(object->begin(), object->end(),
                       [](const auto& one) { return deservesLines(one.value); });
  }
  const auto* list = value.as<Value::List>();
  if (list == nullptr) return false;
  std::size_t length = 0;
  for (const Value& item : *list) {
    if (item.as<Value::Object>() != nullptr) return true;
    if (const auto* text = item.as<std::string>()) length += text->size();
  }
  return length > kLongestOnOneLine;
}

enum class Layout { Tight, Spaced, Lines };

class Writer {
 public:
  static std::string write(const Value& value, Layout layout) {
    Writer writer;
    writer.writeValue(value, layout);
    return std::move(writer.out_);
  }

 private:
  void writeValue(const Value& value, Layout layout) {
    const Layout inner = layout == Layout::Tight ? Layout::Tight : Layout::Spaced;
    if (const auto* list = value.as<Value::List>()) {
      writeItems("[]", *list, layout, [&](const Value& item) { writeValue(item, inner); });
    } else if (const auto* object = value.as<Value::Object>()) {
      writeItems("{}", *object, layout, [&](const Value::Member& member) {
        writeText(out_, member.key);
        out_ += layout == Layout::Tight ? ":" : ": ";
        writeValue(member.value, layout == Layout::Lines && deservesLines(member.value) ? layout : inner);
      });
    } else {
      writeScalar(out_, value);
    }
  }

  template <class Items, class WriteItem>
  void writeItems(std::string_view brackets, const Items& items, Layout layout, WriteItem writeItem) {
    out_ += brackets[0];
    ++depth_;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i > 0) out_ += layout == Layout::Spaced ? ", " : ",";
      if (layout == Layout::Lines) startLine();
      writeItem(items[i]);
    }
    --depth_;
    if (layout == Layout::Lines && !items.empty()) startLine();
    out_ += brackets[1];
  }

  void startLine() { out_.append(1, '\n').append(2 * depth_, ' '); }

  std::string out_;
  std::size_t depth_ = 0;
};

}  // namespace

std::string toJson(const Value& value) { return Writer::write(value, Layout::Tight); }
std::string toSpacedJson(const Value& value) { return Writer::write(value, Layout::Spaced); }
std::string toReadableJson(const Value& value) { return Writer::write(value, Layout::Lines) + '\n'; }

}  // namespace aggroscope::scenario
