// Solving for the curve of decay. The slope between the two flat parts is written as
//
//     distance = start + spread * rate
//
// so each bound on the rate is a half-plane of (start, spread), and together they leave a convex polygon. The
// near and far distances are where the slope meets the near and far rates, so their extremes lie on the
// polygon's corners.
#include "decay_curve.hpp"

#include <functional>
#include <utility>

#include "aggroscope/base/math.hpp"

namespace aggroscope::recording {
namespace {

using Bounds = DecayEvidence::Bounds;
using Polygon = std::vector<Vec2>;  // Of (start, spread).

constexpr std::size_t kDistancesKept = 8;
constexpr std::size_t kRatesKept = 128;
constexpr std::int32_t kMaxIgnored = 16;

/// These stand for infinity in the polygon. Whatever comes out beyond `kOpenEnded` was bounded by nothing
/// else.
constexpr double kWidestSpread = 1e9;
constexpr double kHighestRate = 1e9;
constexpr double kOpenEnded = 1e7;

template <class Tighter>
void keep(std::map<double, std::vector<double>>& bounds, double rate, double distance, Tighter tighter) {
  if (bounds.size() >= kRatesKept && !bounds.contains(rate)) return;
  std::vector<double>& kept = bounds[rate];
  if (kept.size() == kDistancesKept && !tighter(distance, kept.back())) return;
  kept.insert(std::upper_bound(kept.begin(), kept.end(), distance, tighter), distance);
  kept.resize(std::min(kept.size(), kDistancesKept));
}

double distanceAt(Vec2 slope, double rate) { return slope.x + slope.y * rate; }

/// Keeps the slopes that reach `rate` no nearer than `distance` if `side` is 1, and no further if it is -1.
void clip(Polygon& polygon, double rate, double distance, double side) {
  Polygon kept;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    Vec2 from = polygon[i];
    Vec2 to = polygon[(i + 1) % polygon.size()];
    double fromMargin = side * (distanceAt(from, rate) - distance);
    double toMargin = side * (distanceAt(to, rate) - distance);
    if (fromMargin >= 0) kept.push_back(from);
    if ((fromMargin >= 0) == (toMargin >= 0)) continue;
    // Starting from the corner that is nearer to the cut keeps the precision, since the other may be very far
    // away.
    if (std::abs(toMargin) < std::abs(fromMargin)) {
      std::swap(from, to);
      std::swap(fromMargin, toMargin);
    }
    const double spread = from.y + (to.y - from.y) * (fromMargin / (fromMargin - toMargin));
    kept.push_back({distance - spread * rate, spread});
  }
  polygon = std::move(kept);
}

/// The near distance is not negative, which may rule out the lowest rates of a cell.
double lowestNearRate(Vec2 slope, Interval cell) {
  return slope.y > 0 ? std::clamp(-slope.x / slope.y, cell.min, cell.max) : cell.min;
}

/// The polygon is convex, so the mean of its corners is one of its slopes.
DecayCurve middleCurve(const Polygon& slopes, Interval nearRates, Interval farRates) {
  Vec2 slope;
  for (const Vec2 corner : slopes) slope = slope + corner / static_cast<double>(slopes.size());
  const double nearRate = (lowestNearRate(slope, nearRates) + nearRates.max) / 2;
  const double farRate = std::max(farRates.middle(), nearRate);
  return {nearRate, farRate, distanceAt(slope, nearRate), distanceAt(slope, farRate)};
}

/// `range`, cut at each rate of `bounds` that lies inside it.
std::vector<Interval> cellsOf(Interval range, const std::map<double, std::vector<double>>& bounds) {
  std::vector<Interval> cells{range};
  for (const auto& bound : bounds) {
    if (bound.first <= range.min || bound.first >= range.max) continue;
    cells.back().max = bound.first;
    cells.push_back({bound.first, range.max});
  }
  return cells;
}

/// Adds the curves whose near and far rates lie in these cells. A flat part meets the bounds on its side of
/// the cell by itself, and the slope has to meet all the others.
void addCurves(const Bounds& bounds, Interval nearRate, Interval farRate, DecayCurves& curves) {
  constexpr double kFurthestStart = 2 * kWidestSpread * kHighestRate;
  Polygon slopes{{-kFurthestStart, 0},
                 {kFurthestStart, 0},
                 {kFurthestStart, kWidestSpread},
                 {-kFurthestStart, kWidestSpread}};
  clip(slopes, nearRate.max, 0, 1);
  for (const auto& [rate, distances] : bounds.atLeast) {
    if (rate > nearRate.min) clip(slopes, rate, distances.front(), -1);
  }
  for (const auto& [rate, distances] : bounds.atMost) {
    if (rate < farRate.max) clip(slopes, rate, distances.front(), 1);
  }
  if (slopes.empty()) return;
  const DecayCurve curve = middleCurve(slopes, nearRate, farRate);
  if (curve.farRate - curve.nearRate < curves.plainest.farRate - curves.plainest.nearRate)
    curves.plainest = curve;
  for (const Vec2 slope : slopes) {
    for (const double rate : {lowestNearRate(slope, nearRate), nearRate.max}) {
      curves.nearRate.include(rate);
      curves.nearDistance.include(std::max(distanceAt(slope, rate), 0.0));
    }
    for (const double rate : {farRate.min, farRate.max}) {
      curves.farRate.include(rate);
      curves.farDistance.include(std::max(distanceAt(slope, rate), 0.0));
    }
  }
}

/// The curves that never fall and whose rates lie within `rates`.
std::optional<DecayCurves> risingCurves(const Bounds& bounds, Interval rates) {
  const Interval nearRates{
      rates.min, bounds.atMost.empty() ? rates.max : std::min(bounds.atMost.begin()->first, rates.max)};
  const Interval farRates{
      bounds.atLeast.empty() ? rates.min : std::max(bounds.atLeast.rbegin()->first, rates.min), rates.max};
  DecayCurves curves;
  for (const Interval nearRate : cellsOf(nearRates, bounds.atLeast)) {
    for (const Interval farRate : cellsOf(farRates, bounds.atMost)) {
      if (nearRate.min <= farRate.max) addCurves(bounds, nearRate, farRate, curves);
    }
  }
  if (curves.nearRate.empty()) return std::nullopt;
  return curves;
}

/// Leaves out the bound that contradicts the most others. Such a bound comes from a change that the recording
/// missed.
bool dropWorstBound(Bounds& bounds) {
  std::map<double, std::vector<double>>* worstSide = nullptr;
  double worstRate = 0;
  std::ptrdiff_t mostConflicts = 0;
  for (auto* side : {&bounds.atLeast, &bounds.atMost}) {
    const double sign = side == &bounds.atLeast ? 1 : -1;
    for (const auto& [rate, distances] : *side) {
      const double tightest = distances.front();
      std::ptrdiff_t conflicts = 0;
      for (const auto& [otherRate, others] : sign > 0 ? bounds.atMost : bounds.atLeast) {
        if (sign * otherRate > sign * rate) continue;
        conflicts += std::count_if(others.begin(), others.end(),
                                   [&](double other) { return sign * other > sign * tightest; });
      }
      if (conflicts <= mostConflicts) continue;
      mostConflicts = conflicts;
      worstSide = side;
      worstRate = rate;
    }
  }
  if (worstSide == nullptr) return false;
  std::vector<double>& distances = worstSide->at(worstRate);
  distances.erase(distances.begin());
  if (distances.empty()) worstSide->erase(worstRate);
  return true;
}

}  // namespace

