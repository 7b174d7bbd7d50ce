#include "aggroscope/inspect/object.hpp"
#include "aggroscope/inspect/views.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/save.hpp"
#include "request.hpp"

namespace aggroscope::wasm {
namespace {

using inspect::object;

template <class T>
Value readingView(const scenario::Reading<T>& reading, Value (*write)(const T&)) {
  return object(
      {{"value", reading.value ? write(*reading.value) : Value()}, {"problems", toValue(reading.problems)}});
}

Answer version(const Request& /*request*/) { return std::string(AGGROSCOPE_VERSION); }

Answer catalog(const Request& /*request*/) { return inspect::catalog(); }

Answer readScenario(const Request& request) {
  return readingView(scenario::parseScenario(request.attachment, request.text("file")), scenario::toValue);
}

Answer readSave(const Request& request) {
  return readingView(scenario::parseSave(request.attachment, request.text("file")), scenario::toValue);
}

/// The files' bytes lie end to end in the attachment.
Answer readMod(const Request& request) {
  const auto paths = request.get("paths", std::vector<std::string>());
  const auto sizes = request.get("sizes", std::vector<std::int32_t>());
  std::string_view rest = request.attachment;
  scenario::Files files;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    files.push_back({paths[i], std::string(rest.substr(0, static_cast<std::size_t>(sizes.at(i))))});
    rest.remove_prefix(files.back().text.size());
  }
  return readingView(scenario::readMod(files), scenario::filesToValue);
}

Answer writeScenario(const Request& request) {
  return scenario::toReadableJson(accept(scenario::parseJson(request.attachment)));
}

Answer encodeLink(const Request& request) {
  Value link = accept(scenario::parseJson(request.attachment));
  const auto take = [&](std::string_view key) {
    return link.find(key) != nullptr ? std::move(*link.find(key)) : Value();
  };
  Value content = take("scenario");
  if (content.as<Value::Object>() == nullptr)
    throw Error("Expected a link, with an object as its \"scenario\".");
  return scenario::encodeLink({std::move(content), take("view"), take("made")});
}

Answer decodeLink(const Request& request) {
  scenario::Link link = scenario::decodeLink(request.attachment);
  Value decoded = object({{"scenario", std::move(link.scenario)}});
  if (!link.view.isNull()) inspect::extend(decoded, {{"view", std::move(link.view)}});
  if (!link.made.isNull()) inspect::extend(decoded, {{"made", std::move(link.made)}});
  return decoded;
}

constexpr Handler<> kEngineRequests[] = {
    {"version", version},       {"catalog", catalog},       {"readScenario", readScenario},
    {"readSave", readSave},     {"readMod", readMod},       {"writeScenario", writeScenario},
    {"encodeLink", encodeLink}, {"decodeLink", decodeLink}, {"compare", compare},
    {"shrink", shrink},
};

}  // namespace

Answer answerForEngine(const Request& request) { return dispatch(kEngineRequests, request); }

}  // namespace aggroscope::wasm
