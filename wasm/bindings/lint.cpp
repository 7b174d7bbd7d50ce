#include "lint.hpp"

#include "aggroscope/lua/lint.hpp"
#include "aggroscope/scenario/game_api.hpp"
#include "levels.hpp"

namespace aggroscope::wasm {
namespace {

struct GameMemberView {
  bool isFunction = false;
  std::string type;
  std::optional<std::int64_t> number;
};

sim::Type describe(sim::Tag<GameMemberView> /*tag*/) {
  using M = GameMemberView;
  return sim::record<M>("GameMember",
                        {{&M::isFunction, "isFunction"},
                         {&M::type, "type", "Of a property, or of a function's result. It may be empty."},
                         {&M::number, "number", "Of an enum's value."}});
}

Answer useDefinitions(const Request& request) {
  const scenario::Files files = filesOf(request);
  std::shared_ptr<const scenario::GameApi> read = scenario::GameApi::withDefinitions(files);
  if (!read && !files.empty())
    throw Error("Found no class or enum in these files. Expected those of the game's folder luals-defs.");
  gameDefinitions() = std::move(read);
  return Value(gameDefinitions() ? gameDefinitions()->definedTypes() : 0);
}

Answer gameMember(const Request& request) {
  const scenario::GameApi& api = gameDefinitions() ? *gameDefinitions() : scenario::GameApi::builtIn();
  const scenario::GameMember* member = api.findMember(request.text("type"), request.text("name"));
  if (member == nullptr) return Value();
  GameMemberView view{!member->signatures.empty(), member->type, member->number};
  if (view.isFunction && !member->signatures.front().results.empty())
    view.type = member->signatures.front().results.front();
  return sim::toView(view);
}

Answer lint(const Request& request) { return lua::lintView(lua::lint(scenarioToPlay(request.attachment))); }

const Requests<> kLintRequests{
    {"lint", lint}, {"useDefinitions", useDefinitions}, {"gameMember", gameMember}};

}  // namespace

std::shared_ptr<const scenario::GameApi>& gameDefinitions() {
  static std::shared_ptr<const scenario::GameApi> given;
  return given;
}

scenario::Scenario scenarioToPlay(std::string_view bytes, std::string_view file) {
  scenario::Scenario scenario = accept(scenario::parseScenario(bytes, file));
  scenario.definitions = gameDefinitions();
  return scenario;
}

}  // namespace aggroscope::wasm
