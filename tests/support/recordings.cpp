#include "recordings.hpp"

#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/lua/host.hpp"
#include "aggroscope/recording/import.hpp"

namespace aggroscope::test {
namespace {

void readWhole(recording::Reader& reader, std::string_view text) {
  reader.feed(text);
  reader.finish();
  if (scenario::hasErrors(reader.problems())) throw Error(scenario::describeErrors(reader.problems()));
}

scenario::Simulation playbackOf(recording::Reader& reader, const recording::Recording& held,
                                std::string_view text) {
  readWhole(reader, text);
  return scenario::Simulation(held.stage(), held.playback({.keyframeBudget = scenario::kKeyframeBudget}));
}

}  // namespace

std::string Checked::rules() const {
  std::string all;
  for (const recording::Difference& difference : report.differences) {
    all += concat(all.empty() ? "" : " ", difference.rule, '@', difference.line);
  }
  return all;
}

std::string Checked::complaints() const {
  std::string all;
  for (const scenario::Problem& problem : problems) all += describe(problem) + '\n';
  for (const std::string& error : report.scriptErrors) all += error + '\n';
  for (const recording::Difference& difference : report.differences) {
    all += concat(difference.line, ": ", difference.rule, ": ", difference.text, '\n');
  }
  return all;
}

Checked check(std::string_view text, recording::ReadOptions options) {
  recording::Checker checker(lua::makeHost);
  recording::Reader reader(checker, std::move(options));
  reader.feed(text);
  reader.finish();
  return {checker.report(), checker.fit(), reader.problems()};
}

scenario::Scenario importAt(std::string_view text, std::int32_t step) {
  recording::Importer importer({step, lua::makeHost});
  recording::Reader reader(importer);
  readWhole(reader, text);
  return importer.scenario();
}

Playback::Playback(std::string_view text) : run(playbackOf(reader, held, text)) {}

std::string joinLines(const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

}  // namespace aggroscope::test
