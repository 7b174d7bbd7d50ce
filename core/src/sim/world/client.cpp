// What the game's client does for a mod: its config store and its toasts (G23).
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/sim/world.hpp"

namespace aggroscope::sim {

std::optional<std::string> World::GetConfig(std::string_view modId, std::string_view section,
                                            std::string_view key) const {
  const ConfigStore::Entry* entry = state_.config->entries.find(concat(modId, '/', section, '/', key));
  return entry != nullptr ? std::optional(entry->value) : std::nullopt;
}

void World::SetConfig(std::string_view modId, std::string_view section, std::string_view key,
                      std::string_view value) {
  constexpr std::size_t kBytesPerEntry = 64;
  std::string id = concat(modId, '/', section, '/', key);
  const ConfigStore::Entry* old = state_.config->entries.find(id);
  const std::size_t bytes = old != nullptr ? state_.config->bytes - old->value.size() + value.size()
                                           : state_.config->bytes + kBytesPerEntry + id.size() + value.size();
  if (bytes > ConfigStore::kMaxBytes)
    throw Error(concat("The config store would pass its limit of ", ConfigStore::kMaxBytes >> 20U, " MiB."));
  ConfigStore& store = state_.config.edit();
  store.entries.put({std::move(id), std::string(value)});
  store.bytes = bytes;
}

void World::showToast(std::string_view text) { events_.emit({.type = EventType::Toast}, text); }

}  // namespace aggroscope::sim
