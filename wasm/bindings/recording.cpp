#include "recording.hpp"

#include "aggroscope/base/detail/limits.hpp"
#include "aggroscope/inspect/recording_views.hpp"
#include "aggroscope/recording/import.hpp"
#include "aggroscope/recording/record.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/underlay.hpp"
#include "lint.hpp"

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

Answer RecordingSession::problems(const Request& request) const {
  if (request.get("strict", false) && scenario::hasErrors(reader_.problems()))
    throw Refusal(reader_.problems());
  return sim::toView(viewsOf(reader_.problems()));
}

const Requests<RecordingSession> RecordingSession::kRequests{
    {"append",
     [](RecordingSession& s, const Request& r) {
       s.reader_.feed(r.attachment);
       return s.problems(r);
     }},
    {"finish",
     [](RecordingSession& s, const Request& r) {
       s.reader_.finish();
       return s.problems(r);
     }},
    {"problems", [](RecordingSession& s, const Request& r) { return s.problems(r); }},
    {"summary",
     [](RecordingSession& s, const Request&) -> Answer {
       return s.held_.hasBegun() ? inspect::summary(s.held_, s.reader_.parts()) : Value();
     }},
    {"check",
     [](RecordingSession& s, const Request&) -> Answer { return inspect::toValue(s.checker_.report()); }},
    {"fit", [](RecordingSession& s, const Request&) -> Answer { return inspect::toValue(s.checker_.fit()); }},
    {"import",
     [](RecordingSession& s, const Request& r) -> Answer {
       recording::Importer importer({r.get("step", 0, {.min = 0, .max = limits::kSteps}), s.scripts_});
       s.held_.replay(importer);
       return scenario::toValue(importer.scenario());
     }},
    {"recorded",
     [](RecordingSession& s, const Request& r) -> Answer {
       const EntityId entity = r.get("entity", EntityId::Invalid, {}, &s.held_.entities().roster());
       return inspect::recordedFacts(s.held_, entity, s.playback().run.currentStep());
     }},
    {"marks",
     [](RecordingSession& s, const Request& r) -> Answer {
       return inspect::marks(s.playback().run, s.held_, s.checker_.report(),
                             r.get("resolution", 500, {.min = 1}));
     }},
    // Findings judge a run of our rules, and none of them runs here.
    {"findings", [](RecordingSession&, const Request&) -> Answer { return Value(Value::List()); }},
};

Answer RecordingSession::answer(const Request& request) {
  const std::string_view name = request.name;
  const bool needsHeader = name != "append" && name != "finish" && name != "problems" && name != "summary";
  if (needsHeader && !held_.hasBegun()) throw Error("The recording has no header yet.");
  const Handler<RecordingSession>* own = Requests<RecordingSession>::find(name);
  return own != nullptr ? own->answer(*this, request) : playback().answer(request);
}

Answer recordScenario(const Request& request) {
  return recording::record(scenarioToPlay(request.attachment), scriptsFor(request));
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
