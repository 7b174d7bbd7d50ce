// Before its first allocation, this buffer adds to a null pointer only to compare the sum.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/stringbuffer.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include <algorithm>
#include <charconv>
#include <cmath>
#include <new>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "numbers.hpp"

namespace aggroscope::scenario {
namespace {

/// Whether JSON holds the text as it is, between quotes.
bool needsNoEscapes(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char letter) {
    return letter >= ' ' && letter < 0x7F && letter != '"' && letter != '\\';
  });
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

/// RapidJSON's own would go on with a null pointer when memory runs out.
struct ThrowingAllocator : rapidjson::CrtAllocator {
  void* Realloc(void* old, std::size_t oldSize, std::size_t size) {
    void* memory = CrtAllocator::Realloc(old, oldSize, size);
    if (memory == nullptr && size > 0) throw std::bad_alloc();
    return memory;
  }
};

enum class Layout { Tight, Spaced, Lines };

class Writer {
 public:
  static std::string textOf(const Value& value, Layout layout) {
    Writer writer;
    writer.writeValue(value, layout);
    if (layout == Layout::Lines) writer.out_.Put('\n');
    return {writer.out_.GetString(), writer.out_.GetSize()};
  }

 private:
  void write(std::string_view text) { std::copy(text.begin(), text.end(), out_.Push(text.size())); }

  void writeText(std::string_view text) {
    if (!needsNoEscapes(text)) return write(escapeControls(quoteJson(text)));
    out_.Put('"');
    write(text);
    out_.Put('"');
  }

  void writeScalar(const Value& value) {
    NumberBuffer digits;
    if (const auto* text = value.as<std::string>()) {
      writeText(*text);
    } else if (const auto* flag = value.as<bool>()) {
      write(*flag ? "true" : "false");
    } else if (const auto* integer = value.as<std::int64_t>()) {
      const char* end = std::to_chars(digits.data(), digits.data() + digits.size(), *integer).ptr;
      write({digits.data(), static_cast<std::size_t>(end - digits.data())});
    } else if (const auto* real = value.as<double>(); real != nullptr && std::isfinite(*real)) {
      write(writeNumber(*real, digits));
    } else {
      write("null");
    }
  }

  void writeValue(const Value& value, Layout layout) {
    const Layout inner = layout == Layout::Tight ? Layout::Tight : Layout::Spaced;
    if (const auto* list = value.as<Value::List>()) {
      writeItems("[]", *list, layout, [&](const Value& item) { writeValue(item, inner); });
    } else if (const auto* object = value.as<Value::Object>()) {
      writeItems("{}", *object, layout, [&](const Value::Member& member) {
        writeText(member.key);
        out_.Put(':');
        if (layout != Layout::Tight) out_.Put(' ');
        writeValue(member.value, layout == Layout::Lines && deservesLines(member.value) ? layout : inner);
      });
    } else {
      writeScalar(value);
    }
  }

  template <class Items, class WriteItem>
  void writeItems(std::string_view brackets, const Items& items, Layout layout, WriteItem writeItem) {
    out_.Put(brackets[0]);
    ++depth_;
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i > 0) out_.Put(',');
      if (i > 0 && layout == Layout::Spaced) out_.Put(' ');
      if (layout == Layout::Lines) startLine();
      writeItem(items[i]);
    }
    --depth_;
    if (layout == Layout::Lines && !items.empty()) startLine();
    out_.Put(brackets[1]);
  }

  void startLine() {
    out_.Put('\n');
    std::fill_n(out_.Push(2 * depth_), 2 * depth_, ' ');
  }

  rapidjson::GenericStringBuffer<rapidjson::UTF8<>, ThrowingAllocator>
      out_;  // Unlike a string's, its appends are inlined in WebAssembly.
  std::size_t depth_ = 0;
};

}  // namespace

std::string toJson(const Value& value) { return Writer::textOf(value, Layout::Tight); }
std::string toSpacedJson(const Value& value) { return Writer::textOf(value, Layout::Spaced); }
std::string toReadableJson(const Value& value) { return Writer::textOf(value, Layout::Lines); }

}  // namespace aggroscope::scenario
