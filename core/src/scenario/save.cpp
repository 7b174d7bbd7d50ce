#include "aggroscope/scenario/save.hpp"

#include "aggroscope/base/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/descriptions.hpp"
#include "aggroscope/sim/format.hpp"
#include "aggroscope/sim/plain.hpp"
#include "decoding.hpp"

namespace aggroscope::scenario {
namespace {

struct SaveFile {
  std::int32_t format = 0;
  sim::SavedWorld world;
};

sim::Type describe(sim::Tag<SaveFile> /*tag*/) {
  return sim::record<SaveFile>("Save", {{&SaveFile::format, kSaveFormatKey, "", {.min = 1, .required = true}},
                                        {&SaveFile::world, "world", "", {.required = true}}});
}

}  // namespace

Value toValue(const sim::SavedWorld& world) {
  Value written = sim::toPlain(sim::encode(world, sim::Defaults::Omit));
  Value::Object save = {
      {std::string(kSaveFormatKey), sim::formatOf(sim::typeOf<sim::SavedWorld>(), written)}};
  save.push_back({"world", std::move(written)});
  return save;
}

Reading<sim::SavedWorld> readSave(const Value& document) {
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
  decoder.read(document, save);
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
