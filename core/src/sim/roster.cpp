#include "aggroscope/sim/detail/roster.hpp"

#include <functional>

#include "aggroscope/base/detail/random.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/sim/entities.hpp"

namespace aggroscope::sim {
namespace {

std::uint64_t digestOfName(EntityIndex index, std::string_view name) {
  return name.empty() ? 0 : mix(index, std::hash<std::string_view>()(name));
}

}  // namespace

std::uint32_t Roster::placeOf(std::string_view name) const {
  return index_.find(hashIgnoringCase(name),
                     [&](std::uint32_t place) { return equalsIgnoringCase(names_[place], name); });
}

EntityId Roster::find(std::string_view name) const {
  const std::uint32_t place = placeOf(name);
  return place == kNoIndex ? EntityId::Invalid : idAt(place);
}

EntityId Roster::findObject(std::string_view name) const {
  const std::uint32_t index = objects_.indexOf(name);
  return index == kNoIndex ? EntityId::Invalid : objectIdAt(index);
}

std::string_view Roster::nameOf(EntityId id) const {
  if (objectIndexOf(id) < objects_.size()) return objects_[static_cast<std::uint32_t>(objectIndexOf(id))].id;
  return static_cast<std::uint64_t>(id) - 1 < names_.size() ? std::string_view(names_[indexOf(id)])
                                                            : std::string_view();
}

std::string Roster::label(EntityId id) const {
  const std::string_view name = nameOf(id);
  return name.empty() ? concat('#', toNumber(id)) : std::string(name);
}

std::string Roster::complainOf(std::string_view unknownName) const {
  constexpr std::size_t kMaxCompared = 2000;  // A refusal stays quick in a huge crowd.
  const auto count = static_cast<std::ptrdiff_t>(std::min(names_.size(), kMaxCompared));
  std::vector<std::string_view> names(names_.begin(), names_.begin() + count);
  for (const ObjectName& object : objects_.rows()) names.emplace_back(object.id);
  return concat("No entity is named ", quote(unknownName), ".", didYouMean(unknownName, names));
}

void Roster::assign(EntityId id, std::string name) {
  const EntityIndex place = indexOf(id);
  if (place >= names_.size()) names_.resize(place + std::size_t{1});
  // A loaded save may give the id another name than it had.
  if (!names_[place].empty() && placeOf(names_[place]) == place)
    index_.erase(hashIgnoringCase(names_[place]), place);
  if (const std::uint32_t earlier = placeOf(name); earlier != kNoIndex)
    index_.erase(hashIgnoringCase(name), earlier);
  index_.insert(hashIgnoringCase(name), place);
  digest_ ^= digestOfName(place, names_[place]) ^ digestOfName(place, name);
  names_[place] = std::move(name);
}

}  // namespace aggroscope::sim
