#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "aggroscope/aggro/manager.hpp"

namespace aggroscope::aggro {

struct RecorderOptions {
  std::string source{};  ///< What made the recording, such as "My game 0.3".
  double rate = 1;       ///< Game seconds to a real second.

  std::function<std::string(EntityId)> nameOf{};  ///< Asked once for each entity.
  std::function<double(EntityId)> facingOf{};     ///< In degrees: 0 is +x and 90 is +y.

  /// Each frame looks at this many entities, taking them in turn. It bounds the cost of a crowd, whose
  /// members then move in jumps on the screen. Whatever the manager itself reads is always recorded.
  std::size_t entitiesPerFrame = 16;

  /// The settings that the header states, if not the manager's own. Give the designers' values, and
  /// `aggroscope check` finds out whether the game really runs with them.
  std::optional<Settings> statedSettings{};

  /// The header's `tables` as JSON text. By default they are the manager's Aggro rows.
  std::string tables{};

  /// Further members of the header as JSON text, such as `"plan": {"walls": []}`.
  std::string moreHeader{};
};

/// Writes all that a manager is told, reads and holds as a recording, which the inspector shows and
/// `aggroscope check` compares with the rules:
///
///     aggro::Recorder recorder(manager, file);
///
/// It wraps the manager's host for as long as it lives, so a manager without one pays nothing. Make and
/// destroy it between the manager's calls, at any point of a game. The manager and the stream must outlive
/// it.
class Recorder {
 public:
  /// Takes whole lines, about five times in a real second. It must not throw.
  using Sink = std::function<void(std::string_view lines)>;

  Recorder(Manager& manager, Sink sink, RecorderOptions options = {});

  /// Writes to a `std::ostream`, or to anything else that has `write` and `flush`.
  template <class Stream>
  requires requires(Stream& stream) { stream.flush(); }
  Recorder(Manager& manager, Stream& stream, RecorderOptions options = {})
      : Recorder(manager, Sink([&stream](std::string_view lines) {
                   stream.write(lines.data(), static_cast<std::ptrdiff_t>(lines.size()));
                   stream.flush();
                 }),
                 std::move(options)) {}

  Recorder(const Recorder&) = delete;
  Recorder& operator=(const Recorder&) = delete;
  ~Recorder();

  /// Shows the entity from now on. Without this, an entity appears when the manager first asks about it.
  void track(EntityId entity);

  /// Takes this frame's look at the entities. `Update` does it if you have not since the last one, so call it
  /// only to choose the moment, such as after everyone has moved.
  void sample();

  /// Puts a remark on the recording's timeline.
  void note(std::string_view text);

  /// Hands over all the lines so far.
  void flush();

  /// The start of a recording that begins now: a header, the entities and their aggro. The lines that the
  /// sink takes from here on continue it. So a viewer can join a running game, and nobody need keep its past.
  [[nodiscard]] std::string snapshot();

 private:
  class Tap;
  std::unique_ptr<Tap> tap_;
};

}  // namespace aggroscope::aggro