void DecayEvidence::add(Interval rate, Interval distance) {
  distance.max = std::min(distance.max, kWidestSpread);
  keep(rising_.atLeast, rate.min, distance.max, std::less<>());
  keep(rising_.atMost, rate.max, distance.min, std::greater<>());
  keep(falling_.atLeast, -rate.max, distance.max, std::less<>());
  keep(falling_.atMost, -rate.min, distance.min, std::greater<>());
}

std::optional<DecayCurves> DecayEvidence::solve() const {
  Bounds rising = rising_;
  Bounds falling = falling_;
  for (std::int32_t ignored = 0; ignored <= kMaxIgnored; ++ignored) {
    std::optional<DecayCurves> curves = risingCurves(rising, {0, kHighestRate});
    if (!curves && (curves = risingCurves(falling, {-kHighestRate, 0}))) {
      for (Interval* rate : {&curves->nearRate, &curves->farRate}) *rate = {-rate->max, -rate->min};
      for (double* rate : {&curves->plainest.nearRate, &curves->plainest.farRate}) *rate = -*rate;
    }
    if (curves) {
      for (Interval* range :
           {&curves->nearRate, &curves->farRate, &curves->nearDistance, &curves->farDistance}) {
        if (range->max > kOpenEnded) range->max = kInfinity;
      }
      curves->ignored = ignored;
      return curves;
    }
    const bool dropped = dropWorstBound(rising);
    if (!dropWorstBound(falling) && !dropped) break;
  }
  return std::nullopt;
}

}  // namespace aggroscope::recording
