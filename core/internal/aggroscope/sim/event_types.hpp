#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <string_view>

#include "aggroscope/base/value.hpp"
#include "aggroscope/sim/event.hpp"
#include "aggroscope/sim/type.hpp"

// Each type of event is described once, by a row. Its keys in `GetEvents`, the checks of filters, its
// sentence, its icon and renaming all follow from that row.
namespace aggroscope::sim {

class World;
struct WorldState;

/// What an event is about. The page picks its icon by this.
enum class EventCategory : std::uint8_t {
  AggroGain,
  AggroLoss,
  Target,
  Chase,
  Arrival,
  Autonomy,
  Routine,
  Lifecycle,
  Simulation,
  Script,
  Warning,
  Navigation,
  Howling,
  Object,
  Sight,
};

Type describe(Tag<EventCategory>);

/// An event in the log of `state`, which may be that of any step of the world's run.
struct LoggedEvent : Event {
  LoggedEvent(const World& itsWorld, const WorldState& itsState, EventId id);

  const World& world;
  const WorldState& state;
  std::string_view text;
};

struct EventKey {
  std::string_view name{};
  std::optional<Value> (*read)(const LoggedEvent&) = nullptr;  ///< Gives nothing if this event lacks the key.
  std::string_view names{};         ///< What its value names, as in `Rules::names`.
  const Type& (*type)() = nullptr;  ///< That of its value, if that is an enum, a number or a flag.
  bool onlyInRecordings = false;
};

/// A pattern in which `{key}` stands for the event's value, and `{quoted key}` for that in quotes. It is
/// either fixed, or picked by a function.
class Sentence {
 public:
  constexpr Sentence(const char* fixed = "") : fixed_(fixed) {}
  constexpr Sentence(const char* (*pick)(const Event&)) : pick_(pick) {}

  [[nodiscard]] std::string_view of(const Event& event) const {
    return pick_ != nullptr ? pick_(event) : fixed_;
  }

 private:
  const char* fixed_ = nullptr;
  const char* (*pick_)(const Event&) = nullptr;
};

struct WhyInfo {
  Why why = Why::None;
  std::string_view name{};
  std::string_view sentence{};
  int format = 1;
};

/// A short list that can be a constant.
template <class Item, std::size_t Capacity>
class FixedList {
 public:
  constexpr FixedList() = default;
  constexpr FixedList(std::initializer_list<Item> items) {
    for (const Item& item : items) items_.at(size_++) = item;
  }

  [[nodiscard]] constexpr const Item* begin() const { return items_.data(); }
  [[nodiscard]] constexpr const Item* end() const { return items_.data() + size_; }

 private:
  std::array<Item, Capacity> items_{};
  std::size_t size_ = 0;
};

struct EventInfo {
  EventType type = EventType::Log;
  std::string_view name;
  EventCategory category = EventCategory::Script;
  FixedList<EventKey, 6> keys;  ///< Beside `step`, `type` and `why`.
  Sentence sentence{};          ///< For an event without a `why`.
  std::span<const WhyInfo> whys{};
  int format = 1;  ///< The first format of scenarios whose filters may name it: see `format.hpp`.

  /// It tells of everyday walks, so only a filter that names its type matches it.
  bool onlyByName = false;

  /// Ignores letter case. Null if it has no such key.
  [[nodiscard]] const EventKey* findKey(std::string_view key) const;
  [[nodiscard]] const WhyInfo* findWhy(Why why) const;
};

/// In the order of `EventType`.
std::span<const EventInfo> eventTypes();
inline const EventInfo& infoOf(EventType type) { return eventTypes()[static_cast<std::size_t>(type)]; }

}  // namespace aggroscope::sim
