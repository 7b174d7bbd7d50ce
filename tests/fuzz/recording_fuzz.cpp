#include "aggroscope/recording/check.hpp"
#include "aggroscope/recording/import.hpp"
#include "aggroscope/recording/recording.hpp"
#include "fuzz.hpp"

/// The input is a recording. It is checked and fitted, and if it is accepted it is played back and imported.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace aggroscope;
  const std::string_view text = test::asText(data, size);
  static_cast<void>(recording::looksLikeRecording(text));

  recording::Checker checker;
  recording::Reader inPieces(checker);
  for (std::size_t at = 0; at < text.size(); at += 61) inPieces.feed(text.substr(at, 61));
  inPieces.finish();
  static_cast<void>(checker.fit());

  recording::Recording held;
  recording::Reader reader(held);
  reader.feed(text);
  reader.finish();
  test::require(describeErrors(reader.problems()) == describeErrors(inPieces.problems()),
                "reading does not depend on where the bytes are cut, or on who listens");
  if (hasErrors(reader.problems()) || !held.header().scenario.isNull()) return 0;

  const std::int32_t step = std::min(held.lastStep(), 70);
  scenario::Simulation(held.stage(), held.playback()).seek(step);
  recording::Importer importer({step});
  held.replay(importer);
  const scenario::Scenario imported = importer.scenario();
  test::require(scenario::Simulation(imported).results().front().error.empty(),
                "an imported scenario loads its moment");
  test::exercise(imported);
  return 0;
}
