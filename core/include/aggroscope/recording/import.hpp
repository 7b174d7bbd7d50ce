#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "aggroscope/recording/reader.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::recording {

struct ImportOptions {
  std::int32_t step = 0;

  /// A recording that Aggroscope made carries its scenario, which is played to that step. These two are for
  /// that run.
  scenario::ScriptFactory scripts{};
  std::function<void()> onProgress{};
};

/// Makes a scenario that starts from one moment of a recording. It takes the lines as they come, and keeps
/// only the state of that moment. Later lines tell it how fast each entity runs, and when a stun ends.
class Importer final : public Listener {
 public:
  explicit Importer(ImportOptions options);
  ~Importer() override;

  void begin(const Header& header, const EntityDirectory& entities) override;
  void take(const Line& line) override;

  /// Call it after the last line. Throws `Error` if the recording ends before the step.
  [[nodiscard]] scenario::Scenario scenario() const;

 private:
  class Moment;
  ImportOptions options_;
  std::unique_ptr<Moment> moment_;
};

}  // namespace aggroscope::recording
