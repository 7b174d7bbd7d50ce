#include "recording.hpp"

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/inspect/recording_views.hpp"
#include "aggroscope/recording/import.hpp"
#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/underlay.hpp"

namespace aggroscope::wasm {
namespace {

recording::ReadOptions readOptionsOf(const Request& request) {
  recording::ReadOptions options{request.text("file"), request.get("part", 0, {.min = 0}),
                                 request.get("underlay", Value())};
  options.everyPart = !request.get("holds", true);
  for (const Value& files : request.get("mods", Value::List())) {
    options.mods.push_back({"mod", accept(scenario::readScenario(Value::Object{{"files", files}})).files});
  }
  return options;
}

}  // namespace

RecordingSession::RecordingSession(const Request& opening)
    : scripts_(scriptsFor(opening)),
      holds_(opening.get("holds", true)),
      keyframeBudget_(keyframeBudgetOf(opening)),
      checker_(scripts_, /*everyPart=*/!holds_),
      reader_(*this, readOptionsOf(opening)) {}

void RecordingSession::begin(const recording::Header& header, const recording::EntityDirectory& entities) {
  playback_.reset();
  held_.begin(header, entities);
  checker_.begin(header, entities);
}

void RecordingSession::take(const recording::Line& line) {
  if (holds_) held_.take(line);
  checker_.take(line);
  if (!firstNewStep_) firstNewStep_ = line.step;
}

Session& RecordingSession::playback() {
  const std::optional<std::int32_t> firstNewStep = std::exchange(firstNewStep_, {});
  if (!playback_)
    return playback_.emplace(held_.stage(), held_.playback({.keyframeBudget = keyframeBudget_}));
  if (firstNewStep) {
    const std::int32_t step = playback_->run.currentStep();
    playback_->run.replace(held_.stage());
    playback_->run.replayFrom(*firstNewStep);
    playback_->run.seek(step);
  }
  return *playback_;
}

Answer RecordingSession::answer(const Request& request) {
  const std::string_view name = request.name;
  if (name == "append" || name == "finish" || name == "problems") {
    if (name == "append") reader_.feed(request.attachment);
    if (name == "finish") reader_.finish();
    if (request.get("strict", false) && scenario::hasErrors(reader_.problems()))
      throw Refusal(reader_.problems());
    return sim::toView(viewsOf(reader_.problems()));
  }
  if (!held_.hasBegun()) {
    if (name == "summary") return Value();
    throw Error("The recording has no header yet.");
  }
  if (name == "summary") return inspect::summary(held_, reader_.parts());
  if (name == "check") return inspect::toValue(checker_.report());
  if (name == "fit") return inspect::toValue(checker_.fit());
  if (name == "import") {
    recording::Importer importer({request.get("step", 0, {.min = 0, .max = limits::kSteps}), scripts_});
    held_.replay(importer);
    return scenario::toValue(importer.scenario());
  }
  if (name == "recorded") {
    const EntityId entity = request.get("entity", EntityId::Invalid, {}, &held_.entities().roster());
    return inspect::recordedFacts(held_, entity, playback().run.currentStep());
  }
  if (name == "marks") {
    return inspect::marks(playback().run, held_, checker_.report(),
                          request.get("resolution", 500, {.min = 1}));
  }
  // Findings judge a run of our rules, and none of them runs here.
  if (name == "findings") return Value(Value::List());
  return playback().answer(request);
}

Answer recordScenario(const Request& request) {
  return recording::record(accept(scenario::parseScenario(request.attachment)), scriptsFor(request));
}

Answer isRecording(const Request& request) {
  return Value(recording::looksLikeRecording(request.attachment));
}

/// The files lie end to end in the attachment, from the lowest up. The last one is the document.
Answer layUnder(const Request& request) {
  const auto sizes = request.get("sizes", std::vector<std::int32_t>());
  std::string_view rest = request.attachment;
  Value laid;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    const std::string_view file = rest.substr(0, static_cast<std::size_t>(sizes[i]));
    rest.remove_prefix(file.size());
    const bool isLast = i + 1 == sizes.size();
    Value above = accept(isLast ? scenario::parseJson(file) : scenario::parseUnderlay(file, "with"));
    (isLast ? scenario::layUnder : scenario::stackUnderlays)(above, laid);
    laid = std::move(above);
  }
  return laid;
}

}  // namespace aggroscope::wasm
