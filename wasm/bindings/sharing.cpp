#include "sharing.hpp"

#include "aggroscope/scenario/page.hpp"
#include "levels.hpp"

namespace aggroscope::wasm {

Answer writePage(const Request& request) {
  scenario::Files both = filesOf(request);
  const Value* view = request.arguments.find("view");
  return scenario::writePage(both.at(0).text, {request.text("link"), std::move(both.at(1).text),
                                               view != nullptr ? *view : Value::Object()});
}

Answer readShared(const Request& request) {
  const std::optional<scenario::PageContent> content = scenario::readShared(request.attachment);
  if (!content) return Value();
  if (content->recording.empty()) return Value(Value::Object{{"link", content->link}});
  return Value(Value::Object{{"view", content->recordingView}});
}

Answer recordingOfPage(const Request& request) {
  return scenario::readShared(request.attachment).value().recording;
}

}  // namespace aggroscope::wasm
