#include "aggroscope/recording/detail/entity_directory.hpp"

#include <algorithm>
#include <functional>

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"
#include "aggroscope/scenario/encoding.hpp"

namespace aggroscope::recording {

EntityId EntityDirectory::findOrAdd(std::string_view key, bool isNumber) {
  const std::uint64_t hash = std::hash<std::string_view>()(key);
  const std::uint32_t place =
      index_.find(hash, [&](std::uint32_t known) { return keys_[known].text == key; });
  if (place != kNoIndex) return static_cast<EntityId>(place + 1);

  if (key.size() > limits::kNameBytes) {
    throw Error(concat(quote(key), " is past the limit of ", limits::kNameBytes, " bytes for an id."));
  }
  if (std::ssize(keys_) >= limits::kEntities) {
    throw Error(concat("The recording has more than ", limits::kEntities, " entities, which is the limit."));
  }
  index_.insert(hash, static_cast<std::uint32_t>(keys_.size()));
  keys_.push_back({std::string(key), isNumber});
  const auto entity = static_cast<EntityId>(keys_.size());
  rename(entity, concat(isNumber ? "#" : "", key));
  return entity;
}

void EntityDirectory::rename(EntityId entity, std::string_view name) {
  constexpr std::size_t kPartBytes = 110;  // Two parts and a number stay within the limit for a name.
  const auto clean = [](std::string_view text) {
    std::string part = shorten(scenario::escapeControls(trim(text)), kPartBytes);
    std::replace(part.begin(), part.end(), '*', '_');  // In a call, a star stands for many entities.
    return part;
  };
  const auto isFree = [&](std::string_view candidate) {
    const EntityId holder = roster_.find(candidate);
    return !isNone(candidate) && (holder == EntityId::Invalid || holder == entity);
  };
  std::string chosen = clean(name);
  if (!isFree(chosen)) chosen = trim(concat(chosen, " (#", clean(keyOf(entity).text), ')'));
  const std::string stem = chosen;
  for (std::int64_t n = toNumber(entity); !isFree(chosen); ++n) chosen = concat(stem, ' ', n);
  if (roster_.nameOf(entity) != chosen) roster_.assign(entity, std::move(chosen));
}

Value EntityDirectory::recordedId(EntityId entity) const {
  constexpr std::size_t kExactDigits = 15;
  if (entity == EntityId::Invalid) return {};
  const Key& key = keyOf(entity);
  if (!key.isNumber || key.text.size() > kExactDigits) return key.text;
  return static_cast<std::int64_t>(parseNumber(key.text).value_or(0));
}

const EntityDirectory::Key& EntityDirectory::keyOf(EntityId entity) const {
  return keys_[static_cast<std::size_t>(toNumber(entity) - 1)];
}

}  // namespace aggroscope::recording
