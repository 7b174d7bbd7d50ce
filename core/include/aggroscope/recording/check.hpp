#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "aggroscope/recording/detail/fit.hpp"
#include "aggroscope/recording/reader.hpp"
#include "aggroscope/scenario/simulation.hpp"

namespace aggroscope::recording {

class Replay;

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

  /// A recording in which nothing could be checked is no pass.
  [[nodiscard]] bool passes() const { return checked > 0 && differenceCount == 0 && scriptErrors.empty(); }

  /// Adds what the check of a later recording in the same file found.
  void append(const CheckReport& later);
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
  /// With `everyPart`, the report and the fit cover all the recordings of a file, and not only the last.
  explicit Checker(scenario::ScriptFactory scripts = {}, bool everyPart = false);
  ~Checker() override;

  void begin(const Header& header, const EntityDirectory& entities) override;
  void take(const Line& line) override;

  [[nodiscard]] CheckReport report() const;

  /// The settings that explain the lines so far, whatever the header says they are.
  [[nodiscard]] Fit fit() const;

  /// What our manager holds at a time, which must not be before the last line. No more lines may follow.
  [[nodiscard]] std::vector<aggro::SavedSource> aggroAt(Ticks clock);

 private:
  [[nodiscard]] Replay* replayThatCounts() const {
    return withoutUpdates_ ? withoutUpdates_.get() : replay_.get();
  }

  scenario::ScriptFactory scripts_;
  bool everyPart_;
  CheckReport earlierParts_;
  std::unique_ptr<Replay> replay_;

  /// A header may promise `Update` lines that were later filtered out. Until one comes, this assumes so.
  std::unique_ptr<Replay> withoutUpdates_;
};

}  // namespace aggroscope::recording
