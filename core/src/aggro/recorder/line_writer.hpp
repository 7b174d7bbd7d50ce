#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aggroscope/aggro/detail/call_observer.hpp"
#include "aggroscope/aggro/recorder.hpp"
#include "line_buffer.hpp"

namespace aggroscope::aggro {

/// Why a source holds what it does. `aggroscope check` compares only the first kind with the rules.
enum class Provenance : std::uint8_t {
  Rules,
  Overridden,  ///< An override had a hand in it.
  Given,       ///< It was there when the recording began, or came from a save.
};

/// What the recording last said of an entity.
struct EntityState {
  RoundedPoint position;
  Hundredths facing;
  Condition condition;
};

/// Spells the lines of a recording. `docs/recordings.md` has the format.
class LineWriter {
 public:
  LineWriter(const Manager& manager, Recorder::Sink sink, const RecorderOptions& options);

  /// Sets the time of the lines that follow. A recording's time never goes back, so when the game's clock
  /// does, all later times are written that much later.
  void setClock(Ticks now);
  void takeClockOf(const LineWriter& other);

  /// Writes what differs from `before`, or everything if that is null.
  void entity(EntityId id, const EntityState* before, const EntityState& state, std::string_view name = {});
  void gone(EntityId id);
  void givenUpOn(EntityId source, EntityId target);
  void call(const ManagerCall& call, std::optional<bool> result, bool overridden);
  void aggro(EntityId source, Provenance provenance);
  void settings();
  void note(std::string_view text);

  /// Like `call`, but the line waits until `releaseCalls`.
  void holdCall(const ManagerCall& call, std::optional<bool> result, bool overridden);
  void releaseCalls();

  void flush();
  void flushIfDue();

 private:
  void writeCall(LineBuffer& out, const ManagerCall& call, std::optional<bool> result, bool overridden) const;
  void writeEntry(const Entry& entry);
  const std::string& quoted(ReasonId reason);

  const Manager& manager_;
  Recorder::Sink sink_;
  bool writesFacing_;
  Ticks flushInterval_;

  LineBuffer out_;
  LineBuffer heldCalls_;
  std::string lineStart_;  // `{"t":12.5`
  Ticks time_ = -1;
  Ticks clockShift_ = 0;
  Ticks flushedAt_ = 0;
  std::vector<std::string> quotedReasons_;
};

}  // namespace aggroscope::aggro
