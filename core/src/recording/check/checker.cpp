#include <algorithm>
#include <utility>

#include "replay.hpp"

namespace aggroscope::recording {

void CheckReport::append(const CheckReport& later) {
  checked += later.checked;
  overridden += later.overridden;
  hasCalls = hasCalls || later.hasCalls;
  differenceCount += later.differenceCount;
  differences.insert(differences.end(), later.differences.begin(), later.differences.end());
  differences.resize(std::min(differences.size(), kMaxDifferences));
  scriptErrors.insert(scriptErrors.end(), later.scriptErrors.begin(), later.scriptErrors.end());
}

Checker::Checker(scenario::ScriptFactory scripts, bool everyPart)
    : scripts_(std::move(scripts)), everyPart_(everyPart) {}
Checker::~Checker() = default;

void Checker::begin(const Header& header, const EntityDirectory& entities) {
  const bool continues = everyPart_ && replay_;
  if (continues) earlierParts_.append(replayThatCounts()->report());
  const Fitter samples = continues ? replayThatCounts()->samplesFor(header) : Fitter();
  replay_ = std::make_unique<Replay>(header, entities, scripts_, samples);
  withoutUpdates_.reset();
  if (!header.hasUpdates) return;
  Header without = header;
  without.hasUpdates = false;
  withoutUpdates_ = std::make_unique<Replay>(without, entities, scripts_, samples);
}

void Checker::take(const Line& line) {
  if (line.as<UpdateLine>() != nullptr) withoutUpdates_.reset();
  if (withoutUpdates_) withoutUpdates_->take(line);
  replay_->take(line);
}

CheckReport Checker::report() const {
  CheckReport whole = earlierParts_;
  if (replay_) whole.append(replayThatCounts()->report());
  return whole;
}

std::vector<aggro::SavedSource> Checker::aggroAt(Ticks clock) { return replayThatCounts()->aggroAt(clock); }

Fit Checker::fit() const { return replay_ ? replayThatCounts()->fit() : Fit(); }

}  // namespace aggroscope::recording
