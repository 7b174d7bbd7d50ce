#pragma once

#include <functional>
#include <string_view>
#include <vector>

// A benchmark is a `Row` at namespace scope in any .cpp file of this folder:
//
//     const Row row("sorting", [] {
//       const auto seconds = race({[&] { ours(); }, [&] { theirs(); }});
//       atMost("ours against theirs", seconds[0] / seconds[1], "x", 1.5);
//     });
//
// Each runs in a process of its own and prints JSON Lines, from which `main.js` makes the report.
namespace aggroscope::bench {

struct Row {
  /// The name must have static storage.
  Row(std::string_view name, void (*run)());
};

/// A measurement with no goal.
void figure(std::string_view what, double value, std::string_view unit);

void atMost(std::string_view what, double value, std::string_view unit, double goal);
void atLeast(std::string_view what, double value, std::string_view unit, double goal);

/// A time that `main.js` takes again in WebAssembly, where it should be at most `factor` times as long.
void alsoInWasm(std::string_view what, double value, std::string_view unit, double factor);

double secondsOf(const std::function<void()>& work);

/// Each runner's best time in seconds. They take turns, so that a busy machine slows all alike.
std::vector<double> race(const std::vector<std::function<void()>>& runners, int rounds = 7);

/// Fails the row: a time means nothing if the work was not done.
void require(bool condition, std::string_view what);

}  // namespace aggroscope::bench
