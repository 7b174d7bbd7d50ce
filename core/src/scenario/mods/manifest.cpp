#include <algorithm>

#include "../decoding.hpp"
#include "aggroscope/base/detail/text.hpp"
#include "aggroscope/scenario/json.hpp"
#include "aggroscope/sim/describe.hpp"
#include "parts.hpp"

namespace aggroscope::scenario {

sim::Type describe(sim::Tag<Binding> /*tag*/) {
  return sim::record<Binding>("Binding",
                              {{&Binding::type, "type", "", {.names = "Name", .required = true}},
                               {&Binding::key, "key", "", {.names = "Name"}},
                               {&Binding::script, "script", "", {.names = "Name", .required = true}}});
}

namespace {

struct Sides {
  std::vector<Binding> client;
  std::vector<Binding> simulation;
};

struct Manifest {
  Sides bindings;
};

sim::Type describe(sim::Tag<Sides> /*tag*/) {
  return sim::record<Sides>("Bindings", {{&Sides::client, "B1"}, {&Sides::simulation, "B2"}});
}

sim::Type describe(sim::Tag<Manifest> /*tag*/) {
  return sim::record<Manifest>("Manifest", {{&Manifest::bindings, "bindings"}});
}

/// The game's manifests have keys that we do not use, such as a version. An unknown key gets a warning only
/// if it looks like a misspelling of one of ours.
bool isKeyOfTheGame(const Problem& problem) {
  return !problem.isError() && problem.message.find("Did you mean") == std::string::npos;
}

}  // namespace

void readManifest(std::string_view text, Mod& mod, Problems& problems) {
  const std::string file = concat(mod.root, kManifestPath);
  Reading<Value> document = parseJson(text, file);
  append(problems, std::move(document.problems));
  if (!document.value) return;

  sim::Decoder decoder;
  Manifest manifest;
  decoder.read(*document.value, manifest);
  Problems found = problemsOf(decoder);
  std::erase_if(found, isKeyOfTheGame);
  locate(found, text, file);
  append(problems, std::move(found));
  mod.bindings = std::move(manifest.bindings.simulation);
  mod.clientBindings = std::move(manifest.bindings.client);
}

bool lacksManifest(const Files& mod) {
  const auto has = [&](std::string_view start) {
    return std::any_of(mod.begin(), mod.end(),
                       [&](const File& file) { return file.path.starts_with(start); });
  };
  return (has(kSimulationCodeFolder) || has(kClientCodeFolder)) && !has(kManifestPath);
}

Problem missingManifest(std::string_view root) {
  return {.message = R"(This file is missing, so the game would load none of the mod's Lua. )"
                     R"(It may hold as little as {"bindings": {"B2": []}}.)",
          .code = "game-would-refuse",
          .file = concat(root, kManifestPath)};
}

}  // namespace aggroscope::scenario
