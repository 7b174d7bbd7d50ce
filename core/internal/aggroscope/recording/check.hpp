#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "aggroscope/recording/fit.hpp"
#include "aggroscope/recording/reader.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::recording {

/// A line of a recording that our rules do not explain.
struct Difference {
  std::int64_t line = 0;
  double t = 0;
  std::int32_t step = 0;
  Value source;      ///< The id as it was recorded.
  std::string name;  ///< Of the source.
  std::string rule;  ///< The manual's code, such as `A12`.
  std::string text;  ///< What differs, in a sentence or two.
  Value expected;    ///< The result or the entries that our manager had.
  Value recorded;
};

struct CheckReport {
  /// A report lists this many differences, and only counts the rest.
  static constexpr std::size_t kMaxDifferences = 1000;

  std::int64_t checked = 0;     ///< The results and `aggro` lines that were held to the rules.
  std::int64_t overridden = 0;  ///< Those that were not, because a mod that was not given had a hand in them.
  bool hasCalls = false;        ///< Without calls, only caps, ranking and decay can be checked.
  std::int64_t differenceCount = 0;
  std::vector<Difference> differences;
  std::vector<std::string> scriptErrors;  ///< What went wrong in the Lua of the mods that were given.
};

/// Hosts our aggro manager on the recorded entities, makes the recorded calls, and compares each result and
/// `aggro` line. After a difference the manager takes the recorded state, so one cause gives one difference.
/// Its memory depends on the number of entities, and not on the length of the recording.
///
///     recording::Checker checker;
///     recording::Reader reader(checker);
///     reader.feed(bytes);
///     reader.finish();  // Then look at reader.problems() and checker.report().
class Checker final : public Listener {
 public:
  /// With `lua::makeHost`, the overrides of the reader's mods run as they did in the game.
  explicit Checker(scenario::ScriptFactory scripts = {});
  ~Checker() override;

  void begin(const Header& header, const EntityDirectory& entities) override;
  void take(const Line& line) override;

  [[nodiscard]] const CheckReport& report() const { return report_; }

  /// The settings that explain the lines so far, whatever the header says they are.
  [[nodiscard]] Fit fit() const;

  /// What our manager holds at a time, which must not be before the last line. No more lines may follow.
  [[nodiscard]] std::vector<aggro::SavedSource> aggroAt(Ticks clock);

 private:
  class Replay;
  scenario::ScriptFactory scripts_;
  CheckReport report_;
  std::unique_ptr<Replay> replay_;
};

}  // namespace aggroscope::recording
