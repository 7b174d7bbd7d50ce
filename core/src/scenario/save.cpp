#include "aggroscope/scenario/save.hpp"

#include <algorithm>
#include <charconv>
#include <iterator>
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

/// Adds the JSON of parts that hold the items under `key`.
template <class Item>
void addParts(std::vector<std::string>& parts, std::string_view key, const std::vector<Item>& items) {
  for (std::size_t next = 0; next < items.size();) {
    Value::List list;
    for (std::size_t bytes = 0; bytes < kPartBytes && next < items.size(); ++next)
      bytes += toJson(list.emplace_back(plainOf(items[next]))).size();
    Value part = Value::Object{{std::string(key), {}}};
    *part.find(key) = std::move(list);
    escapeStrayBytes(part);
    parts.push_back(toJson(part));
  }
}

template <class Item>
void moveOnto(std::vector<Item>& list, std::vector<Item>& more) {
  list.insert(list.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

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

Value documentOf(const sim::SavedWorld& world, Value::List packed) {
  Value save = Value::Object{{std::string(kSaveFormatKey), 1}, {"world", {}}};
  *save.find("world") = plainOf(world);
  if (!packed.empty()) save.as<Value::Object>()->push_back({"packed", std::move(packed)});
  escapeStrayBytes(save);
  *save.find(kSaveFormatKey) = sim::formatOf(sim::typeOf<SaveFile>(), save);
  return save;
}

}  // namespace

Value toValue(const sim::SavedWorld& world) { return documentOf(world, {}); }

Value toFileValue(const sim::SavedWorld& world) { return toFileValue(world, kMaxPlainBytes); }

Value toFileValue(const sim::SavedWorld& world, std::size_t mostPlainBytes) {
  std::vector<std::string> parts;
  addParts(parts, "entities", world.entities);
  addParts(parts, "aggro", world.aggro);
  std::size_t plainBytes = 0;
  for (const std::string& part : parts) plainBytes += part.size();
  if (plainBytes <= mostPlainBytes) return toValue(world);

  Value::List packed;
  std::size_t packedBytes = 0;
  for (std::string& part : parts) {
    packedBytes += packed.emplace_back(pack(std::exchange(part, {}))).as<std::string>()->size();
    // The rest of the save, and a scenario around it, need some room too.
    if (plainBytes > limits::kUnpackedSaveBytes || packedBytes > limits::kFileBytes - kPartBytes) {
      throw Error(concat("This save of ", world.entities.size(),
                         " entities is too large for a file, which may ", "have ", limits::kFileBytes >> 20U,
                         " MiB and unpack to ", limits::kUnpackedSaveBytes >> 20U, " MiB."));
    }
  }
  return documentOf(withoutLists(world), std::move(packed));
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
