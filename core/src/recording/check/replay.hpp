#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "aggroscope/recording/check.hpp"
#include "source_check.hpp"

namespace aggroscope::recording {

/// Makes a recording's calls on our own manager, and compares what the two then hold.
class Replay {
 public:
  Replay(const Header& header, const EntityDirectory& entities, const scenario::ScriptFactory& scripts,
         Fitter fitter);

  void take(const Line& line);

  [[nodiscard]] const CheckReport& report() const { return report_; }

  /// What the lines so far say of the settings, if that holds for a recording with this header too.
  [[nodiscard]] Fitter samplesFor(const Header& next) const;

  [[nodiscard]] Fit fit() const;

  std::vector<aggro::SavedSource> aggroAt(Ticks clock);

 private:
  void noteScriptErrors();
  void judge(const Line& line);
  void advanceTo(Ticks clock);
  void updateIfDue();
  void update();
  void presume(EntityId entity);
  void takeCall(const Line& line, const CallLine& call);
  void noteCall(const sim::Call& function, EntityId entity);
  void takeAdd(const Line& line, const CallLine& call);
  void takeAggro(const Line& line, const AggroLine& aggro);
  std::optional<Violation> judgeWithoutCalls(const Line& line, const AggroLine& aggro,
                                             const SourceCheck& check,
                                             const std::optional<Violation>& withCalls);
  void admitCalls();
  void restartHistory(const AggroLine& aggro, const SourceCheck& check);
  [[nodiscard]] EntityId ourChaseOf(EntityId source) const;
  [[nodiscard]] Difference differenceOf(const Line& line, const AggroLine& aggro,
                                        const Violation& violation) const;
  [[nodiscard]] Difference differenceOf(const Line& line, EntityId source, const Violation& violation,
                                        Value expected, Value recorded) const;
  void add(Difference difference);

  Header header_;
  const EntityDirectory& entities_;
  CheckReport report_;
  scenario::Prepared prepared_;
  RecordedGame game_;
  aggro::Manager ownManager_;
  std::unique_ptr<sim::World> modWorld_;
  aggro::Manager& manager_;
  std::size_t warningsSeen_ = 0;
  Fitter fitter_;

  std::optional<Ticks> startedAt_;
  Ticks updatedAt_ = 0;
  std::int64_t updates_ = 0;
  std::vector<Difference> heldBack_;
  std::vector<EntryHistory> histories_;  // Kept for its room.
};

}  // namespace aggroscope::recording
