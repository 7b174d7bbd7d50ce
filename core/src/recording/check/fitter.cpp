#include "fitter.hpp"

#include <algorithm>
#include <cmath>

#include "aggroscope/base/detail/text.hpp"

namespace aggroscope::recording {
namespace {

constexpr std::size_t kShortfallsKept = 256;

/// Rounds outwards to `1 / parts`. Nothing, if the range has no end.
std::optional<Estimate> estimateOf(double value, Interval range, double parts) {
  constexpr double kRoundingError = 1e-6;
  if (range.empty() || !std::isfinite(range.max)) return std::nullopt;
  return Estimate{std::round(std::clamp(value, range.min, range.max) * parts) / parts,
                  std::max(std::floor(range.min * parts + kRoundingError), 0.0) / parts,
                  std::ceil(range.max * parts - kRoundingError) / parts};
}

std::optional<Estimate> rateOf(double value, Interval range, double divisor = 1) {
  return estimateOf(value / divisor, {range.min / divisor, range.max / divisor}, 1000);
}

/// Splits the near and far rates into `DecayPerMinute` and the two multipliers.
void splitRates(const DecayCurves& curves, const aggro::Settings& settings, const Value& stated, Fit& fit) {
  const auto isStated = [&](std::string_view name) { return stated.find(name) != nullptr; };
  const auto take = [&](std::string_view name, double value, std::string_view forWhat) {
    fit.remarks.push_back(concat("For ", forWhat, ", ", name, " is taken to be ", value,
                                 isStated(name) ? ", as stated." : ", which is our default."));
  };
  const DecayCurve& best = curves.plainest;
  const bool knowsRate = isStated("DecayPerMinute") && settings.decayPerMinute > 0;
  if (knowsRate) {
    take("DecayPerMinute", settings.decayPerMinute, "the multipliers");
    fit.nearDecayMultiplier = rateOf(best.nearRate, curves.nearRate, settings.decayPerMinute);
    fit.farDecayMultiplier = rateOf(best.farRate, curves.farRate, settings.decayPerMinute);
  }
  const double nearMultiplier = settings.nearDecayMultiplier;
  if (nearMultiplier <= 0 || (knowsRate && !isStated("NearDecayMultiplier"))) return;
  take("NearDecayMultiplier", nearMultiplier,
       knowsRate ? "DecayPerMinute" : "DecayPerMinute and FarDecayMultiplier");
  fit.decayPerMinute = rateOf(best.nearRate, curves.nearRate, nearMultiplier);
  if (!knowsRate && curves.nearRate.min > 0) {
    fit.farDecayMultiplier =
        rateOf(best.farRate / best.nearRate,
               {curves.farRate.min / curves.nearRate.max, curves.farRate.max / curves.nearRate.min},
               1 / nearMultiplier);
  }
}

}  // namespace

void Fitter::sawShortfall(std::int64_t uncapped, std::int32_t total, std::int64_t minutes) {
  // A total far below the largest one lost its aggro in some other way, and one without decay says all there
  // is to say.
  std::erase_if(shortfalls_, [&](const Shortfall& old) {
    return old.minutes == 0 ? old.total < largestTotal_ || (minutes == 0 && old.total == total)
                            : old.total < largestTotal_ / 2;
  });
  if (minutes == 0 || shortfalls_.size() < kShortfallsKept) shortfalls_.push_back({uncapped, total, minutes});
}

void Fitter::sawDecay(std::int64_t loss, Interval minutes, Interval distance) {
  if (minutes.min < 1 || loss < 0) return;
  // Each minute takes a whole amount, so some minute took at least the average, and some at most the average.
  const auto amount = static_cast<double>(loss);
  decay_.add({std::ceil(amount / minutes.max) - 0.5, std::floor(amount / minutes.min) + 0.5}, distance);
}

std::optional<Estimate> Fitter::fitCap(double mostDecayPerMinute) const {
  Interval cap{static_cast<double>(largestTotal_), kInfinity};
  for (const auto& [uncapped, total, minutes] : shortfalls_) {
    const double beforeDecay =
        total + (minutes == 0 ? 0 : static_cast<double>(minutes) * std::round(mostDecayPerMinute));
    if (beforeDecay < static_cast<double>(uncapped) && beforeDecay >= cap.min)
      cap.max = std::min(cap.max, beforeDecay);
  }
  return estimateOf(cap.middle(), cap, 1);
}

Fit Fitter::fit(const aggro::Settings& settings, const Value& stated) const {
  Fit fit;
  std::optional<DecayCurves> curves;
  if (!decay_.empty()) curves = decay_.solve();
  fit.maxAggro = fitCap(curves ? std::max(curves->nearRate.max, curves->farRate.max) : kInfinity);
  if (!fit.maxAggro) {
    fit.remarks.push_back(
        concat("No add was seen to reach the cap. The largest total is ", largestTotal_, "."));
  }
  if (!curves) {
    fit.remarks.emplace_back(
        decay_.empty() ? "To learn about decay, record the same entry twice, a game minute or more apart."
                       : "No settings explain the decay that was recorded.");
    return fit;
  }
  const DecayCurve& best = curves->plainest;
  fit.nearDecayPerMinute = rateOf(best.nearRate, curves->nearRate);
  fit.farDecayPerMinute = rateOf(best.farRate, curves->farRate);
  fit.nearDistance = estimateOf(best.nearDistance, curves->nearDistance, 1);
  fit.farDistance = estimateOf(best.farDistance, curves->farDistance, 1);
  splitRates(*curves, settings, stated, fit);
  if (!fit.nearDistance || !fit.farDistance) {
    fit.remarks.emplace_back(
        "To learn more, record aggro on targets at many distances, from close by to very far.");
  }
  if (curves->ignored > 0) {
    fit.remarks.push_back(
        concat("Left out as contradicting the rest: ", counted(curves->ignored, "observation"), "."));
  }
  return fit;
}

}  // namespace aggroscope::recording
