// The requests that play scenarios of their own, and tell JavaScript how far they have got.
#include "aggroscope/inspect/answers.hpp"
#include "jobs.hpp"
#include "lint.hpp"

namespace aggroscope::wasm {

/// The two scenarios lie end to end in the attachment.
Answer compare(const Request& request) {
  const auto sizeOfA = static_cast<std::size_t>(request.get("sizeOfA", 0));
  scenario::Scenario a = scenarioToPlay(request.attachment.substr(0, sizeOfA), "a");
  scenario::Scenario b = scenarioToPlay(request.attachment.substr(sizeOfA), "b");
  const auto report = [listener = progressListener()](std::int32_t step, std::int32_t steps) {
    if (!listener(step, steps).as<bool>()) throw Error("The comparison was stopped.");
  };
  return inspect::toValue(analysis::compare(std::move(a), std::move(b), {scriptsFor(request), report}));
}

Answer shrink(const Request& request) {
  const auto report = [listener = progressListener()](const analysis::ShrinkProgress& progress) {
    const analysis::Size& size = progress.size;
    return listener(progress.trials, size.entities, size.calls, size.rows, size.steps).as<bool>();
  };
  return inspect::toValue(analysis::shrink(scenarioToPlay(request.attachment),
                                           {scriptsFor(request), request.text("keep"), report}));
}

}  // namespace aggroscope::wasm
