#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <limits>
#include <map>
#include <string>
#include <utility>

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/base/error.hpp"

namespace aggroscope::bench {
namespace {

std::map<std::string_view, void (*)()>& rows() {
  static std::map<std::string_view, void (*)()> registered;
  return registered;
}

void print(std::string_view what, double value, std::string_view unit, const std::string& goal) {
  std::puts(
      concat(R"({"what":")", what, R"(","value":)", value, R"(,"unit":")", unit, '"', goal, '}').c_str());
}

}  // namespace

Row::Row(std::string_view name, void (*run)()) { rows().emplace(name, run); }

void figure(std::string_view what, double value, std::string_view unit) { print(what, value, unit, ""); }

void atMost(std::string_view what, double value, std::string_view unit, double goal) {
  print(what, value, unit, concat(R"(,"atMost":)", goal));
}

void atLeast(std::string_view what, double value, std::string_view unit, double goal) {
  print(what, value, unit, concat(R"(,"atLeast":)", goal));
}

void alsoInWasm(std::string_view what, double value, std::string_view unit, double factor) {
  print(what, value, unit, concat(R"(,"wasmAtMost":)", factor));
}

double secondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

std::vector<double> race(const std::vector<std::function<void()>>& runners, int rounds) {
  std::vector<double> best(runners.size(), std::numeric_limits<double>::infinity());
  for (int round = 0; round < rounds; ++round) {
    for (std::size_t i = 0; i < runners.size(); ++i) best[i] = std::min(best[i], secondsOf(runners[i]));
  }
  return best;
}

void require(bool condition, std::string_view what) {
  if (!condition) throw Error(concat("It should hold that ", what, '.'));
}

}  // namespace aggroscope::bench

/// Runs the row of that name or, given none, lists the names.
int main(int argc, char** argv) try {
  using aggroscope::bench::rows;
  if (argc < 2) {
    for (const auto& [name, run] : rows()) std::puts(std::string(name).c_str());
    return 0;
  }
  aggroscope::bench::require(rows().contains(argv[1]), "a row has this name");
  rows().at(argv[1])();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
