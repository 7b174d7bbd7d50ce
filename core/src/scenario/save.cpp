#include "aggroscope/scenario/save.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/encoding.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/format.hpp"
#include "aggroscope/sim/plain.hpp"
#include "decoding.hpp"
#include "packing.hpp"

namespace aggroscope::scenario {
namespace {

/// A save whose entities and aggro take more text than this is packed.
constexpr std::size_t kMaxPlainBytes = std::size_t{8} << 20U;

/// Packed parts hold about this much text each, so that no large save is ever one tree of values in memory.
constexpr std::size_t kPartBytes = std::size_t{1} << 20U;

constexpr std::string_view kEscapedKey = "percentEncoded";

struct SaveFile {
  std::int32_t format = 0;
  sim::SavedWorld world;
  std::vector<std::string> packed;
  bool percentEncoded = false;
};

sim::Type describe(sim::Tag<SaveFile> /*tag*/) {
  return sim::record<SaveFile>("Save", {{&SaveFile::format, kSaveFormatKey, "", {.min = 1, .required = true}},
                                        {&SaveFile::world, "world", "", {.required = true}},
                                        {&SaveFile::packed, "packed", "", {.format = 2}},
                                        {&SaveFile::percentEncoded, kEscapedKey, "", {.format = 2}}});
}

/// One item of `packed`, once unpacked: more for the world's two lists.
struct SavePart {
  std::vector<sim::SavedEntity> entities;
  std::vector<aggro::SavedSource> aggro;
  bool percentEncoded = false;
};

sim::Type describe(sim::Tag<SavePart> /*tag*/) {
  return sim::record<SavePart>("SavePart", {{&SavePart::entities, "entities"},
                                            {&SavePart::aggro, "aggro"},
                                            {&SavePart::percentEncoded, kEscapedKey}});
}

template <class Visit>
void forEachText(Value& value, const Visit& visit) {
  if (auto* text = value.as<std::string>()) {
    visit(*text);
  } else if (auto* list = value.as<Value::List>()) {
    for (Value& item : *list) forEachText(item, visit);
  } else if (auto* object = value.as<Value::Object>()) {
    for (Value::Member& member : *object) forEachText(member.value, visit);
  }
}

void escapeBytes(std::string& text) {
  const std::string original = std::exchange(text, {});
  for (const char letter : original) {
    const auto byte = static_cast<unsigned char>(letter);
    text += byte < 0x80 && letter != '%' ? std::string(1, letter) : concat('%', formatHex(byte).substr(14));
  }
}

void unescapeBytes(std::string& text) {
  const std::string encoded = std::exchange(text, {});
  for (const char* at = encoded.data(); at < encoded.data() + encoded.size(); ++at) {
    unsigned char byte = 0;
    const bool isEscape = *at == '%' && encoded.data() + encoded.size() - at > 2 &&
                          std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3;
    text += isEscape ? static_cast<char>(byte) : *at;
    if (isEscape) at += 2;
  }
}

/// Lua can give an entity any bytes for a name, but JSON holds only Unicode. If the document has such a text,
/// this percent-encodes all its texts and marks it.
void escapeStrayBytes(Value& document) {
  bool allUtf8 = true;
  forEachText(document, [&](const std::string& text) { allUtf8 = allUtf8 && isUtf8(text); });
  if (allUtf8) return;
  forEachText(document, escapeBytes);
  document.as<Value::Object>()->push_back({std::string(kEscapedKey), true});
}

/// Reads a document that `escapeStrayBytes` may have marked.
template <class Record>
void readEscaped(const Value& document, Record& record, sim::Decoder& decoder) {
  const Value* mark = document.find(kEscapedKey);
  if (mark == nullptr || *mark != Value(true)) return static_cast<void>(decoder.read(document, record));
  Value decoded = document;
  forEachText(decoded, unescapeBytes);
  decoder.read(decoded, record);
}

template <class T>
Value plainOf(const T& object) {
  return sim::toPlain(sim::encode(object, sim::Defaults::Omit));
}

template <class Item>
void moveOnto(std::vector<Item>& list, std::vector<Item>& more) {
  list.insert(list.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

/// About how long the value's JSON is.
std::size_t roughSizeOf(const Value& value) {
  if (const auto* text = value.as<std::string>()) return text->size() + 3;
  if (const auto* number = value.as<double>()) return *number == std::trunc(*number) ? 5 : 19;
  std::size_t bytes = 4;
  if (const auto* list = value.as<Value::List>()) {
    for (const Value& item : *list) bytes += roughSizeOf(item);
  } else if (const auto* object = value.as<Value::Object>()) {
    for (const Value::Member& member : *object) bytes += member.key.size() + 3 + roughSizeOf(member.value);
  }
  return bytes;
}

/// Encodes a world's two lists, each item once. It holds them as they are until they prove too large for a
/// plain save, and from then on packs each part as soon as it is full.
class ListWriter {
 public:
  ListWriter(const sim::SavedWorld& world, std::size_t maxPlainBytes)
      : entityCount_(world.entities.size()), maxPlainBytes_(maxPlainBytes) {
    add("entities", world.entities);
    add("aggro", world.aggro);
  }

  /// Puts the lists into a save that lacks them.
  void fill(Value& save) && {
    for (Value::Member& part : held_)
      moveOnto(*save.find("world")->find(part.key)->as<Value::List>(), *part.value.as<Value::List>());
    if (!packed_.empty()) save.as<Value::Object>()->push_back({"packed", std::move(packed_)});
  }

 private:
  template <class Item>
  void add(std::string_view key, const std::vector<Item>& items) {
    for (std::size_t next = 0; next < items.size();) {
      Value::List list;
      for (const std::size_t full = roughBytes_ + kPartBytes; roughBytes_ < full && next < items.size();
           ++next)
        roughBytes_ += roughSizeOf(list.emplace_back(plainOf(items[next])));
      held_.push_back({std::string(key), std::move(list)});
      if (roughBytes_ > maxPlainBytes_) packHeld();
    }
  }

  void packHeld() {
    for (Value::Member& held : std::exchange(held_, {})) {
      Value part = Value::Object();
      part.as<Value::Object>()->push_back(std::move(held));
      escapeStrayBytes(part);
      const std::string text = toJson(part);
      textBytes_ += text.size();
      packedBytes_ += packed_.emplace_back(pack(text, Effort::Fast)).as<std::string>()->size();
    }
    // The rest of the save, and a scenario around it, need some room too.
    if (textBytes_ > limits::kUnpackedSaveBytes || packedBytes_ > limits::kFileBytes - kPartBytes) {
      throw Error(concat("This save of ", entityCount_, " entities is too large for a file, which may have ",
                         limits::kFileBytes >> 20U, " MiB and unpack to ", limits::kUnpackedSaveBytes >> 20U,
                         " MiB."));
    }
  }

  std::size_t entityCount_;
  std::size_t maxPlainBytes_;
  std::size_t roughBytes_ = 0;
  std::size_t textBytes_ = 0;
  std::size_t packedBytes_ = 0;
  Value::Object held_;  // Parts, each under the key of its list.
  Value::List packed_;
};

void unpackParts(SaveFile& save, std::size_t& bytesLeft, sim::Decoder& decoder) {
  const sim::Decoder::PathScope place(decoder, "packed");
  for (std::size_t i = 0; i < save.packed.size() && decoder.ok(); ++i) {
    const sim::Decoder::PathScope item(decoder, i);
    const Unpacked unpacked = unpack(save.packed[i], std::min(bytesLeft, limits::kFileBytes));
    if (unpacked.status == Unpacked::Status::TooLarge) {
      bytesLeft = 0;
      return decoder.fail(concat("Unpacked, it passes the limit of ", limits::kFileBytes >> 20U,
                                 " MiB for a part or ", limits::kUnpackedSaveBytes >> 20U, " MiB for all."));
    }
    bytesLeft -= unpacked.text.size();
    const Reading<Value> document = parseJson(unpacked.text);
    if (!document.value) return decoder.fail("This part of the save is cut short or damaged.");
    SavePart part;
    readEscaped(*document.value, part, decoder);
    moveOnto(save.world.entities, part.entities);
    moveOnto(save.world.aggro, part.aggro);
    if (save.world.entities.size() > limits::kEntities || save.world.aggro.size() > limits::kEntities)
      decoder.fail(concat("The save passes the limit of ", limits::kEntities, " entities."));
  }
}

}  // namespace

Value toValue(const sim::SavedWorld& world) {
  return toFileValue(world, std::numeric_limits<std::size_t>::max());
}

Value toFileValue(const sim::SavedWorld& world) { return toFileValue(world, kMaxPlainBytes); }

Value toFileValue(const sim::SavedWorld& world, std::size_t mostPlainBytes) {
  Value save = Value::Object{{std::string(kSaveFormatKey), 1}, {"world", plainOf(withoutLists(world))}};
  ListWriter(world, mostPlainBytes).fill(save);
  escapeStrayBytes(save);
  int format = sim::formatOf(sim::typeOf<SaveFile>(), save);
  for (const sim::SavedEntity& entity : world.entities)  // Those that are packed count too.
    format = std::max(format, sim::formatOf(sim::builtInStateType(true), entity.components));
  *save.find(kSaveFormatKey) = format;
  return save;
}

Reading<sim::SavedWorld> readSave(const Value& document) {
  std::size_t unpackedBytesLeft = limits::kUnpackedSaveBytes;
  return readSave(document, unpackedBytesLeft);
}

Reading<sim::SavedWorld> readSave(const Value& document, std::size_t& unpackedBytesLeft) {
  if (document.find(kSaveFormatKey) == nullptr) {
    return {std::nullopt,
            {{concat("This is not a save of Aggroscope: it has no key ", quote(kSaveFormatKey), ".")}}};
  }
  if (std::optional<Problem> newer = refuseNewer(document, kSaveFormatKey, sim::kNewestFormat))
    return {std::nullopt, {*newer}};

  // People do not type saves, so a key that we do not know is damage.
  sim::Decoder decoder;
  decoder.refuseUnknownKeys = true;
  SaveFile save;
  readEscaped(document, save, decoder);
  unpackParts(save, unpackedBytesLeft, decoder);
  return Reading<sim::SavedWorld>::of(std::move(save.world), problemsOf(decoder));
}

Reading<sim::SavedWorld> parseSave(std::string_view bytes, std::string_view file) {
  Reading<Value> document = parseJson(bytes, file);
  if (!document.value) return {std::nullopt, std::move(document.problems)};
  Reading<sim::SavedWorld> save = readSave(*document.value);
  locate(save.problems, bytes, file);
  return save;
}

}  // namespace aggroscope::scenario
