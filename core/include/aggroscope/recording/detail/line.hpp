#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "aggroscope/base/time.hpp"
#include "aggroscope/scenario/scenario.hpp"
#include "aggroscope/sim/detail/calls.hpp"

// The lines of a recording, once read. `docs/recordings.md` has the format. An empty optional is something
// that the line does not say. Entities are numbered from 1 in the order of their first mention: see
// `EntityDirectory`.
namespace aggroscope::recording {

/// The newest format of recordings that this release reads.
inline constexpr int kFormat = 1;

struct Header {
  std::string source;
  double rate = kStepsPerRealSecond;  ///< Game seconds to a real one.
  bool hasUpdates = false;            ///< Every `Update` of the manager has its line.
  bool hasConditions = true;          ///< Its maker could see who was possessed, stunned or disabled.

  /// The settings, tables and plan, with whatever was laid under them and any mods. It has no entities.
  scenario::Scenario rules;
  Value statedSettings;  ///< The settings as they were written, so without our defaults.

  Value scenario;  ///< What was run, if Aggroscope made the recording. Otherwise null.
  Value::Object unknownKeys;
};

struct EntityLine {
  EntityId id = EntityId::Invalid;
  std::optional<Vec3> position{};
  std::optional<double> facing{};
  std::optional<bool> possessed{};
  std::optional<bool> stunned{};
  std::optional<bool> disabled{};
  std::optional<EntityId> givenUpOn{};  ///< The target that it has no path to, or the invalid id.
  bool renamed = false;
  bool gone = false;
};

/// The manager's part of a frame.
struct UpdateLine {};

struct CallLine {
  const sim::Call* call = nullptr;
  Value::List arguments{};  ///< Of the aggro manager's calls, each is an `EntityId`, an integer or text.
  std::optional<Value> result{};
  bool overridden = false;
};

struct RecordedBucket {
  std::string reason{};
  std::int32_t value = 0;
  std::optional<Ticks> lastUpdate{};
  std::optional<Vec3> origin{};
};

struct RecordedEntry {
  EntityId target = EntityId::Invalid;
  std::optional<std::int32_t> total{};    ///< As stated, or else the sum of the buckets.
  std::vector<RecordedBucket> buckets{};  ///< Empty if the line does not list them.
  std::string topReason{};
  std::string deferredReason{};
  std::optional<Ticks> lastDecay{};
  std::optional<bool> chaseRunning{};
  std::optional<bool> arrivalFired{};
  std::optional<bool> arrivalDeferred{};
  std::optional<bool> userAborted{};
};

/// One of an entry's flags: its key, and its place in a line and in our manager's record.
struct EntryFlag {
  std::string_view key;
  std::optional<bool> RecordedEntry::*recorded;
  bool aggro::EntryRecord::*ours;
};

inline constexpr std::array<EntryFlag, 4> kEntryFlags{{
    {"bChasingActionRunning", &RecordedEntry::chaseRunning, &aggro::EntryRecord::chasingActionRunning},
    {"bArrivalFired", &RecordedEntry::arrivalFired, &aggro::EntryRecord::arrivalFired},
    {"bArrivalDeferred", &RecordedEntry::arrivalDeferred, &aggro::EntryRecord::arrivalDeferred},
    {"bUserAborted", &RecordedEntry::userAborted, &aggro::EntryRecord::userAborted},
}};

/// The entry with the keys of a line. It has only what the line said, and no times or places.
Value toValue(const RecordedEntry& entry);

/// Everything that one source held.
struct AggroLine {
  EntityId source = EntityId::Invalid;
  std::vector<RecordedEntry> entries{};
  std::optional<Vec3> walkBack{};
  bool overridden = false;  ///< A mod's override had a hand in it.
  bool given = false;       ///< It was there from the start, or came from a save.

  [[nodiscard]] const RecordedEntry* entryOn(EntityId target) const {
    for (const RecordedEntry& entry : entries) {
      if (entry.target == target) return &entry;
    }
    return nullptr;
  }
};

/// All the settings, after some of them changed.
struct SettingsLine {
  aggro::Settings settings;
};

/// A line that has only a note, or only keys that we do not know.
struct RemarkLine {};

struct Line {
  std::int64_t number = 0;  ///< In the file, from 1.
  double t = 0;             ///< As written.
  Ticks clock = 0;          ///< `t` in ticks, moved by whole weeks if it lies outside the range of our clock.
  std::int32_t step = 0;    ///< The first step that shows it.
  std::variant<RemarkLine, EntityLine, UpdateLine, CallLine, AggroLine, SettingsLine> content{};
  std::string note{};
  Value::Object unknownKeys{};

  template <class Content>
  [[nodiscard]] const Content* as() const {
    return std::get_if<Content>(&content);
  }
};

}  // namespace aggroscope::recording
