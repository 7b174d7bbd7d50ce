#pragma once

#include <optional>

#include "aggroscope/recording/check.hpp"
#include "aggroscope/recording/recording.hpp"
#include "session.hpp"

namespace aggroscope::wasm {

/// One recording of the JS API. It is checked as it is read, and shown through a `Session` that plays it
/// back.
class RecordingSession final : private recording::Listener {
 public:
  explicit RecordingSession(const Request& opening);

  Answer answer(const Request& request);

 private:
  static const Requests<RecordingSession> kRequests;

  [[nodiscard]] Answer problems(const Request& request) const;
  void begin(const recording::Header& header, const recording::EntityDirectory& entities) override;
  void take(const recording::Line& line) override;

  /// The playback, brought up to date with the lines that have come since it was last used.
  Session& playback();

  scenario::ScriptFactory scripts_;
  bool holds_;  // False if it is only to be checked.
  std::size_t keyframeBudget_;
  recording::Recording held_;
  recording::Checker checker_;
  recording::Reader reader_;
  std::optional<Session> playback_;
  std::optional<std::int32_t> firstNewStep_;
};

// The engine's requests that have to do with recordings.
Answer recordScenario(const Request& request);
Answer isRecording(const Request& request);
Answer layUnder(const Request& request);

}  // namespace aggroscope::wasm
