#include "aggroscope/inspect/views.hpp"
#include "aggroscope/lua/reference.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/scenario/link.hpp"
#include "aggroscope/scenario/names.hpp"
#include "aggroscope/scenario/save.hpp"
#include "aggroscope/sim/fmodel.hpp"
#include "levels.hpp"
#include "recording.hpp"
#include "sharing.hpp"

namespace aggroscope::wasm {
namespace {

struct ReadingView {
  std::optional<Value> value;
  std::vector<ProblemView> problems;
};

sim::Type describe(sim::Tag<ReadingView> /*tag*/) {
  using R = ReadingView;
  return sim::record<R>("Reading<Json>",
                        {{&R::value, "value", "Null exactly when one of the problems is an error."},
                         {&R::problems, "problems"}});
}

template <class T>
Value readingView(const scenario::Reading<T>& reading, Value (*write)(const T&)) {
  return sim::toView(ReadingView{reading.value ? write(*reading.value) : Value(), viewsOf(reading.problems)});
}

struct LinkView : scenario::Link {};

sim::Type describe(sim::Tag<LinkView> /*tag*/) {
  using L = LinkView;
  return sim::record<L>(
      "LinkContent", {sim::holding<L>(&L::scenario, "scenario", "Scenario"),
                      sim::orAbsent<L, Value>(&L::view, "view"), sim::orAbsent<L, Value>(&L::made, "made")});
}

Answer version(const Request& /*request*/) { return std::string(AGGROSCOPE_VERSION); }

Answer catalog(const Request& /*request*/) { return inspect::catalog(); }

/// All that a simulation needs of the catalog, which is slow to make and large to download.
Answer callNames(const Request& /*request*/) {
  const auto namesIn = [](sim::CallGroup group) {
    Value::List names;
    for (const sim::Call& call : sim::calls()) {
      if (call.group == group) names.emplace_back(call.name);
    }
    return Value(std::move(names));
  };
  return Value(Value::Object{{"aggro", namesIn(sim::CallGroup::Aggro)},
                             {"pseudoSimulation", namesIn(sim::CallGroup::PseudoSimulation)},
                             {"world", namesIn(sim::CallGroup::World)}});
}

Answer declarations(const Request& /*request*/) { return inspect::declarations(); }

Answer reference(const Request& /*request*/) { return lua::describeReference(); }

Answer readScenario(const Request& request) {
  return readingView(scenario::parseScenario(request.attachment, request.text("file")), scenario::toValue);
}

Answer readSave(const Request& request) {
  // A sound file is handed on as it is, since packing a large save again would cost as much as reading it.
  const auto save = scenario::parseSave(request.attachment, request.text("file"));
  return sim::toView(ReadingView{save.value ? accept(scenario::parseJson(request.attachment)) : Value(),
                                 viewsOf(save.problems)});
}

Answer readExport(const Request& request) {
  const std::string file(request.text("file"));
  const Value exported = accept(scenario::parseJson(request.attachment, file));
  return readingView(scenario::readScenario(sim::exportAsScenario(exported), file), scenario::toValue);
}

Answer readMod(const Request& request) {
  return readingView(scenario::readMod(filesOf(request), /*withTests=*/true), scenario::filesToValue);
}

Answer writeScenario(const Request& request) {
  return scenario::toReadableJson(accept(scenario::parseJson(request.attachment)));
}

Answer renameInScenario(const Request& request) {
  Value document = toValue(accept(scenario::parseScenario(request.attachment)));
  document =
      scenario::renamed(std::move(document), request.text("kind"), request.text("from"), request.text("to"));
  return toValue(accept(scenario::readScenario(std::move(document))));
}

Answer encodeLink(const Request& request) {
  Value link = accept(scenario::parseJson(request.attachment, {}, scenario::kLinkNesting));
  const auto take = [&](std::string_view key) {
    return link.find(key) != nullptr ? std::move(*link.find(key)) : Value();
  };
  Value content = take("scenario");
  if (content.as<Value::Object>() == nullptr)
    throw Error("Expected a link, with an object as its \"scenario\".");
  return scenario::encodeLink({std::move(content), take("view"), take("made")});
}

Answer decodeLink(const Request& request) {
  return sim::toView(LinkView{scenario::decodeLink(request.attachment)});
}

Answer requests(const Request& /*request*/) {
  return Value(Value::List(requestNames().begin(), requestNames().end()));
}

const Requests<> kEngineRequests{
    {"requests", requests},
    {"version", version},
    {"catalog", catalog},
    {"callNames", callNames},
    {"readScenario", readScenario},
    {"readSave", readSave},
    {"readMod", readMod},
    {"readExport", readExport},
    {"writeScenario", writeScenario},
    {"encodeLink", encodeLink},
    {"rename", renameInScenario},
    {"decodeLink", decodeLink},
    {"compare", compare},
    {"shrink", shrink},
    {"declarations", declarations},
    {"record", recordScenario},
    {"isRecording", isRecording},
    {"layUnder", layUnder},
    {"reference", reference},
    {"readLevel", readLevel},
    {"isLevel", isLevel},
    {"applyLevel", applyLevel},
    {"writePage", writePage},
    {"readShared", readShared},
    {"recordingOfPage", recordingOfPage},
};

}  // namespace

scenario::Files filesOf(const Request& request) {
  const auto paths = request.get("paths", std::vector<std::string>());
  const auto sizes = request.get("sizes", std::vector<std::int32_t>());
  std::string_view rest = request.attachment;
  scenario::Files files;
  for (std::size_t i = 0; i < paths.size(); ++i) {
    files.push_back({paths[i], std::string(rest.substr(0, static_cast<std::size_t>(sizes.at(i))))});
    rest.remove_prefix(files.back().text.size());
  }
  return files;
}

}  // namespace aggroscope::wasm
